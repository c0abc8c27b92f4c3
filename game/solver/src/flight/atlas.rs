//! The cache of flights. An entry holds for as long as the terrain within its bounds is the same.

use std::rc::Rc;

use engine::Cell;
use rules::{Colour, Level};
use rustc_hash::FxHashMap;

use super::body::Forecast;
use super::explore::explore;
use super::{Body, Flights, Interest, Interests, Repertoire, Scene};

struct Entry {
    terrain: u64,
    flights: Rc<Flights>,
}

pub(crate) struct Atlas {
    repertoire: Repertoire,
    /// The most that anything has cared about each cell so far. Paths are traced through these.
    interests: Interests,
    /// By body and, where lifts are near, their forecast.
    entries: FxHashMap<(u64, u64), Vec<Entry>>,
    /// By the key of the level without its diver's place.
    forecasts: FxHashMap<u64, Rc<Forecast>>,
    bytes: usize,
}

/// Flights, with the lifts that they were found among.
pub(crate) struct Found {
    pub flights: Rc<Flights>,
    pub is_new: bool,
    forecast: Option<Rc<Forecast>>,
}

impl Found {
    pub fn scene(&self, level: &Level) -> Scene {
        Scene::new(level, self.forecast.clone())
    }
}

impl Atlas {
    pub fn new(level: &Level, repertoire: Repertoire) -> Self {
        let grid = level.terrain().grid();
        let mut interests = Interests::new(grid);
        // A shoal can be left wherever the diver can shift. Saying so now saves finding the same
        // flights again each time that it is left somewhere new.
        if level.things(rules::Role::Follower).next().is_some() {
            for cell in grid.bounds().cells() {
                let colour = grid.get(cell);
                if colour != Colour::Stone
                    && grid.get(cell.step(colour.first_down())) == colour.flipped()
                {
                    interests.set(cell, Interest::Touch);
                }
            }
        }
        Self {
            repertoire,
            interests,
            entries: FxHashMap::default(),
            forecasts: FxHashMap::default(),
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn clear(&mut self) {
        (self.entries, self.forecasts, self.bytes) = Default::default();
    }

    /// Makes sure that paths through this cell are told apart as finely as `interest` needs.
    pub fn heed(&mut self, cell: Cell, interest: Interest) {
        if self.interests.raise(cell, interest.max(Interest::Touch)) {
            for entries in self.entries.values_mut() {
                for stale in entries.extract_if(.., |entry| {
                    entry.flights.visited.binary_search(&cell).is_ok()
                }) {
                    self.bytes -= stale.flights.bytes();
                }
            }
        }
    }

    /// `world` is the level's key without the diver's place.
    pub fn flights(&mut self, level: &Level, body: Body, world: u64) -> Found {
        let still = self.look_up(level, body, None);
        if level.terrain().movers().is_empty() {
            return still;
        }
        let forecast = self.forecasts.get(&world).cloned().or_else(|| {
            let forecast = Forecast::of(level)?;
            self.bytes += forecast.bytes();
            self.forecasts.insert(world, forecast.clone());
            Some(forecast)
        });
        match forecast.filter(|forecast| forecast.swept.overlaps(still.flights.bounds)) {
            Some(forecast) => self.look_up(level, body, Some(forecast)),
            None => still,
        }
    }

    fn look_up(&mut self, level: &Level, body: Body, forecast: Option<Rc<Forecast>>) -> Found {
        let terrain = level.terrain();
        let lifts = forecast.as_ref().map_or(0, |forecast| forecast.key);
        let entries = self.entries.entry((body.key(), lifts)).or_default();
        let holds = |entry: &&Entry| entry.terrain == terrain.key_within(entry.flights.bounds);
        if let Some(entry) = entries.iter().rev().find(holds) {
            return Found {
                flights: entry.flights.clone(),
                is_new: false,
                forecast,
            };
        }
        let flights = Rc::new(explore(
            body,
            &mut Scene::new(level, forecast.clone()),
            &self.interests,
            self.repertoire,
        ));
        self.bytes += flights.bytes();
        entries.push(Entry {
            terrain: terrain.key_within(flights.bounds),
            flights: flights.clone(),
        });
        Found {
            flights,
            is_new: true,
            forecast,
        }
    }
}
