//! How far forward each block stands, over the part of a floor that is in sight.

use engine::{Cell, CellRect};
use rules::{Colour, GridModel};

use super::wave::{DEPTH, Wave};
use crate::board::centre_of;
use crate::scatter::noise;

/// Stone stands this far before the other solids, and each stone up to so much further.
const STONE_PROUD: f32 = 0.1;
const STONE_UNEVEN: f32 = 0.12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub colour: Colour,
    /// The z of its face: 0 for a solid cell, and [`DEPTH`] for an open one.
    pub z: f32,
}

impl Column {
    /// From 0 at the back wall to 1 at the front.
    pub fn height(self) -> f32 {
        (1.0 - self.z / DEPTH).min(1.0)
    }
}

pub(super) struct Heights {
    pub cells: CellRect,
    /// Those of `cells` and a border of one, row by row. Off the floor there is stone.
    columns: Vec<Column>,
}

impl Heights {
    pub fn of(model: &GridModel, cells: CellRect, wave: &Wave) -> Self {
        let around = cells.grown(1);
        let column = |cell: Cell, colour| Column {
            colour,
            z: match colour {
                Colour::Stone => -STONE_PROUD - STONE_UNEVEN * chance(cell, 0),
                _ => DEPTH * wave.openness(colour, centre_of(cell)),
            },
        };
        let plain = around.cells().map(|it| column(it, model.grid().get(it)));
        let mut heights = Self {
            cells,
            columns: plain.collect(),
        };
        // A block of the open colour is a room, which holds still. A solid one moves, and has a look.
        let open = wave.recessed();
        for room in model.blocks_over(around).filter(|it| it.colour == open) {
            for cell in room.cells.cells().filter(|cell| around.contains(*cell)) {
                let index = heights.index(cell);
                heights.columns[index] = column(cell, open);
            }
        }
        heights
    }

    /// For any of the cells, or of their border.
    pub fn get(&self, cell: Cell) -> Column {
        self.columns[self.index(cell)]
    }

    fn index(&self, cell: Cell) -> usize {
        let around = self.cells.grown(1);
        ((cell.y - around.min.y) * around.width() + cell.x - around.min.x) as usize
    }
}

/// A number from 0 to 1 that is always the same for one cell and one `purpose`.
pub(super) fn chance(cell: Cell, purpose: i32) -> f32 {
    noise(centre_of(cell.offset(purpose * 2003, 0)))
}
