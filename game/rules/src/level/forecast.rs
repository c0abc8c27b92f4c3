//! What is about to happen, found by playing the real rules on a copy of the level.
//!
//! Nothing here knows a kind of thing. It calls an event on the copy and compares, so whatever
//! subscribes to that event is foreseen, a mod's creature as much as a hunter.

use engine::{Cell, Handle};

use super::{Level, Play, settle};
use crate::diver::carry_to;
use crate::{Colour, Diver, DiverAt, DiverState, Role, ThingRef, cues, events, shoal};

/// Things that answer a diver's approach are tried only this near it, in cells, and only the
/// nearest few, since each takes a copy of the level.
const NEARBY: i32 = 12;
const MOST_TRIALS: usize = 8;

/// What would become of one thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fate {
    pub thing: Handle,
    /// Its cell now, and then those that it would swim through. A new thing has only its own.
    pub way: Vec<Cell>,
    /// The cells from there to what it is after.
    pub aim: Vec<Cell>,
    pub is_gone: bool,
}

/// One event, played on a copy.
#[derive(Clone)]
pub struct Trial {
    pub after: Level,
    /// Of the things that it would move, change, make or remove; never of a diver or its shoal.
    pub fates: Vec<Fate>,
    /// The cells that would have another colour, each with that colour.
    pub turned: Vec<(Cell, Colour)>,
}

/// What a thing would do to the shoal that entered its cell. Each fish is what it counts as.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Split {
    pub at: Cell,
    pub passing: Vec<i32>,
    pub staying: Vec<i32>,
    pub eaten: Vec<i32>,
}

#[derive(Clone, Default)]
pub struct Forecast {
    /// The next tide, if anything hears it.
    pub tide: Option<Trial>,
    /// For each thing that minds a diver beside it, the diver coming from where it is.
    pub approaches: Vec<Trial>,
    pub splits: Vec<Split>,
}

impl Level {
    /// Whether a [`Forecast`] could have anything in it. It takes constant time.
    pub fn can_be_forecast(&self) -> bool {
        let is_heard = |event| self.world.has_subscribers(event);
        let events = [events::TIDE, events::DIVER_BESIDE, events::SHOAL_ENTERS];
        self.is_live() && events.into_iter().any(is_heard)
    }

    /// Where the diver can shift, the tide is that of a shift here. Elsewhere it is as though a tide
    /// came with the diver and its shoal as they are.
    pub fn forecast(&self, player: usize) -> Forecast {
        let Some(diver) = self.diver(player).filter(|_| self.can_be_forecast()) else {
            return Forecast::default();
        };
        let is_heard = self.world.has_subscribers(events::TIDE);
        let approach = |thing| self.try_approach(diver, thing);
        let shy = self.nearest_hearing(events::DIVER_BESIDE, diver);
        let takers = (diver.shoal > 0).then(|| self.nearest_hearing(events::SHOAL_ENTERS, diver));
        let takers = takers.into_iter().flatten();
        Forecast {
            tide: is_heard.then(|| self.try_tide(diver)),
            approaches: shy.filter_map(approach).collect(),
            splits: takers.filter_map(|it| self.try_split(diver, it)).collect(),
        }
    }

    fn nearest_hearing(&self, event: &str, diver: DiverAt) -> impl Iterator<Item = Handle> + use<> {
        let world = &self.world;
        let listening = |thing: Handle| {
            let distance = steps_between(world.cell(thing)?, diver.cell);
            let is_led = ThingRef::of_entity(world, thing)?.leader().is_some();
            (distance <= NEARBY && !is_led).then_some((distance, thing))
        };
        let mut near: Vec<_> = world.subscribers(event).filter_map(listening).collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().map(|(_, thing)| thing).take(MOST_TRIALS)
    }

    fn try_tide(&self, diver: DiverAt) -> Trial {
        self.trial(|play| {
            if diver.can_shift(diver.position, &play.state.terrain) {
                let below = diver.cell.step(diver.down);
                let down = diver.down.opposite();
                carry_to(play, diver.handle, below, down, DiverState::Shifting);
            }
            events::tide(play, diver.handle);
        })
    }

    fn try_approach(&self, diver: DiverAt, thing: Handle) -> Option<Trial> {
        let cell = self.world.cell(thing)?;
        let is_open = |cell: &Cell| self.terrain().colour(*cell) == diver.open;
        // A diver mostly comes along the ground, so of two sides as near it is the level one.
        let sides = [1, 3, 0, 2].map(|quarters| cell.step(diver.down.turned(quarters)));
        let sides = sides
            .into_iter()
            .filter(|side| is_open(side) && is_open(&cell));
        let side = sides.min_by_key(|side| steps_between(*side, diver.cell))?;
        let trial = self.trial(|play| {
            shoal::bring(play, diver.handle, side);
            play.place(diver.handle, side.centre());
            if let Some(diver) = play.get_mut::<Diver>(diver.handle) {
                diver.cell = side;
            }
            events::in_cell(play, events::DIVER_BESIDE, cell, diver.handle);
        });
        // What a diver does by merely being there, such as pressing a plate, is no part of it.
        let is_its = |fate: &Fate| fate.way[0] == cell;
        Some(Trial {
            fates: trial.fates.into_iter().filter(is_its).collect(),
            turned: Vec::new(),
            ..trial
        })
    }

    /// A net or a whirlpool treats every shoal alike, and so has nothing to tell.
    fn try_split(&self, diver: DiverAt, thing: Handle) -> Option<Split> {
        let taker = ThingRef::of_entity(&self.world, thing)?;
        let is_scripted = self.world.registry().is_scripted(taker.kind());
        if !taker.is(Role::GoesByLine) && !is_scripted {
            return None;
        }
        let mut split = Split {
            at: taker.cell(),
            ..Split::default()
        };
        let mut after = self.world.clone();
        events::in_cell(&mut after, events::SHOAL_ENTERS, split.at, diver.handle);
        for fish in shoal::line(&self.world, diver.handle) {
            let list = match ThingRef::of_entity(&after, fish)?.leader() {
                _ if after.is_leaving(fish) => &mut split.eaten,
                Some(_) => &mut split.passing,
                None => &mut split.staying,
            };
            list.push(ThingRef::of_entity(&self.world, fish)?.counts_as());
        }
        (split.passing.len() < diver.shoal as usize).then_some(split)
    }

    fn trial(&self, happen: impl FnOnce(&mut Play)) -> Trial {
        let mut after = self.clone();
        after.world.clear_report();
        happen(&mut after.world);
        settle::settle(&mut after.world);
        let [was, is] = [self.terrain(), after.terrain()];
        Trial {
            fates: fates(&self.world, &after.world),
            turned: is.recoloured_since(was).collect(),
            after,
        }
    }
}

fn steps_between(from: Cell, to: Cell) -> i32 {
    (from.x - to.x).abs() + (from.y - to.y).abs()
}

fn fates(before: &Play, after: &Play) -> Vec<Fate> {
    let traced = |name: &str, thing: Handle| -> Vec<Cell> {
        let is_its = |cue: &&engine::Cue| cue.source == Some(thing) && cue.name == name;
        let cues = after.cues().iter().filter(is_its);
        cues.map(|cue| cue.at.cell()).collect()
    };
    let fate = |thing: Handle| {
        let then = ThingRef::of_entity(after, thing)?;
        let now = ThingRef::of_entity(before, thing);
        let from = now.unwrap_or(then).cell();
        let is_gone = after.is_leaving(thing) && !before.is_leaving(thing);
        let is_led = then.leader().or(now.and_then(ThingRef::leader)).is_some();
        let is_tidal = after.is_subscribed(events::TIDE, thing);
        let has_changed = match is_tidal || now.is_none() {
            true => before.key_of(thing) != after.key_of(thing),
            false => from != then.cell() && !is_led && after.get::<Diver>(thing).is_none(),
        };
        let aim = if is_tidal {
            traced(cues::trace::AIM, thing)
        } else {
            Vec::new()
        };
        (has_changed || is_gone || !aim.is_empty()).then(|| {
            let mut way = vec![from];
            way.extend(traced(cues::trace::WAY, thing));
            way.push(then.cell());
            way.dedup();
            Fate {
                thing,
                way,
                aim,
                is_gone,
            }
        })
    };
    after.entities().filter_map(fate).collect()
}
