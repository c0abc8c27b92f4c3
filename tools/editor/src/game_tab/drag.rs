//! Carrying the selected card with the mouse. The order changes only when it is let go.

use ui::paint::{Rect, Vec2};
use ui::{Ui, theme};

use super::layout::CardLayout;
use crate::EditorAction;
use crate::canvas::marching_border;
use crate::panel::icons;
use crate::project::{OpenFloor, generate};
use crate::tab::Workspace;

/// Units that the mouse must travel before a press becomes a drag.
const DRAG_DISTANCE: f32 = 12.0;
/// The list scrolls while a card is within this many units of its top or bottom, or beyond.
const SCROLL_MARGIN: f32 = 40.0;
/// Units a second, at the very edge.
const SCROLL_SPEED: f32 = 700.0;

pub struct CardDrag {
    from: Vec2,
    /// A click on a card that was selected already opens it.
    was_selected: bool,
    has_moved: bool,
}

impl CardDrag {
    pub fn new(from: Vec2, was_selected: bool) -> Self {
        Self {
            from,
            was_selected,
            has_moved: false,
        }
    }

    /// How far to scroll a list that shows through `view`, in this frame.
    pub fn scrolling(&self, ui: &Ui, view: Rect) -> f32 {
        let calm = view.inset_by(0.0, SCROLL_MARGIN);
        let beyond = (ui.pointer().y - calm.bottom()).max(0.0) + (ui.pointer().y - calm.y).min(0.0);
        let haste = (beyond / SCROLL_MARGIN).clamp(-2.0, 2.0) * f32::from(self.has_moved);
        haste * SCROLL_SPEED * ui.seconds
    }

    /// Returns whether the card is still held. `list` is where `places` lie on screen.
    pub fn frame(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        places: &CardLayout,
        list: Rect,
    ) -> bool {
        if ui.back() {
            return false;
        }
        self.has_moved |= self.from.distance(ui.pointer()) > DRAG_DISTANCE;
        let selected = workspace.project.document().selected();
        let target = places.target(ui.pointer() - list.min());
        let target = target.filter(|_| self.has_moved && ui.hovers(list));
        if let Some((rect, _)) = target {
            marching_border(ui, rect.moved(list.min()).corners());
            let project = workspace.project.document();
            let path = project
                .game()
                .paths()
                .nth(selected)
                .cloned()
                .unwrap_or_default();
            let name = project.peek(&path).map_or(path, OpenFloor::name);
            icons::tip(ui, ui.pointer(), &name, theme::TEXT);
        }
        if ui.input().held(EditorAction::PLACE) {
            return true;
        }
        if let Some((_, (group, place))) = target {
            workspace.edit_game(ui, |project| {
                generate::regroup(project, selected, group, place)
            });
        } else if self.was_selected && !self.has_moved {
            workspace.ask(EditorAction::EDIT_FLOOR);
        }
        false
    }
}
