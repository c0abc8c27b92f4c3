//! Which of a footing's flights are worth playing on the real level.
//!
//! Of flights that cross the same things and land alike, one stands for all. And in a level where
//! nothing moves by itself, a flight's result follows from those two facts alone, so it is not
//! played from a second footing, nor at all if it crosses nothing.

use std::hash::BuildHasher;

use rules::DiverState;
use rustc_hash::FxBuildHasher;

use super::Search;
use super::expand::{From, state_key};
use crate::flight::{self, Body, Class, Flight, Found, Imprint, Interest, Manner};
use crate::moves::{self, Move};

/// The endings that have been played lately. Forgetting one costs only the time to play it again.
pub(super) struct Played(Vec<u64>);

impl Played {
    pub fn new() -> Self {
        Self(vec![0; 1 << 13])
    }

    fn slot(&mut self, ending: u64) -> &mut u64 {
        let length = self.0.len();
        &mut self.0[ending as usize % length]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

/// The classes that come to the same in one state.
struct Choice<'a> {
    ending: u64,
    /// The state that it leads to, if it disturbs nothing.
    known_end: Option<u64>,
    classes: Vec<&'a Class>,
}

impl Search<'_> {
    pub(super) fn try_flights(&mut self, from: &From, body: Body) {
        if !self.options.shortcuts || self.atlas.bytes() > self.options.memory / 4 {
            self.atlas.clear();
        }
        for cell in &self.survey.cells {
            self.atlas.heed(*cell, self.survey.interests.get(*cell));
        }
        let world = self.world_key(from.level);
        let found = self.atlas.flights(from.level, body, world);
        self.findings.incomplete |= !found.flights.complete;
        if found.is_new {
            self.findings.reachable.extend(&found.flights.visited);
        }
        if !self.options.shortcuts {
            for (class, flight) in members(found.flights.classes.iter()) {
                let tight = !self.forgives(from, body, &found, class, flight);
                self.try_move(from, Move::whole(flight.script.clone(), tight), true);
            }
            return;
        }

        let is_predictable = self.graph.is_none() && self.is_predictable(from, body);
        for choice in self.choices(from, body, &found, world, is_predictable) {
            if self.is_out_of_time() {
                return;
            }
            let mut members = members(choice.classes.iter().copied());
            let forgiving =
                members.find(|(class, flight)| self.forgives(from, body, &found, class, flight));
            let (class, flight) =
                forgiving.unwrap_or((choice.classes[0], &choice.classes[0].flights[0]));
            let tight = forgiving.is_none();
            let is_news = |end| self.visited.would_improve(end, from.cost.then(tight, 0));
            if (tight && !self.allow_tight) || !choice.known_end.is_none_or(is_news) {
                continue;
            }
            let attempt = Move::whole(flight.script.clone(), tight);
            if choice
                .known_end
                .is_some_and(|end| self.set_down(from, class, end))
            {
                self.arrive(from, &attempt, from.notes);
            } else if self.try_move(from, attempt, true) && is_predictable && !tight {
                // States are expanded cheapest first, so no later footing could do better.
                *self.played.slot(choice.ending) = choice.ending;
            }
        }
    }

    fn choices<'f>(
        &mut self,
        from: &From,
        body: Body,
        found: &'f Found,
        world: u64,
        is_predictable: bool,
    ) -> Vec<Choice<'f>> {
        let mut choices: Vec<Choice> = Vec::new();
        found
            .flights
            .paths
            .imprint(&self.survey.interests, &mut self.imprints);
        for class in found
            .flights
            .classes
            .iter()
            .filter(|class| self.allow_tight || !class.on_tip)
        {
            let imprint: Imprint = self.imprints[class.path.index()];
            let push = (class.manner == Manner::Push).then_some(body.at);
            let is_quiet =
                is_predictable && imprint.is_empty() && push.is_none() && class.stands_as_before;
            let known_end = is_quiet.then(|| state_key(world, class.landing, from.notes));
            if known_end.is_some_and(|end| {
                !self
                    .visited
                    .would_improve(end, from.cost.then(class.on_tip, 0))
            }) {
                continue;
            }
            let ending =
                FxBuildHasher.hash_one((world, from.notes.bits(), imprint, class.landing, push));
            if is_predictable && *self.played.slot(ending) == ending {
                continue;
            }
            match choices.iter_mut().find(|choice| choice.ending == ending) {
                Some(choice) => choice.classes.push(class),
                None => choices.push(Choice {
                    ending,
                    known_end,
                    classes: vec![class],
                }),
            }
        }
        choices
    }

    fn forgives(
        &self,
        from: &From,
        body: Body,
        found: &Found,
        class: &Class,
        flight: &Flight,
    ) -> bool {
        let asked = (&found.flights.paths, class, flight);
        flight::is_forgiving(
            asked,
            body,
            || found.scene(from.level),
            &self.survey.interests,
        )
    }

    /// Puts the diver where a flight that disturbs nothing would leave it, in `self.scratch`.
    /// Returns whether that gave the state `end`; on a tip or a ramp it does not.
    fn set_down(&mut self, from: &From, class: &Class, end: u64) -> bool {
        let Some(before) = from.level.diver(0) else {
            return false;
        };
        self.scratch.clone_from(from.level);
        self.scratch
            .move_diver(0, class.landing.cell(), before.down);
        self.scratch.tick(&[]);
        self.scratch
            .diver(0)
            .is_some_and(|after| after.position == class.landing)
            && state_key(self.world_key(&self.scratch), class.landing, from.notes) == end
    }

    /// Whether nothing will happen here but what the diver sets off by entering cells.
    fn is_predictable(&self, from: &From, body: Body) -> bool {
        let level = from.level;
        body.diver.state == DiverState::Standing
            && !from.notes.interrupted
            && self.survey.interests.get(body.at.cell()) == Interest::None
            && level.is_still()
            && !moves::keeps_time(level)
            && (body.diver.shoal == 0 || !level.heeds_passing_shoals())
    }
}

fn members<'a>(
    classes: impl Iterator<Item = &'a Class>,
) -> impl Iterator<Item = (&'a Class, &'a Flight)> {
    classes.flat_map(|class| class.flights.iter().map(move |flight| (class, flight)))
}
