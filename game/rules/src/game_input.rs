//! What a game reads beside the diver's controls: the pointer, and actions of its own.
//!
//! Only the first player has these. They stay out of [`Input`], which the solver and the network
//! copy by the million.

use engine::{Action, Scope};
use serde::{Deserialize, Serialize};

use crate::Input;

/// What a game's file asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameControls {
    pub has_pointer: bool,
    /// Its actions, among which are the pointer's buttons. `None` if it has neither.
    pub scope: Option<Scope>,
}

impl GameControls {
    /// Each action, with its bit in [`GameInput::actions`].
    pub fn actions(self) -> impl Iterator<Item = (Action, u32)> {
        let bits = (0..GameInput::MOST_ACTIONS).map(|place| 1 << place);
        self.scope.into_iter().flat_map(Scope::actions).zip(bits)
    }

    pub fn bit_of(self, name: &str) -> Option<u32> {
        let found = self.actions().find(|(it, _)| it.own_name() == name);
        found.map(|(_, bit)| bit)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.actions().map(|(action, _)| action.own_name())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pointer {
    /// On the floor, in cells over [`Self::PER_CELL`].
    pub at: [i32; 2],
    /// From the top left of the area that the floor is shown in, and that area's size, both in
    /// interface units. With them a replay does the same in a window of any size.
    pub on_screen: [i16; 2],
    pub screen: [i16; 2],
}

impl Pointer {
    pub const PER_CELL: i32 = 100;
    /// In cells from the origin.
    pub const FARTHEST: i32 = 10_000;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameInput {
    pub pointer: Option<Pointer>,
    /// Those that are held.
    pub actions: u32,
}

impl GameInput {
    pub const MOST_ACTIONS: usize = u32::BITS as usize;
}

/// All that a lone player gives one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickInput {
    pub diver: Input,
    pub game: GameInput,
}

impl From<Input> for TickInput {
    fn from(diver: Input) -> Self {
        let game = GameInput::default();
        Self { diver, game }
    }
}

/// The game's input over time, kept as the moments at which it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct GameInputLog(Vec<(usize, GameInput)>);

impl GameInputLog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Moments must come in order.
    pub fn set_from(&mut self, moment: usize, input: GameInput) {
        if self.0.last().map_or_else(GameInput::default, |last| last.1) != input {
            self.0.push((moment, input));
        }
    }

    pub fn at(&self, moment: usize) -> GameInput {
        let begun = self.0.partition_point(|(from, _)| *from <= moment);
        let last = self.0[..begun].last();
        last.map_or_else(GameInput::default, |(_, input)| *input)
    }

    pub fn forget_from(&mut self, moment: usize) {
        let kept = self.0.partition_point(|(from, _)| *from < moment);
        self.0.truncate(kept);
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<(usize, GameInput)>()
    }
}
