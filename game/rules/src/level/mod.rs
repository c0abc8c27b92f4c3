//! A floor, running. A level is plain data: a clone is a saved moment.

mod animator;
mod blocks;
mod forecast;
mod keys;
mod load;
mod menu;
mod portrait;
mod prompts;
mod settle;
mod staging;
mod state;
mod timers;

use engine::draw::Sketch;
use engine::{Cell, Cue, Direction, Handle, Point, Problem, Profiler};

pub use forecast::{Fate, Forecast, Split, Trial};
pub use load::{DraftMachines, Setup, stand_upright};
pub use menu::{Menu, MenuItem, show_menu};
pub use portrait::portrait;
pub use prompts::{Button, Exit, add_button};
pub(crate) use settle::survey;
pub use staging::{Shake, Shot, Staging};
pub(crate) use state::has_diver_in;
pub use state::{LevelState, MOST_DIVERS, Outcome, Parameters, Play, Settings};
pub use timers::{DelayedCall, Tween, call_after, start_tween};

use crate::diver::carry_to;
use crate::{
    Counter, Diver, DiverState, GameControls, GameInput, Input, Role, Terrain, ThingRef, TickInput,
    with_role,
};

pub struct Level {
    world: Play,
}

impl Clone for Level {
    fn clone(&self) -> Self {
        Self {
            world: self.world.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.world.clone_from(&source.world);
    }
}

/// One diver, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiverAt {
    pub handle: Handle,
    pub position: Point,
    pub diver: Diver,
}

impl std::ops::Deref for DiverAt {
    type Target = Diver;

    fn deref(&self) -> &Diver {
        &self.diver
    }
}

impl Level {
    /// Runs one tick with each player's input. A level that has ended stays as it is.
    #[inline]
    pub fn tick(&mut self, inputs: &[Input]) {
        self.advance(inputs, GameInput::default(), &mut ());
    }

    /// The same for a lone player, who may have a pointer and the game's own actions.
    pub fn play(&mut self, input: TickInput, profiler: &mut impl Profiler) {
        self.advance(&[input.diver], input.game, profiler);
    }

    #[inline]
    fn advance(&mut self, inputs: &[Input], game: GameInput, profiler: &mut impl Profiler) {
        if self.outcome() != Outcome::Playing {
            return self.world.clear_report();
        }
        for (player, controls) in self.world.state.controls.iter_mut().enumerate() {
            *controls = controls.then(inputs.get(player).copied().unwrap_or_default());
        }
        let state = &mut self.world.state;
        state.actions_pressed = game.actions & !state.game_input.actions;
        state.game_input = game;
        if self.menu().is_some_and(|menu| menu.pauses) {
            self.world.clear_report();
            return menu::take_answer(&mut self.world);
        }
        self.world.tick_profiled(profiler);
    }

    pub fn game_controls(&self) -> GameControls {
        self.world.state.game_controls
    }

    pub fn world(&self) -> &Play {
        &self.world
    }

    /// For tools. A change made here is in no recording.
    pub fn world_mut(&mut self) -> &mut Play {
        &mut self.world
    }

    pub fn terrain(&self) -> &Terrain {
        &self.world.state.terrain
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.world.state.outcome
    }

    /// Whether it goes on: it has not ended, and no script has stopped it.
    #[inline]
    pub fn is_live(&self) -> bool {
        self.outcome() == Outcome::Playing && self.fault().is_none()
    }

    pub fn ticks(&self) -> u32 {
        self.world.ticks()
    }

    /// What happened on the last tick.
    pub fn cues(&self) -> &[Cue] {
        self.world.cues()
    }

    pub fn parameters(&self) -> &Parameters {
        self.world.state.parameters()
    }

    /// The error in a script that has stopped the level.
    pub fn fault(&self) -> Option<&Problem> {
        self.world.fault()
    }

    /// What the render hooks of its scripts draw now.
    pub fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        if self.world.is_scripted() && self.fault().is_none() {
            self.world.render(&mut sketch);
        }
        sketch
    }

    /// Runs the shutdown hooks. The parameters that it has after this are the ones to commit.
    pub fn shut_down(&mut self) {
        self.world.shut_down();
    }

    #[inline]
    pub fn diver(&self, player: usize) -> Option<DiverAt> {
        let handle = *self.world.state.divers.get(player)?;
        let position = self.world.position(handle)?;
        let diver = *self.world.get(handle)?;
        Some(DiverAt {
            handle,
            position,
            diver,
        })
    }

    pub fn divers(&self) -> impl Iterator<Item = DiverAt> {
        (0..MOST_DIVERS).filter_map(|player| self.diver(player))
    }

    /// The things whose kind has a role, in update order.
    #[inline]
    pub fn things(&self, role: Role) -> impl Iterator<Item = ThingRef<'_>> {
        with_role(&self.world, role).filter_map(|thing| ThingRef::of_entity(&self.world, thing))
    }

    /// The goal nearest the first diver, with its cell and its count.
    pub fn gate(&self) -> Option<(Handle, Cell, Counter)> {
        let from = self.diver(0).map_or(Cell::default(), |diver| diver.cell);
        let describe = |goal: ThingRef| Some((goal.entity()?, goal.cell(), goal.counter()?));
        let gates = self.things(Role::Goal).filter_map(describe);
        gates.min_by_key(|(_, cell, _)| cell.x.abs_diff(from.x) + cell.y.abs_diff(from.y))
    }

    /// How many heads make up a gate's sum.
    pub fn heads_at(&self, gate: Handle) -> usize {
        let world = &self.world;
        let reach = |gate: ThingRef| Some((gate.middle(), gate.counter()?.reach));
        let Some((centre, radius)) = ThingRef::of_entity(world, gate).and_then(reach) else {
            return 0;
        };
        let near = world.within(&engine::Area::Sphere { centre, radius });
        let is_counted = |it: &&Handle| world.is_subscribed(crate::events::COUNT, **it);
        near.iter().filter(is_counted).count()
    }

    /// How many prizes have been taken, and how many there are.
    pub fn pearls(&self) -> (usize, usize) {
        let prizes = || self.things(Role::Prize);
        let taken = prizes().filter(|prize| prize.is_taken()).count();
        (taken, prizes().count())
    }

    /// Sets a diver down in a cell, alive, as though it started there with this down.
    pub fn move_diver(&mut self, player: usize, cell: Cell, down: Direction) {
        self.put_diver(player, cell, down, DiverState::Dropping);
    }

    /// What the cheat key does away from a gate.
    pub(crate) fn hold_on_gate(&mut self) {
        if let Some((gate, cell, _)) = self.gate() {
            let down = self.world.facing(gate).unwrap_or_default().opposite();
            self.put_diver(0, cell, down, DiverState::Held);
        }
    }

    /// The name of the state that a diver is in, in its edited machine if it has one.
    pub fn diver_state_name(&self, player: usize) -> Option<&str> {
        let diver = self.diver(player)?;
        Some(match &self.terrain().machine {
            Some(edited) => &edited.machine().states[edited.state_of(&diver)].name,
            None => DiverState::NAMES[diver.state as usize],
        })
    }

    fn put_diver(&mut self, player: usize, cell: Cell, down: Direction, state: DiverState) {
        if let Some(diver) = self.diver(player) {
            carry_to(&mut self.world, diver.handle, cell, down, state);
            settle::settle(&mut self.world);
        }
    }

    /// A digest of the whole state, equal on any machine after the same floor and inputs.
    pub fn hash(&self) -> u64 {
        self.world.hash()
    }

    /// Appends this moment as bytes, less what it shares with `base`, an earlier moment.
    pub fn save(&self, base: &Self, bytes: &mut Vec<u8>) {
        self.world.save(&base.world, bytes);
    }

    /// Becomes the moment that was saved against the same `base`.
    pub fn restore(&mut self, base: &Self, bytes: &[u8]) {
        self.world.restore(&base.world, bytes);
        settle::mark_terrain(&mut self.world);
    }
}
