//! What the solver asks of a level: which moments are alike, and what can change by itself.

use engine::StateKey;

use super::Level;
use super::settle::Changes;
use crate::{Role, shoal};

impl Level {
    /// A digest of the rule state and phase alone, without the game parameters.
    pub fn key(&self) -> u64 {
        self.world.key(&[]).finish()
    }

    pub fn parameters_key(&self) -> u64 {
        let mut key = StateKey::default();
        for (name, value) in self.parameters() {
            key.add_text(name);
            key.add_value(value);
        }
        key.finish()
    }

    /// Whether the key turns with time alone, for ever.
    pub fn has_phase(&self) -> bool {
        self.world.state.animator.is_cycling() || self.world.has_phase()
    }

    /// Whether any animation is running or counting down to its start.
    pub fn is_animating(&self) -> bool {
        self.world.state.animator.is_running()
    }

    /// Like [`Self::key`], but the same wherever the first diver and its shoal are.
    pub fn key_wherever_diver_is(&self) -> StateKey {
        let diver = self.world.state.divers.first().copied();
        let mut party = diver
            .map(|diver| shoal::members(&self.world, diver))
            .unwrap_or_default();
        party.extend(diver);
        self.world.key(&party)
    }

    /// Whether only the divers have anything to do on the next tick, scripts and animations aside.
    pub fn is_still(&self) -> bool {
        let state = &self.world.state;
        state.changes == Changes::default() && self.world.busy_entities() == state.divers.len()
    }

    /// Whether a shoal can change anything from a distance, just by going past.
    pub fn heeds_passing_shoals(&self) -> bool {
        // A goal counts too, but nothing comes of that until a diver is in it.
        let mut counters = self.things(Role::Counter);
        self.world.is_scripted() || counters.any(|counter| !counter.is(Role::Goal))
    }
}
