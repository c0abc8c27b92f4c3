//! The storage of all entities of one kind and one update order.
//!
//! Each sort of component is a contiguous block, and an entity is the same row in all of them.
//! Rows before `live` are in the world; the rest are the pool. Rows move only between turns, never
//! while a group is being run.

use serde::{Deserialize, Serialize};

use super::column::Column;
use super::dispatch::Hooks;
use super::groups::GroupCounts;
use super::life::NO_ROW;
use super::{Group, Groups, Kind, Node, Shared};
use crate::{Handle, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Life {
    /// Created on this tick. It can be found and changed, and joins its groups on the next.
    Joining,
    Joined,
    /// Removed on this tick. It can still be found, and is shut down on the next.
    Leaving,
    /// The same, but its scene node will stay, so it goes on being drawn.
    LeavingNode,
}

impl Life {
    #[inline]
    pub fn is_leaving(self) -> bool {
        matches!(self, Self::Leaving | Self::LeavingNode)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Row {
    pub handle: Handle,
    /// The entity's own kind, unless it is a node that a removed entity left behind.
    pub look: Kind,
    pub groups: Groups,
    /// Differs from the table's while a change of order is pending.
    pub order: u8,
    pub life: Life,
    /// Whether it has ever had a name, a task or a subscription, which removal must then clear.
    pub tied: bool,
    /// Whether its init has been called.
    pub initialised: bool,
}

impl Row {
    #[inline]
    pub fn runs_in(&self, group: Group) -> bool {
        self.life == Life::Joined && self.groups.has(group)
    }

    /// The groups that it runs in, which are none until it has joined and once it is leaving.
    #[inline]
    pub fn running(&self) -> Groups {
        match self.life {
            Life::Joined => self.groups,
            _ => Groups::NONE,
        }
    }

    #[inline]
    pub fn is_drawn(&self) -> bool {
        matches!(self.life, Life::Joined | Life::LeavingNode) && self.groups.has(Group::Renderable)
    }
}

pub(super) struct Table<S: Shared> {
    pub kind: Kind,
    pub order: u8,
    /// Whether that is its kind's own order, so that new entities go here and the pool is here.
    pub is_home: bool,
    pub hooks: Hooks<S>,
    pub scripted: bool,
    pub live: usize,
    /// No row before this one is [`Life::Joining`]. It is [`NO_ROW`] while none is.
    pub joining_from: u32,
    /// How many rows run in each group, so that an empty table costs one comparison.
    pub running: GroupCounts,
    pub rows: Vec<Row>,
    pub nodes: Vec<Node>,
    pub components: Box<dyn Column>,
    /// The fields that scripts declared, `stride` to a row.
    pub values: Vec<Value>,
    pub stride: usize,
}

impl<S: Shared> Table<S> {
    /// A table with no rows, of the kind whose prototype this is.
    pub fn emptied(&self, order: u8) -> Self {
        let mut table = self.clone();
        table.order = order;
        table.is_home = order == self.order;
        table.live = 0;
        table.running = GroupCounts::default();
        table.truncate(0);
        table
    }

    pub fn reserve(&mut self, more: usize) {
        self.rows.reserve_exact(more);
        self.nodes.reserve_exact(more);
        self.components.reserve(more);
        self.values.reserve_exact(more * self.stride);
    }

    pub fn bytes(&self) -> usize {
        self.rows.capacity() * size_of::<Row>()
            + self.nodes.capacity() * size_of::<Node>()
            + self.values.capacity() * size_of::<Value>()
            + self.components.bytes()
    }

    pub fn values_of(&self, row: usize) -> &[Value] {
        &self.values[row * self.stride..][..self.stride]
    }

    /// The one way to change a live row's groups or life, since it keeps `running` true.
    #[inline]
    pub fn change_row(&mut self, row: usize, change: impl FnOnce(&mut Row)) {
        let row = &mut self.rows[row];
        self.running.remove(row.running());
        change(row);
        self.running.add(row.running());
    }

    /// Overwrites `row` with one of `source`'s; the row after the last is appended.
    #[inline]
    pub fn copy_row(&mut self, row: usize, source: &Self, source_row: usize) {
        if row == self.rows.len() {
            self.rows.push(source.rows[source_row]);
            self.nodes.push(source.nodes[source_row]);
            self.values.extend_from_slice(source.values_of(source_row));
        } else {
            self.rows[row] = source.rows[source_row];
            self.nodes[row] = source.nodes[source_row];
            if self.stride > 0 {
                let values = &mut self.values[row * self.stride..][..self.stride];
                values.clone_from_slice(source.values_of(source_row));
            }
        }
        self.components
            .copy_row(row, &*source.components, source_row);
    }

    #[inline]
    pub fn swap(&mut self, a: usize, b: usize) {
        if a != b {
            self.rows.swap(a, b);
            self.nodes.swap(a, b);
            self.components.swap(a, b);
            for field in 0..self.stride {
                self.values
                    .swap(a * self.stride + field, b * self.stride + field);
            }
        }
    }

    /// Notes that a row which may be joining is now at `row`.
    #[inline]
    pub fn expect_join_at(&mut self, row: usize) {
        self.joining_from = self.joining_from.min(row as u32);
    }

    pub fn join_groups(&mut self) {
        let first = std::mem::replace(&mut self.joining_from, NO_ROW);
        let first = self.live.min(first as usize);
        let mut running = self.running;
        for row in &mut self.rows[first..self.live] {
            if row.life == Life::Joining {
                row.life = Life::Joined;
                running.add(row.groups);
            }
        }
        self.running = running;
    }

    pub fn truncate(&mut self, length: usize) {
        self.rows.truncate(length);
        self.nodes.truncate(length);
        self.components.resize(length);
        self.values.truncate(length * self.stride);
    }
}

impl<S: Shared> Clone for Table<S> {
    fn clone(&self) -> Self {
        Self {
            rows: self.rows.clone(),
            nodes: self.nodes.clone(),
            components: self.components.boxed_clone(),
            values: self.values.clone(),
            ..*self
        }
    }

    /// Only between worlds with one registry, where equal kinds mean equal types.
    fn clone_from(&mut self, source: &Self) {
        if self.kind != source.kind {
            *self = source.clone();
            return;
        }
        self.order = source.order;
        self.is_home = source.is_home;
        self.live = source.live;
        self.running = source.running;
        self.joining_from = source.joining_from;
        self.rows.clone_from(&source.rows);
        self.nodes.clone_from(&source.nodes);
        self.components.copy_all(&*source.components);
        self.values.clone_from(&source.values);
    }
}
