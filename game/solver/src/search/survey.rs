//! Which cells of a state have something in them that cares about the diver. It goes by what
//! things subscribe to, not by what they are.

use engine::{Cell, Handle, Kind};
use rules::{Level, Play, Role, ThingRef, events};

use crate::flight::{Interest, Interests};

#[derive(Clone, Copy)]
struct Care {
    thing: Handle,
    interest: Interest,
    usable: bool,
}

pub(super) struct Survey {
    collect: Option<Kind>,
    /// Only scripts can add to this during play.
    cares: Vec<Care>,
    pub interests: Interests,
    /// The cells that have any, in no order.
    pub cells: Vec<Cell>,
    /// The cells in which `enter` does something.
    pub usable: Vec<Cell>,
}

impl Survey {
    pub fn new(level: &Level, collect: Option<Kind>) -> Self {
        Self {
            collect,
            cares: cares(level.world(), collect),
            interests: Interests::new(level.terrain().grid()),
            cells: Vec::new(),
            usable: Vec::new(),
        }
    }

    pub fn update(&mut self, level: &Level) {
        let world = level.world();
        if world.is_scripted() {
            self.cares = cares(world, self.collect);
        }
        for cell in self.cells.drain(..) {
            self.interests.set(cell, Interest::None);
        }
        self.usable.clear();
        for care in &self.cares {
            let follows =
                ThingRef::of_entity(world, care.thing).is_some_and(|it| it.leader().is_some());
            if let Some(cell) = world.cell(care.thing).filter(|_| !follows) {
                self.interests.raise(cell, care.interest);
                self.cells.push(cell);
                self.usable.extend(care.usable.then_some(cell));
            }
        }
    }
}

fn cares(world: &Play, collect: Option<Kind>) -> Vec<Care> {
    let care = |thing: Handle| {
        let (kinds, kind) = (world.registry(), world.kind(thing)?);
        let hears = |event| world.is_subscribed(event, thing);
        let wanted = collect.is_some_and(|wanted| kinds.is_a(kind, wanted));
        let interest = if hears(events::SHOAL_ENTERS) {
            Interest::Crossing
        } else if wanted || kinds.is_scripted(kind) {
            Interest::Touch
        } else if hears(events::DIVER_ENTERS) {
            // Taking a pearl that nobody asked for changes nothing.
            (!ThingRef::of_entity(world, thing)?.is(Role::Prize)).then_some(Interest::Touch)?
        } else {
            (hears(events::USE) || hears(events::SENSE)).then_some(Interest::Presence)?
        };
        Some(Care {
            thing,
            interest,
            usable: hears(events::USE),
        })
    };
    world.entities().filter_map(care).collect()
}
