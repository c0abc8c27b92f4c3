//! Where the floor lies on the screen.
//!
//! The camera's film stays parallel to the floor, and it leans by moving its vanishing point. So
//! each depth maps to the screen by a turn and a scale: flat art stays sharp, the front plane is
//! the same in both views, and layers can be drawn back to front with no depth buffer.

use engine::{Cell, CellRect, Direction};
use glam::{Affine2, Mat4, Vec4};
use ui::paint::{Rect, Vec2, vec2};

use super::shift::angle_of;

/// The stone rim around a floor, in cells.
pub(super) const RIM: f32 = 0.16;
/// How far the back wall is displaced at the edge of the view, in cells. With the lean it must stay
/// under one, or walls could hide each other.
const EDGE_PARALLAX: f32 = 0.62;
const MOST_CONVERGENCE: f32 = 0.085;
/// The eye is this share of the view above its centre, so that it looks down on most ledges.
const EYE_RISE: f32 = 0.2;
/// The most cells of lean, as a share of the view.
const MOST_LEAN: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Diorama,
    Flat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the floor that is in the middle of the view, in cells.
    pub centre: Vec2,
    /// The side of a cell, in the painter's units.
    pub zoom: f32,
}

impl Camera {
    /// Shows all of `cells` and the rim, with `down` at the bottom.
    pub fn fit(cells: CellRect, down: Direction, rect: Rect) -> Self {
        Self::fit_turned(cells, angle_of(down), rect)
    }

    /// As [`Self::fit`] at each quarter turn, changing smoothly in between.
    pub(crate) fn fit_turned(cells: CellRect, angle: f32, rect: Rect) -> Self {
        let area = area_of(cells);
        let size = turned_size(area.inset(-RIM).size(), angle);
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
    rect: Rect,
    camera: Camera,
    pub(super) mode: Mode,
    bounds: CellRect,
    angle: f32,
    /// The vanishing point, in cells.
    eye: Vec2,
    /// How deep the open colour lies: 0 is flat and 1 is full depth.
    pub(super) relief: f32,
}

impl Lens {
    /// A flat view of the cells in `bounds`, turned clockwise by `angle` radians.
    pub fn new(rect: Rect, camera: Camera, bounds: CellRect, angle: f32) -> Self {
        let lens = Self {
            rect,
            camera,
            mode: Mode::Flat,
            bounds,
            angle,
            eye: camera.centre,
            relief: 0.0,
        };
        lens.leaning(Vec2::ZERO)
    }

    pub(crate) fn with_relief(mut self, mode: Mode, relief: f32) -> Self {
        self.mode = mode;
        self.relief = relief;
        self
    }

    /// Moves the eye toward a point `offset` cells from the centre.
    pub(crate) fn leaning(mut self, offset: Vec2) -> Self {
        let view = self.rect.size() / self.camera.zoom;
        let up = Vec2::from_angle(-self.angle).rotate(Vec2::NEG_Y);
        let lean = offset.clamp_length_max(MOST_LEAN * view.max_element());
        let eye = self.camera.centre + lean + up * EYE_RISE * view.y;
        // From outside the floor, its walls would be seen to stick out past the rim.
        let area = area_of(self.bounds);
        self.eye = eye.max(area.min()).min(area.max());
        self
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    /// How far the floor is turned on screen, in radians clockwise.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// From cells on the front plane to the painter's units.
    pub fn plane(&self) -> Affine2 {
        let zoom = Vec2::splat(self.camera.zoom);
        Affine2::from_scale_angle_translation(zoom, self.angle, self.rect.centre())
            * Affine2::from_translation(-self.camera.centre)
    }

    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.plane().transform_point2(point)
    }

    pub fn to_floor(&self, screen: Vec2) -> Vec2 {
        self.plane().inverse().transform_point2(screen)
    }

    /// The cell under a point of the screen, which may be off the grid.
    pub fn cell_at(&self, screen: Vec2) -> Cell {
        let point = (self.to_floor(screen) + 0.5).floor();
        Cell::new(point.x as i32, point.y as i32)
    }

    /// The cells of the grid that can show, with one to spare for parallax. It may be empty.
    pub fn visible(&self) -> CellRect {
        let seen = Rect::around(self.rect.corners().map(|corner| self.to_floor(corner)));
        let min = (seen.min() - 1.0).floor().max(centre_of(self.bounds.min));
        let max = (seen.max() + 1.0).ceil().min(centre_of(self.bounds.max));
        CellRect {
            min: Cell::new(min.x as i32, min.y as i32),
            max: Cell::new(max.x as i32, max.y as i32),
        }
    }

    /// From cells at `depth`, where 1 is the back wall, to where they appear on the front plane.
    pub(crate) fn recession(&self, depth: f32) -> Affine2 {
        let shrink = 1.0 / (1.0 + self.convergence() * depth);
        Affine2::from_scale_angle_translation(Vec2::splat(shrink), 0.0, self.eye * (1.0 - shrink))
    }

    /// The perspective projection of `[column, row, depth]`, for [`ui::paint::Painter::mesh`].
    pub(super) fn projection(&self) -> Mat4 {
        let plane = self.plane();
        let vanishing = plane.transform_point2(self.eye);
        let column = |xy: Vec2, w: f32| Vec4::new(xy.x, xy.y, 0.0, w);
        Mat4::from_cols(
            column(plane.matrix2.x_axis, 0.0),
            column(plane.matrix2.y_axis, 0.0),
            column(vanishing, 1.0) * self.convergence(),
            column(plane.translation, 1.0),
        )
    }

    /// The diorama's depth over the eye's distance.
    fn convergence(&self) -> f32 {
        let view = self.rect.size().max_element() / self.camera.zoom;
        let floor = area_of(self.bounds).size().max_element();
        (2.0 * EDGE_PARALLAX / view.min(floor)).min(MOST_CONVERGENCE) * self.relief
    }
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
        lens.with_relief(Mode::Diorama, 1.0)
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

    #[test]
    fn meshes_and_flat_art_agree_at_every_depth() {
        let lens = fitted(East).leaning(vec2(3.0, 1.0));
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
