//! The terrain as one diver meets it: turned so that its down is +y, and reduced to what is solid
//! to it. Every collision goes through [`Frame::room`].

use engine::{Cell, CellRect, Direction, Fixed, Point};

use super::feel::{HALF_HEIGHT, HALF_WIDTH};
use crate::terrain::{Marks, Mover};
use crate::{Colour, TerrainView};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    /// A point as (along this axis, across it).
    #[inline]
    fn split(self, point: Point) -> (Fixed, Fixed) {
        match self {
            Self::X => (point.x, point.y),
            Self::Y => (point.y, point.x),
        }
    }
}

pub(super) const HALF_SIZE: Point = Point::new(HALF_WIDTH, HALF_HEIGHT);
const HALF_CELL: Point = Point::new(Fixed::HALF, Fixed::HALF);

/// The first and last row or column that a span overlaps. Touching is not overlapping.
#[inline]
pub(super) fn span(centre: Fixed, half: Fixed) -> (i32, i32) {
    (
        (centre - half).round(),
        (centre + half - Fixed::EPSILON).round(),
    )
}

/// The cells that a box overlaps.
#[inline]
pub(crate) fn cells_under(centre: Point, half: Point) -> CellRect {
    let (left, right) = span(centre.x, half.x);
    let (top, bottom) = span(centre.y, half.y);
    CellRect {
        min: Cell::new(left, top),
        max: Cell::new(right, bottom),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame<T> {
    pub terrain: T,
    pub open: Colour,
    pub down: Direction,
}

impl<T: TerrainView> Frame<T> {
    /// The floor's cell for one of this frame.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> Cell {
        match self.down {
            Direction::South => Cell::new(x, y),
            Direction::North => Cell::new(-x, -y),
            Direction::East => Cell::new(y, -x),
            Direction::West => Cell::new(-y, x),
        }
    }

    /// A direction of the floor, as it points in this frame.
    #[inline]
    pub fn way(&self, way: Direction) -> Direction {
        way.turned(Direction::South as i32 - self.down as i32)
    }

    #[inline]
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.terrain.is_solid(self.cell(x, y), self.open)
    }

    #[inline]
    pub fn marks(&self, x: i32, y: i32) -> Option<&Marks> {
        self.terrain.marks(self.cell(x, y))
    }

    /// The solid corner of a ramp in this cell, as a step of ±1 on each axis.
    pub fn ramp(&self, x: i32, y: i32) -> Option<Point> {
        let facing = self.way(self.marks(x, y)?.ramp?);
        Some(
            Point::along(facing.turned(1), Fixed::ONE)
                + Point::along(facing.opposite(), Fixed::ONE),
        )
    }

    pub fn mover(&self, mover: &Mover) -> Mover {
        let half = mover.half_size.into_frame(self.down);
        Mover {
            centre: mover.centre.into_frame(self.down),
            half_size: Point::new(half.x.abs(), half.y.abs()),
            moved: mover.moved.into_frame(self.down),
        }
    }

    /// How much of `distance`, which is under a cell, a diver at `at` can go along `axis`.
    #[inline(always)]
    pub fn room(&self, at: Point, axis: Axis, distance: Fixed) -> Fixed {
        let sign = distance.signum();
        let (along, across) = axis.split(at);
        let (reach, breadth) = axis.split(HALF_SIZE);
        let (first, last) = span(across, breadth);
        let lead = |(first, last): (i32, i32)| if sign > 0 { last } else { first };
        let from = lead(span(along, reach));
        let to = lead(span(along + distance, reach));
        let solid = |across: i32| match axis {
            Axis::X => self.is_solid(to, across),
            Axis::Y => self.is_solid(across, to),
        };
        let mut room = distance.abs();
        if to != from && (solid(first) || (last != first && solid(last))) {
            room = (Fixed::from_int(to) - along).abs() - Fixed::HALF - reach;
        }
        if self.terrain.whole().has_ramps() || !self.terrain.movers().is_empty() {
            room = self.room_among_shapes(at, axis, sign, room);
        }
        room * sign
    }

    /// Cuts `room` down to the nearest ramp or mover.
    fn room_among_shapes(&self, at: Point, axis: Axis, sign: i32, mut room: Fixed) -> Fixed {
        let mut meet = |centre: Point, half: Point, corner: Option<Point>| {
            let (ahead, aside) = axis.split(centre - at);
            let (reach, breadth) = axis.split(half + HALF_SIZE);
            let ahead = ahead * sign;
            if aside.abs() >= breadth || ahead <= -reach {
                return;
            }
            let mut gap = ahead - reach;
            if let Some(corner) = corner {
                // How far the diver's nearest corner is from the slope; negative is inside.
                let off = centre - at;
                let clear = off.x * corner.x + off.y * corner.y - HALF_WIDTH - HALF_HEIGHT;
                if axis.split(corner).0.signum() == sign {
                    gap = gap.max(clear);
                    if gap >= ahead + reach {
                        return;
                    }
                } else if clear + gap >= Fixed::ZERO {
                    return;
                }
            }
            if gap >= Fixed::ZERO {
                room = room.min(gap);
            }
        };
        for mover in self.terrain.movers() {
            let mover = self.mover(mover);
            meet(mover.centre, mover.half_size, None);
        }
        if self.terrain.whole().has_ramps() {
            for cell in cells_under(at, HALF_SIZE).grown(1).cells() {
                if let Some(corner) = self.ramp(cell.x, cell.y) {
                    meet(cell.centre(), HALF_CELL, Some(corner));
                }
            }
        }
        room
    }

    #[inline]
    pub fn is_grounded(&self, at: Point) -> bool {
        self.room(at, Axis::Y, Fixed::EPSILON) == Fixed::ZERO
    }

    /// The side, -1 or 1, toward which a ramp at the diver's feet rises.
    #[inline]
    pub fn uphill(&self, at: Point) -> Option<i32> {
        let has_ramps = self.terrain.whole().has_ramps();
        has_ramps.then(|| self.slope_under(at))?
    }

    fn slope_under(&self, at: Point) -> Option<i32> {
        let feet = Point::new(at.x, at.y + HALF_HEIGHT);
        let near = cells_under(
            feet,
            Point::new(HALF_WIDTH + Fixed::EPSILON, Fixed::EPSILON),
        );
        let mut ramps = near.cells().filter_map(|cell| self.ramp(cell.x, cell.y));
        ramps
            .find(|corner| corner.y > Fixed::ZERO)
            .map(|corner| corner.x.signum())
    }
}
