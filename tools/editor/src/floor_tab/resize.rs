//! Resizing by the floor's edges: dragged with the mouse, or moved by keys.
//!
//! A drag shows only an outline until it is let go, since the view refits to each new size.

use engine::{CellRect, Direction};
use scene::board::{Lens, area_of};
use ui::paint::{Rect, Vec2};
use ui::{Ui, theme};

use crate::canvas::{corners_of, marching_border, on_screen};
use crate::panel::icons;
use crate::tab::Workspace;
use crate::{EditorAction, generate};

/// How far outside the floor an edge can be grabbed, in units.
const GRIP: f32 = 18.0;
const HANDLE: Vec2 = Vec2::new(36.0, 4.0);

#[derive(Default)]
pub struct ResizeHandles {
    /// The edge being dragged, and the floor as it would be.
    dragged: Option<(Direction, CellRect)>,
}

fn outward(edge: Direction) -> Vec2 {
    let (x, y) = edge.offset();
    Vec2::new(x as f32, y as f32)
}

/// How many cells beyond an edge the pointer is.
fn beyond(ui: &Ui, lens: &Lens, bounds: CellRect, edge: Direction) -> f32 {
    let area = area_of(bounds);
    let way = outward(edge);
    (lens.to_floor(ui.pointer()) - area.centre()).dot(way) - area.size().dot(way.abs()) / 2.0
}

fn under_pointer(ui: &Ui, lens: &Lens, bounds: CellRect, rect: Rect) -> Option<Direction> {
    let is_near = ui.hovers(rect) && ui.hovers(on_screen(lens, bounds).inset(-GRIP));
    Direction::ALL
        .into_iter()
        .find(|edge| is_near && beyond(ui, lens, bounds, *edge) > 0.0)
}

impl ResizeHandles {
    /// Returns whether an edge has the mouse.
    pub fn drag(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        lens: &Lens,
        rect: Rect,
    ) -> bool {
        let bounds = workspace.draft().grid().bounds();
        if ui.clicked(rect) {
            self.dragged = under_pointer(ui, lens, bounds, rect).map(|edge| (edge, bounds));
        }
        let Some((edge, frame)) = &mut self.dragged else {
            return false;
        };
        let cells = beyond(ui, lens, bounds, *edge) - 0.5 * GRIP / lens.zoom();
        *frame = generate::with_edge_moved(bounds, *edge, cells.round() as i32);
        if ui.back() {
            self.dragged = None;
        } else if !ui.input().held(EditorAction::PLACE) {
            workspace.edit(ui, |draft, _| generate::reframe(draft, *frame));
            self.dragged = None;
        }
        true
    }

    /// The handles, and the outline of a drag.
    pub fn draw(&self, ui: &mut Ui, bounds: CellRect, lens: &Lens, rect: Rect) {
        let lit = self
            .dragged
            .map(|(edge, _)| edge)
            .or(under_pointer(ui, lens, bounds, rect));
        let frame = self.dragged.map(|(_, frame)| frame);
        let area = area_of(bounds);
        for edge in Direction::ALL {
            let way = Vec2::from_angle(lens.angle()).rotate(outward(edge));
            let middle = lens.to_screen(area.centre() + outward(edge) * (area.size() / 2.0 + 0.16));
            let centre = middle + way * 1.5 * HANDLE.y;
            let half = way.perp() * HANDLE.x / 2.0;
            let colour = if lit == Some(edge) {
                theme::TEAL
            } else {
                theme::TEXT_FAINT
            };
            ui.paint
                .line(centre - half, centre + half, HANDLE.y, colour);
        }
        if let Some(frame) = frame {
            marching_border(ui, corners_of(lens, frame));
            let size = format!("{} × {}", frame.width(), frame.height());
            icons::tip(ui, ui.pointer(), &size, theme::TEXT);
        }
    }
}

/// Whether a key that resizes is held, so that its repeats are still one gesture.
pub fn is_resizing(ui: &Ui) -> bool {
    let actions = [
        EditorAction::WIDER,
        EditorAction::NARROWER,
        EditorAction::TALLER,
        EditorAction::SHORTER,
    ];
    actions.into_iter().any(|action| ui.input().held(action))
}

/// Moves the edges that are at the right and the bottom of the screen.
pub fn resize_by_keys(ui: &mut Ui, workspace: &mut Workspace) {
    let down = workspace.draft().model().down();
    for (action, edge, cells) in [
        (EditorAction::WIDER, down.right_of_down(), 1),
        (EditorAction::NARROWER, down.right_of_down(), -1),
        (EditorAction::TALLER, down, 1),
        (EditorAction::SHORTER, down, -1),
    ] {
        if workspace.keeps_wanting(ui, action) {
            workspace.edit(ui, |draft, _| generate::move_edge(draft, edge, cells));
        }
    }
}
