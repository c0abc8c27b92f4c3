//! Dijkstra's search: fewest tight moves, then fewest shifts, then fewest moves.
//!
//! It goes layer by layer, where a layer is the situations with so many tight moves and shifts.
//! The shifts out of a layer are the dearest moves, and are played only if it holds no win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::visited::{Progress, Visit, VisitId, Visited};
use crate::Cost;
use crate::space::{MoveSet, SituationKey, Space, Transition};

type Frontier = BinaryHeap<Reverse<(Cost, VisitId)>>;

fn layer(cost: Cost) -> (u8, u8) {
    (cost.tight, cost.shifts)
}

/// A move that was found, for whoever maps them all.
pub(super) struct FoundEdge {
    pub from: VisitId,
    pub to: VisitId,
    pub transition: Transition,
}

pub(super) struct CheapestFirst {
    pub visited: Visited,
    /// Whether each has been expanded at the cost that it has.
    pub is_expanded: Vec<bool>,
    /// If it is there, it gets every move, and not only those that are news.
    pub edges: Option<Vec<FoundEdge>>,
    moves: MoveSet,
    frontier: Frontier,
    /// Where levels are too many to keep, the situations of the arrangement in hand go first.
    /// One that is then reached in fewer moves is expanded again.
    at_hand: Frontier,
    layer: (u8, u8),
    /// The situations of this layer from which a shift has yet to be played.
    shifts: Vec<VisitId>,
    is_shifting: bool,
}

impl CheapestFirst {
    pub fn new(moves: MoveSet) -> Self {
        Self {
            visited: Visited::from_start(),
            is_expanded: vec![false],
            edges: None,
            moves,
            frontier: Frontier::from([Reverse((Cost::default(), 0))]),
            at_hand: Frontier::new(),
            layer: (0, 0),
            shifts: Vec::new(),
            is_shifting: false,
        }
    }

    pub fn bytes(&self) -> usize {
        self.visited.bytes()
            + self.is_expanded.capacity()
            + self.frontier.capacity() * size_of::<(Cost, VisitId)>()
            + self.shifts.capacity() * size_of::<VisitId>()
    }

    /// The situations whose shift is still to be played.
    pub fn pending_shifts(&self) -> &[VisitId] {
        &self.shifts
    }

    pub fn step(&mut self, space: &mut Space) -> Progress {
        if let Some(id) = self.next_shift() {
            return self.follow(id, true, space);
        }
        let Some(Reverse((cost, id))) = self.at_hand.pop().or_else(|| self.frontier.pop()) else {
            return Progress::Exhausted;
        };
        let visit = self.visited[id];
        // A situation that was reached again more cheaply is in the frontier twice.
        if cost != visit.cost || std::mem::replace(&mut self.is_expanded[id as usize], true) {
            return Progress::Going;
        }
        self.layer = layer(cost);
        if visit.situation == SituationKey::WON {
            return Progress::Proved;
        }
        self.follow(id, false, space)
    }

    fn next_shift(&mut self) -> Option<VisitId> {
        let next = self.at_hand.peek().or(self.frontier.peek());
        let layer_is_done = next.is_none_or(|Reverse((cost, _))| layer(*cost) > self.layer);
        if layer_is_done && !self.is_shifting {
            let visited = &self.visited;
            let order = |id: &VisitId| Reverse((visited[*id].situation.arrangement, *id));
            self.shifts.sort_unstable_by_key(order);
            self.shifts.dedup();
            self.is_shifting = true;
        }
        let id = self.is_shifting.then(|| self.shifts.pop()).flatten();
        self.is_shifting = id.is_some();
        id
    }

    fn follow(&mut self, from: VisitId, is_shift: bool, space: &mut Space) -> Progress {
        let Visit {
            situation, cost, ..
        } = self.visited[from];
        let wants_all = self.edges.is_some();
        let stays = !wants_all && !is_shift && space.arrangements.are_many();
        let is_at_hand = |to: SituationKey, total: Cost| {
            stays && to.arrangement == situation.arrangement && layer(total) == layer(cost)
        };
        let mut wants = |to: SituationKey, step: Cost| {
            let Some(id) = self.visited.find(&to).filter(|_| !wants_all) else {
                return true;
            };
            let known = self.visited[id].cost;
            if is_at_hand(to, known) && !self.is_expanded[id as usize] {
                self.at_hand.push(Reverse((known, id)));
            }
            cost.plus(step) < known
        };
        if is_shift {
            space.shift(situation, self.moves, &mut wants);
        } else if space.expand(situation, cost.shifts, self.moves, &mut wants) {
            self.shifts.push(from);
        }

        let mut progress = Progress::Going;
        for transition in space.transitions.drain(..) {
            let total = cost.plus(transition.cost);
            let known = self.visited.find(&transition.to);
            let to = known.filter(|id| self.visited[*id].cost <= total);
            let to = to.unwrap_or_else(|| {
                let id = self.visited.reach(Visit {
                    situation: transition.to,
                    parent: from,
                    by: space.arrangements.moves.intern(transition.by.clone()),
                    cost: total,
                });
                self.is_expanded.resize(self.visited.len(), false);
                self.is_expanded[id as usize] = false;
                match is_at_hand(transition.to, total) {
                    true => self.at_hand.push(Reverse((total, id))),
                    false => self.frontier.push(Reverse((total, id))),
                }
                if transition.to == SituationKey::WON {
                    progress = Progress::Won;
                }
                id
            });
            if let Some(edges) = &mut self.edges {
                edges.push(FoundEdge {
                    from,
                    to,
                    transition,
                });
            }
        }
        progress
    }
}
