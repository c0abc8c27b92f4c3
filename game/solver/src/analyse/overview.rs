//! The graph of situations, folded until a person can read it.
//!
//! Places are one node if the diver gets from one to the other without doing anything, and neither
//! is nearer a win. What is left between nodes is a shift, a thing used, or a drop that costs.

use std::collections::BTreeMap;

use engine::{Cell, Problem, Text};
use rules::{Colour, Level, Recording, Setup};
use rustc_hash::{FxHashMap, FxHashSet};

use super::acts::{Act, Acts};
use super::distances::{Distances, ToGo};
use super::ways;
use crate::budget::Budget;
use crate::deeds::type_of;
use crate::{Deed, Edge, Graph, Options, Reason, Report, Solution, deeds, explore};

/// Only so many dead ends are listed, with a way into each.
const MOST_DEAD_ENDS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Won,
    /// A way at par passes through it.
    AtPar,
    /// It can be won, with so many shifts over par.
    OverPar(u32),
    Unknown,
    Lost,
}

/// One situation, wherever in it the diver stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The colour that the diver moves through.
    pub open: Colour,
    pub shoal: u32,
    /// The fewest that reach it.
    pub shifts: u32,
    pub outlook: Outlook,
    /// The last link of the cheapest way to it.
    pub reached_by: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LinkKind {
    Shift,
    /// A thing of this type is gathered or used.
    Thing(Text),
    /// A fall or a jump that cannot be taken back for nothing.
    Move,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub kind: LinkKind,
}

/// One of the distinct solutions.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub solution: Solution,
    pub deeds: Vec<Deed>,
    /// Its path, as places in [`Overview::links`].
    pub links: Vec<usize>,
}

/// A move that loses a floor which could still be won.
#[derive(Clone, Debug, PartialEq)]
pub struct DeadEnd {
    pub link: usize,
    /// Where the move can be made, the first being where `inputs` make it. For a drop, where it ends.
    pub cells: Vec<Cell>,
    /// From the start, up to and with that move.
    pub inputs: Recording,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    /// The first is the start.
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// The ways at par that differ in what they do, the simplest first.
    pub ways: Vec<Way>,
    /// The first few: those beside a way at par, then the rest, each by their shifts.
    pub dead_ends: Vec<DeadEnd>,
    pub cut_short: Option<Reason>,
}

impl Overview {
    /// How many situations there are before a win.
    pub fn situations(&self) -> usize {
        self.nodes.len() - self.count(Outlook::Won)
    }

    pub fn count(&self, outlook: Outlook) -> usize {
        let nodes = self.nodes.iter();
        nodes.filter(|node| node.outlook == outlook).count()
    }

    /// The share of the situations from which no win is left.
    pub fn lost_share(&self) -> f64 {
        self.count(Outlook::Lost) as f64 / self.situations().max(1) as f64
    }
}

/// `report` is the level's own. Tight moves are counted only if its best way needs one.
pub fn overview(
    start: &Level,
    setup: &Setup,
    report: &Report,
    options: &Options,
) -> Result<Overview, Problem> {
    let budget = Budget::new(options);
    let best = report.solution.as_ref();
    let mut exploring = budget.share(1);
    exploring.allow_tight = best.is_some_and(|way| way.tight_moves() > 0);
    // A quarter of the time is left for reading the graph.
    exploring.time = exploring.time.map(|time| time - time / 4);
    let graph = explore(start, &exploring)?;
    let distances = Distances::new(&graph);
    let acts = Acts::new(&graph);
    let mut folding = Folding::new(&graph, &distances, &acts);
    let (paths, ways_cut_short) = ways::distinct(&graph, &distances, &acts, &budget);
    let way = |solution: Solution, links| Way {
        deeds: deeds(start, &solution.inputs, &setup.content),
        solution,
        links,
    };
    let of_path = |path: &Vec<usize>| {
        let links = path.iter().filter_map(|edge| folding.link_of[*edge]);
        Some(way(graph.solution(path)?, links.collect()))
    };
    let mut ways: Vec<_> = paths.iter().filter_map(of_path).collect();
    // A graph that was cut short may lack the best way that the search has found.
    if let Some(best) = best
        && (ways.first()).is_none_or(|way| way.solution.shifts > best.shifts)
    {
        ways = vec![way(best.clone(), Vec::new())];
    }
    Ok(Overview {
        dead_ends: folding.dead_ends(&graph, &acts),
        nodes: std::mem::take(&mut folding.nodes),
        links: folding.links,
        ways,
        cut_short: graph.cut_short.clone().or(ways_cut_short),
    })
}

struct Folding {
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// For each edge of the graph, its link, unless it stays within a node.
    link_of: Vec<Option<usize>>,
}

impl Folding {
    fn new(graph: &Graph, distances: &Distances, acts: &Acts) -> Self {
        let groups = groups(graph, distances, acts);
        let mut by_cost: Vec<_> = (0..groups.len()).collect();
        by_cost.sort_by_key(|at| graph.situations[*at].cost);
        let mut numbers = FxHashMap::default();
        let mut firsts = Vec::new();
        for at in by_cost {
            numbers.entry(groups[at]).or_insert_with(|| {
                firsts.push(at);
                firsts.len() - 1
            });
        }

        let mut links = Vec::new();
        let mut known = FxHashMap::default();
        let link_of = |edge: &Edge| {
            let from = numbers[&groups[edge.from]];
            let to = numbers[&groups[edge.to]];
            (from != to).then(|| {
                let kind = describe(graph, acts, edge).0;
                *known
                    .entry(Link { from, to, kind })
                    .or_insert_with_key(|link| {
                        links.push(link.clone());
                        links.len() - 1
                    })
            })
        };
        let link_of: Vec<_> = graph.edges.iter().map(link_of).collect();
        let first_colour = graph.start.diver(0).map(|it| it.open).unwrap_or_default();
        let node = |at: &usize| {
            let situation = &graph.situations[*at];
            let shifts = u32::from(situation.cost.shifts);
            Node {
                open: [first_colour, first_colour.flipped()][shifts as usize % 2],
                shoal: situation.shoal,
                shifts,
                outlook: outlook(graph, distances, *at),
                reached_by: situation.reached_by.and_then(|edge| link_of[edge]),
            }
        };
        Self {
            nodes: firsts.iter().map(node).collect(),
            links,
            link_of,
        }
    }

    /// Losing moves of one kind from one node are one dead end.
    fn dead_ends(&self, graph: &Graph, acts: &Acts) -> Vec<DeadEnd> {
        let mut found: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (edge, link) in self.link_of.iter().enumerate() {
            let Some(link) = link.map(|link| &self.links[link]) else {
                continue;
            };
            let before = self.nodes[link.from].outlook;
            if before < Outlook::Unknown && self.nodes[link.to].outlook == Outlook::Lost {
                let key = (before, link.from, &link.kind);
                found.entry(key).or_default().push(edge);
            }
        }
        let dead_end = |mut edges: Vec<usize>| {
            edges.sort_by_key(|edge| graph.situations[graph.edges[*edge].from].cost);
            let mut cells = Vec::new();
            for edge in &edges {
                let cell = describe(graph, acts, &graph.edges[*edge]).1;
                cells.extend(Some(cell).filter(|cell| !cells.contains(cell)));
            }
            let mut path = graph.way_to(graph.edges[edges[0]].from);
            path.push(edges[0]);
            Some(DeadEnd {
                link: self.link_of[edges[0]]?,
                cells,
                inputs: graph.inputs(&path),
            })
        };
        // Those that would read alike differ only in where fish were left, so one will do.
        let mut told = FxHashSet::default();
        let is_news =
            |((outlook, from, kind), edges): &((Outlook, usize, &LinkKind), Vec<usize>)| {
                let Node { shifts, shoal, .. } = self.nodes[*from];
                let cell = describe(graph, acts, &graph.edges[edges[0]]).1;
                told.insert((
                    *outlook == Outlook::AtPar,
                    shifts,
                    shoal,
                    (*kind).clone(),
                    cell,
                ))
            };
        let listed = found.into_iter().filter(is_news).take(MOST_DEAD_ENDS);
        let listed = listed.map(|(_, edges)| edges);
        listed.filter_map(dead_end).collect()
    }
}

/// For each situation, one that stands for all that are folded with it. This is union-find.
fn groups(graph: &Graph, distances: &Distances, acts: &Acts) -> Vec<usize> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let mut parents: Vec<_> = (0..graph.situations.len()).collect();
    for edge in graph.edges.iter().filter(|it| graph.won != Some(it.to)) {
        let is_passing = !graph.situations[edge.from].is_at_rest;
        let is_as_far = distances.so_far(edge.from) == distances.so_far(edge.to);
        if distances.to_go[edge.from] == distances.to_go[edge.to]
            && (is_as_far || is_passing)
            && acts.of(edge).is_empty()
        {
            let from = root(&mut parents, edge.from);
            parents[from] = root(&mut parents, edge.to);
        }
    }
    (0..parents.len())
        .map(|at| root(&mut parents, at))
        .collect()
}

fn outlook(graph: &Graph, distances: &Distances, at: usize) -> Outlook {
    match distances.through(at).zip(distances.through(0)) {
        _ if graph.won == Some(at) => Outlook::Won,
        Some((length, par)) if length == par => Outlook::AtPar,
        Some((length, par)) => Outlook::OverPar(length.shifts().saturating_sub(par.shifts())),
        None if distances.to_go[at] == ToGo::Lost => Outlook::Lost,
        None => Outlook::Unknown,
    }
}

/// What a move does above all, and where.
fn describe(graph: &Graph, acts: &Acts, edge: &Edge) -> (LinkKind, Cell) {
    let rank = |act: &Act| matches!(act, Act::Gather { .. });
    let (thing, at) = match acts.of(edge).into_iter().min_by_key(rank) {
        Some(Act::Shift { .. } | Act::LeaveOn(_)) => {
            return (LinkKind::Shift, graph.situations[edge.from].cell);
        }
        Some(Act::Gather { at, fish }) => (fish, at),
        Some(Act::Use { at, thing }) => (thing, at),
        None => (None, graph.situations[edge.to].cell),
    };
    let thing = thing.and_then(|thing| type_of(acts.start(), thing));
    (thing.map_or(LinkKind::Move, LinkKind::Thing), at)
}
