//! The cache of flights. An entry holds for as long as the terrain within its bounds is the same.

use std::rc::Rc;

use engine::{Cell, CellRect, Direction};
use rules::{Colour, Level, Role, ThingRef, events};
use rustc_hash::FxHashMap;

use super::body::Forecast;
use super::explore::{Scratch, explore};
use super::sensors::Heeded;
use super::tracer::Ground;
use super::{Body, Flights, Repertoire, Scene, Senses, Zone};

struct Entry {
    terrain: u64,
    /// The lifts that come within its bounds.
    lifts: u64,
    flights: Rc<Flights>,
}

pub(crate) struct Atlas {
    heeded: Heeded,
    /// By body, repertoire and, where lifts are near, their forecast.
    entries: FxHashMap<(u64, bool, u64), Vec<Entry>>,
    /// By the level's phase.
    forecasts: FxHashMap<u64, Rc<Forecast>>,
    /// By phase and set of lifts.
    forecast_keys: FxHashMap<(u64, u64), u64>,
    scratch: Scratch,
    bytes: usize,
}

/// The flights of one body.
pub(crate) struct Found<'a> {
    pub flights: Rc<Flights>,
    pub is_new: bool,
    pub(super) start: Body,
    level: &'a Level,
    forecast: Option<Rc<Forecast>>,
}

impl Found<'_> {
    pub(super) fn scene(&self) -> Scene<'_> {
        Scene::among(self.level, self.forecast.as_deref())
    }
}

impl Atlas {
    pub fn new(level: &Level) -> Self {
        let grid = level.terrain().grid();
        let mut heeded = Heeded::new(grid.bounds());
        // A shoal can be left wherever the diver can shift. Saying so now saves finding the same
        // flights again each time that it is left somewhere new. But a diver that arrows turn can
        // go round and round, by more orders of those cells than can be told apart.
        let turns = |cell| {
            level
                .terrain()
                .marks(cell)
                .is_some_and(|it| it.arrow.is_some())
        };
        if level.things(Role::Follower).next().is_some() && !grid.bounds().cells().any(turns) {
            // A fish that darts off may be met again anywhere on the same flight.
            let darts = level.world().has_subscribers(events::DIVER_BESIDE);
            for cell in grid.bounds().cells() {
                let colour = grid.get(cell);
                let ground = grid.get(cell.step(colour.first_down()));
                if colour != Colour::Stone && (ground == colour.flipped() || darts) {
                    heeded.add(cell, Senses::default());
                }
            }
        }
        // So may a shoal that is carried off to a thing.
        let world = level.world();
        let target = |thing| ThingRef::of_entity(world, thing)?.target_cell();
        for cell in world.entities().filter_map(target) {
            heeded.add(cell, Senses::default());
        }
        Self {
            heeded,
            entries: FxHashMap::default(),
            forecasts: FxHashMap::default(),
            forecast_keys: FxHashMap::default(),
            scratch: Scratch::default(),
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.scratch.tracer.strides.bytes()
    }

    /// How many strides of a body it has looked up, and ticks played.
    pub fn work(&self) -> u64 {
        self.scratch.tracer.strides.work
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.forecasts.clear();
        self.forecast_keys.clear();
        self.bytes = 0;
        let work = self.work();
        self.scratch = Scratch::default();
        self.scratch.tracer.strides.work = work;
    }

    /// Makes sure that paths through this cell are told apart as finely as its things need.
    #[inline]
    pub fn heed(&mut self, cell: Cell, senses: Senses) {
        if self.heeded.add(cell, senses) {
            self.forget(|flights| flights.cells().any(|visited| visited == cell));
            // What stops a shoal leaves it in the cell before.
            for way in Direction::ALL.into_iter().filter(|_| senses.shoal) {
                self.heed(cell.step(way), Senses::default());
            }
        }
    }

    pub fn heed_zone(&mut self, zone: &Zone) {
        if self.heeded.add_zone(zone) {
            self.forget(|flights| flights.cells().any(|it| zone.area.contains(it.centre())));
        }
    }

    fn forget(&mut self, is_stale: impl Fn(&Flights) -> bool) {
        for entries in self.entries.values_mut() {
            for stale in entries.extract_if(.., |entry| is_stale(&entry.flights)) {
                self.bytes -= stale.flights.bytes();
            }
        }
    }

    /// `body` need not be where the level's diver is.
    pub fn flights<'a>(&mut self, level: &'a Level, body: Body, of: Repertoire) -> Found<'a> {
        let still = self.look_up(level, body, of, None);
        if level.terrain().movers().is_empty() {
            return still;
        }
        let phase = level.phase_key();
        let forecast = self.forecasts.entry(phase).or_insert_with(|| {
            let forecast = Forecast::of(level);
            self.bytes += forecast.bytes();
            Rc::new(forecast)
        });
        let lifts = Lifts {
            phase,
            near: forecast.lifts_in(still.flights.bounds),
            forecast: forecast.clone(),
        };
        match lifts.near {
            0 => still,
            _ => self.look_up(level, body, of, Some(lifts)),
        }
    }

    fn look_up<'a>(
        &mut self,
        level: &'a Level,
        body: Body,
        repertoire: Repertoire,
        lifts: Option<Lifts>,
    ) -> Found<'a> {
        let terrain = level.terrain();
        let mut key_of = |near: u64| {
            let Lifts {
                phase, forecast, ..
            } = lifts.as_ref()?;
            let key = self.forecast_keys.entry((*phase, near));
            Some(*key.or_insert_with(|| forecast.key(near)))
        };
        let near = lifts.as_ref().and_then(|lifts| key_of(lifts.near));
        let key = (
            body.key(),
            repertoire == Repertoire::Whole,
            near.unwrap_or(0),
        );
        let entries = self.entries.entry(key).or_default();
        // From one lift the body may get to another, so this goes by each entry's own bounds.
        let mut surroundings = |bounds: CellRect| {
            let near = lifts.as_ref().map(|it| it.forecast.lifts_in(bounds));
            (
                terrain.key_within(bounds),
                near.and_then(&mut key_of).unwrap_or(0),
            )
        };
        let mut last = None;
        let mut holds = |entry: &&Entry| {
            let bounds = entry.flights.bounds;
            let same = last.filter(|(known, _)| *known == bounds);
            let (_, now) = *last.insert(same.unwrap_or_else(|| (bounds, surroundings(bounds))));
            now == (entry.terrain, entry.lifts)
        };
        let known = entries.iter().rev().find(&mut holds);
        let known = known.map(|entry| entry.flights.clone());
        let forecast = lifts.as_ref().map(|lifts| lifts.forecast.clone());
        let is_new = known.is_none();
        let flights = known.unwrap_or_else(|| {
            let ground = Ground {
                scene: Scene::among(level, forecast.as_deref()),
                heeded: &self.heeded,
            };
            let flights = Rc::new(explore(body, ground, repertoire, &mut self.scratch));
            self.bytes += flights.bytes();
            let (terrain, lifts) = surroundings(flights.bounds);
            entries.push(Entry {
                terrain,
                lifts,
                flights: flights.clone(),
            });
            flights
        });
        Found {
            flights,
            is_new,
            start: body,
            level,
            forecast,
        }
    }
}

/// The lifts that a body may meet.
struct Lifts {
    phase: u64,
    forecast: Rc<Forecast>,
    near: u64,
}
