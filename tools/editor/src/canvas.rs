//! Looking at a floor: the camera, and the cursor that the mouse, the keys and the pad all move.
//!
//! The viewpoint belongs to the draft, so that undo restores it. The canvas only eases toward it.

use engine::{Action, Button, Cell, CellRect, Direction};
use scene::board::{Board, Camera, Lens, MOST_TILT, Mode, area_of, centre_of};
use ui::paint::{Painter, Rect, Rgba, Vec2};
use ui::{Ui, ease, theme};

use crate::EditorAction;
use crate::draft::{Draft, Zoom};
use crate::history::Document;
use crate::project::OpenFloor;
use crate::tab::Workspace;

/// Units to a cell. Fitting stops at a size that can still be edited; zooming goes further.
const FITTED: [f32; 2] = [14.0, 72.0];
const ZOOMED: [f32; 2] = [0.3, 160.0];
const ZOOM_STEP: f32 = 1.25;
/// Units a second at full tilt of the right stick.
pub const PAN_SPEED: f32 = 900.0;
/// Seconds by which the camera and the cursor trail their goals.
pub const CAMERA_LAG: f32 = 0.06;
const CURSOR_LAG: f32 = 0.025;
/// Room around a fitted floor, for the handles on its edges.
const MARGIN: f32 = 10.0;
/// Units to a cell below which a crowded floor is drawn without its things.
const LEAST_FOR_THINGS: f32 = 4.0;
/// A thing this many cells out of sight may still show its reach.
pub const LONGEST_REACH: i32 = 8;
/// From so far out that more things than this are in sight, each is a speck.
pub const MOST_DRAWN: usize = 3000;

/// Each with its quarter turns clockwise from the bottom of the screen.
const STEPS: [(Action, i32); 4] = [
    (EditorAction::DOWN, 0),
    (EditorAction::LEFT, 1),
    (EditorAction::UP, 2),
    (EditorAction::RIGHT, 3),
];

/// Each with the way that it swings the camera, in radians a second.
const ORBITS: [(Action, Vec2); 4] = [
    (EditorAction::ORBIT_LEFT, Vec2::NEG_X),
    (EditorAction::ORBIT_RIGHT, Vec2::X),
    (EditorAction::ORBIT_UP, Vec2::Y),
    (EditorAction::ORBIT_DOWN, Vec2::NEG_Y),
];
/// The units that the mouse is dragged to orbit by a radian.
const ORBIT_DRAG: f32 = 400.0;

pub struct Canvas {
    pub mode: Mode,
    /// The camera as eased, and the path of the floor that it is on.
    shown: Option<(String, Camera)>,
    cursor: Vec2,
    /// How far the 3D view has orbited: where it is heading, and as eased.
    orbit: Vec2,
    tilt: Vec2,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            mode: Mode::Flat,
            shown: None,
            cursor: Vec2::ZERO,
            orbit: Vec2::ZERO,
            tilt: Vec2::ZERO,
        }
    }
}

/// Where the camera is heading.
fn goal(draft: &Draft, mode: Mode, rect: Rect) -> Camera {
    let view = draft.viewpoint();
    let fit = Camera::fit_in(mode, draft.grid().bounds(), view.down, rect.inset(MARGIN));
    match view.zoom {
        Zoom::Chosen { centre, scale } => Camera {
            centre,
            zoom: scale,
        },
        Zoom::Fit if fit.zoom < FITTED[0] => Camera {
            centre: centre_of(view.cursor),
            zoom: 2.0 * FITTED[0],
        },
        Zoom::Fit => Camera {
            zoom: fit.zoom.min(FITTED[1]),
            ..fit
        },
    }
}

fn aim(workspace: &mut Workspace, camera: Camera) {
    let floor = area_of(workspace.draft().grid().bounds());
    let centre = camera.centre.clamp(floor.min(), floor.max());
    workspace.floor().history.look(|view| {
        view.zoom = Zoom::Chosen {
            centre,
            scale: camera.zoom,
        }
    });
}

/// Whether this frame's press came from the mouse, and so means the cell under the pointer.
pub fn is_click(ui: &Ui) -> bool {
    let mut buttons = ui.input().buttons_pressed().iter();
    buttons.any(|(_, button)| matches!(button, Button::Mouse(_)))
}

/// Whether this frame's press means the `cursor`'s cell. A click does only if it lands there.
pub fn is_aimed(ui: &Ui, lens: &Lens, rect: Rect, cursor: Cell) -> bool {
    !is_click(ui) || (ui.hovers(rect) && lens.cell_at(ui.pointer()) == cursor)
}

/// The factor by which this frame's input zooms `rect`, and whether the wheel had a part in it.
pub fn zooming(ui: &Ui, workspace: &Workspace, rect: Rect) -> Option<(f32, bool)> {
    let keyed = |action| f32::from(workspace.keeps_wanting(ui, action));
    let wheel = ui.input().wheel() * f32::from(ui.hovers(rect));
    let notches = wheel + keyed(EditorAction::ZOOM_IN) - keyed(EditorAction::ZOOM_OUT);
    (notches != 0.0).then(|| (ZOOM_STEP.powf(notches), wheel != 0.0))
}

impl Canvas {
    /// Eases the view on, and returns where the floor now lies.
    pub fn lens(&mut self, ui: &Ui, workspace: &mut Workspace, rect: Rect) -> Lens {
        let goal = goal(workspace.draft(), self.mode, rect);
        let path = workspace.project.document().floor_path();
        let cursor = centre_of(workspace.draft().model().cursor);
        if self.shown.take_if(|(of, _)| of != path).is_some() || self.shown.is_none() {
            self.cursor = cursor;
        }
        let (_, camera) = self.shown.get_or_insert_with(|| (path.into(), goal));
        let share = |lag| ease::follow(0.0, 1.0, lag, ui.seconds);
        camera.centre = camera.centre.lerp(goal.centre, share(CAMERA_LAG));
        camera.zoom += (goal.zoom - camera.zoom) * share(CAMERA_LAG);
        self.cursor = self.cursor.lerp(cursor, share(CURSOR_LAG));
        let camera = *camera;
        self.tilt = self.tilt.lerp(self.orbit, share(CAMERA_LAG));
        if self.tilt.abs_diff_eq(self.orbit, 1e-3) {
            self.tilt = self.orbit;
        }
        if workspace.draft().viewpoint().zoom == Zoom::Fit && goal.zoom == 2.0 * FITTED[0] {
            // A camera that stayed on the cursor would run away from the mouse.
            aim(workspace, goal);
        }
        let (board, draft) = self.board(workspace.floor(), ui.seconds * ui.liveliness);
        board.lens(draft.model(), rect, camera).tilted(self.tilt)
    }

    /// Swings the camera round what it looks at, which takes the view to 3D. Fitting undoes it.
    pub fn orbit(&mut self, ui: &Ui, workspace: &Workspace) {
        let input = ui.input();
        let held = ORBITS.iter().filter(|(action, _)| input.held(*action));
        let mut swing = held.map(|(_, way)| *way * ui.seconds).sum::<Vec2>();
        if input.held(EditorAction::ORBIT) && input.held(EditorAction::PAN) {
            swing += input.pointer_travel() * ui.paint.pixel() * Vec2::new(-1.0, 1.0) / ORBIT_DRAG;
        }
        if swing != Vec2::ZERO {
            self.mode = Mode::Diorama;
            self.orbit = (self.orbit + swing).clamp_length_max(MOST_TILT);
        } else if workspace.wants(ui, EditorAction::FIT) {
            self.orbit = Vec2::ZERO;
        }
    }

    /// The floor's board, told of every edit so far.
    pub fn board<'a>(&self, floor: &'a mut OpenFloor, seconds: f32) -> (&'a mut Board, &'a Draft) {
        let model = floor.history.document_mut().model_mut();
        let board = floor
            .board
            .get_or_insert_with(|| Board::new(model, self.mode));
        board.update(model, self.mode, seconds);
        (board, floor.history.document())
    }

    /// Moves the cursor, pans and zooms. The keys and the pad count only if it `has_keys`.
    pub fn steer(
        &self,
        ui: &Ui,
        workspace: &mut Workspace,
        lens: &Lens,
        rect: Rect,
        has_keys: bool,
    ) {
        let input = ui.input();
        let is_over = ui.hovers(rect);
        let mut camera = goal(workspace.draft(), self.mode, rect);
        let before = camera;
        let in_cells = |units: Vec2, camera: Camera| {
            Vec2::from_angle(-lens.angle()).rotate(units) / camera.zoom
        };

        if let Some((factor, by_wheel)) = zooming(ui, workspace, rect) {
            let cursor = centre_of(workspace.draft().model().cursor);
            let pointed = camera.centre + in_cells(ui.pointer() - rect.centre(), camera);
            let pivot = if by_wheel { pointed } else { cursor };
            camera.zoom = (camera.zoom * factor).clamp(ZOOMED[0], ZOOMED[1]);
            camera.centre = pivot + (camera.centre - pivot) * before.zoom / camera.zoom;
        }
        if input.held(EditorAction::PAN) {
            let travel = input.pointer_travel() * f32::from(!input.held(EditorAction::ORBIT));
            camera.centre -= in_cells(travel * ui.paint.pixel(), camera);
        } else if is_over && (input.pointer_travel() != Vec2::ZERO || is_click(ui)) {
            workspace
                .floor()
                .history
                .look(|view| view.cursor = lens.cell_at(ui.pointer()));
        }
        if has_keys {
            camera.centre += in_cells(input.look() * PAN_SPEED * ui.seconds, camera);
        }
        if camera != before {
            aim(workspace, camera);
        }
        if workspace.wants(ui, EditorAction::FIT) {
            self.fit(workspace, rect);
        }
        for (_, quarters) in STEPS
            .into_iter()
            .filter(|(action, _)| has_keys && input.repeated(*action))
        {
            let view = workspace.draft().viewpoint();
            go_to(
                workspace,
                view.cursor.step(view.down.turned(quarters)),
                rect,
            );
        }
    }

    /// Shows the whole floor, however small that makes it.
    fn fit(&self, workspace: &mut Workspace, rect: Rect) {
        let draft = workspace.draft();
        match Camera::fit(
            draft.grid().bounds(),
            draft.model().down(),
            rect.inset(MARGIN),
        ) {
            whole if whole.zoom < FITTED[0] => aim(workspace, whole),
            _ => workspace.floor().history.look(|view| view.zoom = Zoom::Fit),
        }
    }

    /// The cursor's frame, `size` cells from its top left.
    pub fn draw_cursor(&self, paint: &mut Painter, lens: &Lens, size: Vec2, colour: Rgba) {
        let corners = [self.cursor - 0.5, self.cursor - 0.5 + size];
        let cells = Rect::around(corners).inset(-2.0 / lens.zoom());
        draw_frame(paint, lens, cells, theme::FOCUS_WIDTH, colour);
    }
}

/// Puts the cursor in `cell`, and brings that into view.
pub fn go_to(workspace: &mut Workspace, cell: Cell, rect: Rect) {
    workspace.floor().history.look(|view| view.cursor = cell);
    let view = workspace.draft().viewpoint();
    if let Zoom::Chosen { centre, scale } = view.zoom {
        let size = match view.down {
            Direction::North | Direction::South => rect.size(),
            Direction::East | Direction::West => Vec2::new(rect.h, rect.w),
        };
        let reach = (size / scale / 2.0 - 2.0).max(Vec2::ZERO);
        let cursor = centre_of(view.cursor);
        aim(
            workspace,
            Camera {
                centre: centre.clamp(cursor - reach, cursor + reach),
                zoom: scale,
            },
        );
    }
}

/// The things worth drawing.
pub fn things_in_sight(draft: &Draft, lens: &Lens) -> Vec<rules::Thing> {
    let seen = draft.within(lens.visible().grown(LONGEST_REACH));
    let seen =
        seen.filter(|_| lens.zoom() >= LEAST_FOR_THINGS || draft.things().count() <= MOST_DRAWN);
    let things = seen
        .map(|cells| draft.things().touching(cells))
        .unwrap_or_default();
    things
        .iter()
        .take(MOST_DRAWN)
        .map(|placed| placed.thing.clone())
        .collect()
}

/// Where some cells are on screen.
pub fn on_screen(lens: &Lens, cells: CellRect) -> Rect {
    Rect::around(corners_of(lens, cells))
}

/// The corners of some cells on screen, which an orbit puts out of square.
pub fn corners_of(lens: &Lens, cells: CellRect) -> [Vec2; 4] {
    area_of(cells).corners().map(|at| lens.to_screen(at))
}

/// A line round a part of the floor. `width` is in the painter's units.
pub fn draw_frame(paint: &mut Painter, lens: &Lens, area: Rect, width: f32, colour: Rgba) {
    let [radius, width] = [theme::RADIUS, width].map(|it| it / lens.zoom());
    lens.on_floor(paint, |paint| paint.border(area, radius, width, colour));
}

/// The dashed border that marks a selection.
pub fn marching_border(ui: &mut Ui, [a, b, c, d]: [Vec2; 4]) {
    ui.paint.polygon(&[a, b, c, d], theme::TEAL.alpha(0.12));
    ui.paint.dashed(
        &[a, b, c, d, a],
        2.0,
        (7.0, 5.0, 14.0 * ui.time),
        theme::TEAL,
    );
}
