//! Whether a person could make a move.
//!
//! Each change of input is made [`SLACK`] ticks early and late, one at a time, with the rest of the
//! script following on. On landing, the player walks to where they meant to be. The move is tight
//! if any of these does not get there, or touches different things on the way.

use engine::Point;
use rules::{Diver, Input, Terrain};

use super::paths::Crossing;
use super::{Body, Class, Flight, Imprint, Interest, Interests, Manner, Paths, Scene};
use crate::moves::Script;
use crate::pilot::{self, Vessel};

pub(crate) const SLACK: u16 = 3;

/// `scene` is called only the first time that a flight is asked about.
pub(crate) fn is_forgiving(
    (paths, class, flight): (&Paths, &Class, &Flight),
    start: Body,
    scene: impl FnOnce() -> Scene,
    interests: &Interests,
) -> bool {
    if class.on_tip || class.manner != Manner::Flown {
        return !class.on_tip && (class.manner == Manner::Walk || flight.script.0.len() == 1);
    }
    let Some(mistimed) = flight.mistimed.get_or_init(|| {
        let mut scene = scene();
        let late_start = scene.has_lifts().then(|| {
            flight
                .script
                .0
                .iter()
                .fold(Script::default().then(SLACK, Input::NONE), |script, leg| {
                    script.then(leg.0, leg.1)
                })
        });
        let scripts = variations(&flight.script).chain(late_start);
        scripts
            .map(|script| attempt(&script, start, class.landing, &mut scene))
            .collect()
    }) else {
        return false;
    };
    let touched =
        |imprint: Imprint, crossing: &Crossing| imprint.then(*crossing, interests, Interest::Touch);
    let meant: Vec<_> = paths.backwards(class.path).collect();
    let meant = meant.iter().rev().fold(Imprint::default(), touched);
    mistimed
        .iter()
        .all(|path| path.iter().fold(Imprint::default(), touched) == meant)
}

fn variations(script: &Script) -> impl Iterator<Item = Script> {
    (0..script.0.len() - 1).flat_map(move |leg| {
        let ticks = script.0[leg].0;
        [ticks + SLACK, ticks.saturating_sub(SLACK)].map(|ticks| {
            let mut mistimed = script.clone();
            mistimed.0[leg].0 = ticks;
            mistimed
        })
    })
}

/// The path that a script takes, if it can be brought to `landing`.
fn attempt(
    script: &Script,
    start: Body,
    landing: Point,
    scene: &mut Scene,
) -> Option<Box<[Crossing]>> {
    let mut attempt = Attempt {
        body: Some(start),
        scene,
        path: Vec::new(),
    };
    // The last input is held for as long as the flight lasts.
    let last = script.0.last()?.1;
    let limit = script.inputs().count() + 4 * usize::from(SLACK);
    let mut has_flown = !start.diver.grounded;
    for input in script.inputs().chain(std::iter::repeat(last)).take(limit) {
        attempt.tick(input);
        let diver = attempt.body?.diver;
        if has_flown && (diver.grounded || diver.is_at_rest()) && input == last {
            break;
        }
        has_flown |= !diver.grounded;
    }
    // A lift will have moved on, so there it is enough to come to rest nearby.
    let goal = Some(landing).filter(|_| !attempt.scene.has_lifts());
    let at_rest = pilot::settle(&mut attempt, goal);
    let at = attempt.body?.at;
    let arrived = goal.map_or(at.is_within(engine::Fixed::ratio(5, 4), landing), |_| {
        at.cell() == landing.cell()
    });
    (at_rest && arrived).then(|| attempt.path.into())
}

struct Attempt<'a> {
    body: Option<Body>,
    scene: &'a mut Scene,
    path: Vec<Crossing>,
}

impl Vessel for Attempt<'_> {
    fn diver(&self) -> Option<(Diver, Point)> {
        self.body.as_ref().map(|body| (body.diver, body.at))
    }

    fn terrain(&self) -> &Terrain {
        &self.scene.terrain
    }

    fn tick(&mut self, input: Input) {
        let Some(body) = &mut self.body else { return };
        let from = body.at.cell();
        if self
            .scene
            .step(body, input)
            .is_none_or(|deeds| deeds.pushed)
        {
            self.body = None;
        } else if body.at.cell() != from {
            self.path.push(Crossing {
                from,
                into: body.at.cell(),
            });
        }
    }
}
