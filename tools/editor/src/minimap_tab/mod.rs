//! The Minimap tab: regions and labels on the map that is derived from the floor.
//!
//! They are saved in the floor's file, so this tab shares the floor's history.

mod details;
mod mark;

use engine::{Action, Cell, CellRect};
use scene::board::{Camera, Lens, Minimap};
use scene::looks::DrawnThing;
use shell::Context;
use ui::Ui;
use ui::paint::{Rect, Vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY};

use crate::EditorAction;
use crate::canvas::{Canvas, is_aimed, marching_border, on_screen};
use crate::history::Timeline;
use crate::panel::{self, Layout, Side};
use crate::tab::{Bench, Tab, report};
use mark::Mark;

const BAR_HEIGHT: f32 = 92.0;
const PREVIEW_HEIGHT: f32 = 80.0;

#[derive(Default)]
pub struct MinimapTab {
    canvas: Canvas,
    side: Side,
    selected: Option<Mark>,
    drag: Option<Drag>,
}

/// Each with the cell where it began.
#[derive(Clone, Copy)]
enum Drag {
    /// Becomes a region, or a label if it ends where it began.
    New(Cell),
    Move(Mark, Cell),
    /// The region's corner that stays.
    Reshape(usize, Cell),
}

impl Tab for MinimapTab {
    fn name(&self) -> &'static str {
        "editor.tab.minimap"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, bench: &mut Bench, area: Rect) {
        let layout = Layout::new(ui, area, BAR_HEIGHT);
        self.side.leave_if_asked(ui, layout.main);
        let lens = self.canvas.lens(ui, bench, layout.main);
        self.canvas
            .steer(ui, bench, &lens, layout.main, !self.side.has_keys);
        if !self.side.has_keys {
            self.take_input(ui, bench, &lens, layout.main);
        }
        self.selected
            .take_if(|mark| mark.cells(bench.draft()).is_none());
        ui.clipped(layout.main, |ui| self.draw_map(ui, bench, &lens));
        let rest = self.side.form(ui, layout.side, |ui, form| {
            details::rows(ui, form, bench, &mut self.selected);
            form.heading(ui, &ui.tr("editor.map.at_first"));
            corner_map(ui, bench, &self.canvas, form.picture(PREVIEW_HEIGHT));
        });
        self.side.history(ui, rest, &mut bench.floor().history);
        if self.drag.is_none() && !self.side.is_stepping(ui) {
            bench.floor().history.end_gesture();
        }
        let cursor = bench.draft().model().cursor;
        layout.status(ui, &format!("{}, {}", cursor.x, cursor.y), "");
        bar(ui, layout.bar);
    }

    fn timeline<'a>(&'a mut self, bench: &'a mut Bench) -> Option<&'a mut dyn Timeline> {
        Some(&mut bench.floor().history)
    }

    fn actions(&self) -> &'static [Action] {
        &[EditorAction::FIT]
    }

    fn interrupt(&mut self, bench: &mut Bench) {
        self.drag = None;
        bench.floor().history.end_gesture();
    }
}

impl MinimapTab {
    fn take_input(&mut self, ui: &mut Ui, bench: &mut Bench, lens: &Lens, rect: Rect) {
        let cell = bench.draft().model().cursor;
        let is_aimed = is_aimed(ui, lens, rect, cell);
        let wants = |bench: &Bench, ui: &Ui, action| {
            is_aimed && self.drag.is_none() && bench.wants(ui, action)
        };
        let under = Mark::at(bench.draft(), cell);
        if wants(bench, ui, EditorAction::ERASE) {
            if let Some(mark) = under {
                bench.edit(ui, |draft, _| mark.remove(draft));
            }
            self.selected = None;
        } else if wants(bench, ui, EditorAction::FLIP) {
            self.add(ui, bench, CellRect::sized(cell, 1, 1));
        } else if wants(bench, ui, EditorAction::INSPECT) {
            self.selected = under.or(self.selected);
            self.side.enter(ui);
        } else if wants(bench, ui, EditorAction::PLACE) {
            self.selected = under;
            self.drag = Some(match under {
                Some(mark @ Mark::Region(index))
                    if let Some(corner) = mark.opposite_corner(bench.draft(), cell) =>
                {
                    Drag::Reshape(index, corner)
                }
                Some(mark) => Drag::Move(mark, cell),
                None => Drag::New(cell),
            });
        }
        let Some(drag) = self.drag else { return };
        let history = &mut bench.floor().history;
        let outcome = match drag {
            Drag::New(_) => Ok(()),
            Drag::Move(mark, from) => {
                history.restart_gesture(|draft| mark.carry(draft, cell.offset(-from.x, -from.y)))
            }
            Drag::Reshape(index, corner) => history.restart_gesture(|draft| {
                Mark::Region(index).set_cells(draft, CellRect::between(corner, cell))
            }),
        };
        report(ui, outcome);
        if !ui.input().held(EditorAction::PLACE) {
            self.interrupt(bench);
            if let Drag::New(from) = drag {
                self.add(ui, bench, CellRect::between(from, cell));
            }
        }
    }

    /// A region, or on a single cell a label.
    fn add(&mut self, ui: &mut Ui, bench: &mut Bench, cells: CellRect) {
        let mark = Mark::next(bench.draft(), cells);
        let name = match mark {
            Mark::Region(index) => ui.fill("editor.map.new_region", &[("number", &(index + 1))]),
            Mark::Label(index) => ui.fill("editor.map.new_label", &[("number", &(index + 1))]),
        };
        bench.edit(ui, |draft, _| mark.add(draft, cells, name));
        self.selected = Some(mark);
    }

    fn draw_map(&self, ui: &mut Ui, bench: &mut Bench, lens: &Lens) {
        draw_marks(ui, bench, lens, true);
        let draft = bench.draft();
        let marked = match self.drag {
            Some(Drag::New(from)) => Some(CellRect::between(from, draft.model().cursor)),
            _ => self.selected.and_then(|mark| mark.cells(draft)),
        };
        if let Some(cells) = marked {
            marching_border(ui, on_screen(lens, cells));
        }
        self.canvas
            .draw_cursor(ui.paint, lens, Vec2::ONE, theme::TEAL);
    }
}

fn draw_marks(ui: &mut Ui, bench: &mut Bench, lens: &Lens, reveals_all: bool) {
    let floor = bench.floor();
    let model = floor.history.document_mut().model_mut();
    let map = floor.map.get_or_insert_with(|| Minimap::new(model));
    map.reveals_all = reveals_all;
    map.update(model);
    let draft = floor.history.document();
    let things = crate::canvas::things_in_sight(draft, lens);
    let subjects = DrawnThing::of_document(draft.grid(), draft.setup(), &things);
    map.draw(
        ui.paint,
        (draft.model(), lens),
        &draft.rest.minimap,
        &subjects,
    );
}

/// The map as a player who has just arrived sees it.
fn corner_map(ui: &mut Ui, bench: &mut Bench, canvas: &Canvas, rect: Rect) {
    let (board, draft) = canvas.board(bench.floor(), 0.0);
    let camera = Camera::fit(
        draft.grid().bounds(),
        draft.model().down(),
        rect.inset(theme::SPACE_S),
    );
    let lens = board.lens(draft.model(), rect, camera);
    draw_marks(ui, bench, &lens, false);
}

fn bar(ui: &mut Ui, mut bar: Rect) {
    let mut prompts = bar.cut_right(bar.w / 2.0);
    bar.cut_right(theme::SPACE_L);
    let advice = ui.with_bindings(&ui.tr("editor.map.advice"));
    ui.paint.paragraph(
        &advice,
        bar,
        Style::new(SIZE_BODY - 1.0)
            .colour(theme::TEXT_SOFT)
            .middle(),
    );
    let own = [
        (EditorAction::PLACE, "editor.map.region"),
        (EditorAction::FLIP, "editor.map.label"),
        (EditorAction::ERASE, "editor.prompt.erase"),
        (EditorAction::INSPECT, "editor.prompt.inspect"),
    ];
    panel::prompts(ui, prompts.cut_top(prompts.h / 2.0), &own);
    panel::prompts(ui, prompts, &crate::screen::PROMPTS);
}
