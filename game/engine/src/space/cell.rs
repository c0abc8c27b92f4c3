//! Whole places on the grid.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Direction, Fixed, Point};

/// A column and a row, from the top left. Cells sort column by column.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    #[inline]
    pub const fn step(self, way: Direction) -> Self {
        let (x, y) = way.offset();
        self.offset(x, y)
    }

    #[inline]
    pub const fn centre(self) -> Point {
        Point::new(Fixed::from_int(self.x), Fixed::from_int(self.y))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellRect {
    pub min: Cell,
    pub max: Cell,
}

impl CellRect {
    #[inline]
    pub const fn sized(min: Cell, width: i32, height: i32) -> Self {
        let max = min.offset(width - 1, height - 1);
        Self { min, max }
    }

    /// The rectangle with these two opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    #[inline]
    pub const fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    #[inline]
    pub const fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.min.x <= cell.x && cell.x <= self.max.x && self.min.y <= cell.y && cell.y <= self.max.y
    }

    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// The cells that it shares with `other`, which may be none.
    pub fn within(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Cell::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// The smallest rectangle that holds this one and `cell`.
    pub fn including(self, cell: Cell) -> Self {
        Self {
            min: Cell::new(self.min.x.min(cell.x), self.min.y.min(cell.y)),
            max: Cell::new(self.max.x.max(cell.x), self.max.y.max(cell.y)),
        }
    }

    #[inline]
    pub const fn grown(self, by: i32) -> Self {
        Self {
            min: self.min.offset(-by, -by),
            max: self.max.offset(by, by),
        }
    }

    /// Row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { min, max } = self;
        (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| Cell::new(x, y)))
    }
}
