//! The names that authors give entities. Of several with one name, the last to be named wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Shared, World};
use crate::{Handle, Text};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Names {
    /// Each entity's name, with the turn at which it was given.
    by_entity: BTreeMap<Handle, (Text, u64)>,
    by_name: BTreeMap<Text, BTreeMap<u64, Handle>>,
    turns: u64,
}

impl Names {
    pub fn forget(&mut self, entity: Handle) {
        if let Some((name, turn)) = self.by_entity.remove(&entity)
            && let Some(namesakes) = self.by_name.get_mut(&name)
        {
            namesakes.remove(&turn);
            if namesakes.is_empty() {
                self.by_name.remove(&name);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_entity.is_empty()
    }
}

impl<S: Shared> World<S> {
    pub fn name(&self, entity: Handle) -> Option<&str> {
        self.names
            .by_entity
            .get(&entity)
            .map(|(name, _)| name.as_str())
    }

    /// An empty name is no name.
    pub fn set_name(&mut self, entity: Handle, name: &str) {
        if !self.contains(entity) {
            return;
        }
        self.tie(Some(entity));
        let names = Arc::make_mut(&mut self.names);
        names.forget(entity);
        if !name.is_empty() {
            names.turns += 1;
            names.by_entity.insert(entity, (name.into(), names.turns));
            names
                .by_name
                .entry(name.into())
                .or_default()
                .insert(names.turns, entity);
        }
    }

    pub fn named(&self, name: &str) -> Option<Handle> {
        self.names.by_name.get(name)?.values().next_back().copied()
    }
}
