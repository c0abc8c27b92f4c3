//! The situations that a search has reached, each with the way there.

use crate::Cost;
use crate::interner::{Interner, Keyed};
use crate::moves::Move;
use crate::space::{Arrangements, MoveId, SituationKey};

/// A situation's place among those that one search has reached. The start is 0.
pub(super) type VisitId = u32;

/// 20 bytes.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub situation: SituationKey,
    pub parent: VisitId,
    pub by: MoveId,
    pub cost: Cost,
}

impl Keyed for Visit {
    type Key = SituationKey;

    fn key(&self) -> &SituationKey {
        &self.situation
    }
}

pub(super) type Visited = Interner<Visit>;

/// The situations from the start to a win, with the move into each but the first.
pub(super) struct Route {
    pub situations: Vec<SituationKey>,
    pub moves: Vec<Move>,
}

impl Visited {
    pub(super) fn from_start() -> Self {
        let mut visited = Self::default();
        visited.add(Visit {
            situation: SituationKey::START,
            parent: 0,
            by: 0,
            cost: Cost::default(),
        });
        visited
    }

    /// Records a way to a situation, in place of any other.
    #[inline]
    pub(super) fn reach(&mut self, visit: Visit) -> VisitId {
        let Some(known) = self.find(&visit.situation) else {
            return self.add(visit);
        };
        self[known] = visit;
        known
    }

    pub(super) fn winning_route(&self, arrangements: &Arrangements) -> Option<Route> {
        let parent = |id: &VisitId| (*id != 0).then(|| self[*id].parent);
        let won = self.find(&SituationKey::WON)?;
        let ids = std::iter::successors(Some(won), parent);
        let mut visits: Vec<_> = ids.map(|id| self[id]).collect();
        visits.reverse();
        let played = |visit: &Visit| arrangements.moves[visit.by].clone();
        Some(Route {
            situations: visits.iter().map(|visit| visit.situation).collect(),
            moves: visits[1..].iter().map(played).collect(),
        })
    }
}

/// What one step of a search came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Going,
    /// It has a better win than it had.
    Won,
    /// No win is cheaper than the one that it has.
    Proved,
    /// It has nothing left to try.
    Exhausted,
}
