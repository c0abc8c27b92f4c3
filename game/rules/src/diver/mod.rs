//! The diver.
//!
//! [`Diver::act`] and [`Diver::travel`] are the whole of its movement, and need only a
//! [`TerrainView`].
//! The level calls them as its update and flush hooks; the solver calls them to try moves.

mod control;
mod entity;
pub mod feel;
mod frame;
mod machine;
mod motion;
#[rustfmt::skip]
mod states;
mod surroundings;

use engine::{Cell, Direction, Fixed, Point};

pub use entity::{carry_to, kill};
pub(crate) use frame::cells_under;
pub use machine::DiverMachine;
pub use states::State as DiverState;

use crate::{Colour, Input, TerrainView};
use frame::Frame;

engine::choice!(Colour);
engine::choice!(DiverState);

engine::reflect! {
    #[derive(Copy, Eq, Hash)]
    pub struct Diver {
        /// Whose input it follows, from 0.
        #[field(Rule, 0..=3)]
        pub player: u8 = 0,
        /// The colour of the cells that it moves through. It is drawn in the other.
        #[field(Rule)]
        pub open: Colour = Colour::White,
        /// The way that it falls.
        #[field(Rule)]
        pub down: Direction = Direction::South,
        /// Its place in its state machine.
        #[field(Rule)]
        pub state: DiverState = DiverState::START,
        /// Its state in an edited machine, from 1; 0 where `state` decides.
        #[field(Rule)]
        node: u16 = 0,
        /// Ticks left until an edited machine stops counting its time in that state.
        #[field(Rule)]
        timer: u16 = 0,
        /// In cells a tick: `x` to its right and `y` toward its feet.
        #[field(Rule, -1..=1)]
        pub velocity: Point = Point::ZERO,
        /// Whether it stands on something.
        #[field(Rule)]
        pub grounded: bool = false,
        /// Ticks left in which it can still jump after leaving the ground.
        #[field(Rule)]
        coyote: u8 = 0,
        /// Ticks left in which a press of jump still counts.
        #[field(Rule)]
        jump_buffer: u8 = 0,
        /// Ticks for which it has leant on a crate.
        #[field(Rule)]
        leaning: u8 = 0,
        /// Ticks in its state, up to the length of a shift.
        #[field(Bookkeeping)]
        state_ticks: u16 = 0,
        /// The way that it looks: -1 for left, 1 for right.
        #[field(Bookkeeping, -1..=1)]
        pub heading: i8 = 1,
        /// The cell that holds its centre.
        #[field(Bookkeeping, -100_000..=100_000)]
        pub cell: Cell = Cell::new(0, 0),
        /// How many fish follow it.
        #[field(Bookkeeping)]
        pub shoal: u32 = 0,
        /// How often it has shifted.
        #[field(Bookkeeping)]
        pub shifts: u32 = 0,
    }
}

/// What one tick of movement did, for the level to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    pub jumped: bool,
    pub landed: bool,
    pub shifted: bool,
    /// A shift was refused.
    pub bumped: bool,
    /// It pressed `enter`.
    pub used: bool,
    /// An arrow or a gravity floor changed its down.
    pub turned: bool,
    /// It leant long enough on the crate beside it.
    pub pushed: bool,
    pub spiked: bool,
    pub crushed: bool,
}

/// A player's input on this tick, with what is new since the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Controls {
    pub held: Input,
    pub pressed: Input,
}

impl Controls {
    #[inline]
    pub fn then(self, input: Input) -> Self {
        Self {
            held: input,
            pressed: input.pressed_since(self.held),
        }
    }
}

impl Deeds {
    #[inline]
    pub fn are_fatal(&self, settings: crate::Settings) -> bool {
        self.crushed || (self.spiked && !settings.harmless_spikes)
    }
}

impl Diver {
    /// From 0 to 1 through a shift; 1 when there is none.
    pub fn shift_progress(&self) -> Fixed {
        match self.state {
            DiverState::Shifting => Fixed::ratio(self.state_ticks.into(), feel::SHIFT_TICKS.into()),
            _ => Fixed::ONE,
        }
    }

    /// Whether it would stay as it is if no key were held and nothing else moved.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        let settled = match self.state {
            DiverState::Standing => self.grounded,
            DiverState::Floating | DiverState::Held => true,
            _ => false,
        };
        settled && self.velocity == Point::ZERO && self.jump_buffer == 0 && self.timer == 0
    }

    /// The way that it looks, along the floor's axes.
    pub fn ahead(&self) -> Direction {
        self.down.turned(-i32::from(self.heading))
    }

    /// Half its width and height, along the floor's axes.
    #[inline]
    pub fn half_size(&self) -> Point {
        let half = frame::HALF_SIZE.out_of_frame(self.down);
        Point::new(half.x.abs(), half.y.abs())
    }

    #[inline]
    fn frame<T: TerrainView>(&self, terrain: T) -> Frame<T> {
        Frame {
            terrain,
            open: self.open,
            down: self.down,
        }
    }

    /// Puts it in the middle of a cell, with its feet on the side that is down.
    pub(crate) fn stand_in(&mut self, cell: Cell, terrain: impl TerrainView) -> Point {
        let at = cell.centre() + Point::along(self.down, Fixed::HALF - feel::HALF_HEIGHT);
        self.velocity = Point::ZERO;
        self.grounded = self.frame(terrain).is_grounded(at.into_frame(self.down));
        at
    }
}
