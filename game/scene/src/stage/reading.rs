//! What the stage reads from a level. It never writes to one.

use std::collections::HashMap;

use engine::{Cell, CellRect, Group, Handle, TICKS_PER_SECOND};
use rules::{Colour, DiverAt, DiverState, Level, Outcome, Role};
use ui::ease;
use ui::paint::{Vec2, vec2};

use crate::board::{angle_of, centre_of, unit};
use crate::looks::{DrawnThing, FishLook};

/// In a shift the rules move a diver at once, by this many cells. The stage eases it there.
const SHIFT_LENGTH: f32 = 0.9;
/// Further than this in one tick is a leap, which is not interpolated.
const MOST_TRAVEL: f32 = 0.5;
/// More fish than this in a stack, or in a shoal, are told by their number and not each drawn.
const MOST_STACKED: usize = 5;
const MOST_FOLLOWING: usize = 40;
/// How far off a diver notices things, in cells, and how far it tips its head, in radians.
const SIGHT: f32 = 5.0;
const MOST_GAZE: f32 = 0.55;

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
    /// How far below straight ahead it looks, in radians.
    pub gaze: f32,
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
            gaze: 0.0,
            within: diver.open,
            shift: diver.shift_progress().to_f32(),
            is_airborne: !diver.grounded || diver.state == DiverState::Shifting,
            is_present: is_shown
                && diver.state != DiverState::Dead
                && moment.level.outcome() != Outcome::Won,
        })
    }

    /// Turns its gaze to the nearest thing ahead of it that it is here for.
    pub fn look_among(&mut self, things: &[DrawnThing]) {
        let matters = |thing: &&DrawnThing| {
            let it = thing.declared;
            let is_wanted = [Role::Goal, Role::Prize, Role::Follower].map(|role| it.is(role));
            is_wanted.contains(&true) && it.leader().is_none() && !it.is_taken()
        };
        let upright = Vec2::from_angle(-self.angle);
        let seen = things.iter().filter(matters);
        let seen = seen.map(|it| upright.rotate(it.at - self.at) * vec2(self.heading, 1.0));
        let ahead = seen.filter(|way| way.x > -0.5 && way.length() < SIGHT);
        let nearest = ahead.min_by(|a, b| a.length().total_cmp(&b.length()));
        let pitch = nearest.map_or(0.0, |way| way.y.atan2(way.x.max(1.0)));
        self.gaze = pitch.clamp(-MOST_GAZE, MOST_GAZE);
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
    /// What that company counts as.
    pub sum: i32,
    pub is_counted: bool,
    pub look: FishLook,
    pub colour: Colour,
}

impl FishReading {
    /// How many of its company are drawn.
    pub fn shown(&self) -> usize {
        self.company.min(most_shown(self.leader))
    }

    /// Whether it carries the number of its stack, or of a shoal too large to count by eye.
    pub fn bears_total(&self) -> bool {
        match self.leader {
            Some(_) => self.company > MOST_STACKED && self.rank == 1,
            None => self.company > 1 && self.rank + 1 == self.shown(),
        }
    }
}

fn most_shown(leader: Option<usize>) -> usize {
    leader.map_or(MOST_STACKED, |_| MOST_FOLLOWING)
}

/// A thing that counts, as the fish see it.
struct Reach {
    counter: Option<Handle>,
    middle: Vec2,
    radius: f32,
    /// How much the fish below zero take off its sum.
    against: i32,
}

/// The fish of one shoal, or that rest in one cell.
#[derive(Clone, Copy, Default)]
struct Company {
    heads: usize,
    sum: i32,
}

/// Works out which fish are worth drawing. It keeps its lists from frame to frame for their room.
#[derive(Default)]
pub(super) struct FishCensus {
    reaches: Vec<Reach>,
    /// Each fish's place in line, and its place among the things.
    line: Vec<(u32, usize)>,
    companies: HashMap<(Cell, Option<usize>), Company>,
    readings: Vec<(Handle, FishReading)>,
}

impl FishCensus {
    pub fn take(&mut self, things: &[DrawnThing], level: &Level) -> &[(Handle, FishReading)] {
        let reach = |thing: &DrawnThing| {
            Some(Reach {
                counter: thing.entity(),
                middle: thing.at,
                radius: thing.declared.counter()?.reach.to_f32(),
                against: 0,
            })
        };
        self.reaches.clear();
        self.reaches.extend(things.iter().filter_map(reach));
        let in_line = |(place, thing): (usize, &DrawnThing)| {
            Some((thing.declared.following()?.arrival, place))
        };
        self.line.clear();
        self.line
            .extend(things.iter().enumerate().filter_map(in_line));
        self.line.sort_unstable();
        self.companies.clear();
        self.readings.clear();
        for fish in self.line.iter().map(|(_, place)| &things[*place]) {
            let look = fish.fish();
            let leader = fish.declared.leader();
            let leader = leader.and_then(|it| level.divers().position(|diver| diver.handle == it));
            let mut is_counted = false;
            for reach in &mut self.reaches {
                if reach.middle.distance(centre_of(fish.cell)) <= reach.radius {
                    is_counted = true;
                    reach.against -= look.worth.min(0);
                }
            }
            let company = self.companies.entry((fish.cell, leader)).or_default();
            if company.heads < most_shown(leader) {
                let reading = FishReading {
                    cell: fish.cell,
                    leader,
                    rank: company.heads,
                    company: 0,
                    sum: 0,
                    is_counted,
                    colour: fish.colour,
                    look,
                };
                self.readings.extend(fish.entity().map(|it| (it, reading)));
            }
            company.heads += 1;
            company.sum += look.worth;
        }
        for (_, reading) in &mut self.readings {
            let company = self.companies[&(reading.cell, reading.leader)];
            reading.company = company.heads;
            reading.sum = company.sum;
        }
        &self.readings
    }

    /// How much the fish below zero took off a thing's sum, at the last census.
    pub fn against(&self, counter: &DrawnThing) -> i32 {
        let mut reaches = self.reaches.iter();
        let own = reaches.find(|reach| reach.counter == counter.entity());
        own.map_or(0, |reach| reach.against)
    }
}

/// The room for a list of things, which outlasts the level that each frame's list borrows.
#[derive(Default)]
pub(super) struct ThingList(Vec<DrawnThing<'static>>);

impl ThingList {
    /// The visible entities in `cells`, in update order.
    pub fn gather<'a>(&mut self, level: &'a Level, cells: CellRect) -> Vec<DrawnThing<'a>> {
        let world = level.world();
        let mut things: Vec<DrawnThing> = std::mem::take(&mut self.0);
        world.visit_cells(cells, |entity, _| {
            if world.is_in(entity, Group::Renderable) {
                things.extend(DrawnThing::of_entity(world, entity));
            }
        });
        things.sort_unstable_by_key(|it| it.entity().map(|entity| (world.order(entity), entity)));
        things
    }

    pub fn give_back(&mut self, mut things: Vec<DrawnThing>) {
        things.clear();
        // Collecting a vector's own iterator keeps its allocation.
        self.0 = things.into_iter().map(|_| unreachable!()).collect();
    }
}
