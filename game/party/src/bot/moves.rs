//! The moves that the computer knows, each tried out on the diver's real physics.

use engine::{Cell, Direction, Fixed, Point};
use rules::{Colour, Control, Controls, Deeds, Diver, DiverState, Input, Level, Terrain, feel};

/// A move is given up if it has not left its footing in the first, or landed in the second.
const MOST_TICKS_STILL: u32 = 20;
const MOST_TICKS: u32 = 150;
/// Ticks in the air that stand for "until it lands".
const ALWAYS: u32 = MOST_TICKS;
/// Holding jump for this long gives its full height.
const FULL_JUMP: u32 = 14;
/// Ticks for which it lets a current bear it up before it steers off.
const RIDE: u32 = 60;
/// In ticks. Without it the computer would hop where it could as well run.
const COST_OF_JUMPING: i32 = 8;
const LEAST_COST: i32 = 4;

/// A place to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Footing {
    pub cell: Cell,
    down: Direction,
    open: Colour,
}

/// A diver apart from its level.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub diver: Diver,
    pub at: Point,
    controls: Controls,
}

impl Body {
    pub fn of(level: &Level, player: usize) -> Option<Self> {
        let found = level.diver(player)?;
        let controls = level.world().state.controls(player);
        Some(Self {
            diver: found.diver,
            at: found.position,
            controls,
        })
    }

    /// Returns whether it lived.
    pub fn step(&mut self, input: Input, terrain: &Terrain) -> bool {
        let mut deeds = Deeds::default();
        self.controls = self.controls.then(input);
        self.diver
            .act(&mut self.at, self.controls, terrain, &mut deeds);
        self.diver
            .travel(&mut self.at, self.controls, terrain, &mut deeds);
        !deeds.spiked && !deeds.crushed
    }

    pub fn footing(&self) -> Option<Footing> {
        let Diver {
            down,
            open,
            state,
            grounded,
            ..
        } = self.diver;
        let stands = grounded && matches!(state, DiverState::Standing | DiverState::Running);
        stands.then(|| Footing {
            cell: self.at.cell(),
            down,
            open,
        })
    }

    /// Where it comes down if it keeps steering as it does.
    pub fn landed(mut self, terrain: &Terrain) -> Option<Self> {
        for _ in 0..MOST_TICKS {
            if self.footing().is_some() {
                return Some(self);
            }
            self.step(self.controls.held, terrain);
        }
        None
    }

    pub fn at_rest(mut self) -> Self {
        (self.diver.velocity, self.controls) = Default::default();
        self
    }

    /// How far to the right of its cell's middle it is, in ticks of running.
    pub fn offset(&self) -> i32 {
        let off: Fixed = (self.at - self.at.cell().centre())
            .into_frame(self.diver.down)
            .x;
        off.raw() / feel::RUN.raw()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Run,
    /// Jumps at once, and holds the button for this many ticks.
    Jump(u32),
    /// Runs off the edge, and jumps in coyote time.
    Leap,
    Shift,
    /// Lets a current take it.
    Wait,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// -1 for left, 1 for right.
    pub side: i32,
    start: Start,
    /// The ticks in the air between which it steers.
    steering: (u32, u32),
}

/// Where a move leads.
pub(super) struct Arrival {
    pub body: Body,
    pub footing: Footing,
    /// Ticks until the middle of that footing.
    pub cost: i32,
}

impl Move {
    pub fn all() -> impl Iterator<Item = Self> {
        const SIDEWAYS: [(Start, (u32, u32)); 9] = [
            (Start::Run, (0, ALWAYS)),
            (Start::Run, (0, 0)),
            (Start::Wait, (RIDE, ALWAYS)),
            (Start::Jump(FULL_JUMP), (0, ALWAYS)),
            (Start::Jump(FULL_JUMP), (0, 18)),
            (Start::Jump(FULL_JUMP), (8, ALWAYS)),
            (Start::Jump(5), (0, ALWAYS)),
            (Start::Leap, (0, ALWAYS)),
            (Start::Leap, (0, 18)),
        ];
        let towards = |side| {
            SIDEWAYS.map(|(start, steering)| Self {
                side,
                start,
                steering,
            })
        };
        let upright = [Start::Shift, Start::Jump(FULL_JUMP)].map(|start| Self {
            side: 0,
            start,
            steering: (0, 0),
        });
        towards(1).into_iter().chain(towards(-1)).chain(upright)
    }

    /// Plays the move out, telling `note` each tick's place and input. `None` if it goes nowhere
    /// or kills.
    pub fn attempt(
        self,
        mut body: Body,
        terrain: &Terrain,
        mut note: impl FnMut(Point, Input),
    ) -> Option<Arrival> {
        let from = body.footing();
        let mut aloft = 0;
        for tick in 0..MOST_TICKS {
            let input = self.input(tick, aloft);
            note(body.at, input);
            if !body.step(input, terrain) {
                return None;
            }
            match body.footing() {
                None => aloft += 1,
                Some(footing)
                    if Some(footing) != from && (aloft > 0 || self.start != Start::Leap) =>
                {
                    let jumps = matches!(self.start, Start::Jump(_) | Start::Leap);
                    let cost = tick as i32 + 1 - self.side * body.offset()
                        + COST_OF_JUMPING * i32::from(jumps);
                    return Some(Arrival {
                        body,
                        footing,
                        cost,
                    });
                }
                Some(_) if aloft > 0 || tick >= MOST_TICKS_STILL => return None,
                Some(_) => {}
            }
        }
        None
    }

    /// What `arrival` costs from the middle of the footing that `from` has.
    pub fn cost_between_middles(self, from: &Body, arrival: &Arrival) -> u16 {
        (arrival.cost + self.side * from.offset()).max(LEAST_COST) as u16
    }

    fn input(self, tick: u32, aloft: u32) -> Input {
        let runs_up = aloft == 0 && matches!(self.start, Start::Run | Start::Leap);
        let steers = runs_up || (self.steering.0..self.steering.1).contains(&aloft);
        let input = Input::toward(self.side * i32::from(steers));
        match self.start {
            Start::Jump(ticks) if tick < ticks => input.with(Control::Jump),
            Start::Leap if (1..=FULL_JUMP).contains(&aloft) => input.with(Control::Jump),
            Start::Shift if tick == 0 => input.with(Control::Shift),
            _ => input,
        }
    }
}
