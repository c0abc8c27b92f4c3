//! The rows of small buttons: the tools above the prompts, and the views beside the floor.

use engine::Action;
use rules::Colour;
use scene::board::Mode;
use ui::Ui;
use ui::paint::{Rect, vec2};
use ui::theme::{SPACE, SPACE_L};

use super::FloorTab;
use super::tools::Tool;
use crate::EditorAction;
use crate::panel::icons;
use crate::tab::Workspace;

pub const BUTTON: f32 = 30.0;
const PITCH: f32 = BUTTON + 2.0;

/// Shows what to press for `action` at the left of `row`, and takes that room.
pub fn key_cap(ui: &mut Ui, row: &mut Rect, action: Action) {
    if let Some(keys) = ui.caption(action) {
        let cap = ui.key_cap(row.at(0.0, 0.5), &keys);
        row.cut_left(cap.w + SPACE + 2.0);
    }
}

impl FloorTab {
    /// The room that [`Self::tools`] needs.
    pub(super) fn tools_width(ui: &Ui) -> f32 {
        let cap = ui
            .caption(EditorAction::NEXT_TOOL)
            .map_or(0.0, |keys| Ui::key_cap_width(&keys));
        cap + SPACE + 2.0 + Tool::ALL.len() as f32 * PITCH
    }

    pub(super) fn tools(&mut self, ui: &mut Ui, mut row: Rect) {
        key_cap(ui, &mut row, EditorAction::NEXT_TOOL);
        for tool in Tool::ALL {
            let rect = Rect {
                w: BUTTON,
                ..row.cut_left(PITCH)
            };
            if icons::button(ui, rect, tool.action(), self.tools.tool == tool) {
                self.tools.tool = tool;
            }
        }
    }

    pub(super) fn views(&self, ui: &mut Ui, workspace: &mut Workspace, mut column: Rect) {
        let views = [
            (EditorAction::VIEW, self.canvas.mode == Mode::Diorama),
            (
                EditorAction::OTHER_COLOUR,
                workspace.draft().model().open() == Colour::Black,
            ),
            (EditorAction::TURN_VIEW, false),
            (EditorAction::FIT, false),
        ];
        let guides = [
            (EditorAction::ROUTE, !self.guide.hides_route),
            (EditorAction::REACHABLE, self.guide.shades),
            (EditorAction::ROLES, !self.guide.hides_roles),
            (
                EditorAction::GHOST,
                self.guide.is_playing(EditorAction::GHOST),
            ),
            (
                EditorAction::PREVIEW,
                self.guide.is_playing(EditorAction::PREVIEW),
            ),
        ];
        for group in [&views[..], &guides] {
            for &(action, is_on) in group {
                let rect =
                    Rect::centred(column.cut_top(PITCH + 2.0).centre(), vec2(BUTTON, BUTTON));
                if icons::button(ui, rect, action, is_on) {
                    workspace.ask(action);
                }
            }
            column.cut_top(SPACE_L);
        }
    }
}
