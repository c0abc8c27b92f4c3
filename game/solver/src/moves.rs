//! A move: a short input script, and then whatever it takes to come to rest.

use engine::Point;
use rules::{Diver, Input, Level, Recording, TerrainView};
use smallvec::SmallVec;

use crate::pilot::{self, Pilotable};

/// Where time alone can change a level, moves end on a multiple of this many ticks, so that the
/// phases to tell apart are few.
pub(crate) const BEAT: u32 = 20;
/// The longest wait for crates to land and doors to shut.
const LONGEST_CALM: u32 = 600;

/// Inputs, each held for some ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Script(SmallVec<[(u16, Input); 6]>);

impl Script {
    pub fn press(input: Input) -> Self {
        Self::default().then(1, input)
    }

    #[inline]
    pub fn push(&mut self, ticks: u16, input: Input) {
        match self.0.last_mut() {
            Some((held, last)) if *last == input && *held <= u16::MAX - ticks => *held += ticks,
            _ if ticks > 0 => self.0.push((ticks, input)),
            _ => {}
        }
    }

    pub fn then(mut self, ticks: u16, input: Input) -> Self {
        self.push(ticks, input);
        self
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        let legs = self.0.iter();
        legs.flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks.into()))
    }

    pub fn ticks(&self) -> usize {
        self.0.iter().map(|(ticks, _)| usize::from(*ticks)).sum()
    }

    pub fn last_input(&self) -> Input {
        self.0.last().map_or(Input::NONE, |(_, input)| *input)
    }

    pub fn is_idle(&self) -> bool {
        self.0.iter().all(|(_, input)| *input == Input::NONE)
    }

    /// The same, with another input on one tick.
    pub fn changed_at(&self, tick: usize, change: impl Fn(Input) -> Input) -> Self {
        let inputs = self.inputs().enumerate();
        (inputs.map(|(at, input)| if at == tick { change(input) } else { input })).collect()
    }

    pub fn after_waiting(&self, ticks: u16) -> Self {
        let wait = std::iter::repeat_n(Input::NONE, ticks.into());
        wait.chain(self.inputs()).collect()
    }

    /// The script with each change of input in turn made late and early.
    pub fn mistimed(&self, by: u16) -> impl Iterator<Item = Self> {
        (0..self.0.len().saturating_sub(1)).flat_map(move |leg| {
            let ticks = self.0[leg].0;
            [ticks.saturating_add(by), ticks.saturating_sub(by)].map(|ticks| {
                let mut mistimed = self.clone();
                mistimed.0[leg].0 = ticks;
                mistimed
            })
        })
    }
}

impl FromIterator<Input> for Script {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut script = Self::default();
        inputs.into_iter().for_each(|input| script.push(1, input));
        script
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub script: Script,
    /// False for the first part of a move that something interrupted in mid-air.
    pub settles: bool,
    pub tight: bool,
}

/// Told of every tick that a move plays.
pub(crate) trait Witness {
    fn saw(&mut self, level: &Level, input: Input);
}

impl Witness for () {
    fn saw(&mut self, _: &Level, _: Input) {}
}

impl Witness for Recording {
    fn saw(&mut self, _: &Level, input: Input) {
        self.push(input);
    }
}

struct Player<'a, W> {
    level: &'a mut Level,
    witness: &'a mut W,
}

impl<W: Witness> Pilotable for Player<'_, W> {
    #[inline]
    fn diver(&self) -> Option<(&Diver, Point)> {
        self.level.first_diver().filter(|_| self.level.is_live())
    }

    fn terrain(&self) -> impl TerrainView {
        self.level.terrain()
    }

    fn tick(&mut self, input: Input) {
        self.level.tick(&[input]);
        self.witness.saw(self.level, input);
    }
}

/// Whether the level may change while the diver does nothing, for as long as it likes.
pub(crate) fn keeps_time(level: &Level) -> bool {
    level.is_animating() || level.has_phase() || level.world().is_scripted()
}

/// Whether it does, or may come to.
pub(crate) fn keeps_beat(level: &Level) -> bool {
    level.has_animations() || keeps_time(level)
}

impl Move {
    /// One that ends at rest.
    pub fn whole(script: Script, tight: bool) -> Self {
        Self {
            script,
            settles: true,
            tight,
        }
    }

    /// One that ends with its script.
    pub fn part(script: Script, tight: bool) -> Self {
        Self {
            script,
            settles: false,
            tight,
        }
    }

    /// Plays the move. Returns whether play can go on from where it ends.
    pub fn play(&self, level: &mut Level, witness: &mut impl Witness) -> bool {
        let mut player = Player { level, witness };
        for input in self.script.inputs() {
            player.tick(input);
            if !player.level.is_live() {
                return false;
            }
        }
        !self.settles || player.come_to_rest()
    }
}

impl<W: Witness> Player<'_, W> {
    /// Settles, and waits for the level to do so too. That can take the ground away again.
    fn come_to_rest(&mut self) -> bool {
        for _ in 0..LONGEST_CALM {
            if !pilot::settle(self, None) {
                return false;
            }
            let keeps_time = keeps_time(self.level);
            if !keeps_time && !self.level.is_still() && !self.stays_the_same() {
                continue;
            }
            if keeps_time || self.level.has_animations() {
                while !self.level.ticks().is_multiple_of(BEAT) && self.level.is_live() {
                    self.tick(Input::NONE);
                }
            }
            if self.diver().is_some_and(|(diver, _)| diver.is_at_rest()) {
                return true;
            }
        }
        false
    }

    fn stays_the_same(&mut self) -> bool {
        let before = self.level.key();
        self.tick(Input::NONE);
        self.level.key() == before
    }
}
