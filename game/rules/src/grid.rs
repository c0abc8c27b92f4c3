//! The plain cells of a floor.

use std::sync::Arc;

use engine::{Cell, CellRect, Direction};
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Colour {
    #[default]
    White,
    Black,
    Stone,
}

impl Colour {
    pub const ALL: [Self; 3] = [Self::White, Self::Black, Self::Stone];
    /// The words that files use, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 3] = ["white", "black", "stone"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Black for white and white for black. Stone stays stone.
    pub const fn flipped(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
            Self::Stone => Self::Stone,
        }
    }

    /// Down for a diver that starts in a cell of this colour.
    pub const fn first_down(self) -> Direction {
        match self {
            Self::Black => Direction::North,
            Self::White | Self::Stone => Direction::South,
        }
    }

    /// The character in a floor's `grid`.
    pub const fn symbol(self) -> char {
        ['.', '#', 'X'][self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|each| each.symbol() == symbol)
    }
}

/// A rectangle of cells with stone all around it. Clones share their cells until one is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: i32,
    height: i32,
    cells: Arc<[Colour]>,
}

impl Grid {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: i32 = 1024;

    pub fn from_fn(width: i32, height: i32, colour: impl FnMut(Cell) -> Colour) -> Self {
        let bounds = CellRect::sized(Cell::default(), width, height);
        let cells = bounds.cells().map(colour).collect();
        Self {
            width,
            height,
            cells,
        }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> CellRect {
        CellRect::sized(Cell::default(), self.width, self.height)
    }

    /// The cell's place in row order, if it is on the grid.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32;
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Colour {
        self.index(cell).map_or(Colour::Stone, |at| self.cells[at])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: Cell, colour: Colour) {
        if let Some(at) = self.index(cell) {
            Arc::make_mut(&mut self.cells)[at] = colour;
        }
    }

    /// Whether the two are clones that nobody has changed. Takes constant time.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }
}
