//! Flights: all that the diver's body can do from one place, on one terrain.
//!
//! This runs the rules' own movement code, but with no things in the way, so it is several times
//! cheaper than a level and its results hold wherever the fish may be.

mod atlas;
mod body;
mod explore;
mod mistiming;
mod paths;

use std::cell::OnceCell;

use engine::{Cell, CellRect, Point};

pub(crate) use atlas::{Atlas, Found};
pub(crate) use body::{Body, Scene};
pub(crate) use explore::Repertoire;
pub(crate) use mistiming::{SLACK, is_forgiving};
pub(crate) use paths::{Imprint, Interest, Interests, PathId, Paths};

use crate::moves::Script;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Manner {
    /// To the next footing along the ground.
    Walk,
    /// Through the air.
    Flown,
    /// It ends leaning on a crate until that is pushed.
    Push,
}

/// The scripts that end alike, by the same cells.
pub(crate) struct Class {
    pub manner: Manner,
    pub path: PathId,
    pub landing: Point,
    pub on_tip: bool,
    /// Whether it ends on the ground, with the down that it began with.
    pub stands_as_before: bool,
    /// The simplest first.
    pub flights: Vec<Flight>,
}

pub(crate) struct Flight {
    pub script: Script,
    /// The paths that it takes when mistimed, or `None` if it then misses its landing.
    mistimed: OnceCell<Option<Vec<Box<[paths::Crossing]>>>>,
}

/// Everything that was found from one body.
pub(crate) struct Flights {
    pub classes: Vec<Class>,
    pub paths: Paths,
    /// The cells that the diver's centre was in, sorted.
    pub visited: Vec<Cell>,
    /// Holds every cell that the result depends on.
    pub bounds: CellRect,
    /// False if there were too many to try them all.
    pub complete: bool,
}

impl Flights {
    fn bytes(&self) -> usize {
        let flights: usize = self
            .classes
            .iter()
            .map(|class| class.flights.capacity())
            .sum();
        self.classes.capacity() * size_of::<Class>()
            + flights * size_of::<Flight>()
            + self.visited.capacity() * size_of::<Cell>()
            + self.paths.bytes()
    }
}
