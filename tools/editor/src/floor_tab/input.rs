//! What each action does in the Floor tab.

use engine::CellRect;
use scene::board::{Lens, Mode};
use shell::sounds;
use ui::Ui;
use ui::paint::Rect;

use super::tools::{Brush, Tool};
use super::{FloorTab, keyframes};
use crate::EditorAction;
use crate::canvas::{is_aimed, is_click};
use crate::generate::{self, Clip, Erasing, Transform, shapes};
use crate::history::Timeline;
use crate::tab::{Tab, Workspace, report};

impl FloorTab {
    pub(super) fn take_input(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        lens: &Lens,
        rect: Rect,
    ) {
        let has_keys = !self.side.has_keys;
        let before = workspace.draft().model().cursor;
        self.canvas.steer(ui, workspace, lens, rect, has_keys);
        let cursor = workspace.draft().model().cursor;
        // The mouse passes over things on its way to the inspector, so it selects only by a click.
        if cursor != before
            && ui.input().pointer_travel() == ui::paint::Vec2::ZERO
            && !self.tools.is_dragging()
            && !self.is_among_keys(workspace)
            && !self.is_bound_for_handle(workspace)
        {
            self.select_under_cursor(workspace);
        }
        self.change_view(ui, workspace);
        if self.edges.drag(ui, workspace, lens, rect) {
            return;
        }
        if has_keys {
            self.use_tool(ui, workspace, lens, rect);
        }
        if ui.input().pressed(EditorAction::MENU)
            && self.tools.cancel(&mut workspace.floor().history)
        {
            ui.spend_input();
        }
        if !self.tools.is_dragging() {
            self.choose_tool(ui, workspace);
            self.use_clipboard(ui, workspace);
            self.transform(ui, workspace);
            super::resize::resize_by_keys(ui, workspace);
            if !self.side.has_keys && workspace.wants(ui, EditorAction::INSPECT) {
                self.select_under_cursor(workspace);
                self.side.enter(ui);
            }
        }
    }

    /// Whether the cursor is in line with the selected thing's keyframes, and so on its way to one.
    fn is_among_keys(&self, workspace: &Workspace) -> bool {
        let draft = workspace.draft();
        let cursor = workspace.draft().model().cursor;
        let selected = self.tools.selected.and_then(|id| draft.things().get(id));
        selected.is_some_and(|placed| {
            let is_in_line = placed.thing.at.x == cursor.x || placed.thing.at.y == cursor.y;
            let is_free = draft.things().at(cursor).next().is_none();
            is_in_line && is_free && !generate::animation::driving(draft, placed).is_empty()
        })
    }

    /// Whether the cursor is between the selected thing and its handle.
    fn is_bound_for_handle(&self, workspace: &Workspace) -> bool {
        let draft = workspace.draft();
        let selected = self.tools.selected.and_then(|id| draft.things().get(id));
        let ends = selected.zip(self.tools.handle(draft, &workspace.palette));
        ends.is_some_and(|(placed, handle)| {
            CellRect::between(placed.thing.at, handle).contains(draft.model().cursor)
        })
    }

    fn select_under_cursor(&mut self, workspace: &Workspace) {
        let here = || {
            workspace
                .draft()
                .things()
                .at(workspace.draft().model().cursor)
        };
        let kept = here().find(|placed| Some(placed.id) == self.tools.selected);
        self.tools.selected = kept.or(here().next_back()).map(|placed| placed.id);
    }

    fn use_tool(&mut self, ui: &mut Ui, workspace: &mut Workspace, lens: &Lens, rect: Rect) {
        let cursor = workspace.draft().model().cursor;
        let version = workspace.floor().history.version();
        let is_aimed = is_aimed(ui, lens, rect, cursor);
        for action in [EditorAction::PLACE, EditorAction::ERASE, EditorAction::FLIP] {
            if !(is_aimed && workspace.wants(ui, action)) {
                continue;
            }
            let ink = match action {
                EditorAction::PLACE
                    if self.tools.tool == Tool::Eyedropper && self.tools.floating.is_none() =>
                {
                    return self.pick(workspace);
                }
                EditorAction::PLACE => match self.bar.entry(&workspace.palette) {
                    Some(entry) => Brush::Entry(entry.clone()),
                    None => continue,
                },
                EditorAction::ERASE
                    if let Some(area) = self.tools.selection.filter(|_| !is_click(ui)) =>
                {
                    self.interrupt(workspace);
                    workspace.edit(ui, |draft, _| generate::clear(draft, area));
                    continue;
                }
                EditorAction::ERASE => {
                    Brush::Erase(Erasing::starting_at(workspace.draft(), cursor))
                }
                _ => Brush::Flip,
            };
            let selected = self.tools.selected;
            self.tools.points_at_key = is_click(ui)
                .then(|| keyframes::is_on_mark(ui.pointer(), workspace, lens, selected));
            let (history, palette) = workspace.history();
            report(ui, self.tools.press(history, palette, ink));
            self.held = Some(action);
        }
        let (history, palette) = workspace.history();
        // A drag passes over cells where it cannot act. The cursor says so; a toast would nag.
        self.tools.drag(history, palette).ok();
        if history.version() != version {
            ui.sound(if self.held == Some(EditorAction::ERASE) {
                sounds::ERASE
            } else {
                sounds::PLACE
            });
        }
        if self
            .held
            .take_if(|action| !ui.input().held(*action))
            .is_some()
        {
            report(ui, self.tools.release(history, palette));
        }
    }

    /// Takes up the entry that would make what is under the cursor, turned as that is.
    fn pick(&mut self, workspace: &mut Workspace) {
        let draft = workspace.draft();
        let cell = workspace.draft().model().cursor;
        let top = draft.things().top(cell).map(|placed| &placed.thing);
        self.bar
            .choose_like(&workspace.palette, top, draft.grid().get(cell));
        let upright = draft.grid().get(cell).first_down().opposite();
        let facing = top
            .map_or(upright, |thing| draft.facing_of(thing))
            .turned(-(upright as i32));
        workspace.floor().history.look(|view| view.facing = facing);
        if !self.tools.tool.draws() {
            self.tools.tool = Tool::Brush;
        }
    }

    fn choose_tool(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let step = i32::from(workspace.wants(ui, EditorAction::NEXT_TOOL))
            - i32::from(workspace.wants(ui, EditorAction::PREVIOUS_TOOL));
        let next = (self.tools.tool as i32 + step).rem_euclid(Tool::ALL.len() as i32);
        let asked = Tool::ALL
            .into_iter()
            .find(|tool| workspace.wants(ui, tool.action()));
        match asked {
            Some(Tool::Eyedropper) => self.pick(workspace),
            _ => self.tools.tool = asked.unwrap_or(Tool::ALL[next as usize]),
        }
    }

    fn change_view(&mut self, ui: &Ui, workspace: &mut Workspace) {
        if workspace.wants(ui, EditorAction::VIEW) {
            self.canvas.mode = match self.canvas.mode {
                Mode::Flat => Mode::Diorama,
                Mode::Diorama => Mode::Flat,
            };
        }
        if workspace.wants(ui, EditorAction::TURN_VIEW) {
            workspace
                .floor()
                .history
                .look(|view| view.down = view.down.turned(-1));
        }
        if workspace.wants(ui, EditorAction::OTHER_COLOUR) {
            workspace.floor().history.look(|view| {
                view.open = view.open.flipped();
                view.down = view.down.opposite();
            });
        }
    }

    /// The selection, or else the thing under the cursor, or else its cell.
    fn area(&self, workspace: &Workspace) -> CellRect {
        let cursor = workspace.draft().model().cursor;
        let thing = workspace
            .draft()
            .things()
            .top(cursor)
            .map(|placed| placed.cells);
        self.tools
            .selection
            .or(thing)
            .unwrap_or(CellRect::sized(cursor, 1, 1))
    }

    fn use_clipboard(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let area = self.area(workspace);
        let cuts = workspace.wants(ui, EditorAction::CUT);
        if cuts || workspace.wants(ui, EditorAction::COPY) {
            workspace.clipboard = Some(Clip::copy(workspace.draft(), area));
            ui.toast(ui.fill(
                "editor.told.copied",
                &[("width", &area.width()), ("height", &area.height())],
            ));
        }
        if cuts {
            workspace.edit(ui, |draft, _| generate::clear(draft, area));
            self.tools.selection = None;
        }
        if workspace.wants(ui, EditorAction::PASTE) {
            self.tools.floating = workspace.clipboard.clone();
            self.tools.selection = None;
            self.side.has_keys = false;
            if self.tools.floating.is_none() {
                ui.warn(ui.tr("editor.refused.no_clip"));
            }
        }
        if workspace.wants(ui, EditorAction::SELECT_ALL) {
            self.tools.tool = Tool::Select;
            self.tools.selection = Some(workspace.draft().grid().bounds());
        }
    }

    /// Turns, mirrors or recolours the paste or the selection. With neither, turning turns the
    /// cursor, or under the Select tool the selected thing.
    fn transform(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let transforms = [
            (EditorAction::TURN, Transform::Rotate),
            (
                EditorAction::MIRROR,
                Transform::Mirror(workspace.draft().model().down()),
            ),
            (EditorAction::SWAP_COLOURS, Transform::SwapColours),
        ];
        let asked = transforms
            .into_iter()
            .find(|(action, _)| workspace.wants(ui, *action));
        let Some((_, transform)) = asked else { return };
        let thing = self
            .tools
            .selected
            .filter(|_| self.tools.tool == Tool::Select);
        match (
            &mut self.tools.floating,
            self.tools.selection,
            transform,
            thing,
        ) {
            (Some(clip), ..) => clip.transform(transform),
            (None, Some(area), ..) => {
                let to = match transform {
                    Transform::Rotate => {
                        shapes::turned_in_place(area, workspace.draft().grid().bounds())
                    }
                    _ => area,
                };
                if workspace.edit(ui, |draft, _| {
                    generate::rearrange(draft, area, Some(transform), to.min)
                }) {
                    self.tools.selection = Some(to);
                }
            }
            (None, None, Transform::Rotate, Some(id)) => {
                workspace.edit(ui, |draft, palette| generate::turn(draft, palette, id));
            }
            (None, None, Transform::Rotate, None) => {
                workspace
                    .floor()
                    .history
                    .look(|view| view.facing = view.facing.turned(1));
            }
            (None, None, ..) => ui.warn(ui.tr("editor.refused.no_selection")),
        }
    }
}
