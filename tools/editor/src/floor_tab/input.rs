//! What each action does in the Floor tab.

use engine::CellRect;
use scene::board::{Lens, Mode};
use ui::Ui;
use ui::paint::Rect;

use super::FloorTab;
use super::hand::{Ink, Tool};
use crate::EditorAction;
use crate::canvas::{is_aimed, is_click};
use crate::generate::{self, Clip, Erasing, Transform, shapes};
use crate::history::Timeline;
use crate::tab::{Bench, Tab, report};

impl FloorTab {
    pub(super) fn take_input(&mut self, ui: &mut Ui, bench: &mut Bench, lens: &Lens, rect: Rect) {
        let (has_keys, before) = (!self.side.has_keys, bench.draft().model().cursor);
        self.canvas.steer(ui, bench, lens, rect, has_keys);
        let cursor = bench.draft().model().cursor;
        // The mouse passes over things on its way to the inspector, so it selects only by a click.
        if cursor != before
            && ui.input().pointer_travel() == ui::paint::Vec2::ZERO
            && !self.hand.is_dragging()
            && !self.is_among_keys(bench)
        {
            self.select_under_cursor(bench);
        }
        self.change_view(ui, bench);
        if self.edges.drag(ui, bench, lens, rect) {
            return;
        }
        if has_keys {
            self.use_hand(ui, bench, lens, rect);
        }
        if ui.input().pressed(EditorAction::MENU) && self.hand.cancel(&mut bench.floor().history) {
            ui.spend_input();
        }
        if !self.hand.is_dragging() {
            self.choose_tool(ui, bench);
            self.use_clipboard(ui, bench);
            self.transform(ui, bench);
            super::edges::resize_by_keys(ui, bench);
            if !self.side.has_keys && bench.wants(ui, EditorAction::INSPECT) {
                self.select_under_cursor(bench);
                self.side.enter(ui);
            }
        }
    }

    /// Whether the cursor is in line with the selected thing's keyframes, and so on its way to one.
    fn is_among_keys(&self, bench: &Bench) -> bool {
        let (draft, cursor) = (bench.draft(), bench.draft().model().cursor);
        let selected = self.hand.selected.and_then(|id| draft.things().get(id));
        selected.is_some_and(|placed| {
            let is_in_line = placed.thing.at.x == cursor.x || placed.thing.at.y == cursor.y;
            let is_free = draft.things().at(cursor).next().is_none();
            is_in_line && is_free && !generate::animation::driving(draft, placed).is_empty()
        })
    }

    fn select_under_cursor(&mut self, bench: &Bench) {
        let here = || bench.draft().things().at(bench.draft().model().cursor);
        let kept = here().find(|placed| Some(placed.id) == self.hand.selected);
        self.hand.selected = kept.or(here().next_back()).map(|placed| placed.id);
    }

    fn use_hand(&mut self, ui: &mut Ui, bench: &mut Bench, lens: &Lens, rect: Rect) {
        let (cursor, version) = (
            bench.draft().model().cursor,
            bench.floor().history.version(),
        );
        let is_aimed = is_aimed(ui, lens, rect, cursor);
        for action in [EditorAction::PLACE, EditorAction::ERASE, EditorAction::FLIP] {
            if !(is_aimed && bench.wants(ui, action)) {
                continue;
            }
            let ink = match action {
                EditorAction::PLACE
                    if self.hand.tool == Tool::Eyedropper && self.hand.floating.is_none() =>
                {
                    return self.pick(bench);
                }
                EditorAction::PLACE => match self.bar.entry(&bench.palette) {
                    Some(entry) => Ink::Entry(entry.clone()),
                    None => continue,
                },
                EditorAction::ERASE
                    if let Some(area) = self.hand.selection.filter(|_| !is_click(ui)) =>
                {
                    self.interrupt(bench);
                    bench.edit(ui, |draft, _| generate::clear(draft, area));
                    continue;
                }
                EditorAction::ERASE => Ink::Erase(Erasing::starting_at(bench.draft(), cursor)),
                _ => Ink::Flip,
            };
            let (history, palette) = bench.history();
            report(ui, self.hand.press(history, palette, ink));
            self.held = Some(action);
        }
        let (history, palette) = bench.history();
        // A drag passes over cells where it cannot act. The cursor says so; a toast would nag.
        self.hand.drag(history, palette).ok();
        if history.version() != version {
            ui.sound(if self.held == Some(EditorAction::ERASE) {
                "base:erase"
            } else {
                "base:place"
            });
        }
        if self
            .held
            .take_if(|action| !ui.input().held(*action))
            .is_some()
        {
            report(ui, self.hand.release(history, palette));
        }
    }

    /// Takes up the entry that would make what is under the cursor, turned as that is.
    fn pick(&mut self, bench: &mut Bench) {
        let (draft, cell) = (bench.draft(), bench.draft().model().cursor);
        let top = draft.things().top(cell).map(|placed| &placed.thing);
        self.bar
            .choose_like(&bench.palette, top, draft.grid().get(cell));
        let upright = draft.grid().get(cell).first_down().opposite();
        let facing = top
            .map_or(upright, |thing| draft.facing_of(thing))
            .turned(-(upright as i32));
        bench.floor().history.look(|view| view.facing = facing);
        if !self.hand.tool.draws() {
            self.hand.tool = Tool::Brush;
        }
    }

    fn choose_tool(&mut self, ui: &Ui, bench: &mut Bench) {
        let step = i32::from(bench.wants(ui, EditorAction::NEXT_TOOL))
            - i32::from(bench.wants(ui, EditorAction::PREVIOUS_TOOL));
        let next = (self.hand.tool as i32 + step).rem_euclid(Tool::ALL.len() as i32);
        let asked = Tool::ALL
            .into_iter()
            .find(|tool| bench.wants(ui, tool.action()));
        match asked {
            Some(Tool::Eyedropper) => self.pick(bench),
            _ => self.hand.tool = asked.unwrap_or(Tool::ALL[next as usize]),
        }
    }

    fn change_view(&mut self, ui: &Ui, bench: &mut Bench) {
        if bench.wants(ui, EditorAction::VIEW) {
            self.canvas.mode = match self.canvas.mode {
                Mode::Flat => Mode::Diorama,
                Mode::Diorama => Mode::Flat,
            };
        }
        if bench.wants(ui, EditorAction::TURN_VIEW) {
            bench
                .floor()
                .history
                .look(|view| view.down = view.down.turned(-1));
        }
        if bench.wants(ui, EditorAction::OTHER_COLOUR) {
            bench.floor().history.look(|view| {
                (view.open, view.down) = (view.open.flipped(), view.down.opposite());
            });
        }
    }

    /// The selection, or else the thing under the cursor, or else its cell.
    fn area(&self, bench: &Bench) -> CellRect {
        let cursor = bench.draft().model().cursor;
        let thing = bench
            .draft()
            .things()
            .top(cursor)
            .map(|placed| placed.cells);
        self.hand
            .selection
            .or(thing)
            .unwrap_or(CellRect::sized(cursor, 1, 1))
    }

    fn use_clipboard(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let (area, cuts) = (self.area(bench), bench.wants(ui, EditorAction::CUT));
        if cuts || bench.wants(ui, EditorAction::COPY) {
            bench.clipboard = Some(Clip::copy(bench.draft(), area));
            ui.toast(ui.fill(
                "editor.told.copied",
                &[("width", &area.width()), ("height", &area.height())],
            ));
        }
        if cuts {
            bench.edit(ui, |draft, _| generate::clear(draft, area));
            self.hand.selection = None;
        }
        if bench.wants(ui, EditorAction::PASTE) {
            (self.hand.floating, self.hand.selection) = (bench.clipboard.clone(), None);
            self.side.has_keys = false;
            if self.hand.floating.is_none() {
                ui.warn(ui.tr("editor.refused.no_clip"));
            }
        }
        if bench.wants(ui, EditorAction::SELECT_ALL) {
            (self.hand.tool, self.hand.selection) =
                (Tool::Select, Some(bench.draft().grid().bounds()));
        }
    }

    /// Turns, mirrors or recolours the paste or the selection. With neither, turning turns the
    /// cursor, or under the Select tool the selected thing.
    fn transform(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let transforms = [
            (EditorAction::TURN, Transform::Rotate),
            (
                EditorAction::MIRROR,
                Transform::Mirror(bench.draft().model().down()),
            ),
            (EditorAction::SWAP_COLOURS, Transform::SwapColours),
        ];
        let asked = transforms
            .into_iter()
            .find(|(action, _)| bench.wants(ui, *action));
        let Some((_, transform)) = asked else { return };
        let thing = self
            .hand
            .selected
            .filter(|_| self.hand.tool == Tool::Select);
        match (
            &mut self.hand.floating,
            self.hand.selection,
            transform,
            thing,
        ) {
            (Some(clip), ..) => clip.transform(transform),
            (None, Some(area), ..) => {
                let to = match transform {
                    Transform::Rotate => {
                        shapes::turned_in_place(area, bench.draft().grid().bounds())
                    }
                    _ => area,
                };
                if bench.edit(ui, |draft, _| {
                    generate::rearrange(draft, area, Some(transform), to.min)
                }) {
                    self.hand.selection = Some(to);
                }
            }
            (None, None, Transform::Rotate, Some(id)) => {
                bench.edit(ui, |draft, palette| generate::turn(draft, palette, id));
            }
            (None, None, Transform::Rotate, None) => {
                bench
                    .floor()
                    .history
                    .look(|view| view.facing = view.facing.turned(1));
            }
            (None, None, ..) => ui.warn(ui.tr("editor.refused.no_selection")),
        }
    }
}
