//! Where the floor lies on the screen.
//!
//! At rest the camera's film is parallel to the floor, and it leans by moving its eye across that.
//! So the front plane is the same in both views, and every edge of a cell lies along the pixels.
//! A tilt swings the whole camera round the point that it looks at.

use engine::{Cell, CellRect, Direction};
use glam::{Affine2, Mat3, Mat4, Quat, Vec3, Vec4};
use ui::paint::{Painter, Rect, Vec2, vec2};

use super::shift::angle_of;
use crate::diorama::FRAME;

/// The eye's distance from the front plane, in widths of the view.
pub(crate) const DISTANCE: f32 = 0.95;
/// The nearest and the furthest that can be seen, in such distances from the eye.
const DEPTH_RANGE: [f32; 2] = [0.15, 12.0];
/// The eye is this share of the view above its centre, so that it looks down on most ledges.
const EYE_RISE: f32 = 0.24;
/// The most cells of lean, as a share of the view.
const MOST_LEAN: f32 = 0.2;
/// In radians each way. Much further, and the view would take in the front plane's horizon.
pub const MOST_TILT: f32 = 0.65;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Diorama,
    Flat,
}

impl Mode {
    /// The width of the stone round a floor, in cells.
    pub(crate) fn rim(self) -> f32 {
        match self {
            Self::Diorama => FRAME + 0.25,
            Self::Flat => 0.16,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the floor that is in the middle of the view, in cells.
    pub centre: Vec2,
    /// The side of a cell, in the painter's units.
    pub zoom: f32,
}

impl Camera {
    /// Shows all of `cells` and the flat view's rim, with `down` at the bottom.
    pub fn fit(cells: CellRect, down: Direction, rect: Rect) -> Self {
        Self::fit_in(Mode::Flat, cells, down, rect)
    }

    pub fn fit_in(mode: Mode, cells: CellRect, down: Direction, rect: Rect) -> Self {
        Self::fit_turned(mode, cells, angle_of(down), rect)
    }

    /// As [`Self::fit`] at each quarter turn, changing smoothly in between.
    pub(crate) fn fit_turned(mode: Mode, cells: CellRect, angle: f32, rect: Rect) -> Self {
        let area = area_of(cells);
        let size = turned_size(area.inset(-mode.rim()).size(), angle);
        Self {
            centre: area.centre(),
            zoom: (rect.size() / size).min_element().max(0.01),
        }
    }
}

/// The part of the plane that the cells cover.
pub fn area_of(cells: CellRect) -> Rect {
    Rect::between(centre_of(cells.min), centre_of(cells.max)).inset(-0.5)
}

pub fn centre_of(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

/// A size whose sides trade places at a quarter turn.
pub(crate) fn turned_size(size: Vec2, angle: f32) -> Vec2 {
    let way = Vec2::from_angle(angle);
    vec2((size * way).length(), (size * way.perp()).length())
}

/// One frame's mapping between cells and the painter's units.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// What the camera is framed in, and all that is drawn in, which may be more.
    rect: Rect,
    window: Rect,
    camera: Camera,
    mode: Mode,
    bounds: CellRect,
    angle: f32,
    /// From the point that it looks at to the one that the eye is over, in cells.
    lean: Vec2,
    /// In radians: to the right, and up.
    tilt: Vec2,
    /// From the eye to the front plane, in widths of the view.
    distance: f32,
}

impl Lens {
    /// A flat view of the cells in `bounds`, turned clockwise by `angle` radians.
    pub fn new(rect: Rect, camera: Camera, bounds: CellRect, angle: f32) -> Self {
        Self {
            rect,
            window: rect,
            camera,
            mode: Mode::Flat,
            bounds,
            angle,
            lean: Vec2::ZERO,
            tilt: Vec2::ZERO,
            distance: DISTANCE,
        }
    }

    pub(crate) fn in_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    pub(crate) fn showing(self, window: Rect) -> Self {
        Self { window, ..self }
    }

    /// Moves the eye toward a point `offset` cells from the centre.
    pub(crate) fn leaning(self, offset: Vec2) -> Self {
        let lean = offset.clamp_length_max(MOST_LEAN * self.view().max_element());
        Self { lean, ..self }
    }

    /// The same framing, from so many times as far.
    pub(crate) fn drawn_back(self, times: f32) -> Self {
        let distance = times * self.distance;
        Self { distance, ..self }
    }

    /// The flat view stays as it is.
    pub fn tilted(self, tilt: Vec2) -> Self {
        let tilt = tilt.clamp_length_max(MOST_TILT) * f32::from(self.mode == Mode::Diorama);
        Self { tilt, ..self }
    }

    /// The same view, for another floor whose cell (0, 0) lies at `origin` of this one.
    pub(crate) fn of_neighbour(mut self, origin: Vec2, bounds: CellRect) -> Self {
        self.camera.centre -= origin;
        Self { bounds, ..self }
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn tilt(&self) -> Vec2 {
        self.tilt
    }

    pub(crate) fn camera(&self) -> Camera {
        self.camera
    }

    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    /// How far the floor is turned on screen, in radians clockwise.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// The floor's way that is nearest the top of the screen.
    pub(crate) fn up(&self) -> Direction {
        let quarters = (self.angle / std::f32::consts::FRAC_PI_2).round() as i32;
        Direction::North.turned(-quarters)
    }

    /// Runs `draw` with the painter in cells on the front plane.
    pub fn on_floor<R>(&self, painter: &mut Painter, draw: impl FnOnce(&mut Painter) -> R) -> R {
        let plane = self.untilted_plane();
        if self.tilt == Vec2::ZERO {
            return painter.transformed(plane, draw);
        }
        let tilt = self.front_plane() * Mat3::from(plane.inverse());
        painter.warped(tilt, |painter| painter.transformed(plane, draw))
    }

    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        match self.tilt == Vec2::ZERO {
            true => self.untilted_plane().transform_point2(point),
            false => projected(self.front_plane(), point),
        }
    }

    /// The point of the front plane that is seen at a point of the screen.
    pub fn to_floor(&self, screen: Vec2) -> Vec2 {
        match self.tilt == Vec2::ZERO {
            true => self.untilted_plane().inverse().transform_point2(screen),
            false => projected(self.front_plane().inverse(), screen),
        }
    }

    /// The cell under a point of the screen, which may be off the grid.
    pub fn cell_at(&self, screen: Vec2) -> Cell {
        let point = (self.to_floor(screen) + 0.5).floor();
        Cell::new(point.x as i32, point.y as i32)
    }

    /// Holds all of the front plane that shows.
    pub(crate) fn seen_area(&self) -> Rect {
        Rect::around(self.window.corners().map(|corner| self.to_floor(corner)))
    }

    /// The cells of the grid that can show, with one to spare for parallax. It may be empty.
    pub fn visible(&self) -> CellRect {
        let seen = self.seen_area();
        let min = (seen.min() - 1.0).floor().max(centre_of(self.bounds.min));
        let max = (seen.max() + 1.0).ceil().min(centre_of(self.bounds.max));
        CellRect {
            min: Cell::new(min.x as i32, min.y as i32),
            max: Cell::new(max.x as i32, max.y as i32),
        }
    }

    /// From points `z` cells deep to where they appear on the front plane.
    pub(crate) fn recession(&self, z: f32) -> Affine2 {
        if self.mode == Mode::Flat {
            return Affine2::IDENTITY;
        }
        let eye = self.eye();
        let shrink = eye.z / (eye.z - z);
        let shift = eye.truncate() * (1.0 - shrink);
        Affine2::from_scale_angle_translation(Vec2::splat(shrink), 0.0, shift)
    }

    /// In the floor's frame.
    pub(crate) fn eye(&self) -> Vec3 {
        self.camera.centre.extend(0.0) + self.turn().inverse() * self.own_eye()
    }

    /// From the floor's frame to the painter's units, as a scene wants it.
    pub(crate) fn projection(&self) -> Mat4 {
        let eye = self.own_eye();
        let zoom = self.camera.zoom;
        let centre = self.rect.centre();
        let [near, far] = DEPTH_RANGE;
        let slope = (far + near) / (far - near);
        let vanishing = centre + zoom * eye.truncate();
        let film = Mat4::from_cols(
            Vec4::X * zoom,
            Vec4::Y * zoom,
            Vec4::new(vanishing.x, vanishing.y, slope, 1.0) / -eye.z,
            Vec4::new(centre.x, centre.y, slope - near * (slope + 1.0), 1.0),
        );
        film * Mat4::from_quat(self.turn())
            * Mat4::from_translation(-self.camera.centre.extend(0.0))
    }

    /// For [`Painter::mesh`], of a mesh that lies in the front plane.
    pub(super) fn flat_projection(&self) -> Mat4 {
        let plane = self.front_plane();
        let column = |axis: Vec3| Vec4::new(axis.x, axis.y, 0.0, axis.z);
        let [x, y, origin] = [plane.x_axis, plane.y_axis, plane.z_axis].map(column);
        Mat4::from_cols(x, y, Vec4::ZERO, origin)
    }

    /// In cells.
    fn view(&self) -> Vec2 {
        self.rect.size() / self.camera.zoom
    }

    /// From the floor's axes to the camera's.
    fn turn(&self) -> Quat {
        Quat::from_rotation_x(self.tilt.y)
            * Quat::from_rotation_y(self.tilt.x)
            * Quat::from_rotation_z(self.angle)
    }

    /// Along the camera's axes, from the point that it looks at.
    fn own_eye(&self) -> Vec3 {
        let view = self.view();
        let over = Vec2::from_angle(self.angle).rotate(self.lean) - Vec2::Y * EYE_RISE * view.y;
        over.extend(-self.distance * view.x.max(view.y * 16.0 / 9.0).max(1.0))
    }

    pub(crate) fn untilted_plane(&self) -> Affine2 {
        let zoom = Vec2::splat(self.camera.zoom);
        Affine2::from_scale_angle_translation(zoom, self.angle, self.rect.centre())
            * Affine2::from_translation(-self.camera.centre)
    }

    fn front_plane(&self) -> Mat3 {
        let all = self.projection();
        let column = |axis: Vec4| Vec3::new(axis.x, axis.y, axis.w);
        Mat3::from_cols(column(all.x_axis), column(all.y_axis), column(all.w_axis))
    }
}

/// What lies beyond the horizon comes out as very far away.
fn projected(by: Mat3, point: Vec2) -> Vec2 {
    let point = by * point.extend(1.0);
    point.truncate() / point.z.max(0.05)
}

#[cfg(test)]
mod tests {
    use glam::vec3;
    use rstest::rstest;

    use super::*;
    use Direction::{East, North, South, West};

    const RECT: Rect = Rect::new(30.0, 50.0, 800.0, 400.0);
    const CELLS: CellRect = CellRect::sized(Cell::new(0, 0), 20, 10);

    fn fitted(down: Direction) -> Lens {
        let lens = Lens::new(RECT, Camera::fit(CELLS, down, RECT), CELLS, angle_of(down));
        lens.in_mode(Mode::Diorama)
    }

    #[rstest]
    fn a_fitted_floor_is_whole_and_each_cell_is_picked_where_it_is_drawn(
        #[values(North, East, South, West)] down: Direction,
    ) {
        let lens = fitted(down);
        assert_eq!(lens.visible(), CELLS);
        for cell in CELLS.cells() {
            let drawn = lens.to_screen(centre_of(cell) + vec2(0.45, -0.45));
            assert!(RECT.contains(drawn));
            assert_eq!(lens.cell_at(drawn), cell);
        }
        let middle = Cell::new(5, 5);
        let step = lens.to_screen(centre_of(middle.step(down))) - lens.to_screen(centre_of(middle));
        assert!(step.abs_diff_eq(vec2(0.0, lens.zoom()), 0.01));
    }

    #[rstest]
    fn an_orbiting_camera_picks_each_cell_where_it_is_drawn(#[values(-0.6, 0.3)] tilt: f32) {
        let lens = fitted(North).tilted(vec2(tilt, 0.3));
        for cell in CELLS.cells() {
            let corner = (centre_of(cell) + vec2(0.45, -0.45)).extend(0.0);
            let drawn = lens.projection().project_point3(corner).truncate();
            assert_eq!(lens.cell_at(drawn), cell);
        }
    }

    #[rstest]
    fn models_and_flat_art_agree_at_every_depth(#[values(0.0, 0.5)] tilt: f32) {
        let lens = fitted(East)
            .leaning(vec2(3.0, 1.0))
            .tilted(Vec2::splat(tilt));
        let point = vec2(17.0, 2.0);
        for depth in [0.0, 0.4, 1.0] {
            let mesh = lens
                .projection()
                .project_point3(vec3(point.x, point.y, depth));
            let art = lens.to_screen(lens.recession(depth).transform_point2(point));
            assert!(mesh.truncate().abs_diff_eq(art, 0.01));
        }
    }
}
