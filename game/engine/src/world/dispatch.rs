//! The tick: which hooks run, and in what order.
//!
//! A group's turn makes one indirect call per table. The loop over its rows is compiled for the
//! table's type, so the hook itself is inlined.

use std::ops::Range;

use super::table::Table;
use super::{Behaviour, Group, Hook, Kind, Method, Shared, World};
use crate::Handle;

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Scheduler,
    Removals,
    Joins,
    PreUpdate,
    Update(Kind),
    PostUpdate,
    Flush(Kind),
    LevelFlush,
}

/// Times a tick from outside, since the simulation has no clock of its own.
pub trait Profiler {
    fn begin_tick(&mut self) {}

    fn finished(&mut self, _phase: Phase) {}
}

impl Profiler for () {}

/// A [`Behaviour`]'s hooks with its type erased.
pub(super) struct Hooks<S: Shared> {
    pub indexed: bool,
    pub methods: &'static [(&'static str, Method<S>)],
    pub changed: fn(&mut World<S>, Handle),
    pub init: fn(&mut World<S>, Handle),
    pub shut_down_run: fn(&mut World<S>, usize, Range<usize>) -> usize,
    pub pool_run: fn(&mut World<S>, usize, Range<usize>) -> usize,
    update_table: fn(&mut World<S>, usize),
    flush_table: fn(&mut World<S>, usize),
    render_table: fn(&World<S>, &Table<S>, &mut S::Canvas<'_>),
}

impl<S: Shared> Clone for Hooks<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Shared> Copy for Hooks<S> {}

impl<S: Shared> Hooks<S> {
    pub fn of<T: Behaviour<S>>() -> Self {
        Self {
            indexed: T::INDEXED,
            methods: T::METHODS,
            changed: T::changed,
            init: T::init,
            shut_down_run: World::shut_down_run::<T>,
            pool_run: World::pool_run::<T>,
            update_table: if T::BATCHED {
                World::advance_table::<T>
            } else {
                |world, table| world.each_in(table, Group::Updateable, T::update)
            },
            flush_table: |world, table| world.each_in(table, Group::Flushable, T::flush),
            render_table: if T::BATCHED {
                World::render_runs::<T>
            } else {
                |world, table, canvas| world.render_rows(table, canvas, T::render)
            },
        }
    }
}

impl<S: Shared> World<S> {
    #[inline]
    pub fn tick(&mut self) {
        self.tick_profiled(&mut ());
    }

    pub fn tick_profiled(&mut self, profiler: &mut impl Profiler) {
        self.clear_report();
        if self.fault.is_some() || !self.loaded {
            return;
        }
        profiler.begin_tick();
        self.ticks = self.ticks.wrapping_add(1);
        self.run_due_tasks();
        profiler.finished(Phase::Scheduler);
        self.carry_out_removals();
        profiler.finished(Phase::Removals);
        self.join_groups();
        profiler.finished(Phase::Joins);
        self.run_level_hook(Hook::PreUpdate);
        profiler.finished(Phase::PreUpdate);
        self.run_group(Group::Updateable, |kind| {
            profiler.finished(Phase::Update(kind))
        });
        self.run_level_hook(Hook::PostUpdate);
        profiler.finished(Phase::PostUpdate);
        self.run_group(Group::Flushable, |kind| {
            profiler.finished(Phase::Flush(kind))
        });
        self.run_level_hook(Hook::Flush);
        self.regroup();
        profiler.finished(Phase::LevelFlush);
    }

    /// Renders the entities, by update order, and then the level.
    pub fn render(&self, canvas: &mut S::Canvas<'_>) {
        for &(_, _, table) in &self.turns {
            let table = &self.tables[table as usize];
            (table.hooks.render_table)(self, table, canvas);
        }
        S::render(self, canvas);
        for logic in self.logic.iter() {
            logic.render(self, None, canvas);
        }
    }

    /// Renders each of a table's entities with `hook`, and then with the scripts of its look.
    #[inline]
    pub(super) fn render_rows(
        &self,
        table: &Table<S>,
        canvas: &mut S::Canvas<'_>,
        hook: impl Fn(&Self, Handle, &mut S::Canvas<'_>),
    ) {
        for row in table.rows[..table.live].iter().filter(|row| row.is_drawn()) {
            hook(self, row.handle, canvas);
            for logic in self.registry.info(row.look).logic.iter() {
                logic.render(self, Some(row.handle), canvas);
            }
        }
    }

    #[inline]
    fn run_group(&mut self, group: Group, mut finished: impl FnMut(Kind)) {
        self.regroup();
        let mut turn = 0;
        while let Some(&(_, kind, number)) = self.turns.get(turn) {
            let table = &self.tables[number as usize];
            if table.running.of(group) > 0 {
                let (run_table, hook) = match group {
                    Group::Updateable => (table.hooks.update_table, Hook::Update),
                    _ => (table.hooks.flush_table, Hook::Flush),
                };
                let scripted = table.scripted;
                run_table(self, number as usize);
                if scripted {
                    self.run_table_scripts(number as usize, group, hook);
                }
                finished(kind);
                // A hook that creates the first entity of a kind may push this table back.
                while self.turns[turn].2 != number {
                    turn += 1;
                }
            }
            turn += 1;
        }
    }

    #[inline(never)]
    fn run_table_scripts(&mut self, table: usize, group: Group, hook: Hook) {
        let scripts = self.registry.info(self.tables[table].kind).logic.clone();
        self.each_in(table, group, |world, me| {
            for logic in scripts.iter() {
                logic.hook(world, Some(me), hook);
            }
        });
    }

    /// Membership is read as each row's turn comes, so hooks may change it as they go.
    #[inline]
    fn each_in(&mut self, table: usize, group: Group, mut hook: impl FnMut(&mut Self, Handle)) {
        for row in 0..self.tables[table].live {
            let row = self.tables[table].rows[row];
            if row.runs_in(group) {
                hook(self, row.handle);
            }
        }
    }

    #[inline(never)]
    pub(super) fn run_entity_scripts(&mut self, entity: Handle, kind: Kind, hook: Hook) {
        for logic in self.registry.info(kind).logic.clone().iter() {
            self.nested(|world| logic.hook(world, Some(entity), hook));
        }
    }

    #[inline]
    pub(super) fn run_level_hook(&mut self, hook: Hook) {
        S::hook(self, hook);
        if !self.logic.is_empty() {
            for logic in self.logic.clone().iter() {
                logic.hook(self, None, hook);
            }
        }
    }
}
