//! What the stage reads from a level. It never writes to one.

use std::collections::HashMap;

use engine::{Cell, Group, Handle, TICKS_PER_SECOND};
use rules::{Colour, DiverAt, DiverState, Level, Outcome};
use ui::ease;
use ui::paint::Vec2;

use crate::board::{angle_of, centre_of, unit};
use crate::looks::DrawnThing;

/// In a shift the rules move a diver at once, by this many cells. The stage eases it there.
const SHIFT_LENGTH: f32 = 0.9;
/// Further than this in one tick is a leap, which is not interpolated.
const MOST_TRAVEL: f32 = 0.5;
/// More fish than this in a stack, or in a shoal, are told by their number and not each drawn.
const MOST_STACKED: usize = 5;
const MOST_FOLLOWING: usize = 20;

/// An instant between two ticks.
#[derive(Clone, Copy)]
pub(super) struct BetweenTicks<'a> {
    pub before: &'a Level,
    pub level: &'a Level,
    /// From 0 at `before` to 1 at `level`.
    pub between: f32,
}

impl<'a> BetweenTicks<'a> {
    pub fn at(level: &'a Level) -> Self {
        Self {
            before: level,
            level,
            between: 1.0,
        }
    }

    /// From where an entity is in `level` back to where it is at this instant.
    pub fn lag(&self, entity: Handle) -> Vec2 {
        let [before, now] = [self.before, self.level].map(|level| level.world().position(entity));
        before.zip(now).map_or(Vec2::ZERO, |(before, now)| {
            self.lag_over((now - before).to_vec2())
        })
    }

    pub fn place_of(&self, name: &str) -> Option<Vec2> {
        let entity = self.level.world().named(name)?;
        Some(self.level.world().position(entity)?.to_vec2() + self.lag(entity))
    }

    fn lag_over(&self, travel: Vec2) -> Vec2 {
        if travel.length() > MOST_TRAVEL {
            Vec2::ZERO
        } else {
            travel * (self.between - 1.0)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DiverReading {
    pub at: Vec2,
    /// In cells a second, to its right and toward its feet.
    pub velocity: Vec2,
    /// The way that its head points, in radians clockwise from north.
    pub angle: f32,
    pub heading: f32,
    pub within: Colour,
    /// From 0 to 1 through a shift, and 1 when there is none.
    pub shift: f32,
    pub is_airborne: bool,
    pub is_present: bool,
}

impl DiverReading {
    pub fn of(moment: &BetweenTicks, player: usize) -> Option<Self> {
        let seen_at = |diver: &DiverAt| {
            let to_go = 1.0 - ease::smooth(diver.shift_progress().to_f32());
            diver.position.to_vec2() + unit(diver.down) * SHIFT_LENGTH * to_go
        };
        let diver = moment.level.diver(player)?;
        let before = moment.before.diver(player).unwrap_or(diver);
        let is_shown = moment.level.world().is_in(diver.handle, Group::Renderable);
        Some(Self {
            at: seen_at(&diver) + moment.lag_over(seen_at(&diver) - seen_at(&before)),
            velocity: diver.velocity.to_vec2() * TICKS_PER_SECOND as f32,
            angle: -angle_of(diver.down),
            heading: diver.heading.into(),
            within: diver.open,
            shift: diver.shift_progress().to_f32(),
            is_airborne: !diver.grounded || diver.state == DiverState::Shifting,
            is_present: is_shown
                && diver.state != DiverState::Dead
                && moment.level.outcome() != Outcome::Won,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FishReading {
    pub cell: Cell,
    /// The player whose diver it follows.
    pub leader: Option<usize>,
    /// Its place in its shoal or its stack, and how many that holds.
    pub rank: usize,
    pub company: usize,
    pub is_counted: bool,
    pub is_in_recess: bool,
}

impl FishReading {
    /// Whether it is the last of several to be drawn, and so the one to carry their number.
    pub fn is_last_of_stack(&self) -> bool {
        self.company > 1 && self.rank + 1 == self.company.min(MOST_STACKED)
    }

    /// The fish among `things` that are worth drawing.
    pub fn among(things: &[DrawnThing], level: &Level, open: Colour) -> Vec<(Handle, Self)> {
        let reach = |thing: &DrawnThing| Some((thing.at, thing.declared.counter()?.reach.to_f32()));
        let counters: Vec<_> = things.iter().filter_map(reach).collect();
        let mut companies = HashMap::new();
        let mut readings = Vec::new();
        for fish in things.iter().filter(|thing| thing.is_fish()) {
            let leader = fish.declared.leader();
            let leader = level
                .divers()
                .position(|diver| Some(diver.handle) == leader);
            let company = companies.entry((fish.cell, leader)).or_insert(0);
            if *company < leader.map_or(MOST_STACKED, |_| MOST_FOLLOWING) {
                let in_reach =
                    |&(at, reach): &(Vec2, f32)| at.distance(centre_of(fish.cell)) <= reach;
                let reading = Self {
                    cell: fish.cell,
                    leader,
                    rank: *company,
                    company: 0,
                    is_counted: counters.iter().any(in_reach),
                    is_in_recess: fish.colour == open,
                };
                readings.extend(fish.entity().map(|entity| (entity, reading)));
            }
            *company += 1;
        }
        for (_, reading) in &mut readings {
            reading.company = companies[&(reading.cell, reading.leader)];
        }
        readings
    }
}

/// The visible entities among `entities`, in update order.
pub(super) fn things(
    level: &Level,
    entities: impl IntoIterator<Item = Handle>,
) -> Vec<DrawnThing<'_>> {
    let world = level.world();
    let shown = entities
        .into_iter()
        .filter(|&entity| world.is_in(entity, Group::Renderable));
    let mut things: Vec<_> = shown
        .filter_map(|entity| DrawnThing::of_entity(world, entity))
        .collect();
    things.sort_by_key(|thing| thing.entity().and_then(|entity| world.order(entity)));
    things
}
