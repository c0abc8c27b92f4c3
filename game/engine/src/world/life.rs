//! Creating entities, asking for their removal, and moving them from table to table.

use serde::{Deserialize, Serialize};

use super::table::{Life, Table};
use super::{Behaviour, Hook, Kind, Shared, Slot, World};
use crate::{Handle, Point, Problem};

/// The most entities in one world, pooled ones included.
pub(super) const MOST_ENTITIES: usize = 250_000;

/// The row of a slot whose entity has been dropped.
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
    /// Takes from the pool if it can, with its fields reset, and calls init. The entity can be used at
    /// once, and joins its groups at the start of the next tick.
    #[inline]
    pub fn create(&mut self, kind: Kind, at: Point) -> Result<Handle, Problem> {
        let (table, row) = self.take_from_pool(kind, at)?;
        Ok(self.initialise_row(table, row, self.tables[table].hooks.init))
    }

    /// The same, with this component in place of the kind's default.
    ///
    /// # Panics
    /// If the kind is not built on `T`, which is a mistake in the program.
    #[inline(always)]
    pub fn create_from<T: Behaviour<S>>(
        &mut self,
        kind: Kind,
        at: Point,
        component: T,
    ) -> Result<Handle, Problem> {
        let (table, row) = self.take_from_pool(kind, at)?;
        let components = self.tables[table].components.typed_mut();
        components.expect("the kind is built on this type")[row] = component;
        Ok(self.initialise_row(table, row, T::init))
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

    pub(super) fn initialise(&mut self, entity: Handle) {
        if let Some(slot) = self.slot(entity) {
            let init = self.tables[slot.table()].hooks.init;
            self.initialise_row(slot.table(), slot.row(), init);
        }
    }

    #[inline(always)]
    fn initialise_row(
        &mut self,
        table: usize,
        row: usize,
        init: impl FnOnce(&mut Self, Handle),
    ) -> Handle {
        let table = &mut self.tables[table];
        table.rows[row].initialised = true;
        let entity = table.rows[row].handle;
        let kind = table.kind;
        let scripted = table.scripted;
        init(self, entity);
        if scripted {
            self.run_entity_scripts(entity, kind, Hook::Init);
        }
        entity
    }

    /// From now on no group, task or event calls the entity. At the start of the next tick it is
    /// shut down and goes, with its name, tasks and subscriptions. Removing it again does nothing.
    #[inline(always)]
    pub fn remove(&mut self, entity: Handle, removal: Removal) {
        let Some(slot) = self.slot(entity) else {
            return;
        };
        let table = &mut self.tables[slot.table()];
        let row = &mut table.rows[slot.row()];
        if !row.life.is_leaving() {
            table.running.remove(row.running());
            row.life = match removal {
                Removal::LeaveNode => Life::LeavingNode,
                Removal::Drop | Removal::Pool => Life::Leaving,
            };
            self.pending.removals.push((entity, removal, slot.table));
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

    pub(super) fn allocate(&mut self, kind: Kind, at: Point) -> Result<Handle, Problem> {
        let (table, row) = self.take_from_pool(kind, at)?;
        Ok(self.tables[table].rows[row].handle)
    }

    /// Gives the new entity's table and row.
    #[inline(always)]
    fn take_from_pool(&mut self, kind: Kind, at: Point) -> Result<(usize, usize), Problem> {
        let home = self.home_table(kind);
        if self.tables[home].live == self.tables[home].rows.len() {
            self.add_to_pool(home)?;
        }
        let table = &mut self.tables[home];
        let row = table.live;
        table.live += 1;
        table.expect_join_at(row);
        table.nodes[row].transform.position = at;
        if table.hooks.indexed {
            self.index.insert(table.rows[row].handle.index, at.cell());
        }
        self.pending.joins = true;
        Ok((home, row))
    }

    /// Gives an empty pool one row, with a slot of its own.
    #[inline(never)]
    fn add_to_pool(&mut self, number: usize) -> Result<(), Problem> {
        let index = match self.free_slots.pop() {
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
        let table = &mut self.tables[number];
        slot.table = number as u32;
        slot.row = table.live as u32;
        let generation = slot.generation;
        table.copy_row(table.live, &self.registry.info(table.kind).prototype, 0);
        table.rows[table.live].handle = Handle { index, generation };
        Ok(())
    }

    #[inline]
    pub(super) fn join_groups(&mut self) {
        if std::mem::take(&mut self.pending.joins) {
            self.tables.iter_mut().for_each(Table::join_groups);
        }
    }

    pub(super) fn move_row(&mut self, entity: Handle, to: usize) {
        let from = self.slots[entity.index()];
        let Ok([source, table]) = self.tables.get_disjoint_mut([from.table(), to]) else {
            return;
        };
        let row = table.live;
        let last = table.rows.len();
        table.copy_row(last, source, from.row());
        table.swap(row, last);
        table.live += 1;
        table.running.add(table.rows[row].running());
        if table.rows[row].life == Life::Joining {
            table.expect_join_at(row);
        }
        self.take_row_out(from);
        self.drop_pooled(from.table());
        self.point_slot_at(to, last);
        self.point_slot_at(to, row);
    }

    #[inline]
    pub(super) fn home_table(&mut self, kind: Kind) -> usize {
        let mut tables = self.tables.iter();
        match tables.position(|table| table.kind == kind && table.is_home) {
            Some(table) => table,
            None => self.table_for(kind, self.registry.info(kind).prototype.order),
        }
    }

    #[inline(never)]
    pub(super) fn table_for(&mut self, kind: Kind, order: u8) -> usize {
        let found = self
            .turns
            .binary_search_by_key(&(order, kind), |turn| (turn.0, turn.1));
        match found {
            Ok(turn) => self.turns[turn].2 as usize,
            Err(turn) => self.add_table(kind, order, turn),
        }
    }

    #[cold]
    fn add_table(&mut self, kind: Kind, order: u8, turn: usize) -> usize {
        let number = self.tables.len();
        let table = self.registry.info(kind).prototype.emptied(order);
        self.turns.insert(turn, (order, kind, number as u32));
        self.tables.push(table);
        number
    }
}

#[cold]
fn too_many_entities() -> Problem {
    Problem::new(format!(
        "entity flood: a level holds at most {MOST_ENTITIES} entities"
    ))
}
