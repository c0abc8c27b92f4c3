//! A move: a short input script, and then whatever it takes to come to rest.

use engine::Point;
use rules::{Control, Diver, Input, Level, Terrain};
use smallvec::SmallVec;

use crate::pilot::{self, Vessel};

/// Where time alone changes a level, moves end on a multiple of this many ticks, so that the
/// phases to tell apart are few.
const BEAT: u32 = 20;
/// The longest wait for crates to land and doors to shut.
const LONGEST_CALM: u32 = 600;

/// Inputs, each held for some ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Script(pub SmallVec<[(u16, Input); 6]>);

impl Script {
    pub fn press(input: Input) -> Self {
        Self::default().then(1, input)
    }

    pub fn then(mut self, ticks: u16, input: Input) -> Self {
        match self.0.last_mut() {
            Some((held, last)) if *last == input && *held <= u16::MAX - ticks => *held += ticks,
            _ if ticks > 0 => self.0.push((ticks, input)),
            _ => {}
        }
        self
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.0
            .iter()
            .flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks.into()))
    }

    /// Cut short, or followed by no input, so as to last this many ticks.
    pub fn until(&self, ticks: usize) -> Self {
        self.inputs()
            .chain(std::iter::repeat(Input::NONE))
            .take(ticks)
            .collect()
    }

    fn jumps(&self) -> bool {
        self.0.iter().any(|(_, input)| input.holds(Control::Jump))
    }

    /// The same, with `enter` pressed on one tick.
    pub fn entering_at(&self, tick: usize) -> Self {
        let enter = |(at, input): (usize, Input)| {
            if at == tick {
                input.with(Control::Enter)
            } else {
                input
            }
        };
        self.inputs().enumerate().map(enter).collect()
    }
}

impl FromIterator<Input> for Script {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        inputs
            .into_iter()
            .fold(Self::default(), |script, input| script.then(1, input))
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

struct Player<'a, W> {
    level: &'a mut Level,
    witness: &'a mut W,
}

impl<W: Witness> Vessel for Player<'_, W> {
    fn diver(&self) -> Option<(Diver, Point)> {
        let diver = self.level.diver(0).filter(|_| self.level.is_live())?;
        Some((diver.diver, diver.position))
    }

    fn terrain(&self) -> &Terrain {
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

impl Witness for Script {
    fn saw(&mut self, _: &Level, input: Input) {
        *self = std::mem::take(self).then(1, input);
    }
}

/// The same moves, but walking wherever a jump only covers level ground. The search prefers such
/// jumps, which go further in one move; a player who is shown the way would not.
pub(crate) fn walk_where_possible(start: &Level, moves: Vec<Move>) -> Vec<Move> {
    let mut level = start.clone();
    let calm = |played: Move| {
        let before = level.clone();
        played.play(&mut level, &mut ());
        let walk =
            walk_between(&before, &level).filter(|_| played.settles && played.script.jumps());
        walk.map_or(played, |(walk, after)| {
            level = after;
            walk
        })
    };
    moves.into_iter().map(calm).collect()
}

/// A walk that leads from one state to the other, with the level that it leaves.
fn walk_between(from: &Level, to: &Level) -> Option<(Move, Level)> {
    let (start, goal) = (from.diver(0)?, to.diver(0)?.position);
    if !start.is_at_rest()
        || (goal - start.position).into_frame(start.down).y != engine::Fixed::ZERO
    {
        return None;
    }
    let (mut level, mut script) = (from.clone(), Script::default());
    pilot::settle(
        &mut Player {
            level: &mut level,
            witness: &mut script,
        },
        Some(goal),
    );
    let walk = Move::whole(script, false);
    level.clone_from(from);
    let is_same = walk.play(&mut level, &mut ()) && level.key() == to.key();
    is_same.then_some((walk, level))
}

impl<W: Witness> Player<'_, W> {
    /// Settles, and waits for the level to do so too. That can take the ground away again.
    fn come_to_rest(&mut self) -> bool {
        for _ in 0..LONGEST_CALM {
            if !pilot::settle(self, None) {
                return false;
            }
            if keeps_time(self.level) {
                while !self.level.ticks().is_multiple_of(BEAT) && self.level.is_live() {
                    self.tick(Input::NONE);
                }
                if self.diver().is_some_and(|(diver, _)| diver.is_at_rest()) {
                    return true;
                }
            } else if self.level.is_still() || self.stays_the_same() {
                return self.level.is_live();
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
