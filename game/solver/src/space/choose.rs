//! Which of a footing's flights are worth playing on the real level.
//!
//! Of flights that leave the same imprint and land alike, one stands for all. And in a level where
//! nothing moves by itself, a flight's effect follows from its imprint alone, so it is not played
//! from a second footing, nor at all if nothing notices it.

use smallvec::SmallVec;

use super::effects::Effect;
use super::expand::Expansion;
use super::watch::Plan;
use super::{MoveSet, SituationKey};
use crate::Cost;
use crate::flight::{Class, Ending, Flight, Found, Imprint, Landing};
use crate::moves::Move;

/// The flights that come to the same in one situation.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub found: &'a Found<'a>,
    pub landing: &'a Landing,
    pub imprint: Imprint,
    /// The landing's classes from the first of these on, with their imprints.
    classes: &'a [Class],
    imprints: &'a [Imprint],
    /// What they have in common.
    part: fn(&Imprint) -> u64,
}

impl<'a> Choice<'a> {
    pub fn flights(self) -> impl Iterator<Item = &'a Flight> {
        let classes = self.classes.iter().zip(self.imprints);
        let alike = classes.filter(move |(_, it)| (self.part)(it) == (self.part)(&self.imprint));
        alike.flat_map(move |(class, _)| self.found.flights.members(class))
    }
}

/// One choice for each value that `part` has among the imprints.
fn choices<'a>(
    found: &'a Found,
    landing: &'a Landing,
    imprints: &'a [Imprint],
    part: fn(&Imprint) -> u64,
) -> impl Iterator<Item = Choice<'a>> {
    let is_first = move |place: &usize| {
        let mut earlier = imprints[..*place].iter().rev();
        earlier.all(|it| part(it) != part(&imprints[*place]))
    };
    (0..imprints.len())
        .filter(is_first)
        .map(move |place| Choice {
            found,
            landing,
            imprint: imprints[place],
            classes: &found.flights.classes(landing)[place..],
            imprints: &imprints[place..],
            part,
        })
}

impl Expansion<'_, '_> {
    pub(super) fn try_flights(&mut self) {
        let space = &mut *self.space;
        if space.atlas.bytes() > space.options.memory / 4 {
            space.atlas.clear();
        }
        let mut body = self.body;
        body.at = space.arrangements.places.typical(self.from.place);
        let found = (space.atlas).flights(self.level, body, self.moves.repertoire());
        let flights = &*found.flights;
        if found.is_new {
            space.findings.flights_were_left_out |= !flights.is_complete;
            space.findings.reachable.extend(flights.cells());
        }
        space
            .near
            .copy_within(&space.survey.sensors, flights.bounds);

        let mut imprints = SmallVec::<[Imprint; 32]>::new();
        for landing in &flights.landings {
            let is_tight = matches!(landing.ending, Ending::Tip | Ending::Shift);
            if is_tight && !self.moves.has_tight_moves() {
                continue;
            }
            imprints.clear();
            let classes = flights.classes(landing).iter();
            imprints.extend(classes.map(|class| flights.imprint(class, &self.space.near)));
            for choice in choices(&found, landing, &imprints, |it| it.effect) {
                self.try_choice(choice);
            }
            if self.space.near.has_usable() {
                for choice in choices(&found, landing, &imprints, |it| it.with_uses) {
                    self.try_uses(choice);
                }
            }
        }
        if self.is_scripted && self.moves.has_tight_moves() {
            self.try_every_cell(flights);
        }
    }

    #[inline]
    fn try_choice(&mut self, choice: Choice) {
        let is_unnoticed = choice.imprint.effect == 0;
        if is_unnoticed && choice.landing.ending == Ending::Lost && !self.is_scripted {
            return;
        }
        let pick = |this: &Self| {
            let (flight, tight) = this.pick(choice, |_| true)?;
            Some(Move::whole(choice.found.flights.script(flight), tight))
        };
        if self.is_predictable && is_unnoticed && choice.landing.is_as_before {
            let nothing = Effect {
                to: Some(self.from.arrangement),
                ..Effect::default()
            };
            self.predict(choice.landing, nothing, pick);
        } else {
            self.predict_or_play(choice, choice.imprint.effect, pick);
        }
    }

    /// The flight that stands for a choice, and whether it is tight. To be forgiving it also has to
    /// be `easy`.
    pub(super) fn pick<'f>(
        &self,
        choice: Choice<'f>,
        is_easy: impl Fn(&Flight) -> bool,
    ) -> Option<(&'f Flight, bool)> {
        let first = choice.flights().next()?;
        if self.moves == MoveSet::Unjudged {
            return Some((first, false));
        }
        let touched = choice.imprint.touched;
        let sensors = &self.space.survey.sensors;
        let forgives = |flight: &&Flight| {
            is_easy(flight) && (choice.found).forgives(choice.landing, flight, touched, sensors)
        };
        let forgiving = choice.flights().find(forgives).map(|it| (it, false));
        forgiving.or(self.moves.has_tight_moves().then_some((first, true)))
    }

    /// `digest` names what the move does on its way. Returns whether it was played and did
    /// something that depends on its timing.
    pub(super) fn predict_or_play(
        &mut self,
        choice: Choice,
        digest: u64,
        pick: impl FnOnce(&Self) -> Option<Move>,
    ) -> bool {
        let landing = choice.landing;
        let bounds = choice.found.flights.bounds;
        let is_whole = !matches!(landing.ending, Ending::Push | Ending::Shift);
        let is_predictable = self.is_predictable && is_whole;
        let key = self.effect_key(&[digest, landing.diver]);
        if let Some(effect) = self
            .space
            .effects
            .get(key, bounds)
            .filter(|_| is_predictable)
        {
            self.predict(landing, effect.clone(), pick);
            return false;
        }
        let plan = Plan { bounds, is_whole };
        let Some(played) = pick(self).and_then(|attempt| self.try_move(attempt, plan)) else {
            return false;
        };
        let went_as_planned = match played.to {
            Some(to) => to == SituationKey::WON || self.space.is_at(to, landing.at),
            None => landing.ending == Ending::Lost,
        };
        if is_predictable && played.is_typical && went_as_planned {
            self.space.effects.put(key, played.effect);
        }
        !played.is_typical
    }

    #[inline]
    fn predict(
        &mut self,
        landing: &Landing,
        effect: Effect,
        pick: impl FnOnce(&Self) -> Option<Move>,
    ) {
        let to = match effect.to {
            Some(to) if to == SituationKey::WON.arrangement => SituationKey::WON,
            Some(to) => self.space.arrangements.situation(to, landing.at),
            None => return,
        };
        // Finding out whether a flight is tight is dear, so it waits until the answer matters.
        let least = Cost::of_move(
            landing.ending == Ending::Tip && self.moves == MoveSet::Whole,
            0,
        );
        if to != self.from
            && (self.wants)(to, least)
            && let Some(by) = pick(self)
        {
            self.arrive(to, by, 0, effect.happenings);
        }
    }
}
