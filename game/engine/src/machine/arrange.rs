//! Automatic layout: each state stands as many columns from the start as it is steps away.

use std::collections::VecDeque;

use super::Machine;
use crate::{Cell, layered};

/// From one column to the next, and half of from one row to the next, in steps of the grid. The
/// gaps leave room for the transitions' labels.
const COLUMN: i32 = 2 * Machine::NODE.x;
const HALF_ROW: i32 = Machine::NODE.y + 1;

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
        links.retain(|&(from, to)| steps[from].map(|far| far + 1) == steps[to]);

        let nodes = self.states.iter_mut().map(|state| &mut state.at);
        let nodes = nodes.chain([&mut self.any_at]);
        for (at, place) in nodes.zip(layered(any + 1, &links)) {
            *at = Cell::new(place.x * COLUMN, place.y * HALF_ROW);
        }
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
