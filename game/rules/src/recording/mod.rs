//! One player's inputs, tick by tick.
//!
//! Runs are never empty and no two neighbours are alike, so equal play gives equal recordings.

mod text;

use engine::{Problem, Text};

use crate::game_input::GameInputLog;
use crate::{Control, GameControls, Input, Level, TickInput};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recording {
    runs: Vec<(u32, Input)>,
    ticks: u32,
    game: GameInputLog,
    /// The name of each bit of the game's actions. A game may list them in another order by now.
    actions: Vec<Text>,
    seed: u64,
}

impl Recording {
    /// An empty one, for what is played on this level.
    pub fn on(level: &Level) -> Self {
        Self {
            actions: level.game_controls().names().map(Text::from).collect(),
            seed: level.world().state.seed,
            ..Self::default()
        }
    }

    /// The one that its level must be loaded with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The diver's input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        let runs = self.runs.iter();
        runs.flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks as usize))
    }

    /// The whole input for each tick. Actions that the game does not have are left out.
    pub fn inputs_for(&self, controls: GameControls) -> impl Iterator<Item = TickInput> + '_ {
        let bit = |name: &Text| controls.bit_of(name).unwrap_or(0);
        let bits: Vec<_> = self.actions.iter().map(bit).collect();
        self.as_recorded().map(move |mut input| {
            let held = places_in(input.game.actions);
            input.game.actions = held.fold(0, |all, place| all | bits[place]);
            input
        })
    }

    fn as_recorded(&self) -> impl Iterator<Item = TickInput> + '_ {
        self.inputs().enumerate().map(|(tick, diver)| TickInput {
            diver,
            game: self.game.at(tick),
        })
    }

    /// Refuses an action that the game does not have.
    pub fn check_actions(&self, controls: GameControls) -> Result<(), Problem> {
        match self.actions.iter().find(|it| controls.bit_of(it).is_none()) {
            Some(name) => Err(Problem::unknown("action", name, controls.names())),
            None => Ok(()),
        }
    }

    pub fn push(&mut self, input: Input) {
        self.hold(1, input);
    }

    pub fn hold(&mut self, ticks: u32, input: impl Into<TickInput>) {
        let TickInput { diver, game } = input.into();
        if ticks == 0 {
            return;
        }
        self.game.set_from(self.ticks as usize, game);
        self.ticks += ticks;
        match self.runs.last_mut() {
            Some((held, last)) if *last == diver => *held += ticks,
            _ => self.runs.push((ticks, diver)),
        }
    }

    /// The same, with left for right.
    pub fn mirrored(&self) -> Self {
        let swap = |input: Input| {
            let sides = [
                (Control::Left, Control::Right),
                (Control::Right, Control::Left),
            ];
            let neither = input.without(Control::Left).without(Control::Right);
            let held = sides.into_iter().filter(|(side, _)| input.holds(*side));
            held.fold(neither, |input, (_, other)| input.with(other))
        };
        let runs = self.runs.iter().map(|&(ticks, input)| (ticks, swap(input)));
        Self {
            runs: runs.collect(),
            ..self.clone()
        }
    }
}

/// The places of the bits that are set.
fn places_in(bits: u32) -> impl Iterator<Item = usize> {
    (0..(u32::BITS - bits.leading_zeros()) as usize).filter(move |place| bits >> place & 1 == 1)
}

/// Plays a recording with no window. It stops early if the level ends or a script fails.
pub fn replay(mut level: Level, recording: &Recording) -> Level {
    for input in recording.inputs_for(level.game_controls()) {
        if !level.is_live() {
            break;
        }
        level.play(input, &mut ());
    }
    level
}

impl Extend<Input> for Recording {
    fn extend<I: IntoIterator<Item = Input>>(&mut self, inputs: I) {
        inputs.into_iter().for_each(|input| self.push(input));
    }
}

impl FromIterator<Input> for Recording {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut recording = Self::default();
        recording.extend(inputs);
        recording
    }
}
