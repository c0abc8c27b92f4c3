//! Creating and removing entities, and the pool between the two.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::table::Life;
use super::{Group, Hook, Kind, Shared, Slot, World};
use crate::{Handle, Point, Problem};

/// The most entities in one world, pooled ones included.
pub const MOST_ENTITIES: usize = 250_000;

/// The row of a slot whose entity is gone.
pub(super) const NO_ROW: u32 = u32::MAX;

/// What becomes of a removed entity. Whichever it is, its handle goes stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Removal {
    /// The behaviour is dropped. The scene node stays, with its look, as a [`Kind::ENTITY`].
    LeaveNode,
    Drop,
    /// Both are kept for the next entity of the kind that is created.
    Pool,
}

impl<S: Shared> World<S> {
    /// Takes from the pool if it can, resets the fields and calls init. The entity can be used at
    /// once, and joins its groups at the start of the next tick.
    #[inline]
    pub fn create(&mut self, kind: Kind, at: Point) -> Result<Handle, Problem> {
        self.create_with(kind, at, |_, _| {})
    }

    /// The same, with a chance to set fields before init sees them.
    #[inline]
    pub fn create_with(
        &mut self,
        kind: Kind,
        at: Point,
        prepare: impl FnOnce(&mut Self, Handle),
    ) -> Result<Handle, Problem> {
        let entity = self.allocate(kind, at)?;
        prepare(self, entity);
        self.initialise(entity);
        Ok(entity)
    }

    #[inline]
    pub(super) fn initialise(&mut self, entity: Handle) {
        if let Some((table, row)) = self.locate_mut(entity) {
            table.rows[row].initialised = true;
            self.run_entity_hook(entity, Hook::Init);
        }
    }

    /// From now on no group, task or event calls the entity. At the start of the next tick it is
    /// shut down and goes, with its name, tasks and subscriptions. Removing it again does nothing.
    #[inline]
    pub fn remove(&mut self, entity: Handle, removal: Removal) {
        if let Some((table, row)) = self.locate_mut(entity)
            && !table.rows[row].life.is_leaving()
        {
            table.count(row, -1);
            table.rows[row].life = match removal {
                Removal::LeaveNode => Life::LeavingNode,
                Removal::Drop | Removal::Pool => Life::Leaving,
            };
            self.pending.removals.push((entity, removal));
        }
    }

    /// Ends the level: shuts down every entity, then the level, and unbinds every callback.
    pub fn shut_down(&mut self) {
        if !std::mem::take(&mut self.loaded) {
            return;
        }
        self.trace.steps = 0;
        // Shutdown hooks may create entities, which are owed a shutdown of their own.
        for _ in 0..super::calls::DEEPEST_CALL {
            for entity in self.entities().collect::<Vec<_>>() {
                self.remove(entity, Removal::Drop);
            }
            self.carry_out_removals();
        }
        self.run_level_hook(Hook::Shutdown);
        (self.scheduler, self.events) = Default::default();
    }

    #[inline]
    pub(super) fn allocate(&mut self, kind: Kind, at: Point) -> Result<Handle, Problem> {
        let home = self.home_table(kind);
        let table = &mut self.tables[home];
        let row = table.live;
        let pooled = table.rows.get(row).map(|pooled| pooled.handle.index);
        let index = match pooled.or_else(|| self.free_slots.pop()) {
            Some(index) => index,
            None if self.slots.len() >= MOST_ENTITIES => return Err(too_many_entities()),
            None => {
                self.slots.push(Slot {
                    generation: 0,
                    table: 0,
                    row: NO_ROW,
                });
                self.index.make_room(self.slots.len());
                self.slots.len() as u32 - 1
            }
        };
        let slot = &mut self.slots[index as usize];
        (slot.table, slot.row) = (home as u32, row as u32);
        let entity = Handle {
            index,
            generation: slot.generation,
        };
        table.copy_row(row, &self.registry.info(kind).prototype, 0);
        table.rows[row].handle = entity;
        table.nodes[row].transform.position = at;
        table.live += 1;
        if !table.hooks.roams {
            self.index.insert(index, at.cell());
        }
        self.pending.joins.push(entity);
        Ok(entity)
    }

    #[inline]
    pub(super) fn join_groups(&mut self) {
        for &entity in &self.pending.joins {
            let Some(slot) = self.slot(entity) else {
                continue;
            };
            let (table, row) = (&mut self.tables[slot.table()], slot.row());
            if table.rows[row].life == Life::Joining {
                table.rows[row].life = Life::Joined;
                table.count(row, 1);
            }
        }
        self.pending.joins.clear();
    }

    /// Removals that shutdown hooks ask for wait for the tick after.
    #[inline]
    pub(super) fn carry_out_removals(&mut self) {
        let due = self.pending.removals.len();
        for at in 0..due {
            let (entity, removal) = self.pending.removals[at];
            self.run_entity_hook(entity, Hook::Shutdown);
            self.release(entity, removal);
        }
        if due > 0 {
            self.pending.removals.drain(..due);
        }
    }

    #[inline]
    fn release(&mut self, entity: Handle, removal: Removal) {
        let Some((table, row)) = self.locate(entity) else {
            return;
        };
        let (kind, was, node) = (table.kind, table.rows[row], table.nodes[row]);
        if removal == Removal::Pool && table.order != self.registry.info(kind).prototype.order {
            // Creation looks only in the table of the kind's default order.
            let home = self.home_table(kind);
            self.move_row(entity, home);
        }
        if was.tied {
            Arc::make_mut(&mut self.names).forget(entity);
            Arc::make_mut(&mut self.scheduler).forget(entity);
            Arc::make_mut(&mut self.events).forget(entity);
        }
        let slot = self.slots[entity.index()];
        if !self.tables[slot.table()].hooks.roams {
            self.index.remove(entity.index);
        }
        self.pool_row(slot);
        let generation = entity.generation.wrapping_add(1);
        self.slots[entity.index()] = Slot {
            generation,
            row: NO_ROW,
            ..slot
        };
        if removal != Removal::Pool {
            self.tables[slot.table()].drop_pooled();
            self.free_slots.push(entity.index);
        }
        if removal == Removal::LeaveNode
            && let Ok(left) = self.allocate(Kind::ENTITY, node.transform.position)
            && let Some((table, row)) = self.locate_mut(left)
        {
            (table.nodes[row], table.rows[row].look) = (node, was.look);
            self.set_group(left, Group::Renderable, was.groups.has(Group::Renderable));
            self.set_order(left, was.order);
        }
    }

    /// Swaps the last live row into this one's place, leaving this one first in the pool.
    #[inline]
    fn pool_row(&mut self, slot: Slot) {
        let table = &mut self.tables[slot.table()];
        table.count(slot.row(), -1);
        table.live -= 1;
        table.swap(slot.row(), table.live);
        self.slots[table.rows[slot.row()].handle.index()].row = slot.row;
    }

    pub(super) fn move_row(&mut self, entity: Handle, to: usize) {
        let from = self.slots[entity.index()];
        let Ok([source, table]) = self.tables.get_disjoint_mut([from.table(), to]) else {
            return;
        };
        let (row, last) = (table.live, table.rows.len());
        table.copy_row(last, source, from.row());
        table.swap(row, last);
        table.live += 1;
        table.count(row, 1);
        self.pool_row(from);
        self.tables[from.table()].drop_pooled();
        self.slots[entity.index()] = Slot {
            table: to as u32,
            row: row as u32,
            ..from
        };
    }

    #[inline]
    pub(super) fn home_table(&mut self, kind: Kind) -> usize {
        self.table_for(kind, self.registry.info(kind).prototype.order)
    }

    #[inline]
    pub(super) fn table_for(&mut self, kind: Kind, order: u8) -> usize {
        let found = self
            .turns
            .binary_search_by_key(&(order, kind), |turn| (turn.0, turn.1));
        match found {
            Ok(turn) => self.turns[turn].2 as usize,
            Err(turn) => {
                self.turns
                    .insert(turn, (order, kind, self.tables.len() as u32));
                self.tables
                    .push(self.registry.info(kind).prototype.emptied(order));
                self.tables.len() - 1
            }
        }
    }
}

#[cold]
fn too_many_entities() -> Problem {
    Problem::new(format!(
        "entity flood: a level holds at most {MOST_ENTITIES} entities"
    ))
}
