//! Which hooks an entity takes part in, and when.

use serde::{Deserialize, Serialize};

use super::{Shared, World};
use crate::Handle;

/// The last update order. The first, and the default, is 0.
pub const LAST_ORDER: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Updateable,
    Flushable,
    Renderable,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Updateable, Self::Flushable, Self::Renderable];
    /// The names of the fields that say who is in each group.
    pub const NAMES: [&str; 3] = ["updateable", "flushable", "renderable"];
}

/// A set of groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Groups(pub(super) u8);

impl Groups {
    pub const NONE: Self = Self(0);
    pub const RENDERABLE: Self = Self::NONE.with(Group::Renderable);
    pub const UPDATEABLE: Self = Self::NONE.with(Group::Updateable);
    pub const ALL: Self = Self(0b111);

    pub const fn with(self, group: Group) -> Self {
        self.including(group, true)
    }

    pub const fn including(self, group: Group, member: bool) -> Self {
        Self(self.0 & !(1 << group as u8) | (member as u8) << group as u8)
    }

    #[inline]
    pub const fn has(self, group: Group) -> bool {
        self.0 & (1 << group as u8) != 0
    }
}

/// How many entities run in each group. The three counts share one word, so that an entity comes
/// or goes with one addition.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct GroupCounts(u64);

impl GroupCounts {
    /// For one count, which is enough for the most entities in a world.
    const BITS: u32 = 21;

    #[inline]
    fn of_one(groups: Groups) -> u64 {
        // One copy of the three bits for each count, each shifted to bring its own bit into place.
        let copies = 1 | 1 << (Self::BITS - 1) | 1 << (2 * (Self::BITS - 1));
        (u64::from(groups.0) * copies) & (1 | 1 << Self::BITS | 1 << (2 * Self::BITS))
    }

    #[inline]
    pub fn add(&mut self, groups: Groups) {
        self.0 += Self::of_one(groups);
    }

    #[inline]
    pub fn remove(&mut self, groups: Groups) {
        self.0 -= Self::of_one(groups);
    }

    #[inline]
    pub fn of(self, group: Group) -> usize {
        (self.0 >> (Self::BITS * group as u32) & ((1 << Self::BITS) - 1)) as usize
    }
}

impl<S: Shared> World<S> {
    pub fn is_in(&self, entity: Handle, group: Group) -> bool {
        self.locate(entity)
            .is_some_and(|(table, row)| table.rows[row].groups.has(group))
    }

    /// Joins or leaves at once, even in the middle of that group's turn.
    pub fn set_group(&mut self, entity: Handle, group: Group, member: bool) {
        if let Some((table, row)) = self.locate_mut(entity) {
            table.change_row(row, |row| row.groups = row.groups.including(group, member));
        }
    }

    pub fn order(&self, entity: Handle) -> Option<u8> {
        self.locate(entity)
            .map(|(table, row)| table.rows[row].order)
    }

    /// Takes effect when the next group's turn begins, so that none is run twice or missed.
    /// An order past [`LAST_ORDER`] counts as that.
    pub fn set_order(&mut self, entity: Handle, order: u8) {
        if let Some((table, row)) = self.locate_mut(entity) {
            let order = order.min(LAST_ORDER);
            if std::mem::replace(&mut table.rows[row].order, order) != order {
                self.pending.reorders.push(entity);
            }
        }
    }

    /// Moves the entities whose order has changed to the tables where they now belong.
    #[inline]
    pub(super) fn regroup(&mut self) {
        for at in 0..self.pending.reorders.len() {
            let entity = self.pending.reorders[at];
            if let Some((table, row)) = self.locate(entity)
                && !table.rows[row].life.is_leaving()
            {
                let to = self.table_for(table.kind, table.rows[row].order);
                self.move_row(entity, to);
            }
        }
        self.pending.reorders.clear();
    }
}
