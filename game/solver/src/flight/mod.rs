//! Flights: all that the diver's body can do from one place, on one terrain.
//!
//! This runs the rules' own movement code, but with no things in the way, so it is several times
//! cheaper than a level and its results hold wherever the fish may be.

mod atlas;
mod body;
mod explore;
mod mistiming;
mod nearby;
mod poses;
mod repertoire;
mod sensors;
mod strides;
mod tracer;

use std::cell::OnceCell;
use std::ops::Range;

use engine::{Cell, CellRect, Point};

pub(crate) use atlas::{Atlas, Found};
pub(crate) use body::{Body, Scene};
pub(crate) use mistiming::{SLACK, Stay};
pub(crate) use repertoire::Repertoire;
pub(crate) use sensors::{Imprint, Senses, Sensors, Zone};

use crate::moves::Script;
use sensors::Crossing;
use tracer::{Leg, ScriptEnd};

/// How a flight ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    /// At rest on a footing.
    Rest,
    /// At rest on the tip of a ledge.
    Tip,
    /// Leaning on a crate until that gives.
    Push,
    /// With a shift, on ground where a current lets nobody rest.
    Shift,
    /// In death, or never. It may still pass a gate, or a switch that saves it.
    Lost,
}

/// The flights that end alike.
pub(crate) struct Landing {
    pub ending: Ending,
    pub at: Point,
    /// A digest of the diver as it ends, and of the downs that it had on the way.
    pub diver: u64,
    /// Whether it is at rest as it began, and was never turned.
    pub is_as_before: bool,
    classes: Range<usize>,
}

/// The flights that end alike, by the same cells.
pub(crate) struct Class {
    /// Its part of [`Flights::crossings`].
    crossings: Range<usize>,
    /// The [`Crossing::bit`] of each.
    cells: u64,
    flights: Range<usize>,
}

pub(crate) struct Flight {
    end: ScriptEnd,
    /// Whether it keeps to the ground.
    is_walk: bool,
    /// The paths that it takes when mistimed, or `None` if it then misses its landing.
    mistimed: OnceCell<Option<mistiming::Detours>>,
    stays: OnceCell<Box<[Stay]>>,
}

/// Everything that was found from one body. The simplest class and flight come first.
pub(crate) struct Flights {
    pub landings: Vec<Landing>,
    classes: Vec<Class>,
    flights: Vec<Flight>,
    crossings: Vec<Crossing>,
    legs: Vec<Leg>,
    /// The cells that the diver's centre was in, sorted, each with the first way into it.
    visited: Vec<(Cell, ScriptEnd)>,
    /// Holds every cell that the result depends on.
    pub bounds: CellRect,
    /// False if there were too many to try them all.
    pub is_complete: bool,
}

impl Flights {
    pub fn classes(&self, landing: &Landing) -> &[Class] {
        &self.classes[landing.classes.clone()]
    }

    pub fn members(&self, class: &Class) -> &[Flight] {
        &self.flights[class.flights.clone()]
    }

    pub fn script(&self, flight: &Flight) -> Script {
        flight.end.script(&self.legs)
    }

    /// What the things that are there now notice of a class.
    #[inline]
    pub fn imprint(&self, class: &Class, sensors: &Sensors) -> Imprint {
        if sensors.may_notice(class.cells) {
            sensors.imprint(&self.crossings[class.crossings.clone()])
        } else {
            Imprint::default()
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.visited.iter().map(|(cell, _)| *cell)
    }

    /// For each cell that can be reached, a script that ends on entering it.
    pub fn ways_into_cells(&self) -> impl Iterator<Item = Script> {
        self.visited.iter().map(|(_, end)| end.script(&self.legs))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.landings[..])
            + size_of_val(&self.classes[..])
            + size_of_val(&self.flights[..])
            + size_of_val(&self.crossings[..])
            + size_of_val(&self.legs[..])
            + size_of_val(&self.visited[..])
    }
}
