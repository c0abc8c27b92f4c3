//! Carrying out removals, and the pool that they may lead to.
//!
//! A pooled row holds its kind's defaults and the handle that it will have next, and its slot
//! already points at it. All that is done on the way in, where whole runs of one type are handled
//! in one loop, so that taking it out again has only to place it.

use std::sync::Arc;

use super::life::NO_ROW;
use super::table::{Life, Table};
use super::{Behaviour, Group, Hook, Kind, Removal, Shared, Slot, World};
use crate::Handle;

/// The most removals that one loop pools.
const MOST_POOLED_AT_ONCE: usize = 128;

impl<S: Shared> World<S> {
    /// All are shut down before any goes, so a shutdown hook still finds the others. Removals that
    /// those hooks ask for wait for the tick after.
    #[inline]
    pub(super) fn carry_out_removals(&mut self) {
        if !self.pending.removals.is_empty() {
            self.shut_down_and_release(self.pending.removals.len());
        }
    }

    fn shut_down_and_release(&mut self, due: usize) {
        // No hook can tell that this comes early, while the new rows still lie together.
        self.join_groups();
        let mut at = 0;
        while at < due {
            let table = self.table_of_removal(at);
            at = (self.tables[table].hooks.shut_down_run)(self, table, at..due);
        }
        at = 0;
        while at < due {
            let table = self.table_of_removal(at);
            let pooled = (self.tables[table].hooks.pool_run)(self, table, at..due);
            if pooled == 0 {
                let (entity, removal, _) = self.pending.removals[at];
                self.release(entity, removal);
            }
            at += pooled.max(1);
        }
        self.pending.removals.drain(..due);
    }

    #[inline]
    fn table_of_removal(&self, at: usize) -> usize {
        self.pending.removals[at].2 as usize
    }

    /// Shuts down the `removals` for as long as they are in one table. Gives the first that is not.
    pub(super) fn shut_down_run<T: Behaviour<S>>(
        &mut self,
        table: usize,
        removals: std::ops::Range<usize>,
    ) -> usize {
        let kind = self.tables[table].kind;
        let scripted = self.tables[table].scripted;
        for at in removals.clone() {
            if self.table_of_removal(at) != table {
                return at;
            }
            let entity = self.pending.removals[at].0;
            T::shutdown(self, entity);
            if scripted {
                self.run_entity_scripts(entity, kind, Hook::Shutdown);
            }
        }
        removals.end
    }

    /// Pools the first of the `removals` for which that is all that is needed. Gives how many.
    pub(super) fn pool_run<T: Behaviour<S>>(
        &mut self,
        number: usize,
        removals: std::ops::Range<usize>,
    ) -> usize {
        let table = &mut self.tables[number];
        let prototype = &self.registry.info(table.kind).prototype;
        let typed = table.components.typed_mut::<T>();
        let (Some(components), Some([default])) =
            (typed, prototype.components.typed::<T>().map(Vec::as_slice))
        else {
            return 0;
        };
        if !table.is_home || table.stride > 0 || table.joining_from != NO_ROW {
            return 0;
        }
        let was_live = table.live;
        let slots = &mut self.slots[..];
        let rows = &mut table.rows[..was_live];
        let fresh = prototype.rows[0];
        let mut gaps = [0; MOST_POOLED_AT_ONCE];
        let mut live = was_live;
        for (&(entity, removal, _), gap) in self.pending.removals[removals].iter().zip(&mut gaps) {
            let slot = slots[entity.index()];
            if removal != Removal::Pool || slot.table() != number || rows[slot.row()].tied {
                break;
            }
            live -= 1;
            *gap = slot.row;
            let last = rows[live];
            slots[last.handle.index()].row = slot.row;
            slots[entity.index()] = slot.vacated(live as u32);
            rows[slot.row()] = last;
            rows[live] = fresh;
            rows[live].handle = entity.successor();
            if T::INDEXED {
                self.index.remove(entity.index);
            }
        }
        let gaps = &gaps[..was_live - live];
        fill_gaps(&mut table.nodes[..was_live], gaps, &prototype.nodes[0]);
        fill_gaps(&mut components[..was_live], gaps, default);
        table.live = live;
        gaps.len()
    }

    /// Carries out any one removal.
    fn release(&mut self, entity: Handle, removal: Removal) {
        let Some((table, row)) = self.locate(entity) else {
            return;
        };
        let kind = table.kind;
        let was = table.rows[row];
        let node = table.nodes[row];
        if removal == Removal::Pool {
            // Creation looks only in the table of the kind's default order.
            let home = self.home_table(kind);
            self.move_row(entity, home);
        }
        if was.tied {
            Arc::make_mut(&mut self.names).forget(entity);
            Arc::make_mut(&mut self.scheduler).forget(entity);
            Arc::make_mut(&mut self.events).forget(entity);
        }
        self.index.remove(entity.index);
        let slot = self.slots[entity.index()];
        self.take_row_out(slot);
        let table = &mut self.tables[slot.table()];
        if removal == Removal::Pool {
            self.slots[entity.index()] = slot.vacated(table.live as u32);
            table.rows[table.live].handle = entity.successor();
            table.reset_pooled(table.live, &self.registry.info(kind).prototype);
        } else {
            self.drop_pooled(slot.table());
            self.slots[entity.index()] = slot.vacated(NO_ROW);
            self.free_slots.push(entity.index);
        }
        if removal == Removal::LeaveNode
            && let Ok(left) = self.allocate(Kind::ENTITY, node.transform.position)
            && let Some((table, row)) = self.locate_mut(left)
        {
            table.nodes[row] = node;
            table.rows[row].look = was.look;
            self.set_group(left, Group::Renderable, was.groups.has(Group::Renderable));
            self.set_order(left, was.order);
        }
    }

    /// Swaps the last live row into this one's place, leaving this one first in the pool.
    pub(super) fn take_row_out(&mut self, slot: Slot) {
        let table = &mut self.tables[slot.table()];
        table.running.remove(table.rows[slot.row()].running());
        table.live -= 1;
        table.swap(slot.row(), table.live);
        if table.rows[slot.row()].life == Life::Joining {
            table.expect_join_at(slot.row());
        }
        self.point_slot_at(slot.table(), slot.row());
    }

    /// Drops the first pooled row.
    pub(super) fn drop_pooled(&mut self, number: usize) {
        let table = &mut self.tables[number];
        let first = table.live;
        let last = table.rows.len() - 1;
        table.swap(first, last);
        table.truncate(last);
        self.point_slot_at(number, first);
    }

    /// For a row that has moved, if there is one there.
    pub(super) fn point_slot_at(&mut self, table: usize, row: usize) {
        if let Some(moved) = self.tables[table].rows.get(row) {
            let slot = &mut self.slots[moved.handle.index()];
            slot.table = table as u32;
            slot.row = row as u32;
        }
    }
}

/// Moves the last of `items` into each of the `gaps` in turn, and leaves `default` in its place.
///
/// Each block has a short loop of its own that only writes to the gaps, so the processor need not
/// wait for one to be fetched before it goes on to the next.
#[inline]
fn fill_gaps<T: Clone>(items: &mut [T], gaps: &[u32], default: &T) {
    let live = items.len() - gaps.len();
    for (&gap, last) in gaps.iter().zip((live..items.len()).rev()) {
        let moved = std::mem::replace(&mut items[last], default.clone());
        if gap as usize != last {
            items[gap as usize] = moved;
        }
    }
}

impl Slot {
    #[inline]
    fn vacated(self, row: u32) -> Self {
        Self {
            generation: self.generation.wrapping_add(1),
            row,
            ..self
        }
    }
}

impl<S: Shared> Table<S> {
    /// Gives a row of the pool its kind's defaults.
    pub(super) fn reset_pooled(&mut self, row: usize, prototype: &Self) {
        let handle = self.rows[row].handle;
        self.copy_row(row, prototype, 0);
        self.rows[row].handle = handle;
    }
}
