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
use crate::canvas::{Canvas, corners_of, is_aimed, marching_border};
use crate::history::Timeline;
use crate::panel::{self, Layout, SidePanel};
use crate::tab::{Tab, Workspace, report};
use mark::Mark;

const BAR_HEIGHT: f32 = 92.0;
const PREVIEW_HEIGHT: f32 = 80.0;

#[derive(Default)]
pub struct MinimapTab {
    canvas: Canvas,
    side: SidePanel,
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

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, workspace: &mut Workspace, area: Rect) {
        let layout = Layout::new(ui, area, BAR_HEIGHT);
        self.side.leave_if_asked(ui, layout.main);
        let lens = self.canvas.lens(ui, workspace, layout.main);
        self.canvas
            .steer(ui, workspace, &lens, layout.main, !self.side.has_keys);
        if !self.side.has_keys {
            self.take_input(ui, workspace, &lens, layout.main);
        }
        self.selected
            .take_if(|mark| mark.cells(workspace.draft()).is_none());
        ui.clipped(layout.main, |ui| self.draw_map(ui, workspace, &lens));
        let rest = self.side.form(ui, layout.side, |ui, form| {
            details::rows(ui, form, workspace, &mut self.selected);
            form.heading(ui, &ui.tr("editor.map.at_first"));
            corner_map(ui, workspace, &self.canvas, form.picture(PREVIEW_HEIGHT));
        });
        self.side.history(ui, rest, &mut workspace.floor().history);
        if self.drag.is_none() && !self.side.is_stepping(ui) {
            workspace.floor().history.end_gesture();
        }
        let cursor = workspace.draft().model().cursor;
        layout.status(ui, &format!("{}, {}", cursor.x, cursor.y), "");
        bar(ui, layout.bar);
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(&mut workspace.floor().history)
    }

    fn actions(&self) -> &'static [Action] {
        &[EditorAction::FIT]
    }

    fn interrupt(&mut self, workspace: &mut Workspace) {
        self.drag = None;
        workspace.floor().history.end_gesture();
    }
}

impl MinimapTab {
    fn take_input(&mut self, ui: &mut Ui, workspace: &mut Workspace, lens: &Lens, rect: Rect) {
        let cell = workspace.draft().model().cursor;
        let is_aimed = is_aimed(ui, lens, rect, cell);
        let wants = |workspace: &Workspace, ui: &Ui, action| {
            is_aimed && self.drag.is_none() && workspace.wants(ui, action)
        };
        let under = Mark::at(workspace.draft(), cell);
        if wants(workspace, ui, EditorAction::ERASE) {
            if let Some(mark) = under {
                workspace.edit(ui, |draft, _| mark.remove(draft));
            }
            self.selected = None;
        } else if wants(workspace, ui, EditorAction::FLIP) {
            self.add(ui, workspace, CellRect::sized(cell, 1, 1));
        } else if wants(workspace, ui, EditorAction::INSPECT) {
            self.selected = under.or(self.selected);
            self.side.enter(ui);
        } else if wants(workspace, ui, EditorAction::PLACE) {
            self.selected = under;
            self.drag = Some(match under {
                Some(mark @ Mark::Region(index))
                    if let Some(corner) = mark.opposite_corner(workspace.draft(), cell) =>
                {
                    Drag::Reshape(index, corner)
                }
                Some(mark) => Drag::Move(mark, cell),
                None => Drag::New(cell),
            });
        }
        let Some(drag) = self.drag else { return };
        let history = &mut workspace.floor().history;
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
            self.interrupt(workspace);
            if let Drag::New(from) = drag {
                self.add(ui, workspace, CellRect::between(from, cell));
            }
        }
    }

    /// A region, or on a single cell a label.
    fn add(&mut self, ui: &mut Ui, workspace: &mut Workspace, cells: CellRect) {
        let mark = Mark::next(workspace.draft(), cells);
        let name = match mark {
            Mark::Region(index) => ui.fill("editor.map.new_region", &[("number", &(index + 1))]),
            Mark::Label(index) => ui.fill("editor.map.new_label", &[("number", &(index + 1))]),
        };
        workspace.edit(ui, |draft, _| mark.add(draft, cells, name));
        self.selected = Some(mark);
    }

    fn draw_map(&self, ui: &mut Ui, workspace: &mut Workspace, lens: &Lens) {
        draw_marks(ui, workspace, lens, true);
        let draft = workspace.draft();
        let marked = match self.drag {
            Some(Drag::New(from)) => Some(CellRect::between(from, draft.model().cursor)),
            _ => self.selected.and_then(|mark| mark.cells(draft)),
        };
        if let Some(cells) = marked {
            marching_border(ui, corners_of(lens, cells));
        }
        self.canvas
            .draw_cursor(ui.paint, lens, Vec2::ONE, theme::TEAL);
    }
}

fn draw_marks(ui: &mut Ui, workspace: &mut Workspace, lens: &Lens, reveals_all: bool) {
    let floor = workspace.floor();
    let model = floor.history.document_mut().model_mut();
    let map = floor.map.get_or_insert_with(|| Minimap::new(model));
    map.reveals_all = reveals_all;
    map.update(model);
    let draft = floor.history.document();
    let things = crate::canvas::things_in_sight(draft, lens);
    let drawn = DrawnThing::of_document(draft.grid(), draft.setup(), &things);
    map.draw(ui.paint, (draft.model(), lens), &draft.rest.minimap, &drawn);
}

/// The map as a player who has just arrived sees it.
fn corner_map(ui: &mut Ui, workspace: &mut Workspace, canvas: &Canvas, rect: Rect) {
    let (board, draft) = canvas.board(workspace.floor(), 0.0);
    let camera = Camera::fit(
        draft.grid().bounds(),
        draft.model().down(),
        rect.inset(theme::SPACE_S),
    );
    let lens = board.lens(draft.model(), rect, camera);
    draw_marks(ui, workspace, &lens, false);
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
    panel::prompts(ui, prompts, &crate::main_view::PROMPTS);
}
