//! Lays a directed graph out in columns, so that its links run from left to right.
//!
//! No two nodes overlap, whatever the graph, and the same graph always gets the same layout.
//! The cost is that of a few sorts of the nodes and links.

use crate::Cell;

/// The least distance between two nodes of a column, in half rows.
const ROW: i64 = 2;
/// Rows are sought in finer steps than they are given in, so that means are not lost to rounding.
const FINE: i64 = 64;
/// Passes across the columns, alternately rightward and leftward. The last goes rightward.
const SWEEPS: usize = 5;

/// The place of each of `count` nodes, given `links` as `(from, to)`.
///
/// `x` is the column, from 0: a node stands right of all that link to it, except where that link
/// closes a cycle. `y` is in half rows, from 0, so that a node can stand between two others: those
/// of one column are at least 2 apart. Links to nodes that do not exist are ignored.
pub fn layered(count: usize, links: &[(usize, usize)]) -> Vec<Cell> {
    let mut after = vec![Vec::new(); count];
    for &(from, to) in links.iter().filter(|(from, to)| *from.max(to) < count) {
        after[from].push(to);
    }
    let column_of = columns(&after);
    let mut before = vec![Vec::new(); count];
    for (from, targets) in after.iter_mut().enumerate() {
        targets.retain(|&to| column_of[to] > column_of[from]);
        targets.iter().for_each(|&to| before[to].push(from));
    }

    let mut stacks = vec![Vec::new(); column_of.iter().max().map_or(0, |last| last + 1)];
    let mut rows = vec![0; count];
    for (node, &column) in column_of.iter().enumerate() {
        rows[node] = stacks[column].len() as i64 * ROW * FINE;
        stacks[column].push(node);
    }
    for sweep in 0..SWEEPS {
        let neighbours = if sweep % 2 == 0 { &before } else { &after };
        for stack in &mut stacks {
            settle(stack, neighbours, &mut rows);
        }
        stacks.reverse();
    }

    let top = rows.iter().min().copied().unwrap_or(0);
    let place = |(&column, row): (&usize, &i64)| {
        Cell::new(column as i32, ((row - top + FINE / 2) / FINE) as i32)
    };
    column_of.iter().zip(&rows).map(place).collect()
}

/// The length of the longest path to each node, leaving out the links that close cycles.
fn columns(after: &[Vec<usize>]) -> Vec<usize> {
    // A depth-first search with its own stack, since a chain can be as long as the graph.
    let mut seen = vec![false; after.len()];
    let mut finished = Vec::with_capacity(after.len());
    for root in 0..after.len() {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, after[root].iter())];
        while let Some((node, onward)) = path.last_mut() {
            if let Some(&next) = onward.find(|&&next| !seen[next]) {
                seen[next] = true;
                path.push((next, after[next].iter()));
            } else {
                finished.push(*node);
                path.pop();
            }
        }
    }
    let mut columns = vec![0; after.len()];
    let mut placed = vec![false; after.len()];
    for &node in finished.iter().rev() {
        placed[node] = true;
        for &next in after[node].iter().filter(|&&next| !placed[next]) {
            columns[next] = columns[next].max(columns[node] + 1);
        }
    }
    columns
}

/// Moves a column's nodes as near as their spacing allows to the middle of their neighbours.
fn settle(stack: &mut [usize], neighbours: &[Vec<usize>], rows: &mut [i64]) {
    for &node in stack.iter().filter(|&&node| !neighbours[node].is_empty()) {
        let sum: i64 = neighbours[node].iter().map(|&other| rows[other]).sum();
        rows[node] = sum / neighbours[node].len() as i64;
    }
    stack.sort_by_key(|&node| rows[node]);

    // Nodes that crowd each other become one run, which stands at the mean of their wishes.
    let offset = |place: usize| place as i64 * ROW * FINE;
    let mut runs: Vec<(i64, i64)> = Vec::new();
    for (place, &node) in stack.iter().enumerate() {
        let mut sum = rows[node] - offset(place);
        let mut size = 1;
        while let Some(above) = runs.pop_if(|above| above.0 / above.1 > sum / size) {
            sum += above.0;
            size += above.1;
        }
        runs.push((sum, size));
    }
    let tops = runs
        .into_iter()
        .flat_map(|(sum, size)| (0..size).map(move |_| sum / size));
    for (place, (&node, top)) in stack.iter().zip(tops).enumerate() {
        rows[node] = top + offset(place);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;

    #[test]
    fn a_diamond_is_symmetric() {
        let places = layered(4, &[(0, 1), (0, 2), (1, 3), (2, 3)]);
        let expected = [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(x, y)| Cell::new(x, y));
        assert_eq!(places, expected);
    }

    #[test]
    fn links_that_need_not_cross_do_not() {
        let places = layered(4, &[(0, 3), (1, 2)]);
        assert_eq!((places[0].y, places[1].y), (places[3].y, places[2].y));
    }

    #[test]
    fn a_long_cycle_does_not_overflow_the_stack() {
        let count = 100_000;
        let links: Vec<_> = (0..count).map(|node| (node, (node + 1) % count)).collect();
        assert_eq!(layered(count, &links)[count - 1].x, count as i32 - 1);
    }

    proptest::proptest! {
        #![proptest_config(crate::machine::testing::seeded(200))]

        #[test]
        fn no_two_nodes_overlap(links in vec((0..20usize, 0..20usize), 0..50)) {
            let places = layered(18, &links);
            for (node, a) in places.iter().enumerate() {
                assert!(places[..node].iter().all(|b| a.x != b.x || (a.y - b.y).abs() >= 2));
            }
        }

        #[test]
        fn without_cycles_every_link_runs_rightward(links in vec((0..20usize, 0..20usize), 0..80)) {
            let links: Vec<_> = links.into_iter().filter(|(from, to)| from > to).collect();
            let places = layered(20, &links);
            assert!(links.iter().all(|&(from, to)| places[from].x < places[to].x));
        }
    }
}
