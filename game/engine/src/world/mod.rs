//! Entities, their storage, and the systems that call them.
//!
//! A [`World`] is plain data: it holds no closure, clock or file, so a clone is a saved moment.
//! Each file here adds one group of its methods.

mod batch;
mod behaviour;
mod calls;
mod column;
mod dispatch;
mod events;
mod fields;
mod groups;
mod handle;
mod index;
mod life;
mod load;
mod lookup;
mod moments;
mod names;
mod node;
mod pool;
mod registry;
mod scheduler;
mod statistics;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use batch::{Batch, Fate};
pub use behaviour::{Behaviour, FreeFunction, Hook, Logic, Method, Shared};
pub use calls::{CallError, Callback, MOST_ARGUMENTS};
pub use dispatch::{Phase, Profiler};
pub use groups::{Group, Groups, LAST_ORDER};
pub use handle::Handle;
pub use life::Removal;
pub use load::Loading;
pub use lookup::{Hits, Subtypes};
pub use moments::share;
pub use node::{Node, Transform};
pub use registry::{Kind, Registry};
pub use statistics::{KindStatistics, Statistics};

use crate::{Area, Cue, Point, Problem, Text};
use table::Table;

const MOST_PRINTED: usize = 100;

/// Where a handle's entity is stored.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Slot {
    /// Goes up when the entity is removed, so no handle that was given out matches any more.
    generation: u32,
    table: u32,
    row: u32,
}

impl Slot {
    fn table(self) -> usize {
        self.table as usize
    }

    fn row(self) -> usize {
        self.row as usize
    }
}

/// Changes that wait for a moment when no group is being run.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Pending {
    /// Each with its table, which it stays in from now on.
    removals: Vec<(Handle, Removal, u32)>,
    /// Whether any table has rows that are joining.
    joins: bool,
    reorders: Vec<Handle>,
}

/// What the last tick gave off. It is no part of the state, and never affects it.
#[derive(Clone, Default)]
struct TickReport {
    cues: Vec<Cue>,
    areas: Vec<Area>,
    printed: Vec<Text>,
    tasks_run: usize,
    calls: usize,
    call_depth: usize,
    steps: u64,
}

/// A level's entities and systems, with `state` for all that belongs to no entity.
pub struct World<S: Shared> {
    pub state: S,
    registry: Arc<Registry<S>>,
    logic: Arc<[Arc<dyn Logic<S>>]>,
    ticks: u32,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    tables: Vec<Table<S>>,
    /// Every table, by update order and then kind: the order in which they run.
    turns: Vec<(u8, Kind, u32)>,
    pending: Pending,
    index: index::SpatialIndex,
    // These three seldom change, so clones share them until one does.
    names: Arc<names::Names>,
    scheduler: Arc<scheduler::Scheduler>,
    events: Arc<events::Events>,
    loaded: bool,
    fault: Option<Arc<Problem>>,
    trace: TickReport,
}

impl<S: Shared> World<S> {
    pub fn registry(&self) -> &Arc<Registry<S>> {
        &self.registry
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether a script can act on this world, now or once an entity is created.
    pub fn is_scripted(&self) -> bool {
        !self.logic.is_empty() || self.tables.iter().any(|table| table.scripted)
    }

    /// Stops the world: no more ticks, tasks or events run. The first problem is the one kept; if
    /// it names no file, it takes its place from the next. Later ones come from the calls that
    /// were around it, and so lengthen its traceback.
    pub fn fail(&mut self, problem: Problem) {
        let Some(first) = self.fault.as_mut().map(Arc::make_mut) else {
            self.fault = Some(Arc::new(problem));
            return;
        };
        if first.file.is_none() {
            first.file = problem.file;
            first.line = problem.line;
        }
        first.traceback.extend(problem.traceback);
    }

    pub fn fault(&self) -> Option<&Problem> {
        self.fault.as_deref()
    }

    pub fn cue(&mut self, name: Text, at: Point, source: Option<Handle>) {
        self.trace.cues.push(Cue { name, at, source });
    }

    /// What happened on the last tick.
    pub fn cues(&self) -> &[Cue] {
        &self.trace.cues
    }

    /// Forgets what the last tick gave off and spent: for the next tick, or for a world that sits
    /// one out, so that its cues are not heard twice.
    #[inline]
    pub fn clear_report(&mut self) {
        self.trace.cues.clear();
        self.trace.areas.clear();
        self.trace.printed.clear();
        self.trace.calls = 0;
        self.trace.tasks_run = 0;
        self.trace.steps = 0;
    }

    /// A line for the console. Those past what anyone could read of one tick are dropped.
    pub fn print(&mut self, line: Text) {
        if self.trace.printed.len() < MOST_PRINTED {
            self.trace.printed.push(line);
        }
    }

    pub fn printed(&self) -> &[Text] {
        &self.trace.printed
    }

    /// The level's own scripts.
    pub fn logic(&self) -> &[Arc<dyn Logic<S>>] {
        &self.logic
    }

    /// The shapes of the last tick's area events.
    pub fn areas(&self) -> &[Area] {
        &self.trace.areas
    }

    /// The work that scripts have done on this tick, in steps of their own counting.
    pub fn steps(&self) -> u64 {
        self.trace.steps
    }

    pub fn set_steps(&mut self, steps: u64) {
        self.trace.steps = steps;
    }

    #[inline]
    fn slot(&self, entity: Handle) -> Option<Slot> {
        let slot = *self.slots.get(entity.index())?;
        let is_live = || slot.row() < self.tables[slot.table()].live;
        (slot.generation == entity.generation && is_live()).then_some(slot)
    }

    #[inline]
    fn locate(&self, entity: Handle) -> Option<(&Table<S>, usize)> {
        let slot = self.slot(entity)?;
        Some((&self.tables[slot.table()], slot.row()))
    }

    #[inline]
    fn locate_mut(&mut self, entity: Handle) -> Option<(&mut Table<S>, usize)> {
        let slot = self.slot(entity)?;
        Some((&mut self.tables[slot.table()], slot.row()))
    }

    /// Notes that the entity has something for its removal to clear.
    fn tie(&mut self, entity: Option<Handle>) {
        if let Some((table, row)) = entity.and_then(|entity| self.locate_mut(entity)) {
            table.rows[row].tied = true;
        }
    }
}
