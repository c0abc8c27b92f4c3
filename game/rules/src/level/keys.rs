//! What the solver asks of a level: which moments are alike, and what can change by itself.

use engine::{Point, Reflect, StateKey};
use smallvec::SmallVec;

use super::Level;
use super::settle::{self, Changes};
use crate::{Diver, Following, Input, Role, ThingRef, events, shoal};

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

    /// Whether it has any animation, running or not.
    pub fn has_animations(&self) -> bool {
        !self.world.state.animator.clocks.is_empty()
    }

    /// Equal for two moments from which the lifts go alike, if the divers leave them alone.
    pub fn phase_key(&self) -> u64 {
        if self.world.is_scripted() {
            return self.key_wherever_diver_is().finish();
        }
        let mut key = StateKey::default();
        self.world.state.animator.add_to_key(&mut key);
        for mover in self.terrain().movers() {
            mover.centre.add_to_key(&mut key);
            mover.half_size.add_to_key(&mut key);
        }
        key.finish()
    }

    /// Equal for two moments that [`Self::place_diver`] can turn into each other.
    pub fn key_wherever_diver_is(&self) -> StateKey {
        let state = &self.world.state;
        let diver = state.divers.first().copied();
        let mut party = diver
            .map(|diver| shoal::members(&self.world, diver))
            .unwrap_or_default();
        party.extend(diver);
        let mut key = self.world.key(&party);
        self.add_orders_to_key(&mut key);
        key.add(state.powered as u64);
        key.add((state.powered >> 64) as u64);
        key.add(state.controls(0).held.bits().into());
        if state.settings.needs_pearls {
            for prize in self.things(Role::Prize).filter(|prize| !prize.is_taken()) {
                prize.cell().add_to_key(&mut key);
            }
        }
        key
    }

    /// Like things are interchangeable in a key, but for who goes first on a tide or in a line.
    fn add_orders_to_key(&self, key: &mut StateKey) {
        let tidal = self.world.subscribers(events::TIDE);
        for cell in tidal.filter_map(|thing| self.world.cell(thing)) {
            cell.add_to_key(key);
        }
        let mut breeds = self.things(Role::Follower).map(ThingRef::breed);
        if self.things(Role::GoesByLine).next().is_none()
            || (breeds.next()).is_none_or(|first| breeds.all(|breed| breed == first))
        {
            return;
        }
        let place = |fish: ThingRef| {
            let Following { leader, arrival } = fish.following()?;
            let resting_in = leader.is_none().then(|| fish.cell());
            Some((resting_in, arrival, fish.entity(), fish.breed()))
        };
        let mut lines: SmallVec<[_; 16]> = self.things(Role::Follower).filter_map(place).collect();
        lines.sort_unstable();
        lines.iter().for_each(|(.., breed)| key.add(*breed));
    }

    /// Puts the first diver and its shoal at a point, as though they had been there all along: no
    /// thing hears them enter, and only what counts or weighs looks again.
    pub fn place_diver(&mut self, at: Point) {
        let Some(diver) = self.diver(0).filter(|diver| diver.position != at) else {
            return;
        };
        let world = &mut self.world;
        shoal::bring(world, diver.handle, at.cell());
        world.place(diver.handle, at);
        if let Some(diver) = world.get_mut::<Diver>(diver.handle) {
            diver.cell = at.cell();
        }
        world.state.stir();
        settle::settle(world);
    }

    /// The first diver and where it is, with no copy made.
    #[inline]
    pub fn first_diver(&self) -> Option<(&Diver, Point)> {
        let diver = *self.world.state.divers.first()?;
        Some((self.world.get(diver)?, self.world.position(diver)?))
    }

    /// Whether only the divers have anything to do on the next tick, scripts and animations aside.
    pub fn is_still(&self) -> bool {
        let state = &self.world.state;
        state.changes == Changes::default() && self.world.busy_entities() == state.divers.len()
    }

    /// Whether its divers run on a machine that does other things than the built-in one.
    #[inline]
    pub fn has_edited_machine(&self) -> bool {
        let machine = self.terrain().machine.as_ref();
        machine.is_some_and(|machine| machine.is_edited())
    }

    /// The controls that its scripts have asked about so far.
    pub fn controls_read(&self) -> Input {
        self.world.state.controls_read
    }
}
