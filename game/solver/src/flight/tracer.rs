//! Follows a body stride by stride, noting its script and its path, and files it where it ends.

use std::cell::OnceCell;

use engine::{Cell, CellRect, Point, Reflect, StateKey};
use rules::{Input, Terrain};
use rustc_hash::FxHashMap;

use super::nearby::{self, Standpoint};
use super::poses::PoseId;
use super::repertoire::KEPT;
use super::sensors::{Crossing, Heeded};
use super::strides::{Action, Stop, Stride, Strides};
use super::{Body, Class, Ending, Flight, Flights, Landing, Scene};
use crate::moves::Script;

/// No leg, path or class.
const NONE: u32 = u32::MAX;
/// How long a flight that never lands is followed into the last cell that matters.
const LOST_TICKS: u16 = 16;

/// One input, held from a tick on. Scripts share their beginnings, so each names the leg before.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    before: u32,
    start: u16,
    input: Input,
}

/// A script, as its last leg and its length.
#[derive(Clone, Copy)]
pub(super) struct ScriptEnd {
    leg: Leg,
    ticks: u16,
}

impl ScriptEnd {
    pub fn script(self, legs: &[Leg]) -> Script {
        let Self { leg, ticks } = self;
        let before = legs.get(leg.before as usize).map(|before| Self {
            leg: *before,
            ticks: leg.start,
        });
        let script = before.map_or_else(Script::default, |before| before.script(legs));
        script.then(ticks - leg.start, leg.input)
    }

    /// Whether its input never changes.
    pub fn is_one_leg(self) -> bool {
        self.leg.before == NONE
    }
}

/// A body on its way.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    pub pose: PoseId,
    pub at: Standpoint,
    /// Since the flight began.
    pub ticks: u16,
    leg: Leg,
    /// Its place in [`Tracer::paths`].
    pub path: u32,
    /// One bit for each down that it has been turned to.
    pub downs: u8,
    /// How often its input has changed in the air.
    pub changes: u8,
    /// How often it has been given its changes back.
    pub renewals: u8,
}

impl Trace {
    fn end(&self) -> ScriptEnd {
        ScriptEnd {
            leg: self.leg,
            ticks: self.ticks,
        }
    }
}

/// Paths share their beginnings too: each is an earlier one and one more crossing.
struct Path {
    before: u32,
    crossing: Crossing,
    first_longer: u32,
    next_as_long: u32,
    /// The first script that took it.
    first: ScriptEnd,
    /// The latest class that has it as its whole path.
    class: u32,
}

struct DraftClass {
    landing: u32,
    path: u32,
    flights: u32,
    /// The class before it with the same path.
    earlier: u32,
}

/// Its memory serves for one body after another.
#[derive(Default)]
pub(super) struct Tracer {
    pub strides: Strides,
    legs: Vec<Leg>,
    paths: Vec<Path>,
    visited: FxHashMap<Cell, ScriptEnd>,
    landings: Vec<Landing>,
    /// What tells each of those from the others.
    landing_keys: Vec<u64>,
    classes: Vec<DraftClass>,
    /// Each with its class.
    flights: Vec<(u32, ScriptEnd, bool)>,
    first_diver: u64,
}

/// Where a [`Tracer`] works.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub scene: Scene<'a>,
    pub heeded: &'a Heeded,
}

impl Tracer {
    /// Forgets the last body.
    pub fn begin(&mut self, body: Body, scene: Scene) -> Trace {
        self.legs.clear();
        self.paths.clear();
        self.visited.clear();
        self.landings.clear();
        self.landing_keys.clear();
        self.classes.clear();
        self.flights.clear();
        self.first_diver = body.diver_key();
        let cell = body.at.cell();
        let trace = Trace {
            pose: self.strides.begin(&body, scene),
            at: Standpoint {
                cell,
                down: body.diver.down,
                open: body.diver.open,
            },
            ticks: 0,
            leg: Leg {
                before: NONE,
                start: 0,
                input: Input::NONE,
            },
            path: 0,
            downs: 0,
            changes: 0,
            renewals: 0,
        };
        self.visited.insert(cell, trace.end());
        let nowhere = Crossing {
            from: cell,
            into: cell,
        };
        self.add_path(NONE, nowhere, trace.end());
        trace
    }

    /// Holds an input for so many ticks, or until the body is on the ground.
    #[inline]
    pub fn hold(&mut self, trace: &mut Trace, input: Input, ticks: u16, on: &Ground) -> Stride {
        if input != trace.leg.input {
            if trace.ticks > 0 {
                self.legs.push(trace.leg);
                trace.leg.before = self.legs.len() as u32 - 1;
            }
            trace.leg.start = trace.ticks;
            trace.leg.input = input;
        }
        self.follow(trace, Action::Hold(input, ticks), on)
    }

    #[inline]
    fn follow(&mut self, trace: &mut Trace, action: Action, on: &Ground) -> Stride {
        let mut stride =
            (self.strides).take((trace.pose, trace.at, trace.ticks), action, &on.scene);
        for number in 0..self.strides.steps(&stride).len() {
            let step = self.strides.steps(&stride)[number];
            let (x, y) = nearby::out_of_frame(trace.at.down, step.x.into(), step.y.into());
            let mut end = trace.end();
            // Settling is no part of a script.
            if action != Action::Settle {
                end.ticks += step.after_ticks;
            }
            let into = trace.at.cell.offset(x, y);
            if self.cross(trace, into, end, on.heeded).is_none() {
                stride.stop = Stop::Lost;
                break;
            }
        }
        trace.pose = stride.pose;
        trace.ticks = trace.ticks.saturating_add(stride.ticks);
        trace.downs |= stride.downs;
        if let Some(turned) = stride.turned {
            (trace.at.down, trace.at.open) = turned;
        }
        stride
    }

    pub fn body(&self, trace: &Trace) -> Body {
        self.strides.poses[trace.pose].body(trace.at, trace.ticks)
    }

    /// `None` if it goes in circles.
    #[inline]
    fn cross(
        &mut self,
        trace: &mut Trace,
        into: Cell,
        end: ScriptEnd,
        heeded: &Heeded,
    ) -> Option<()> {
        let from = std::mem::replace(&mut trace.at.cell, into);
        self.visited.entry(into).or_insert(end);
        let path = &self.paths[trace.path as usize];
        let is_repeat = |it: &Crossing| it.from == into && trace.path > 0 && path.crossing == *it;
        let Some(crossing) = heeded.crossing(from, into).filter(|it| !is_repeat(it)) else {
            return Some(());
        };
        let mut longer = path.first_longer;
        while let Some(known) = self.paths.get(longer as usize) {
            if known.crossing == crossing {
                trace.path = longer;
                return Some(());
            }
            longer = known.next_as_long;
        }
        let mut entries = self.backwards(trace.path).filter(|it| it.into == into);
        entries.nth(1).is_none().then_some(())?;
        drop(entries);
        trace.path = self.add_path(trace.path, crossing, end);
        Some(())
    }

    fn add_path(&mut self, before: u32, crossing: Crossing, first: ScriptEnd) -> u32 {
        let number = self.paths.len() as u32;
        let shorter = self.paths.get_mut(before as usize);
        let next_as_long =
            shorter.map_or(NONE, |it| std::mem::replace(&mut it.first_longer, number));
        self.paths.push(Path {
            before,
            crossing,
            first_longer: NONE,
            next_as_long,
            first,
            class: NONE,
        });
        number
    }

    fn backwards(&self, path: u32) -> impl Iterator<Item = Crossing> {
        let shorter = |path: &&Path| self.paths.get(path.before as usize);
        let paths = std::iter::successors(self.paths.get(path as usize), shorter);
        let crossed = paths.filter(|path| path.before != NONE);
        crossed.map(|path| path.crossing)
    }

    /// Files a flight that ends with its script.
    pub fn stop(&mut self, trace: &Trace, ending: Ending) {
        let landing = self.landing(trace, ending);
        self.file(landing, trace.path, trace.end(), false);
    }

    /// Brings a body that has touched down to rest, and files its flight.
    pub fn land(&mut self, touchdown: &Trace, is_walk: bool, on: &Ground) {
        let mut trace = *touchdown;
        let landing = match self.follow(&mut trace, Action::Settle, on).stop {
            Stop::Landed => self.landing(&trace, Ending::Rest),
            Stop::OnTip => self.landing(&trace, Ending::Tip),
            _ => return,
        };
        self.file(landing, trace.path, touchdown.end(), is_walk);
    }

    fn landing(&mut self, trace: &Trace, ending: Ending) -> u32 {
        let mut key = StateKey::default();
        trace.at.cell.add_to_key(&mut key);
        key.add(self.strides.poses[trace.pose].footing);
        key.add(u64::from(trace.downs) << 16 | (trace.at.down as u64) << 8 | ending as u64);
        let key = key.finish();
        let known = self.landing_keys.iter().position(|known| *known == key);
        known.map_or_else(
            || {
                let body = self.body(trace);
                let diver = body.diver_key() ^ u64::from(trace.downs);
                self.landing_keys.push(key);
                self.add_landing(ending, body.at, diver)
            },
            |place| place as u32,
        )
    }

    fn add_landing(&mut self, ending: Ending, at: Point, diver: u64) -> u32 {
        self.landings.push(Landing {
            ending,
            at,
            diver,
            is_as_before: matches!(ending, Ending::Rest | Ending::Tip) && diver == self.first_diver,
            classes: 0..0,
        });
        self.landings.len() as u32 - 1
    }

    fn file(&mut self, landing: u32, path: u32, end: ScriptEnd, is_walk: bool) {
        let latest = &mut self.paths[path as usize].class;
        let mut class = *latest;
        while let Some(other) = self.classes.get(class as usize)
            && other.landing != landing
        {
            class = other.earlier;
        }
        if class == NONE {
            class = self.classes.len() as u32;
            self.classes.push(DraftClass {
                landing,
                path,
                flights: 0,
                earlier: std::mem::replace(latest, class),
            });
        }
        let flights = &mut self.classes[class as usize].flights;
        if (*flights as usize) < KEPT {
            *flights += 1;
            self.flights.push((class, end, is_walk));
        }
    }

    /// Gives a class to each path that no flight goes on from, or lands from.
    fn file_the_lost(&mut self) {
        let mut lost = None;
        for number in 1..self.paths.len() {
            let path = &self.paths[number];
            if path.class == NONE && path.first_longer == NONE {
                let mut end = path.first;
                end.ticks = end.ticks.saturating_add(LOST_TICKS);
                let landing =
                    *lost.get_or_insert_with(|| self.add_landing(Ending::Lost, Point::ZERO, 0));
                self.file(landing, number as u32, end, false);
            }
        }
    }

    pub fn finish(&mut self, terrain: &Terrain, is_complete: bool) -> Flights {
        self.file_the_lost();
        let mut visited: Vec<_> = self.visited.drain().collect();
        visited.sort_unstable_by_key(|(cell, _)| *cell);
        let first = CellRect::sized(visited[0].0, 1, 1);
        let cells = visited.iter().map(|(cell, _)| *cell);
        // The body reaches one cell beyond its centre's, and feels for ramps one further.
        let margin = if terrain.has_ramps() { 2 } else { 1 };
        let mut flights = Flights {
            landings: std::mem::take(&mut self.landings),
            classes: Vec::with_capacity(self.classes.len()),
            flights: Vec::with_capacity(self.flights.len()),
            crossings: Vec::new(),
            legs: self.legs.clone(),
            bounds: cells.fold(first, CellRect::including).grown(margin),
            visited,
            is_complete,
        };
        let classes = &self.classes;
        (self.flights).sort_by_key(|(class, ..)| (classes[*class as usize].landing, *class));
        for members in self.flights.chunk_by(|a, b| a.0 == b.0) {
            self.write_class(members, &mut flights);
        }
        flights
    }

    fn write_class(&self, members: &[(u32, ScriptEnd, bool)], to: &mut Flights) {
        let draft = &self.classes[members[0].0 as usize];
        let first_crossing = to.crossings.len();
        to.crossings.extend(self.backwards(draft.path));
        let crossings = &mut to.crossings[first_crossing..];
        crossings.reverse();
        let siblings = &mut to.landings[draft.landing as usize].classes;
        *siblings = to.classes.len() - siblings.len()..to.classes.len() + 1;
        to.classes.push(Class {
            cells: crossings.iter().fold(0, |cells, it| cells | it.bit()),
            crossings: first_crossing..to.crossings.len(),
            flights: to.flights.len()..to.flights.len() + members.len(),
        });
        let flight = |&(_, end, is_walk)| Flight {
            end,
            is_walk,
            mistimed: OnceCell::new(),
            stays: OnceCell::new(),
        };
        to.flights.extend(members.iter().map(flight));
    }
}
