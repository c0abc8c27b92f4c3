//! The search for any win at all: situations that are unlike those seen so far go first.
//!
//! It sees each situation through a relaxed floor, on which fish are only sums: what follows the
//! diver, and what lies in each counter's reach. That floor has few situations however busy the
//! real one is, and a win is nearly always among the first real ones that stand for them. The rest
//! wait their turn, so nothing is lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use engine::{Cell, CellRect, Reflect, StateKey};
use rules::{Level, Role, ThingRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::visited::{Progress, Visit, VisitId, Visited};
use crate::Cost;
use crate::space::{ArrangementId, MoveSet, SituationKey, Space};

/// How far from the diver a change of terrain makes a situation unlike another.
const NEARBY: i32 = 2;

/// An arrangement on the relaxed floor.
#[derive(Clone, Copy)]
struct Outline {
    sums: StateKey,
    /// The resting fish that the diver could gather with no shift, if it could get to them.
    in_own_colour: i32,
    /// Where the things are that the tide moves.
    tidal: StateKey,
}

impl Outline {
    fn of(level: &Level, collected: bool) -> Option<Self> {
        let (diver, _) = level.first_diver()?;
        let fish = || level.things(Role::Counted);
        let resting = || fish().filter(|it| it.leader().is_none());
        let sum =
            |fish: &mut dyn Iterator<Item = ThingRef>| fish.map(ThingRef::counts_as).sum::<i32>();
        let mut sums = StateKey::default();
        diver.open.add_to_key(&mut sums);
        diver.down.add_to_key(&mut sums);
        sums.add(u64::from(diver.shoal) << 1 | u64::from(collected));
        sums.add(sum(&mut fish().filter(|it| it.leader().is_some())) as u64);
        for source in level.things(Role::PowerSource) {
            sums.add(source.powered_channel().unwrap_or(0).into());
        }
        for counter in level.things(Role::Counter) {
            let reach = counter.counter()?.reach;
            let middle = counter.middle();
            let mut near = resting().filter(|it| it.middle().is_within(reach, middle));
            sums.add(sum(&mut near) as u64);
        }
        let is_own = |it: &ThingRef| level.terrain().colour(it.cell()) == diver.open;
        let world = level.world();
        let mut tidal = StateKey::default();
        for thing in world.subscribers(rules::events::TIDE) {
            world.cell(thing)?.add_to_key(&mut tidal);
        }
        Some(Self {
            sums,
            tidal,
            in_own_colour: sum(&mut resting().filter(is_own)),
        })
    }
}

pub(super) struct NovelFirst {
    pub visited: Visited,
    /// Once there is a win, it looks only for one with fewer tight moves or shifts.
    pub to_beat: Option<Cost>,
    moves: MoveSet,
    /// Each with how many like it came before.
    frontier: BinaryHeap<Reverse<(u16, Cost, VisitId)>>,
    outlines: FxHashMap<ArrangementId, Outline>,
    /// For each situation of the relaxed floor, how often it was met, and with how few shifts.
    met: FxHashMap<u64, (u16, (u8, u8))>,
    /// The same situations, each with one more detail.
    details: FxHashSet<u64>,
}

impl NovelFirst {
    pub fn new(moves: MoveSet) -> Self {
        Self {
            visited: Visited::from_start(),
            to_beat: None,
            moves,
            frontier: BinaryHeap::from([Reverse((0, Cost::default(), 0))]),
            outlines: FxHashMap::default(),
            met: FxHashMap::default(),
            details: FxHashSet::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.visited.bytes()
            + self.frontier.capacity() * size_of::<(u16, Cost, VisitId)>()
            + self.outlines.capacity() * size_of::<(ArrangementId, Outline)>()
            + (2 * self.met.capacity() + self.details.capacity()) * size_of::<u64>()
    }

    pub fn step(&mut self, space: &mut Space) -> Progress {
        let Some(Reverse((_, cost, from))) = self.frontier.pop() else {
            return Progress::Exhausted;
        };
        let to_beat = self.to_beat;
        let could_win = |it: Cost| to_beat.is_none_or(|best| it < Cost { moves: 0, ..best });
        if !could_win(cost) {
            return Progress::Going;
        }
        let situation = self.visited[from].situation;
        let mut wants = |to: SituationKey, step: Cost| {
            could_win(cost.plus(step))
                && (to == SituationKey::WON || self.visited.find(&to).is_none())
        };
        let can_shift = space.expand(situation, cost.shifts, self.moves, &mut wants);
        let mut transitions = std::mem::take(&mut space.transitions);
        if can_shift {
            space.shift(situation, self.moves, &mut wants);
            transitions.append(&mut space.transitions);
        }
        transitions.sort_by_key(|transition| transition.cost);
        let mut progress = Progress::Going;
        for transition in transitions.drain(..) {
            let visit = Visit {
                situation: transition.to,
                parent: from,
                by: space.arrangements.moves.intern(transition.by),
                cost: cost.plus(transition.cost),
            };
            if visit.situation == SituationKey::WON && progress == Progress::Going {
                self.visited.reach(visit);
                progress = Progress::Won;
            } else if self.visited.find(&visit.situation).is_none() {
                let id = self.visited.add(visit);
                let rank = self.rank(&visit, space).unwrap_or(u16::MAX);
                self.frontier.push(Reverse((rank, visit.cost, id)));
            }
        }
        space.transitions = transitions;
        progress
    }

    /// 0 for a situation that is new on the relaxed floor, or cheaper than before; 1 for one that is
    /// new in some detail; and then more for each that is like it.
    fn rank(&mut self, visit: &Visit, space: &mut Space) -> Option<u16> {
        let arrangement = visit.situation.arrangement;
        let level = space.arrangements.level(arrangement);
        let outline = match self.outlines.get(&arrangement) {
            Some(outline) => *outline,
            None => {
                let collected = space.arrangements.notes(arrangement).collected;
                let outline = Outline::of(&level, collected)?;
                *self.outlines.entry(arrangement).or_insert(outline)
            }
        };
        let cell: Cell = space.place(visit.situation).cell();
        let mut relaxed = outline.sums;
        cell.add_to_key(&mut relaxed);

        let nearby = CellRect::sized(cell, 1, 1).grown(NEARBY);
        let details = [
            level.terrain().key_within(nearby),
            outline.in_own_colour as u64,
            outline.tidal.finish(),
        ];
        let mut has_new_detail = false;
        for detail in details {
            let mut key = relaxed;
            key.add(detail);
            has_new_detail |= self.details.insert(key.finish());
        }
        let layer = (visit.cost.tight, visit.cost.shifts);
        let never = (0, (u8::MAX, u8::MAX));
        let (times, cheapest) = self.met.entry(relaxed.finish()).or_insert(never);
        if layer < *cheapest {
            *cheapest = layer;
            Some(0)
        } else if has_new_detail {
            Some(1)
        } else {
            *times = times.saturating_add(1);
            Some(times.saturating_add(1))
        }
    }
}
