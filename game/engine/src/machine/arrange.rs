//! Automatic layout: each state stands as many columns from the start as it is steps away.

use std::collections::VecDeque;

use super::Machine;
use crate::{Cell, layered};

/// From one column to the next, and half of from one row to the next, in steps of the grid. The
/// gaps leave room for the transitions' labels.
const COLUMN: i32 = 5 * Machine::NODE.x / 2;
const HALF_ROW: i32 = Machine::NODE.y + 1;
/// How many nodes with no links stand in a row.
const LOOSE_ROW: i32 = 6;

impl Machine {
    /// Moves every node so that none overlap.
    pub fn arrange(&mut self) {
        let any = self.states.len();
        let links = self.transitions.iter();
        let mut links: Vec<_> = links.map(|it| (it.from.unwrap_or(any), it.to)).collect();

        // Most links of a machine lead back. Following the longest paths would string it out.
        let mut steps = vec![None; any + 1];
        for root in [self.start, any].into_iter().chain(0..any) {
            let mut queue = VecDeque::from([(root, 0)]);
            while let Some((node, far)) = queue.pop_front() {
                if steps[node].is_none() {
                    steps[node] = Some(far);
                    let onward = links.iter().filter(|link| link.0 == node);
                    queue.extend(onward.map(|link| (link.1, far + 1)));
                }
            }
        }
        let all_links = links.clone();
        links.retain(|&(from, to)| steps[from].map(|far| far + 1) == steps[to]);

        // Nodes with no links would only make the first column tall, so they get a row underneath.
        let is_linked = |node: &usize| {
            *node == self.start || all_links.iter().any(|link| [link.0, link.1].contains(node))
        };
        let (linked, loose): (Vec<_>, Vec<_>) = (0..=any).partition(is_linked);
        let rank = |node| linked.partition_point(|other| *other < node);
        let links: Vec<_> = links
            .iter()
            .map(|link| (rank(link.0), rank(link.1)))
            .collect();
        let places = layered(linked.len(), &links);
        let column = |node| places[rank(node)].x;
        let inner = all_links
            .iter()
            .filter(|(from, to)| from != to && column(*from) == column(*to));
        let entangled: Vec<_> = inner.map(|link| column(link.0)).collect();

        let mut bottom = 0;
        for (&node, place) in linked.iter().zip(&places) {
            // A column with links inside it zigzags, so that they need not all bend around it.
            let above = places
                .iter()
                .filter(|it| it.x == place.x && it.y < place.y)
                .count() as i32;
            let aside = if entangled.contains(&place.x) {
                above % 2 * Self::NODE.x
            } else {
                0
            };
            *self.place_of(node) = Cell::new(place.x * COLUMN + aside, place.y * HALF_ROW);
            bottom = bottom.max(place.y * HALF_ROW);
        }
        for (count, node) in (0..).zip(loose) {
            let x = count % LOOSE_ROW * (Self::NODE.x + 2);
            let y = (count / LOOSE_ROW + 1) * 2 * HALF_ROW;
            *self.place_of(node) = Cell::new(x, bottom + y);
        }
    }

    /// The node after the last state is that of any state.
    fn place_of(&mut self, node: usize) -> &mut Cell {
        self.states
            .get_mut(node)
            .map_or(&mut self.any_at, |state| &mut state.at)
    }

    /// The first place at or below `wanted` where a new node would cover no other.
    pub fn free_place(&self, wanted: Cell) -> Cell {
        let nodes = self.states.iter().map(|state| state.at);
        free_place(nodes.chain([self.any_at]), wanted)
    }
}

pub(super) fn free_place(nodes: impl Iterator<Item = Cell>, mut wanted: Cell) -> Cell {
    let beside = nodes.filter(|at| (at.x - wanted.x).abs() <= Machine::NODE.x);
    let mut rows: Vec<i32> = beside.map(|at| at.y).collect();
    rows.sort_unstable();
    for row in rows {
        if (row - wanted.y).abs() <= Machine::NODE.y {
            wanted.y = row + 2 * Machine::NODE.y;
        }
    }
    wanted
}
