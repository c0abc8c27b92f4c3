//! Loading: all entities are created and set, then sorted into groups, and only then initialised.

use std::sync::Arc;

use super::{Hook, Kind, Logic, Registry, Shared, World};
use crate::{FieldError, Handle, Point, Problem, Value};

/// A world whose entities have not been initialised yet.
pub struct Loading<S: Shared>(World<S>);

impl<S: Shared> World<S> {
    /// Begins a world with no entities. `logic` is the level's scripts, in the order they run.
    pub fn load(registry: Arc<Registry<S>>, state: S, logic: &[Arc<dyn Logic<S>>]) -> Loading<S> {
        Loading(Self {
            state,
            registry,
            logic: logic.into(),
            ticks: 0,
            slots: Vec::new(),
            free_slots: Vec::new(),
            tables: Vec::new(),
            turns: Vec::new(),
            pending: Default::default(),
            index: Default::default(),
            names: Arc::default(),
            scheduler: Arc::default(),
            events: Arc::default(),
            loaded: false,
            fault: None,
            trace: Default::default(),
        })
    }
}

impl<S: Shared> Loading<S> {
    /// Sets aside one block for `count` entities of a kind, so that they never move in memory.
    pub fn reserve(&mut self, kind: Kind, count: usize) {
        let table = self.0.home_table(kind);
        self.0.tables[table].reserve(count);
        self.0.slots.reserve(count);
    }

    pub fn add(&mut self, kind: Kind, at: Point) -> Result<Handle, Problem> {
        self.0.allocate(kind, at)
    }

    pub fn set(&mut self, entity: Handle, path: &str, value: &Value) -> Result<(), FieldError> {
        self.0.set_path(entity, path, value)
    }

    /// The world so far, for changes that go beyond fields. No hook has run on it.
    pub fn world(&mut self) -> &mut World<S> {
        &mut self.0
    }

    /// Calls init on the entities, in the order in which they were added, and then on the level.
    pub fn finish(self) -> World<S> {
        let mut world = self.0;
        let added = (0..world.slots.len()).filter_map(|index| world.at_index(index));
        let entities: Vec<_> = added.collect();
        world.join_groups();
        world.regroup();
        world.loaded = true;
        for entity in entities {
            world.initialise(entity);
        }
        world.run_level_hook(Hook::Init);
        world.regroup();
        world
    }
}
