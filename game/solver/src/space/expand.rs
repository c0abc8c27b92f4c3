//! The moves from one situation: those that are a single press, and how any move is played.

use std::rc::Rc;
use std::sync::Arc;

use engine::{CellRect, StateKey};
use rules::{Control, DiverState, Input, Level, Outcome, Role, ThingRef};

use super::arrangements::Notes;
use super::effects::Effect;
use super::places::Precision;
use super::watch::{self, Observed, Plan, Watch};
use super::{MoveSet, SituationKey, Space, Transition, Wants};
use crate::flight::Body;
use crate::moves::{self, Move, Script};
use crate::{Cost, Happening};

/// What things cost in [`Space::work`].
const EXPANSION_WORK: u64 = 50;
const PLAY_WORK: u64 = 100;
const TICK_WORK: u64 = 5;
const SCRIPTED_TICK_WORK: u64 = 50;

/// The work on one situation.
pub(super) struct Expansion<'s, 'a> {
    pub space: &'s mut Space<'a>,
    pub wants: Wants<'s>,
    pub moves: MoveSet,
    pub from: SituationKey,
    /// In the situation's arrangement. Its diver may be elsewhere than `body`.
    pub level: &'s Level,
    pub body: Body,
    pub notes: Notes,
    pub is_scripted: bool,
    /// Whether nothing will happen here but what the diver sets off.
    pub is_predictable: bool,
}

/// What came of playing a move.
pub(super) struct Played {
    pub to: Option<SituationKey>,
    /// Whether any move that the same things notice would do the same.
    pub is_typical: bool,
    pub effect: Effect,
}

impl<'a> Space<'a> {
    /// Fills [`Self::transitions`] with the moves from a situation that `wants` has a use for.
    /// A shift from rest is left out. Returns whether there is one, for [`Self::shift`].
    pub fn expand(&mut self, from: SituationKey, shifts: u8, set: MoveSet, wants: Wants) -> bool {
        let level = self.arrangements.level(from.arrangement);
        self.begin(from, &level, set, wants).is_some_and(|mut it| {
            if it.body.diver.grounded {
                let footing = it.space.findings.footings.entry(it.body.at.cell());
                let fewest = footing.or_insert(u32::MAX);
                *fewest = u32::from(shifts).min(*fewest);
            }
            it.try_all()
        })
    }

    /// The same for the shift that [`Self::expand`] left out.
    pub fn shift(&mut self, from: SituationKey, set: MoveSet, wants: Wants) {
        let level = self.arrangements.level(from.arrangement);
        if let Some(mut expansion) = self.begin(from, &level, set, wants) {
            expansion.try_shift();
        }
    }

    fn begin<'s>(
        &'s mut self,
        from: SituationKey,
        level: &'s Rc<Level>,
        moves: MoveSet,
        wants: Wants<'s>,
    ) -> Option<Expansion<'s, 'a>> {
        self.transitions.clear();
        self.work += EXPANSION_WORK;
        self.survey.update(from.arrangement, level, &mut self.atlas);
        let mut body = Body::of(level)?;
        body.at = self.place(from);
        body.diver.cell = body.at.cell();
        let notes = self.arrangements.notes(from.arrangement);
        let is_predictable = self.method.predicts
            && from != SituationKey::START
            && !notes.interrupted
            && level.is_still()
            && !moves::keeps_time(level)
            && !level.has_edited_machine();
        Some(Expansion {
            space: self,
            wants,
            moves,
            from,
            level,
            body,
            notes,
            is_scripted: level.world().is_scripted(),
            is_predictable,
        })
    }

    /// The key of the arrangement that `self.scratch` is in.
    fn arrangement_key(&self, notes: Notes) -> u64 {
        let level = &self.scratch;
        let mut key = level.key_wherever_diver_is();
        key.add(u64::from(notes.collected) | u64::from(notes.interrupted) << 1);
        // A script may care where the diver is in any way, so there it is never set down.
        if let Some(body) = Body::of(level).filter(|_| level.world().is_scripted()) {
            key.add(body.key());
        }
        if notes.interrupted && moves::keeps_beat(level) {
            key.add((level.ticks() % moves::BEAT).into());
        }
        if self.method.keeps_parameters {
            key.add(level.parameters_key());
        }
        if !self.options.shortcuts {
            let resting = level
                .things(Role::Follower)
                .filter(|it| it.leader().is_none());
            for fish in resting {
                key.add(ThingRef::entity(fish).map_or(0, |it| it.index() as u64));
                engine::Reflect::add_to_key(&fish.cell(), &mut key);
            }
        }
        key.finish()
    }
}

impl Expansion<'_, '_> {
    fn try_all(&mut self) -> bool {
        let Body { diver, at, .. } = self.body;
        let can_act = diver.is_at_rest() && self.body.controls.held == Input::NONE;
        let is_start = self.from == SituationKey::START;
        if is_start || !can_act || (!self.is_predictable && moves::keeps_time(self.level)) {
            self.try_press(Input::NONE);
        }
        // Once it has settled, the same moves are tried from there.
        if is_start && can_act && !moves::keeps_time(self.level) {
            return false;
        }
        let mut leaves_shift = false;
        if can_act {
            for button in self.level.live_buttons() {
                let mut press = Input::NONE;
                press.button = button;
                self.try_press(press);
            }
            let does_anything = self.is_scripted || self.level.has_edited_machine();
            if does_anything || self.space.survey.sensors.at(at.cell()).usable {
                self.try_press(Input::NONE.with(Control::Enter));
            }
            if self.space.may_shift && does_anything {
                self.try_shift();
            } else {
                leaves_shift = self.space.may_shift && diver.can_shift(at, self.level.terrain());
            }
        }
        if !matches!(diver.state, DiverState::Dropping | DiverState::Shifting) {
            self.try_flights();
        }
        leaves_shift
    }

    fn try_press(&mut self, press: Input) -> Option<Played> {
        let plan = Plan {
            bounds: CellRect::sized(self.body.at.cell(), 1, 1).grown(2),
            // Its flights are tried from here, and not again from a tick further on.
            is_whole: watch::is_adrift(&self.body.diver, self.body.at, self.level.terrain()),
        };
        self.try_move(Move::whole(Script::press(press), false), plan)
    }

    /// With no shoal to leave, a shift does the same wherever nothing is near to notice it.
    fn try_shift(&mut self) {
        let Body { diver, at, .. } = self.body;
        let terrain = self.level.terrain();
        let cells = [at.cell(), at.cell().step(diver.down)];
        let is_bare =
            |cell| self.space.survey.sensors.ignore(cell) && terrain.marks(cell).is_none();
        let is_plain = self.is_predictable && diver.shoal == 0 && cells.into_iter().all(is_bare);
        let key = self.effect_key(&[]);
        let landing = cells[1].centre() - (at - cells[0].centre());
        let bounds = CellRect::between(cells[0], cells[1]);
        let press = Input::NONE.with(Control::Shift);
        if let Some(effect) = self.space.effects.get(key, bounds).filter(|_| is_plain) {
            let effect = effect.clone();
            let to = effect
                .to
                .map(|to| self.space.arrangements.situation(to, landing));
            let by = Move::whole(Script::press(press), false);
            return to.map_or((), |to| self.arrive(to, by, 1, effect.happenings));
        }
        if let Some(played) = self.try_press(press)
            && is_plain
            && played.is_typical
            && played.effect.changed.is_none()
            && played.to.is_some_and(|to| self.space.is_at(to, landing))
        {
            self.space.effects.put(key, played.effect);
        }
    }

    /// Names an effect on this arrangement.
    pub fn effect_key(&self, words: &[u64]) -> u64 {
        let mut key = StateKey::default();
        key.add(self.from.arrangement.into());
        words.iter().for_each(|word| key.add(*word));
        key.finish()
    }

    /// Plays a move and notes where it leads. It also tries what that brings to light: a new plan
    /// from where the old one went out of date, and a shift that stops a crate in mid-fall.
    pub fn try_move(&mut self, attempt: Move, plan: Plan) -> Option<Played> {
        let tight = attempt.tight;
        let (played, mut seen) = self.play(attempt, plan)?;
        let may_plan_again = !self.notes.interrupted || self.moves.has_tight_moves();
        if let Some(script) = seen.until_adrift.filter(|_| may_plan_again) {
            self.play(Move::part(script, tight), plan);
        }
        // Until the last change, something was still falling.
        seen.until_changes.pop();
        for script in seen.until_changes {
            if self.space.may_shift {
                let script = script.then(1, Input::NONE.with(Control::Shift));
                self.play(Move::whole(script, self.moves == MoveSet::Whole), plan);
            }
        }
        Some(played)
    }

    fn play(&mut self, attempt: Move, plan: Plan) -> Option<(Played, Observed)> {
        let space = &mut *self.space;
        if space.limits.must_stop_now().is_some() {
            return None;
        }
        space.scratch.clone_from(self.level);
        space.scratch.place_diver(self.body.at);
        let mut watch = Watch::new(
            (self.level, self.body),
            (plan, &attempt.script),
            &mut space.findings,
            &space.survey.sensors,
        );
        watch.is_thorough = self.moves.has_tight_moves();
        watch.collect = space.collect;
        watch.seen.happenings = space.method.notes_happenings.then(Vec::new);
        let goes_on = attempt.play(&mut space.scratch, &mut watch);
        let mut seen = watch.seen;
        let tick_work = if self.is_scripted {
            SCRIPTED_TICK_WORK
        } else {
            TICK_WORK
        };
        space.work += PLAY_WORK + tick_work * seen.ticks as u64;

        let after = space.scratch.first_diver();
        let shifts = after.map_or(0, |(it, _)| {
            it.shifts.saturating_sub(self.body.diver.shifts)
        });
        let notes = Notes {
            collected: self.notes.collected || seen.collected,
            interrupted: !attempt.settles,
            precision: match after {
                _ if self.is_scripted || !attempt.settles || !space.method.predicts => {
                    Precision::Exact
                }
                Some((diver, _)) if !space.scratch.terrain().movers().is_empty() => {
                    Precision::Height(diver.down)
                }
                _ => Precision::Rough,
            },
        };
        let to = self.outcome(&attempt, notes, goes_on);
        let to = to.filter(|_| shifts == 0 || self.space.may_shift);
        let happenings = seen.happenings.take().filter(|all| !all.is_empty());
        let happenings: Option<Arc<[Happening]>> = happenings.map(Arc::from);
        if let Some(to) = to {
            self.arrive(to, attempt, shifts, happenings.clone());
        }
        let played = Played {
            to,
            is_typical: !seen.was_disturbed && seen.until_adrift.is_none(),
            effect: Effect {
                to: to.map(|to| to.arrangement),
                changed: seen.changed,
                happenings,
            },
        };
        Some((played, seen))
    }

    /// The situation that a move has left `space.scratch` in, if play goes on or is won.
    fn outcome(&mut self, by: &Move, notes: Notes, goes_on: bool) -> Option<SituationKey> {
        let space = &mut *self.space;
        let level = &space.scratch;
        if self.is_scripted {
            let findings = &mut space.findings;
            findings.parameters_changed |= level.parameters() != self.level.parameters();
            findings.controls_read = findings.controls_read.and(level.controls_read());
        }
        if let Some(fault) = level.fault() {
            space.fault.get_or_insert_with(|| fault.clone());
            return None;
        }
        if level.outcome() == Outcome::Won {
            let is_empty_handed = space.collect.is_some() && !notes.collected;
            space.findings.won_empty_handed |= is_empty_handed;
            return (!is_empty_handed).then_some(SituationKey::WON);
        }
        let (_, at) = level.first_diver().filter(|_| goes_on)?;
        let key = space.arrangement_key(notes);
        let all = &mut space.arrangements;
        let known = all.find(key);
        let arrangement =
            known.unwrap_or_else(|| all.add(key, (self.from, by), notes, &mut space.scratch));
        Some(all.situation(arrangement, at))
    }

    #[inline]
    pub fn arrive(
        &mut self,
        to: SituationKey,
        by: Move,
        shifts: u32,
        happenings: Option<Arc<[Happening]>>,
    ) {
        let mut cost = Cost::of_move(by.tight, shifts);
        // The first part of a move counts with its last, and settling at the start is no move.
        let is_settling = self.from == SituationKey::START && by.script.is_idle();
        if !by.settles || is_settling {
            cost.moves = 0;
        }
        if to != self.from && (self.wants)(to, cost) {
            self.space.transitions.push(Transition {
                to,
                by,
                cost,
                happenings,
            });
        }
    }
}
