//! Every footing that a level's divers can reach, and the ticks from each to each.
//!
//! It is made once, from the terrain as the level begins.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use engine::{Cell, Fixed, Point};
use rules::{Level, Terrain, events};

use super::moves::{Arrival, Body, Footing, Move};
use crate::Mode;

/// The table of times grows with the square of this: 8 MB for each gait.
const MOST_FOOTINGS: usize = 2048;
pub(super) const UNREACHABLE: u16 = u16::MAX;

/// A footing's number.
pub(super) type Spot = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Free,
    /// With a shoal to keep: no shift, and no way by a net or a pike.
    Leading,
}

#[derive(Default)]
pub(crate) struct Chart {
    /// A diver at rest on each footing.
    bodies: Vec<Body>,
    spots: HashMap<Footing, Spot>,
    /// By gait, by the spot set out from, then by the spot arrived at.
    ticks: [Vec<Vec<u16>>; 2],
    /// The cells in which something takes from a shoal.
    takers: HashSet<Cell>,
}

impl Chart {
    pub fn survey(level: &Level) -> Self {
        let terrain = level.terrain();
        let mut chart = Self::default();
        let divers = (0..rules::MOST_DIVERS).filter_map(|player| Body::of(level, player));
        for body in divers.filter_map(|body| body.landed(terrain)) {
            chart.add(body);
        }
        let world = level.world();
        let takers = world.subscribers(events::SHOAL_ENTERS);
        chart.takers = takers.filter_map(|thing| world.cell(thing)).collect();
        chart.measure(Gait::Free, terrain);
        if Mode::of(level) == Some(Mode::Roundup) {
            chart.measure(Gait::Leading, terrain);
        }
        chart
    }

    fn measure(&mut self, gait: Gait, terrain: &Terrain) {
        let mut ways: Vec<Vec<(Spot, u16)>> = Vec::new();
        while let Some(&from) = self.bodies.get(ways.len()) {
            let way = |each: Move| {
                let arrival = self.attempt(gait, each, from, terrain)?;
                Some((
                    self.add(arrival.body)?,
                    each.cost_between_middles(&from, &arrival),
                ))
            };
            ways.push(Move::all().filter_map(way).collect());
        }
        self.ticks[gait as usize] = (0..ways.len()).map(|from| quickest(&ways, from)).collect();
    }

    fn add(&mut self, body: Body) -> Option<Spot> {
        let footing = body.footing()?;
        if self.bodies.len() < MOST_FOOTINGS && !self.spots.contains_key(&footing) {
            self.spots.insert(footing, self.bodies.len());
            self.bodies.push(body.at_rest());
        }
        self.spot(footing)
    }

    pub(super) fn spot(&self, footing: Footing) -> Option<Spot> {
        self.spots.get(&footing).copied()
    }

    pub(super) fn all(&self) -> std::ops::Range<Spot> {
        0..self.bodies.len()
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        self.bodies[spot].at.cell()
    }

    /// The spots in cells whose middles lie within `reach` of a point.
    pub(super) fn near(&self, point: Point, reach: Fixed) -> Vec<Spot> {
        let is_near = |spot: &Spot| self.cell(*spot).centre().is_within(reach, point);
        self.all().filter(is_near).collect()
    }

    pub(super) fn ticks(&self, gait: Gait, from: Spot, to: Spot) -> u16 {
        self.ticks[gait as usize][from][to]
    }

    /// Where a move leads, if it is one of that gait.
    pub(super) fn attempt(
        &self,
        gait: Gait,
        each: Move,
        from: Body,
        terrain: &Terrain,
    ) -> Option<Arrival> {
        let is_taken = |at: Point| at.cell() != from.at.cell() && self.takers.contains(&at.cell());
        let mut loses_fish = false;
        let arrival = each.attempt(from, terrain, |at, _| loses_fish |= is_taken(at))?;
        loses_fish |= is_taken(arrival.body.at) || arrival.body.diver.open != from.diver.open;
        (gait == Gait::Free || !loses_fish).then_some(arrival)
    }
}

/// Dijkstra's algorithm.
fn quickest(ways: &[Vec<(Spot, u16)>], from: Spot) -> Vec<u16> {
    let mut best = vec![UNREACHABLE; ways.len()];
    let mut open = BinaryHeap::from([Reverse((0_u16, from))]);
    best[from] = 0;
    while let Some(Reverse((ticks, spot))) = open.pop() {
        if ticks > best[spot] {
            continue;
        }
        for &(next, cost) in &ways[spot] {
            let ticks = ticks.saturating_add(cost);
            if ticks < best[next] {
                best[next] = ticks;
                open.push(Reverse((ticks, next)));
            }
        }
    }
    best
}
