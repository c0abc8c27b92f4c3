//! The five by five cells around a body, as it meets them, and which of them it has felt.
//!
//! Sets of these cells are 25 bits, in the body's own frame, so they mean the same for any down.

use std::cell::Cell as Shared;

use engine::{Cell, Direction, StateKey};
use rules::{Colour, Marks, Terrain};

/// How many cells it reaches from the body's own.
pub(super) const REACH: i32 = 2;
const SIDE: i32 = 2 * REACH + 1;
const CELLS: usize = (SIDE * SIDE) as usize;
/// Stands for any cell beyond, and for any question but those of solidity and marks.
const BEYOND: u32 = 1 << 31;
/// The cache repeats every so many cells, each way.
const TILE: i32 = 16;

/// A cell, and the way that a body in it is turned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Standpoint {
    pub cell: Cell,
    pub down: Direction,
    pub open: Colour,
}

/// A step to the body's right and toward its feet, along the floor's axes.
#[inline]
pub(super) fn out_of_frame(down: Direction, x: i32, y: i32) -> (i32, i32) {
    let (down_x, down_y) = down.offset();
    (x * down_y + y * down_x, y * down_y - x * down_x)
}

#[inline]
pub(super) fn into_frame(down: Direction, x: i32, y: i32) -> (i32, i32) {
    let (down_x, down_y) = down.offset();
    (x * down_y - y * down_x, x * down_x + y * down_y)
}

/// The cells that a body has asked about.
pub(super) struct Reads {
    from: Standpoint,
    solidity: Shared<u32>,
    marks: Shared<u32>,
}

impl Reads {
    pub fn new(from: Standpoint) -> Self {
        Self {
            from,
            solidity: Shared::new(0),
            marks: Shared::new(0),
        }
    }

    #[inline]
    fn bit(&self, cell: Cell) -> u32 {
        let Standpoint {
            cell: own, down, ..
        } = self.from;
        let (x, y) = into_frame(down, cell.x - own.x, cell.y - own.y);
        match x.abs().max(y.abs()) <= REACH {
            true => 1 << ((y + REACH) * SIDE + x + REACH),
            false => BEYOND,
        }
    }

    #[inline]
    pub fn note_solidity(&self, cell: Cell) {
        self.solidity.set(self.solidity.get() | self.bit(cell));
    }

    #[inline]
    pub fn note_marks(&self, cell: Cell) {
        self.marks.set(self.marks.get() | self.bit(cell));
    }

    pub fn note_everything(&self) {
        self.solidity.set(BEYOND);
    }

    /// What was felt, unless some of it lay beyond.
    pub fn felt(&self, nearby: &Nearby) -> Option<Felt> {
        let solidity_read = self.solidity.get();
        let marks_read = self.marks.get();
        ((solidity_read | marks_read) & BEYOND == 0).then(|| Felt {
            solidity_read,
            solid: nearby.solid & solidity_read,
            marks_read,
            marks: nearby.marks_key(marks_read),
        })
    }
}

/// Some cells around a body, with what they were like.
#[derive(Clone, Copy, Default)]
pub(super) struct Felt {
    solidity_read: u32,
    solid: u32,
    marks_read: u32,
    marks: u64,
}

impl Felt {
    #[inline]
    pub fn holds_in(&self, nearby: &Nearby) -> bool {
        nearby.solid & self.solidity_read == self.solid
            && nearby.marks_key(self.marks_read) == self.marks
    }

    pub fn has_marks(&self) -> bool {
        self.marks != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Nearby {
    solid: u32,
    /// The cells that have marks beside a cover, which only makes a cell solid or not.
    marked: u32,
    /// For each of those, the place of its marks in [`Surveyor::kinds`].
    kinds: [u16; CELLS],
}

impl Nearby {
    /// Equal where these cells are marked alike, and 0 if none is.
    #[inline]
    fn marks_key(&self, cells: u32) -> u64 {
        let mut left = self.marked & cells;
        let mut key = StateKey::default();
        while left != 0 {
            let place = left.trailing_zeros();
            key.add(u64::from(self.kinds[place as usize]) << 8 | u64::from(place + 1));
            left &= left - 1;
        }
        key.finish()
    }
}

/// Works out what is nearby, and remembers it while the terrain stays the same.
pub(super) struct Surveyor {
    terrain: Terrain,
    /// It goes up with each new terrain.
    edition: u32,
    known: Vec<(Option<(u32, Standpoint)>, Nearby)>,
    kinds: Vec<Marks>,
}

impl Default for Surveyor {
    fn default() -> Self {
        Self {
            terrain: Terrain::default(),
            edition: 0,
            known: vec![(None, Nearby::default()); (TILE * TILE) as usize],
            kinds: Vec::new(),
        }
    }
}

impl Surveyor {
    pub fn turn_to(&mut self, terrain: &Terrain) {
        if !terrain.is_shared_with(&self.terrain) {
            self.terrain.clone_from(terrain);
            self.edition += 1;
        }
    }

    #[inline]
    pub fn nearby(&mut self, from: Standpoint) -> &Nearby {
        let slot = ((from.cell.y & (TILE - 1)) * TILE + (from.cell.x & (TILE - 1))) as usize;
        let label = Some((self.edition, from));
        if self.known[slot].0 != label {
            self.known[slot] = (label, self.survey(from));
        }
        &self.known[slot].1
    }

    fn survey(&mut self, from: Standpoint) -> Nearby {
        let mut nearby = Nearby::default();
        for place in 0..SIDE * SIDE {
            let (x, y) = out_of_frame(from.down, place % SIDE - REACH, place / SIDE - REACH);
            let cell = from.cell.offset(x, y);
            let mut marks = self.terrain.marks(cell).copied().unwrap_or_default();
            let colour = (marks.cover.take()).unwrap_or_else(|| self.terrain.grid().get(cell));
            nearby.solid |= u32::from(colour != from.open) << place;
            if marks != Marks::default() {
                let known = self.kinds.iter().position(|kind| *kind == marks);
                nearby.marked |= 1 << place;
                nearby.kinds[place as usize] = known.unwrap_or_else(|| {
                    self.kinds.push(marks);
                    self.kinds.len() - 1
                }) as u16;
            }
        }
        nearby
    }
}
