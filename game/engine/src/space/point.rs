//! Positions and velocities, in cells.

use std::ops::{Add, AddAssign, Sub};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Fixed};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Point {
    pub x: Fixed,
    pub y: Fixed,
}

impl Point {
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// `distance` along `way`.
    #[inline]
    pub fn along(way: Direction, distance: Fixed) -> Self {
        let (x, y) = way.offset();
        Self::new(distance * x, distance * y)
    }

    /// The cell that holds this point.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new(self.x.round(), self.y.round())
    }

    /// As seen by someone whose down is `down`: `x` to their right, `y` toward their feet.
    #[inline]
    pub fn into_frame(self, down: Direction) -> Self {
        match down {
            Direction::South => self,
            Direction::North => Self::new(-self.x, -self.y),
            Direction::East => Self::new(-self.y, self.x),
            Direction::West => Self::new(self.y, -self.x),
        }
    }

    /// The inverse of [`Self::into_frame`].
    #[inline]
    pub fn out_of_frame(self, down: Direction) -> Self {
        match down {
            Direction::South | Direction::North => self.into_frame(down),
            Direction::East | Direction::West => self.into_frame(down.opposite()),
        }
    }

    /// Whether `other` is no further away than `radius`.
    #[inline]
    pub fn is_within(self, radius: Fixed, other: Self) -> bool {
        let square = |length: Fixed| u64::from(length.raw().unsigned_abs()).pow(2);
        let apart = self - other;
        square(apart.x) + square(apart.y) <= square(radius)
    }

    /// For drawing. Nothing computed from this may return to the simulation.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x.to_f32(), self.y.to_f32())
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_puts_down_at_the_feet_and_right_on_the_right() {
        for down in Direction::ALL {
            let right = Point::along(down.right_of_down(), Fixed::ONE);
            let point = right + Point::along(down, Fixed::from_int(2));
            assert_eq!(point.into_frame(down), Cell::new(1, 2).centre());
            assert_eq!(point.into_frame(down).out_of_frame(down), point);
        }
    }
}
