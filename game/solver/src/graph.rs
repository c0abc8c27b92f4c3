//! Every situation that a floor can get into, and the moves between them.

use std::sync::Arc;

use engine::{Cell, Direction, Handle, Text};
use rules::{Level, Recording};

use crate::moves::Move;
use crate::{Reason, Solution};

/// What a way costs. Tight moves count most, then shifts, then moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost {
    pub tight: u8,
    pub shifts: u8,
    pub moves: u16,
}

impl Cost {
    /// The cost of one move.
    pub(crate) fn of_move(tight: bool, shifts: u32) -> Self {
        Self {
            tight: tight.into(),
            shifts: shifts.min(u8::MAX.into()) as u8,
            moves: 1,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            tight: self.tight.saturating_add(other.tight),
            shifts: self.shifts.saturating_add(other.shifts),
            moves: self.moves.saturating_add(other.moves),
        }
    }
}

/// A cue that a move gave, other than those of getting about, shifting and prizes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Happening {
    /// Such as [`rules::cues::FISH`].
    pub cue: Text,
    /// What gave it. Things that are alike are interchangeable, so tell those apart by `at`.
    pub source: Option<Handle>,
    pub at: Cell,
}

/// The diver in one place, with everything else in one arrangement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub cell: Cell,
    pub down: Direction,
    /// How many fish follow the diver.
    pub shoal: u32,
    /// Equal for situations that differ only in where the diver and its shoal are.
    pub arrangement: u32,
    /// Whether the diver rests there. If not, it is the start or the middle of a move.
    pub is_at_rest: bool,
    /// Of the cheapest way from the start.
    pub cost: Cost,
    /// The last edge of that way. The start has none.
    pub reached_by: Option<usize>,
    /// False if a budget ran out before all the edges from it were known.
    pub is_expanded: bool,
}

/// One move, between two places in [`Graph::situations`].
#[derive(Clone, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: Cost,
    /// In order. A shift is in `cost`, and is made in the cell of `from`.
    pub happenings: Arc<[Happening]>,
    /// Its place in [`Graph::moves`].
    pub(crate) by: u32,
}

/// What [`explore`](crate::explore) found. A move that ends in death is no edge.
#[derive(Clone)]
pub struct Graph {
    /// The first is the start.
    pub situations: Vec<Situation>,
    /// Sorted by `from`.
    pub edges: Vec<Edge>,
    /// The one situation in which every win ends, if any does. Only its cost has a meaning.
    pub won: Option<usize>,
    /// Why there may be situations or edges beside these. `None` if the graph is complete.
    pub cut_short: Option<Reason>,
    pub(crate) start: Level,
    pub(crate) moves: Vec<Move>,
}

impl Graph {
    /// The places in [`Self::edges`] of those that leave a situation.
    pub fn edges_from(&self, situation: usize) -> std::ops::Range<usize> {
        let first = self.edges.partition_point(|edge| edge.from < situation);
        first..self.edges.partition_point(|edge| edge.from <= situation)
    }

    /// The edges of the cheapest way from the start to a situation.
    pub fn way_to(&self, situation: usize) -> Vec<usize> {
        let before = |edge: &usize| self.situations[self.edges[*edge].from].reached_by;
        let last = self.situations[situation].reached_by;
        let mut edges: Vec<_> = std::iter::successors(last, before).collect();
        edges.reverse();
        edges
    }

    /// Plays a chain of edges from the start. `None` unless it wins.
    pub fn solution(&self, edges: &[usize]) -> Option<Solution> {
        Solution::replay(&self.start, &self.moves_along(edges))
    }

    /// The inputs that play a chain of edges from the start, whether or not it wins.
    pub fn inputs(&self, edges: &[usize]) -> Recording {
        let mut level = self.start.clone();
        let mut inputs = Recording::default();
        for played in self.moves_along(edges) {
            played.play(&mut level, &mut inputs);
        }
        inputs
    }

    fn moves_along(&self, edges: &[usize]) -> Vec<Move> {
        let played = |edge: &usize| self.moves[self.edges[*edge].by as usize].clone();
        edges.iter().map(played).collect()
    }
}
