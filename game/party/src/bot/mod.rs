//! A computer opponent. It presses buttons as a person would, and is no part of the level.
//!
//! On each footing it tries every move from where it really is, and takes the one that leaves it
//! the least time from its goal by the [`Chart`]. So it needs no hints from a level's author.

mod chart;
mod herding;
mod moves;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use engine::{Fixed, Point, Random};
use rules::{Input, Level};

use crate::{Mode, Phase, Scores, Skill};
pub(crate) use chart::Chart;
use chart::{Gait, Spot, UNREACHABLE};
use moves::{Body, Move};

/// A runner makes only for places that it reaches this many ticks before the chaser could.
const HEAD_START: u16 = 12;
/// With the chaser this many ticks away, a runner need not run.
const SAFE_DISTANCE: u16 = 110;
/// Ticks of luck in judging a move, so that no two opponents take quite the same line.
const WHIM: usize = 3;
/// After this many moves that brought it no nearer, it makes one at random.
const PATIENCE: u32 = 6;
const REST_TICKS: i32 = 6;

pub(crate) struct Bot {
    player: usize,
    skill: Skill,
    random: Random,
    /// The rest of its move: where it should be on each tick, and what to press there.
    script: VecDeque<(Point, Input)>,
    /// What it has pressed that the level has yet to receive, oldest first.
    on_the_way: VecDeque<Input>,
    goals: Vec<Spot>,
    /// The nearest that it has come to these goals, in ticks, and the moves made since.
    progress: (u16, u32),
}

impl Bot {
    /// Its inputs reach the level `delay` ticks after it gives them.
    pub fn new(player: usize, skill: Skill, seed: u32, delay: usize) -> Self {
        Self {
            player,
            skill,
            random: Random::new(u64::from(seed) << 2 | player as u64),
            script: VecDeque::new(),
            on_the_way: vec![Input::NONE; delay].into(),
            goals: Vec::new(),
            progress: (UNREACHABLE, 0),
        }
    }

    /// Call it once for each tick.
    pub fn input(&mut self, level: &Level, chart: &Chart) -> Input {
        let Some(mut body) = Body::of(level, self.player) else {
            return Input::NONE;
        };
        for input in &self.on_the_way {
            body.step(*input, level.terrain());
        }
        if self.script.front().is_none_or(|(at, _)| *at != body.at) {
            self.script.clear();
            self.decide(body, level, chart);
        }
        let input = self
            .script
            .pop_front()
            .map_or(Input::NONE, |(_, input)| input);
        self.on_the_way.push_back(input);
        self.on_the_way.pop_front();
        input
    }

    fn decide(&mut self, body: Body, level: &Level, chart: &Chart) {
        let scores = Scores::of(level);
        let terrain = level.terrain();
        let (Some(footing), Phase::Playing) = (body.footing(), scores.phase) else {
            return;
        };
        let here = chart.spot(footing);
        let (goals, gait) = match level.diver(self.player) {
            Some(diver) if Mode::of(level) == Some(Mode::Roundup) => {
                herding::goals(diver, level, chart)
            }
            _ => (self.choose_goals(here, &scores, level, chart), Gait::Free),
        };
        let left = |from: Option<Spot>| {
            let times = goals
                .iter()
                .filter_map(|goal| Some(chart.ticks(gait, from?, *goal)));
            times.min().unwrap_or(UNREACHABLE)
        };
        if goals.is_empty() || self.dawdles(scores.it == Some(self.player)) {
            let ticks = self.random.between(REST_TICKS, 2 * REST_TICKS);
            return self.hold(body, Input::NONE, ticks, level);
        }
        if left(here) == 0 {
            return self.hold(body, self.close_in(body, &scores, level), 1, level);
        }

        self.progress = match self.progress {
            (nearest, moves) if goals == self.goals && left(here) >= nearest => {
                (nearest, moves + 1)
            }
            _ => (left(here), 0),
        };
        let is_stuck = self.progress.1 % PATIENCE == PATIENCE - 1;
        let judge = |each: Move| {
            // Where no way keeps the shoal, it is better lost than stood with.
            let gait = if left(here) == UNREACHABLE {
                Gait::Free
            } else {
                gait
            };
            let arrival = chart.attempt(gait, each, body, terrain)?;
            let ticks = arrival.cost + i32::from(left(chart.spot(arrival.footing)));
            let luck = self.random.below(if is_stuck { 120 } else { WHIM });
            Some((ticks + luck as i32, each))
        };
        if let Some((_, best)) = Move::all()
            .filter_map(judge)
            .min_by_key(|(ticks, _)| *ticks)
        {
            best.attempt(body, terrain, |at, input| {
                self.script.push_back((at, input))
            });
        }
        self.goals = goals;
    }

    /// Lesser opponents are as sure-footed, but stop to think. A chaser stops less, or it would
    /// never gain on a runner as fast as itself.
    fn dawdles(&mut self, is_chasing: bool) -> bool {
        let chances = match self.skill {
            Skill::Gentle => 3,
            Skill::Fair => 8,
            Skill::Fierce => 30,
        };
        self.random
            .one_in(if is_chasing { 3 * chances } else { chances })
    }

    fn hold(&mut self, mut body: Body, input: Input, ticks: i32, level: &Level) {
        for _ in 0..ticks {
            self.script.push_back((body.at, input));
            if !body.step(input, level.terrain()) || body.footing().is_none() {
                // Stopping here would carry it over an edge, or onto spikes: next tick, think again.
                self.script.truncate(1);
                return;
            }
        }
    }

    /// On the footing that it wanted, it makes for the very point.
    fn close_in(&self, body: Body, scores: &Scores, level: &Level) -> Input {
        let others = level
            .divers()
            .filter(|other| usize::from(other.player) != self.player);
        let quarry = others
            .filter(|_| scores.it == Some(self.player))
            .map(|other| other.position);
        let points = quarry.chain(scores.players[self.player].goal.map(|(at, _)| at));
        let offsets = points.map(|at| (at - body.at).into_frame(body.diver.down));
        let nearest = offsets.min_by_key(|off| off.x.abs() + off.y.abs());
        Input::toward(nearest.map_or(0, |off| off.x.signum()))
    }

    /// The spots of which it wants to reach any one.
    fn choose_goals(
        &self,
        here: Option<Spot>,
        scores: &Scores,
        level: &Level,
        chart: &Chart,
    ) -> Vec<Spot> {
        let spot_of = |player| {
            chart.spot(
                Body::of(level, player)?
                    .landed(level.terrain())?
                    .footing()?,
            )
        };
        match (scores.it, scores.players[self.player].goal) {
            (Some(it), _) if it == self.player => {
                let others = (0..scores.players.len()).filter(|player| *player != it);
                others.filter_map(spot_of).collect()
            }
            (Some(it), _) => here
                .zip(spot_of(it))
                .and_then(|(here, it)| refuge(chart, here, it))
                .into_iter()
                .collect(),
            (None, Some((at, reach))) => chart.near(at, reach - Fixed::ratio(1, 10)),
            (None, None) => Vec::new(),
        }
    }
}

/// The spot furthest from the chaser among those that a runner gets to first.
fn refuge(chart: &Chart, runner: Spot, chaser: Spot) -> Option<Spot> {
    let gap = chart.ticks(Gait::Free, chaser, runner);
    let is_won = |spot: &Spot| {
        chart
            .ticks(Gait::Free, runner, *spot)
            .saturating_add(HEAD_START.min(gap / 2))
            <= chart.ticks(Gait::Free, chaser, *spot)
    };
    let spots = chart.all().filter(|spot| {
        gap < SAFE_DISTANCE && chart.ticks(Gait::Free, runner, *spot) != UNREACHABLE
    });
    spots
        .filter(is_won)
        .max_by_key(|spot| chart.ticks(Gait::Free, chaser, *spot))
}
