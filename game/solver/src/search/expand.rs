//! The moves from one state.

use engine::{Point, StateKey};
use rules::{Control, DiverState, Input, Level, Outcome};

use super::visited::{Cost, Notes, StateId};
use super::watch::Watch;
use super::{Folding, Search};
use crate::flight::{Body, SLACK};
use crate::moves::{self, Move, Script};

/// The state that is being expanded.
pub(super) struct From<'a> {
    pub level: &'a Level,
    pub id: StateId,
    pub cost: Cost,
    pub notes: Notes,
}

impl Search<'_> {
    /// The key of a level, wherever its diver and shoal may be.
    pub(super) fn world_key(&self, level: &Level) -> u64 {
        let mut key = level.key_wherever_diver_is();
        if self.folding == Folding::KeepParameters {
            key.add(level.parameters_key());
        }
        if !self.options.shortcuts {
            let fish = level
                .things(rules::Role::Follower)
                .filter_map(rules::ThingRef::entity);
            for (fish, node) in fish.filter_map(|fish| Some((fish, level.world().node(fish)?))) {
                key.add(fish.index() as u64);
                engine::Reflect::add_to_key(node, &mut key);
            }
        }
        key.finish()
    }

    pub(super) fn expand(&mut self, from: &From) {
        let Some(body) = Body::of(from.level) else {
            return;
        };
        if let Some(graph) = &mut self.graph {
            graph.situations[from.id as usize].is_expanded = true;
        }
        self.survey.update(from.level);
        let (diver, cell) = (body.diver, body.at.cell());
        if diver.grounded {
            self.findings
                .footings
                .entry(cell)
                .or_insert(from.cost.shifts.into());
        }
        let can_act = diver.is_at_rest() && body.controls.held == Input::NONE;
        let mut presses = Vec::new();
        if from.id == 0 || !can_act || moves::keeps_time(from.level) {
            presses.push(Input::NONE);
        }
        if can_act {
            let press = |control| Input::NONE.with(control);
            presses.extend(from.level.buttons().map(|button| {
                let mut press = Input::NONE;
                press.button = button.number;
                press
            }));
            let scripted = from.level.world().is_scripted();
            if scripted || self.survey.usable.contains(&cell) {
                presses.push(press(Control::Enter));
            }
            if self.may_shift && (scripted || diver.can_shift(body.at, from.level.terrain())) {
                presses.push(press(Control::Shift));
            }
        }
        for press in presses {
            self.try_move(from, Move::whole(Script::press(press), false), true);
        }
        if !matches!(diver.state, DiverState::Dropping | DiverState::Shifting) {
            self.try_flights(from, body);
        }
    }

    /// Plays a move and records where it leads. With `vary`, also tries what it brings to light:
    /// `enter` on the way past something, a shift that stops a crate in mid-fall, and a new
    /// plan where the old one went out of date.
    /// Returns whether the move was played and there was nothing of the sort.
    pub(super) fn try_move(&mut self, from: &From, attempt: Move, vary: bool) -> bool {
        if attempt.tight && !self.allow_tight {
            return false;
        }
        self.scratch.clone_from(from.level);
        let mut watch = Watch::new(
            from.level,
            &mut self.findings,
            &self.survey.usable,
            self.collect,
        );
        let goes_on = attempt.play(&mut self.scratch, &mut watch);
        watch.finish();
        self.happenings = std::mem::take(&mut watch.happenings);
        let (stays, upset, mut changes) = (watch.stays, watch.upset, watch.changes);
        // Until the last change, something was still falling.
        changes.pop();
        changes.retain(|_| self.allow_tight && self.may_shift);
        let notes = Notes {
            collected: from.notes.collected || watch.collected,
            interrupted: !attempt.settles,
            won: self.scratch.outcome() == Outcome::Won,
        };
        if let Some(fault) = self.scratch.world().fault() {
            self.fault.get_or_insert_with(|| fault.clone());
        } else if notes.won && self.collect.is_some() && !notes.collected {
            self.findings.won_empty_handed = true;
        } else if goes_on || notes.won {
            self.arrive(from, &attempt, notes);
        }
        let uneventful =
            stays.is_empty() && changes.is_empty() && upset.is_none_or(|tick| tick == 0);
        if uneventful || !vary {
            return uneventful;
        }

        let ticks = attempt.script.inputs().count();
        for (first, stay) in stays.into_iter().filter(|(first, _)| *first < ticks) {
            let script = attempt
                .script
                .entering_at((first + stay / 2).min(ticks - 1));
            let tight = attempt.tight || stay <= 2 * usize::from(SLACK);
            self.try_move(from, Move::whole(script, tight), false);
        }
        for tick in changes {
            let script = attempt
                .script
                .until(tick)
                .then(1, Input::NONE.with(Control::Shift));
            self.try_move(from, Move::whole(script, true), false);
        }
        let may_replan = !from.notes.interrupted || from.level.world().is_scripted();
        if let Some(tick) = upset.filter(|tick| *tick > 0 && may_replan) {
            let script = attempt.script.until(tick);
            self.try_move(
                from,
                Move {
                    script,
                    settles: false,
                    ..attempt
                },
                false,
            );
        }
        false
    }

    /// Records the state that `self.scratch` is in, if it is news.
    pub(super) fn arrive(&mut self, from: &From, by: &Move, notes: Notes) {
        let level = &self.scratch;
        let (Some(before), Some(after)) = (from.level.diver(0), level.diver(0)) else {
            return;
        };
        let cost = from
            .cost
            .then(by.tight, after.shifts.saturating_sub(before.shifts));
        let key = state_key(self.world_key(level), after.position, notes);
        self.parameters_changed |= level.parameters() != from.level.parameters();
        if self.visited.would_improve(key, cost) {
            self.visited.reach(key, cost, (from.id, by), level, notes);
        }
        if let (Some(graph), Some(to)) = (&mut self.graph, self.visited.find(key)) {
            let to = to as usize;
            let situation = super::situation(level, cost, Some(graph.edges.len()));
            match graph.situations.get_mut(to) {
                Some(known) if known.cost <= cost => {}
                Some(known) => *known = situation,
                None => graph.situations.push(situation),
            }
            graph.won = graph.won.or(notes.won.then_some(to));
            graph.edges.push(crate::Edge {
                from: from.id as usize,
                to,
                cost: Cost::of_move(by.tight, after.shifts.saturating_sub(before.shifts)),
                happenings: self.happenings.as_slice().into(),
                by: graph.moves.len() as u32,
            });
            graph.moves.push(by.clone());
        }
    }
}

/// Places within a quarter cell of each other are one. Only lifts and ramps leave the diver
/// anywhere but on an exact footing.
pub(super) fn state_key(world: u64, at: Point, notes: Notes) -> u64 {
    let mut key = StateKey::default();
    if !notes.won {
        key.add(world);
        key.add(((at.x * 4).round() as u64) << 32 | u64::from((at.y * 4).round() as u32));
    }
    key.add(notes.bits().into());
    key.finish()
}
