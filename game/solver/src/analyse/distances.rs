//! How far each situation is from a win, and whether any is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Cost, Graph};

/// The part of a cost that decides par: tight moves in the high bits, then shifts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Length(u32);

impl Length {
    pub fn of(cost: Cost) -> Self {
        Self(u32::from(cost.tight) << 16 | u32::from(cost.shifts))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub fn shifts(self) -> u32 {
        self.0 & 0xffff
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ToGo {
    Win(Length),
    /// No win is known, but it leads to a situation that was not explored.
    Unknown,
    Lost,
}

pub(super) struct Distances<'a> {
    graph: &'a Graph,
    pub to_go: Vec<ToGo>,
}

impl<'a> Distances<'a> {
    /// Dijkstra's search, backward from the win.
    pub fn new(graph: &'a Graph) -> Self {
        let mut by_target: Vec<_> = graph.edges.iter().collect();
        by_target.sort_by_key(|edge| edge.to);
        let leading_to = |situation: usize| {
            let first = by_target.partition_point(|edge| edge.to < situation);
            (by_target[first..].iter()).take_while(move |edge| edge.to == situation)
        };
        let mut to_go = vec![ToGo::Lost; graph.situations.len()];
        let won = graph.won.map(|won| Reverse((Length::default(), won)));
        let mut nearest: BinaryHeap<_> = won.into_iter().collect();
        while let Some(Reverse((length, situation))) = nearest.pop() {
            if to_go[situation] != ToGo::Lost {
                continue;
            }
            to_go[situation] = ToGo::Win(length);
            for edge in leading_to(situation).filter(|edge| to_go[edge.from] == ToGo::Lost) {
                nearest.push(Reverse((length.plus(Length::of(edge.cost)), edge.from)));
            }
        }

        let is_frontier = |at: &usize| !graph.situations[*at].is_expanded;
        let mut doubtful: Vec<_> = match graph.cut_short {
            Some(_) => (0..to_go.len()).filter(is_frontier).collect(),
            None => Vec::new(),
        };
        while let Some(situation) = doubtful.pop() {
            if to_go[situation] == ToGo::Lost {
                to_go[situation] = ToGo::Unknown;
                doubtful.extend(leading_to(situation).map(|edge| edge.from));
            }
        }
        Self { graph, to_go }
    }

    pub fn so_far(&self, situation: usize) -> Length {
        Length::of(self.graph.situations[situation].cost)
    }

    /// The length of the best win that passes through a situation.
    pub fn through(&self, situation: usize) -> Option<Length> {
        match self.to_go[situation] {
            ToGo::Win(rest) => Some(self.so_far(situation).plus(rest)),
            ToGo::Unknown | ToGo::Lost => None,
        }
    }

    /// Whether the edge is the first move of a best way on from where it starts.
    pub fn keeps_par(&self, edge: usize) -> bool {
        let edge = &self.graph.edges[edge];
        match (self.to_go[edge.from], self.to_go[edge.to]) {
            (ToGo::Win(before), ToGo::Win(after)) => before == after.plus(Length::of(edge.cost)),
            _ => false,
        }
    }
}
