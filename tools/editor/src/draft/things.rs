//! A draft's things, kept so that adding, removing and finding one takes constant time.
//!
//! A thing that is lifted off the floor keeps its slot, and so its id and its place in the file,
//! until the command that could put it back is finalized.

use engine::{Cell, CellRect, Text};
use rules::Thing;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Names a thing for as long as the history can reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId {
    /// First, so that ids sort in the order of the file.
    serial: u32,
    slot: u32,
}

/// A thing on the floor.
#[derive(Clone, Debug)]
pub struct Placed {
    pub id: ThingId,
    pub thing: Thing,
    /// The cells that it takes up: just its own, unless it is a block.
    pub cells: CellRect,
    pub is_block: bool,
}

#[derive(Default)]
pub struct Things {
    slots: Vec<Option<Placed>>,
    free: Vec<u32>,
    serials: u32,
    count: usize,
    by_cell: FxHashMap<Cell, SmallVec<[ThingId; 2]>>,
    by_kind: FxHashMap<Text, FxHashSet<ThingId>>,
}

impl Things {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn get(&self, id: ThingId) -> Option<&Placed> {
        let placed = self.slots.get(id.slot as usize)?.as_ref();
        placed.filter(|placed| placed.id == id)
    }

    /// Every thing, in the order of the file.
    pub fn all(&self) -> Vec<&Placed> {
        in_order(self.slots.iter().flatten())
    }

    /// The things that take up `cell`, in the order of the file.
    pub fn at(&self, cell: Cell) -> impl DoubleEndedIterator<Item = &Placed> {
        let ids = self.by_cell.get(&cell).into_iter().flatten();
        ids.filter_map(|id| self.get(*id))
    }

    /// The one that is drawn over the others in `cell`.
    pub fn top(&self, cell: Cell) -> Option<&Placed> {
        self.at(cell).next_back()
    }

    /// The things that take up any of `cells`, in the order of the file.
    pub fn touching(&self, cells: CellRect) -> Vec<&Placed> {
        if cells.width() as usize * cells.height() as usize <= self.slots.len() {
            return in_order(cells.cells().flat_map(|cell| self.at(cell)));
        }
        let all = self.slots.iter().flatten();
        in_order(all.filter(|placed| placed.cells.overlaps(cells)))
    }

    pub fn count_of(&self, kind: &str) -> usize {
        self.by_kind.get(kind).map_or(0, FxHashSet::len)
    }

    /// In the order of the file.
    pub fn of_kind(&self, kind: &str) -> Vec<&Placed> {
        let ids = self.by_kind.get(kind).into_iter().flatten();
        in_order(ids.filter_map(|id| self.get(*id)))
    }

    /// Slots held by things on the floor and by things that undo or redo can put back.
    #[cfg(test)]
    pub fn slots_in_use(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(super) fn reserve(&mut self) -> ThingId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.serials += 1;
        let serial = self.serials;
        ThingId { serial, slot }
    }

    pub(super) fn release(&mut self, id: ThingId) {
        self.free.push(id.slot);
    }

    pub(super) fn put(&mut self, placed: Placed) {
        let id = placed.id;
        for cell in placed.cells.cells() {
            let here = self.by_cell.entry(cell).or_default();
            here.insert(here.partition_point(|other| *other < id), id);
        }
        let kind = placed.thing.kind.clone();
        self.by_kind.entry(kind).or_default().insert(id);
        self.slots[id.slot as usize] = Some(placed);
        self.count += 1;
    }

    pub(super) fn lift(&mut self, id: ThingId) -> Option<Placed> {
        let placed = self.slots[id.slot as usize].take()?;
        for cell in placed.cells.cells() {
            let here = self.by_cell.entry(cell).or_default();
            here.retain(|other| *other != id);
            if here.is_empty() {
                self.by_cell.remove(&cell);
            }
        }
        if let Some(ids) = self.by_kind.get_mut(&placed.thing.kind) {
            ids.remove(&id);
        }
        self.count -= 1;
        Some(placed)
    }
}

fn in_order<'a>(things: impl Iterator<Item = &'a Placed>) -> Vec<&'a Placed> {
    let mut things: Vec<_> = things.collect();
    things.sort_unstable_by_key(|placed| placed.id);
    things.dedup_by_key(|placed| placed.id);
    things
}
