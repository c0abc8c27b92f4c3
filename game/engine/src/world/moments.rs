//! A world as a value: copied, written as bytes, hashed, or reduced to the key that a search tells
//! states apart by.

use std::sync::Arc;

use super::fields::FieldStorage;
use super::table::{Row, Table};
use super::{Kind, Node, Shared, World};
use crate::snapshot::{Reader, Writer};
use crate::{Handle, Reflect, Role, StateKey};

/// Makes `this` share `source`. If it already does, the reference count is left alone, which
/// spares threads that copy worlds in a loop from fighting over it.
#[inline]
pub fn share<T: ?Sized>(this: &mut Arc<T>, source: &Arc<T>) {
    if !Arc::ptr_eq(this, source) {
        *this = source.clone();
    }
}

impl<S: Shared> Clone for World<S> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            registry: self.registry.clone(),
            logic: self.logic.clone(),
            slots: self.slots.clone(),
            free_slots: self.free_slots.clone(),
            tables: self.tables.clone(),
            turns: self.turns.clone(),
            pending: self.pending.clone(),
            index: self.index.clone(),
            names: self.names.clone(),
            scheduler: self.scheduler.clone(),
            events: self.events.clone(),
            fault: self.fault.clone(),
            trace: self.trace.clone(),
            ..*self
        }
    }

    /// Allocates nothing when `self` is an earlier copy of the same level.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.registry, &source.registry) {
            *self = source.clone();
            return;
        }
        self.state.clone_from(&source.state);
        share(&mut self.logic, &source.logic);
        self.ticks = source.ticks;
        self.loaded = source.loaded;
        self.slots.clone_from(&source.slots);
        self.free_slots.clone_from(&source.free_slots);
        self.tables.clone_from(&source.tables);
        self.turns.clone_from(&source.turns);
        self.pending.removals.clone_from(&source.pending.removals);
        self.pending.joins = source.pending.joins;
        self.pending.reorders.clone_from(&source.pending.reorders);
        self.index.clone_from(&source.index);
        share(&mut self.names, &source.names);
        share(&mut self.scheduler, &source.scheduler);
        share(&mut self.events, &source.events);
        self.fault.clone_from(&source.fault);
        self.trace.cues.clone_from(&source.trace.cues);
        self.trace.areas.clone_from(&source.trace.areas);
        self.trace.printed.clone_from(&source.trace.printed);
        self.trace.tasks_run = source.trace.tasks_run;
    }
}

impl<S: Shared> World<S> {
    /// A digest of the whole state, bookkeeping included, that is the same on every machine.
    pub fn hash(&self) -> u64 {
        let mut bytes = Vec::new();
        self.write(&mut Writer(&mut bytes), None);
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    /// Appends the state, less what it still shares with `base`, an earlier moment of this world.
    pub fn save(&self, base: &Self, bytes: &mut Vec<u8>) {
        self.write(&mut Writer(bytes), Some(base));
    }

    fn write(&self, to: &mut Writer, base: Option<&Self>) {
        fn own<'a, T>(part: &'a Arc<T>, base: Option<&Arc<T>>) -> Option<&'a Arc<T>> {
            Some(part).filter(|_| !base.is_some_and(|base| Arc::ptr_eq(base, part)))
        }
        to.put(&(
            &self.slots,
            &self.free_slots,
            &self.turns,
            self.tables.len(),
        ));
        for table in &self.tables {
            to.put(&(table.kind, table.order, table.live, table.running));
            to.put(&(table.joining_from, &table.rows, &table.values));
            for row in 0..table.live {
                table.nodes[row].save(to);
                table.components.save(row, to);
            }
        }
        to.put(&own(&self.names, base.map(|base| &base.names)));
        to.put(&own(&self.scheduler, base.map(|base| &base.scheduler)));
        to.put(&own(&self.events, base.map(|base| &base.events)));
        to.put(&(&self.pending, self.loaded, self.ticks));
        self.state.save(to);
    }

    /// Becomes the moment that [`Self::save`] wrote against the same `base`.
    pub fn restore(&mut self, base: &Self, bytes: &[u8]) {
        fn take_own<T: serde::de::DeserializeOwned>(from: &mut Reader, part: &mut Arc<T>) {
            if let Some(own) = from.read() {
                *part = own;
            }
        }
        self.clone_from(base);
        self.clear_report();
        let from = &mut Reader(bytes);
        from.take_all(&mut self.slots);
        from.take_all(&mut self.free_slots);
        from.take_all(&mut self.turns);
        self.index.clear();
        self.index.make_room(self.slots.len());
        // Tables are only ever appended, so those of `base` come first.
        for number in 0..from.read() {
            let (kind, order): (Kind, u8) = from.read();
            if number == self.tables.len() {
                self.tables
                    .push(self.registry.info(kind).prototype.emptied(order));
            }
            let table = &mut self.tables[number];
            (table.live, table.running) = from.read();
            from.take(&mut table.joining_from);
            from.take_all(&mut table.rows);
            from.take_all(&mut table.values);
            table.nodes.resize(table.rows.len(), Node::default());
            table.components.resize(table.rows.len());
            for row in 0..table.live {
                table.nodes[row].restore(from);
                table.components.restore(row, from);
                if table.hooks.indexed {
                    let cell = table.nodes[row].transform.position.cell();
                    self.index.insert(table.rows[row].handle.index, cell);
                }
            }
            for row in table.live..table.rows.len() {
                table.reset_pooled(row, &self.registry.info(kind).prototype);
            }
        }
        take_own(from, &mut self.names);
        take_own(from, &mut self.scheduler);
        take_own(from, &mut self.events);
        (self.pending, self.loaded, self.ticks) = from.read();
        self.state.restore(from);
    }

    /// The rule state and phase, without bookkeeping and without the positions of the `unplaced`
    /// entities. Unnamed entities that differ only in their handles are interchangeable.
    pub fn key(&self, unplaced: &[Handle]) -> StateKey {
        let mut key = StateKey::default();
        for table in &self.tables {
            for row in 0..table.live {
                key.add_unordered(self.entity_key(table, row, unplaced));
            }
        }
        self.scheduler.add_to_key(self.ticks, &mut key);
        self.events.add_to_key(&mut key);
        self.state.add_to_key(&mut key);
        key
    }

    /// One entity's part of that.
    pub fn key_of(&self, entity: Handle) -> Option<StateKey> {
        let (table, row) = self.locate(entity)?;
        Some(self.entity_key(table, row, &[]))
    }

    #[inline]
    fn entity_key(&self, table: &Table<S>, row: usize, unplaced: &[Handle]) -> StateKey {
        let Row {
            handle,
            groups,
            order,
            life,
            tied,
            ..
        } = table.rows[row];
        let mut key = StateKey::default();
        let [low, high] = table.kind.0.to_le_bytes();
        let leaving = u8::from(life.is_leaving());
        key.add(u64::from_le_bytes([
            low, high, groups.0, order, leaving, 0, 0, 0,
        ]));
        if tied && !self.names.is_empty() {
            key.add_text(self.name(handle).unwrap_or_default());
        }
        if tied && table.scripted {
            // Its tasks and subscriptions go by its index, so it is not like others of its kind.
            key.add(handle.index.into());
        }
        if unplaced.contains(&handle) {
            table.nodes[row].facing.add_to_key(&mut key);
        } else {
            table.nodes[row].add_to_key(&mut key);
        }
        table.components.add_to_key(row, &mut key);
        if table.stride > 0 {
            let info = self.registry.info(table.kind);
            for (field, place) in info.fields.iter().zip(&info.places) {
                let FieldStorage::Value(at) = place else {
                    continue;
                };
                match (field.role, &table.values_of(row)[*at]) {
                    (Role::Bookkeeping, _) => {}
                    (Role::Cyclic(period), value) if let Some(ticks) = value.as_int() => {
                        key.add(ticks.rem_euclid(period.max(1).into()) as u64);
                    }
                    (_, value) => key.add_value(value),
                }
            }
        }
        key
    }

    /// Whether the key turns with time alone, because of a task or a cyclic field.
    pub fn has_phase(&self) -> bool {
        let cyclic = |table: &Table<S>| table.live > 0 && self.registry.info(table.kind).cyclic;
        self.scheduler.len() > 0 || self.tables.iter().any(cyclic)
    }
}
