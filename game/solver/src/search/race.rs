//! The searches side by side, on one space: one finds a win soon, and the other proves the best.
//!
//! Turns go by work and not by the clock, so a budget of states gives the same on any machine.

use engine::Problem;

use super::cheapest::CheapestFirst;
use super::novel::NovelFirst;
use super::visited::{Progress, Route, Visited};
use crate::space::{MoveSet, Space};
use crate::{Cost, Reason, Solution};

/// The work that the proof has to itself, unless somebody waits for a win. Most floors need less.
const HEAD_START: u64 = 3_000_000;
/// After this much work with no win, tight moves are tried too.
const PATIENCE: u64 = 20_000_000;
/// Once there is a win, the search for a better one ends at this many situations.
const MOST_TO_IMPROVE: usize = 150_000;

/// What a race is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    AnyWin,
    BestWin,
    /// To visit every situation.
    Everything,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Finish {
    Won,
    Proved,
    /// No move of this set is left to try.
    Exhausted(MoveSet),
    Stopped(Reason),
}

/// A [`NovelFirst`] with the work at which it has its next turn.
struct Scout {
    search: NovelFirst,
    moves: MoveSet,
    due: u64,
}

pub(super) struct Race<'a> {
    pub space: Space<'a>,
    pub best: Option<Solution>,
    /// Whether a way was found that lost when it was replayed.
    pub had_false_win: bool,
    /// How many situations were visited, and the most memory that they took at once.
    pub states: usize,
    pub state_bytes: usize,
}

impl<'a> Race<'a> {
    pub fn new(space: Space<'a>, best: Option<Solution>) -> Self {
        Self {
            space,
            best,
            had_false_win: false,
            states: 0,
            state_bytes: 0,
        }
    }

    fn scouts(&self, moves: MoveSet, aim: Aim) -> Vec<Scout> {
        let options = self.space.options;
        let is_awaited = self.best.is_none() && (options.first || options.on_win.is_some());
        let own = (moves, if is_awaited { 0 } else { HEAD_START });
        let with_tight_moves = (MoveSet::Unjudged, PATIENCE);
        let count = match aim {
            Aim::Everything => 0,
            _ if moves == MoveSet::Forgiving && options.allow_tight => 2,
            _ => 1,
        };
        let scout = |(moves, due)| Scout {
            search: NovelFirst::new(moves),
            moves,
            due,
        };
        [own, with_tight_moves]
            .into_iter()
            .take(count)
            .map(scout)
            .collect()
    }

    pub fn run(&mut self, moves: MoveSet, aim: Aim) -> Result<Finish, Problem> {
        let mut proof = CheapestFirst::new(moves);
        let mut scouts = self.scouts(moves, aim);
        let mut proof_due = 0;
        let mut dropped_states = 0;
        let earlier_states = self.states;
        let finish = loop {
            let own = |scout: &Scout| (scout.search.visited.len(), scout.search.bytes());
            let add = |a: (usize, usize), b: (usize, usize)| (a.0 + b.0, a.1 + b.1);
            let proofs = (proof.visited.len(), proof.bytes());
            let (states, bytes) = scouts.iter().map(own).fold(proofs, add);
            if let Some(reason) = self.account(states + dropped_states, bytes, earlier_states)? {
                break Finish::Stopped(reason);
            }
            let began = self.space.work();
            let turn = (0..scouts.len()).min_by_key(|place| scouts[*place].due);
            let Some(turn) = turn.filter(|turn| scouts[*turn].due < proof_due) else {
                let progress = proof.step(&mut self.space);
                // Until there is a win, the scouts have most of the time.
                let is_behind = self.best.is_none()
                    && scouts
                        .first()
                        .is_some_and(|it| it.due <= proof_due + 1 || it.search.visited.len() > 1);
                proof_due += (self.space.work() - began) * if is_behind { 3 } else { 1 };
                match self.judge(progress, &proof.visited, moves, aim) {
                    Some(finish) => break finish,
                    None => continue,
                }
            };
            let scout = &mut scouts[turn];
            let to_beat = self.best.as_ref().map(Solution::cost);
            scout.search.to_beat = to_beat.filter(|_| aim == Aim::BestWin);
            let progress = scout.search.step(&mut self.space);
            let weight = if to_beat.is_some() { 3 } else { 1 };
            scout.due += (self.space.work() - began) * weight;
            let states = scout.search.visited.len();
            let is_spent =
                progress == Progress::Exhausted || states > MOST_TO_IMPROVE || scout.moves != moves;
            if scout.search.to_beat.is_some() && is_spent && progress != Progress::Won {
                dropped_states += states;
                scouts.remove(turn);
            } else if let Some(finish) =
                self.judge(progress, &scout.search.visited, scout.moves, aim)
            {
                break finish;
            }
        };
        if let Finish::Stopped(_) = finish {
            self.offer(&proof.visited, moves, false);
        }
        // A limit may have cut the last expansion short, which leaves nothing proved.
        let late = self.space.limits.must_stop_now();
        let late = late.filter(|_| finish != Finish::Won);
        self.space
            .fault
            .take()
            .map_or(Ok(late.map_or(finish, Finish::Stopped)), Err)
    }

    fn account(
        &mut self,
        states: usize,
        bytes: usize,
        earlier: usize,
    ) -> Result<Option<Reason>, Problem> {
        let bytes = bytes + self.space.arrangements.bytes();
        self.states = earlier.max(states);
        self.state_bytes = self.state_bytes.max(bytes);
        let stop = (self.space.limits).must_stop(states, bytes + self.space.cache_bytes());
        self.space.fault.take().map_or(Ok(stop), Err)
    }

    /// Whether a search's progress ends the race.
    fn judge(
        &mut self,
        progress: Progress,
        visited: &Visited,
        moves: MoveSet,
        aim: Aim,
    ) -> Option<Finish> {
        match (progress, aim) {
            (Progress::Exhausted, _) => Some(Finish::Exhausted(moves)),
            (Progress::Going, _) | (_, Aim::Everything) => None,
            (Progress::Won, _) => {
                let is_real = self.offer(visited, moves, false);
                (is_real && aim == Aim::AnyWin).then_some(Finish::Won)
            }
            (Progress::Proved, _) if self.offer(visited, moves, aim == Aim::BestWin) => {
                Some(Finish::Proved)
            }
            (Progress::Proved, _) => Some(Finish::Stopped(Reason::DoesNotReplay)),
        }
    }

    /// Replays a search's win, and keeps it if it is the best. Returns whether it won.
    fn offer(&mut self, visited: &Visited, moves: MoveSet, is_proved: bool) -> bool {
        let Some(mut route) = visited.winning_route(&self.space.arrangements) else {
            return false;
        };
        if moves == MoveSet::Unjudged {
            self.mark_tight_moves(&mut route);
        }
        let Some(way) = Solution::replay(self.space.arrangements.start(), &route.moves) else {
            self.had_false_win = true;
            return false;
        };
        let is_better = self.best.as_ref().is_none_or(|it| way.cost() < it.cost());
        if is_better {
            self.space.options.announce(&way);
        }
        if is_better || is_proved {
            self.best = Some(way);
        }
        true
    }

    /// Puts the easiest move between the same two situations in place of each.
    fn mark_tight_moves(&mut self, route: &mut Route) {
        for (ends, played) in route.situations.windows(2).zip(&mut route.moves) {
            let mut wants = |to, _: Cost| to == ends[1];
            let can_shift = (self.space).expand(ends[0], u8::MAX, MoveSet::Whole, &mut wants);
            if can_shift && self.space.transitions.is_empty() {
                self.space.shift(ends[0], MoveSet::Whole, &mut wants);
            }
            match self.space.transitions.drain(..).min_by_key(|it| it.cost) {
                Some(easiest) => *played = easiest.by,
                None => played.tight = true,
            }
        }
    }
}
