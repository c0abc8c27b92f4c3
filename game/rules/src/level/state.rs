//! The part of a level that belongs to no entity, and the level's own hooks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use engine::draw::Sketch;
use engine::{
    CellRect, FreeFunction, Handle, Hook, Random, Reader, Shared, StateKey, Text, Value, World,
    Writer,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::animator::{self, Animator};
use super::prompts::{self, Prompts};
use super::settle::{self, Changes};
use super::timers::{self, Timer};
use crate::diver::{Controls, cells_under};
use crate::{Control, Diver, GameControls, GameInput, Input, Terrain};

/// The world of a level.
pub type Play = World<LevelState>;

/// Values that are carried from level to level.
pub type Parameters = BTreeMap<Text, Value>;

pub const MOST_DIVERS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Died,
}

/// The player's choices that change the rules. They are fixed when the level is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub harmless_spikes: bool,
    /// Too many fish do not shut a gate.
    pub lenient_gates: bool,
    /// A gate stays shut while any pearl is left.
    pub needs_pearls: bool,
}

#[derive(Default)]
pub struct LevelState {
    pub terrain: Terrain,
    pub settings: Settings,
    pub random: Random,
    /// What `random` began from.
    pub(crate) seed: u64,
    pub game_controls: GameControls,
    /// On this tick, and the actions of it that were not held on the last.
    pub game_input: GameInput,
    pub actions_pressed: u32,
    pub(super) timers: Arc<Vec<Timer>>,
    pub(super) parameters: Arc<Parameters>,
    pub(super) floors: Arc<[Text]>,
    pub(super) prompts: Arc<Prompts>,
    pub(super) outcome: Outcome,
    pub(super) controls: [Controls; MOST_DIVERS],
    /// The controls that scripts have asked about. It is no part of the state.
    pub(super) controls_read: Input,
    pub(super) divers: SmallVec<[Handle; MOST_DIVERS]>,
    pub(super) animator: Animator,
    pub(super) changes: Changes,
    /// One bit for each channel.
    pub(super) powered: u128,
    /// The things that began inside a crate, and so move with it.
    packed: Arc<BTreeSet<Handle>>,
    /// How often a fish has joined a line.
    arrivals: u32,
    /// During a count, how far the sum so far is above the number of heads. No part of the state.
    pub(crate) beyond_heads: i32,
}

impl Clone for LevelState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            terrain,
            settings,
            random,
            seed,
            game_controls,
            game_input,
            actions_pressed,
            timers,
            parameters,
            floors,
            prompts,
            outcome,
            controls,
            controls_read,
            divers,
            animator,
            changes,
            powered,
            packed,
            arrivals,
            beyond_heads: _,
        } = source;
        self.terrain.clone_from(terrain);
        self.divers.clone_from(divers);
        self.animator.clone_from(animator);
        engine::share(&mut self.parameters, parameters);
        engine::share(&mut self.floors, floors);
        engine::share(&mut self.prompts, prompts);
        engine::share(&mut self.packed, packed);
        self.settings = *settings;
        self.random = *random;
        engine::share(&mut self.timers, timers);
        self.seed = *seed;
        self.game_controls = *game_controls;
        self.game_input = *game_input;
        self.actions_pressed = *actions_pressed;
        self.outcome = *outcome;
        self.controls = *controls;
        self.controls_read = *controls_read;
        self.changes = *changes;
        self.powered = *powered;
        self.arrivals = *arrivals;
    }
}

impl LevelState {
    /// The divers, by player.
    pub fn divers(&self) -> &[Handle] {
        &self.divers
    }

    /// A player's input on this tick. Nothing is held by a player who is not there.
    #[inline]
    pub fn controls(&self, player: usize) -> Controls {
        self.controls.get(player).copied().unwrap_or_default()
    }

    /// Tells the solver that a script cares about this control.
    pub fn note_read(&mut self, control: Control) {
        self.controls_read = self.controls_read.with(control);
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Ends the level after this tick. The first outcome stands.
    pub fn end(&mut self, outcome: Outcome) {
        if self.outcome == Outcome::Playing {
            self.outcome = outcome;
        }
    }

    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The paths of the game's floors.
    pub fn floors(&self) -> &[Text] {
        &self.floors
    }

    /// [`Value::Nil`] removes it.
    pub fn set_parameter(&mut self, name: &str, value: Value) {
        let parameters = Arc::make_mut(&mut self.parameters);
        match (parameters.get_mut(name), value) {
            (_, Value::Nil) => drop(parameters.remove(name)),
            (Some(old), value) => *old = value,
            (None, value) => drop(parameters.insert(name.into(), value)),
        }
    }

    pub fn is_powered(&self, channel: u8) -> bool {
        self.powered >> (channel % 128) & 1 == 1
    }

    /// For subscribers of [`SENSE`](crate::events::SENSE); it lasts until that is next called.
    pub fn power(&mut self, channel: u8) {
        self.powered |= 1 << (channel % 128);
    }

    pub(crate) fn next_arrival(&mut self) -> u32 {
        self.arrivals = self.arrivals.wrapping_add(1);
        self.arrivals
    }

    pub(crate) fn pack(&mut self, thing: Handle) {
        Arc::make_mut(&mut self.packed).insert(thing);
    }

    pub(crate) fn is_packed(&self, thing: Handle) -> bool {
        self.packed.contains(&thing)
    }
}

impl Shared for LevelState {
    type Canvas<'a> = Sketch;

    const FUNCTIONS: &[(&str, FreeFunction<Self>)] = &[(animator::START, animator::start)];

    #[inline]
    fn hook(play: &mut Play, hook: Hook) {
        match hook {
            Hook::PreUpdate => {
                play.state.terrain.movers.clear();
                animator::advance(play);
                timers::advance(play);
                prompts::press_buttons(play);
                super::menu::take_answer(play);
            }
            Hook::PostUpdate | Hook::Flush => settle::settle(play),
            Hook::Init => super::load::place_divers(play),
            Hook::Shutdown => prompts::clear_buttons(play),
            Hook::Update => {}
        }
    }

    #[inline]
    fn field_set(play: &mut Play, thing: Handle) {
        crate::kind::refresh(play, thing);
    }

    /// Game parameters are left to [`Level::parameters_key`](crate::Level::parameters_key).
    fn add_to_key(&self, key: &mut StateKey) {
        key.add(self.outcome as u64);
        key.add({ self.random }.bits());
        self.animator.add_to_key(key);
        self.prompts.add_to_key(key);
        self.timers.iter().for_each(|timer| timer.add_to_key(key));
        self.terrain.add_paint_to_key(key);
    }

    /// The terrain's marks follow from the things, and are made afresh after a restore.
    fn save(&self, to: &mut Writer) {
        to.put(&(self.outcome, self.controls, self.changes, self.powered));
        to.put(&(&self.terrain.movers, &self.animator.clocks, self.random));
        to.put(&(&self.parameters, &self.packed, &self.prompts, self.arrivals));
        to.put(&(&self.timers, self.game_input, self.actions_pressed));
        self.terrain.save_paint(to);
    }

    fn restore(&mut self, from: &mut Reader) {
        (self.outcome, self.controls, self.changes, self.powered) = from.read();
        (self.terrain.movers, self.animator.clocks, self.random) = from.read();
        (self.parameters, self.packed, self.prompts, self.arrivals) = from.read();
        (self.timers, self.game_input, self.actions_pressed) = from.read();
        self.terrain.restore_paint(from);
    }
}

/// Whether any part of a diver's body is in these cells.
pub(crate) fn has_diver_in(play: &Play, cells: CellRect) -> bool {
    play.state.divers.iter().any(|diver| {
        let body = play.position(*diver).zip(play.get::<Diver>(*diver));
        body.is_some_and(|(at, diver)| cells_under(at, diver.half_size()).overlaps(cells))
    })
}
