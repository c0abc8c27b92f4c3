//! Whether a person could make a move.
//!
//! Each change of input is made [`SLACK`] ticks early and late, one at a time, with the rest of the
//! script following on. On landing, the player walks to where they meant to be. The move is tight
//! if any of these does not get there, or touches different things on the way.

use engine::{Cell, Fixed, Point};
use rules::{Diver, Input, TerrainView};

use super::{Body, Crossing, Ending, Flight, Found, Landing, Scene, Sensors};
use crate::moves::Script;
use crate::pilot::{self, Pilotable};

pub(crate) const SLACK: u16 = 3;
/// A lift will have moved on, so among lifts it is enough to come to rest this near.
const NEAR_ENOUGH: Fixed = Fixed::ratio(5, 4);

/// The paths of a flight's mistimed scripts, one after another.
#[derive(Default)]
pub(super) struct Detours {
    crossings: Vec<Crossing>,
    ends: smallvec::SmallVec<[u16; 12]>,
}

/// The ticks that a flight spends in one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stay {
    pub cell: Cell,
    /// The place in the script of the first input that is given there.
    pub first: u16,
    pub ticks: u16,
}

impl Found<'_> {
    /// Whether the flight, however it is mistimed, lands there and leaves the imprint `touched`.
    pub fn forgives(
        &self,
        landing: &Landing,
        flight: &Flight,
        touched: u64,
        sensors: &Sensors,
    ) -> bool {
        match landing.ending {
            Ending::Tip | Ending::Shift => return false,
            Ending::Push | Ending::Lost => return flight.end.is_one_leg(),
            Ending::Rest if flight.is_walk => return true,
            Ending::Rest => {}
        }
        let detours = flight
            .mistimed
            .get_or_init(|| self.detours(flight, landing.at));
        let Some(Detours { crossings, ends }) = detours else {
            return false;
        };
        let mut begin = 0;
        let mut paths = ends.iter().map(|end| {
            let end = usize::from(*end);
            &crossings[std::mem::replace(&mut begin, end)..end]
        });
        sensors.cells.is_empty() || paths.all(|path| sensors.imprint(path).touched == touched)
    }

    fn detours(&self, flight: &Flight, landing: Point) -> Option<Detours> {
        let script = self.flights.script(flight);
        let scene = self.scene();
        let mut detours = Detours::default();
        let late_start = scene.has_lifts().then(|| script.after_waiting(SLACK));
        for script in script.mistimed(SLACK).chain(late_start) {
            let attempt = Attempt {
                body: self.start,
                cell: self.start.at.cell(),
                is_lost: false,
                scene,
                path: &mut detours.crossings,
            };
            attempt.reaches(&script, landing).then_some(())?;
            detours.ends.push(detours.crossings.len().try_into().ok()?);
        }
        Some(detours)
    }

    /// The cells that the flight's script goes through, the first included.
    pub fn stays<'a>(&self, flight: &'a Flight) -> &'a [Stay] {
        flight.stays.get_or_init(|| {
            let scene = self.scene();
            let mut body = self.start;
            let mut stays: Vec<Stay> = Vec::new();
            for input in self.flights.script(flight).inputs() {
                let cell = body.at.cell();
                match stays.last_mut() {
                    Some(stay) if stay.cell == cell => stay.ticks += 1,
                    _ => stays.push(Stay {
                        cell,
                        first: body.ticks,
                        ticks: 1,
                    }),
                }
                if scene.step(&mut body, input).is_none() {
                    break;
                }
            }
            stays.into()
        })
    }
}

struct Attempt<'a> {
    body: Body,
    cell: Cell,
    is_lost: bool,
    scene: Scene<'a>,
    path: &'a mut Vec<Crossing>,
}

impl Attempt<'_> {
    fn reaches(mut self, script: &Script, landing: Point) -> bool {
        // The last input is held for as long as the flight lasts.
        let last = script.last_input();
        let overrun = std::iter::repeat_n(last, 4 * usize::from(SLACK));
        let mut has_flown = !self.body.diver.grounded;
        for input in script.inputs().chain(overrun) {
            self.tick(input);
            let diver = &self.body.diver;
            let has_landed = has_flown && (diver.grounded || diver.is_at_rest());
            if self.is_lost || (has_landed && input == last) {
                break;
            }
            has_flown |= !diver.grounded;
        }
        if self.scene.has_lifts() {
            pilot::settle(&mut self, None) && self.body.at.is_within(NEAR_ENOUGH, landing)
        } else {
            pilot::settle(&mut self, Some(landing)) && self.cell == landing.cell()
        }
    }
}

impl Pilotable for Attempt<'_> {
    #[inline]
    fn diver(&self) -> Option<(&Diver, Point)> {
        (!self.is_lost).then_some((&self.body.diver, self.body.at))
    }

    fn terrain(&self) -> impl TerrainView {
        self.scene.around(&self.body)
    }

    fn tick(&mut self, input: Input) {
        let deeds = self.scene.step(&mut self.body, input);
        self.is_lost = deeds.is_none_or(|deeds| deeds.pushed);
        let into = self.body.at.cell();
        let from = std::mem::replace(&mut self.cell, into);
        if from != into {
            self.path.push(Crossing { from, into });
        }
    }
}
