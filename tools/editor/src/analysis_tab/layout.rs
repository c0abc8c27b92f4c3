//! Where each situation goes in the picture of the graph.
//!
//! Columns run by the shifts that reach a situation, and then by what was done since the last.
//! Bands run by its outlook: at par on top, then over par, then lost. Where a column of a band has
//! more situations than rows, the rest share its last row.

use std::collections::{BTreeMap, BTreeSet};

use solver::{Outlook, Overview};

pub const BANDS: usize = 3;
const MOST_ROWS: [usize; BANDS] = [4, 3, 3];
/// The most columns for one number of shifts.
const MOST_STEPS: usize = 6;
/// So many of the ways are given room to run from left to right, and are drawn whole.
pub const WAYS_LAID_OUT: usize = 8;

/// One circle of the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub column: usize,
    pub band: usize,
    pub row: usize,
    /// The first of its situations, and how many it stands for.
    pub node: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphLayout {
    pub spots: Vec<Spot>,
    /// For each node, its place in `spots`.
    pub spot_of: Vec<usize>,
    /// The links that are drawn, no two between the same spots.
    pub links: Vec<usize>,
    /// For each number of shifts that occurs, its columns.
    pub groups: Vec<(u32, std::ops::Range<usize>)>,
    pub rows: [usize; BANDS],
}

fn band(outlook: Outlook) -> usize {
    match outlook {
        Outlook::Won | Outlook::AtPar => 0,
        Outlook::OverPar(_) | Outlook::Unknown => 1,
        Outlook::Lost => 2,
    }
}

impl GraphLayout {
    pub fn new(overview: &Overview) -> Self {
        let nodes = &overview.nodes;
        let mut layout = Self::default();
        let columns = layout.find_columns(overview);
        let mut rank = vec![usize::MAX; nodes.len()];
        for (number, way) in overview.ways.iter().enumerate().rev() {
            for link in &way.links {
                rank[overview.links[*link].to] = number;
            }
        }
        let mut stacks: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, node) in nodes.iter().enumerate() {
            let place = (columns[index], band(node.outlook));
            stacks.entry(place).or_default().push(index);
        }
        layout.spot_of = vec![0; nodes.len()];
        for ((column, band), mut stack) in stacks {
            // Each lies level with what led to it, as far as it can, so that few links cross.
            let above = |node: usize| {
                let from = overview.links[nodes[node].reached_by?].from;
                let spot = layout.spots.get(layout.spot_of[from])?;
                Some((spot.band, spot.row))
            };
            stack.sort_by_key(|node| (rank[*node], nodes[*node].outlook, above(*node)));
            layout.stack(column, band, &stack);
        }
        layout.choose_links(overview);
        layout
    }

    pub fn columns(&self) -> usize {
        self.groups.last().map_or(0, |(_, columns)| columns.end)
    }

    fn find_columns(&mut self, overview: &Overview) -> Vec<usize> {
        let nodes = &overview.nodes;
        let mut steps = vec![0; nodes.len()];
        let cheapest = nodes.iter().filter_map(|node| node.reached_by);
        let ways = overview.ways.iter().take(WAYS_LAID_OUT);
        let along_ways = ways.flat_map(|way| way.links.iter().copied());
        // The cheapest links come twice, to carry on what the ways have pushed along.
        for link in cheapest.clone().chain(along_ways).chain(cheapest) {
            let link = &overview.links[link];
            if nodes[link.from].shifts == nodes[link.to].shifts {
                steps[link.to] = steps[link.to].max(steps[link.from] + 1);
            }
        }
        // The best band of each number of shifts decides how many columns that gets.
        let mut lasts = BTreeMap::new();
        for (node, step) in nodes.iter().zip(&steps) {
            let is_at_par = band(node.outlook) == 0;
            let last = lasts.entry(node.shifts).or_insert((false, 0));
            *last = (is_at_par, *step).max(*last);
        }
        let has_par = !overview.ways.is_empty();
        for (shifts, (is_at_par, last)) in &lasts {
            let most = if *is_at_par {
                MOST_STEPS
            } else {
                3 - 2 * usize::from(has_par)
            };
            let first = self.columns();
            (self.groups).push((*shifts, first..first + (last + 1).min(most)));
        }
        let column = |(node, step): (&solver::Node, &usize)| {
            let group = self
                .groups
                .partition_point(|(shifts, _)| *shifts < node.shifts);
            let columns = &self.groups[group].1;
            let last = lasts[&node.shifts].1;
            columns.start + (*step).min(last) * (columns.len() - 1) / last.max(1)
        };
        nodes.iter().zip(&steps).map(column).collect()
    }

    fn stack(&mut self, column: usize, band: usize, nodes: &[usize]) {
        for (row, node) in nodes.iter().enumerate() {
            if row < MOST_ROWS[band] {
                self.rows[band] = self.rows[band].max(row + 1);
                self.spots.push(Spot {
                    column,
                    band,
                    row,
                    node: *node,
                    count: 0,
                });
            }
            let last = self.spots.len() - 1;
            self.spots[last].count += 1;
            self.spot_of[*node] = last;
        }
    }

    /// Those of the ways, those that first lose the floor from par, and the cheapest to each spot.
    fn choose_links(&mut self, overview: &Overview) {
        let ways = overview.ways.iter().take(WAYS_LAID_OUT);
        let along_ways = ways.flat_map(|way| way.links.iter().copied());
        let losing = overview.dead_ends.iter().map(|dead_end| dead_end.link);
        let from_par =
            |link: &usize| overview.nodes[overview.links[*link].from].outlook == Outlook::AtPar;
        let cheapest = (self.spots.iter()).filter_map(|spot| overview.nodes[spot.node].reached_by);
        let mut joined = BTreeSet::new();
        let is_new = |link: &usize| {
            let link = &overview.links[*link];
            let ends = (self.spot_of[link.from], self.spot_of[link.to]);
            ends.0 != ends.1 && joined.insert(ends)
        };
        let links = along_ways.chain(losing.filter(from_par)).chain(cheapest);
        self.links = links.filter(is_new).collect();
    }
}
