//! Where a machine's nodes, arrows and labels lie, in units at a scale of one.
//!
//! Only the nodes' places are the author's. An arrow bends as little as it must to clear other
//! nodes and the arrows between the same two, and a label slides along it to a free spot.

use std::f32::consts::PI;

use engine::Cell;
use engine::machine::{Machine, Transition};
use ui::paint::{Rect, Vec2, arc, vec2};
use ui::text::Style;
use ui::theme::{SIZE_SMALL, SPACE, SPACE_S};

use crate::machine_draft::{MachinePart, Node};

/// Units to a step of the grid.
pub const STEP: f32 = 20.0;
pub const LABEL: Style = Style::new(SIZE_SMALL).centre().middle();
const LABEL_HEIGHT: f32 = 18.0;
const WIDEST_LABEL: f32 = 200.0;
/// How far apart the middles of arrows between the same two nodes are.
const LANE: f32 = 26.0;
/// Further bends to try, in lanes, when an arrow would cross a node.
const DETOURS: [f32; 9] = [0.0, 1.5, -1.5, 3.0, -3.0, 4.5, -4.5, 6.5, -6.5];
/// Places for a label to try, as shares of the way along its arrow.
const LABEL_SPOTS: [f32; 7] = [0.5, 0.38, 0.62, 0.26, 0.74, 0.16, 0.84];
const SEGMENTS: usize = 24;
/// How near the pointer must come to an arrow.
const REACH: f32 = 7.0;

pub struct Diagram {
    /// The states' nodes, then that of any state.
    nodes: Vec<Rect>,
    /// One for each transition.
    pub arrows: Vec<Arrow>,
}

pub struct Arrow {
    /// At least two.
    pub points: Vec<Vec2>,
    pub label: String,
    pub plate: Rect,
    /// No free spot was found for the label, so it shows only when its arrow is picked out.
    pub is_crowded: bool,
}

pub fn point_of(at: Cell) -> Vec2 {
    vec2(at.x as f32, at.y as f32) * STEP
}

pub fn cell_at(point: Vec2) -> Cell {
    let steps = (point / STEP).round();
    Cell::new(steps.x as i32, steps.y as i32)
}

impl Diagram {
    /// `label` words a transition.
    pub fn new(machine: &Machine, label: impl Fn(&Transition) -> String) -> Self {
        let places = machine
            .states
            .iter()
            .map(|state| state.at)
            .chain([machine.any_at]);
        let nodes = places.map(|at| Rect::centred(point_of(at), point_of(Machine::NODE)));
        let mut diagram = Self {
            nodes: nodes.collect(),
            arrows: Vec::new(),
        };
        for (at, transition) in machine.transitions.iter().enumerate() {
            let ends = (transition.from, Some(transition.to));
            let joins = |ends| move |other: &&Transition| (other.from, Some(other.to)) == ends;
            let twins = machine.transitions[..at].iter().filter(joins(ends)).count() as f32;
            let is_two_way = machine
                .transitions
                .iter()
                .any(|other| joins((ends.1, ends.0))(&other));
            let points = match ends.0 == ends.1 {
                true => noose(diagram.node(ends.0), twins),
                false => diagram.route(ends, twins + if is_two_way { 0.5 } else { 0.0 }),
            };
            let arrow = diagram.labelled(points, label(transition));
            diagram.arrows.push(arrow);
        }
        diagram
    }

    pub fn node(&self, node: Node) -> Rect {
        self.nodes[node.unwrap_or(self.nodes.len() - 1)]
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> + use<> {
        (0..self.nodes.len() - 1).map(Some).chain([None])
    }

    /// The handle that a new transition is dragged from.
    pub fn port(&self, node: Node) -> Vec2 {
        self.node(node).at(1.0, 0.5)
    }

    pub fn bounds(&self) -> Rect {
        let arrows = self.arrows.iter();
        let points =
            arrows.flat_map(|arrow| arrow.points.iter().copied().chain(arrow.plate.corners()));
        Rect::around(points.chain(self.nodes.iter().flat_map(|node| node.corners())))
    }

    pub fn middle_of(&self, part: MachinePart) -> Option<Vec2> {
        match part {
            MachinePart::Whole => None,
            MachinePart::Node(node) => Some(self.node(node).centre()),
            MachinePart::Transition(at) => Some(self.arrows[at].plate.centre()),
        }
    }

    /// What is drawn uppermost at a point.
    pub fn part_at(&self, point: Vec2) -> MachinePart {
        if let Some(node) = self
            .nodes()
            .rfind(|&node| self.node(node).inset(-SPACE).contains(point))
        {
            return MachinePart::Node(node);
        }
        let distance = |arrow: &Arrow| match !arrow.is_crowded && arrow.plate.contains(point) {
            true => -1.0,
            false => arrow
                .points
                .windows(2)
                .map(|pair| distance_to(point, pair[0], pair[1]))
                .fold(f32::MAX, f32::min),
        };
        let near = self
            .arrows
            .iter()
            .map(distance)
            .enumerate()
            .filter(|(_, far)| *far < REACH);
        let nearest = near.min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map_or(MachinePart::Whole, |(at, _)| MachinePart::Transition(at))
    }

    /// The nearest node that lies in direction `way`, for keys and the pad.
    pub fn neighbour(&self, of: Node, way: Vec2) -> Option<Node> {
        let cost = |node: Node| {
            let offset = self.node(node).centre() - self.node(of).centre();
            // Nodes that lie on top of each other are reached in the order of their list.
            let order = node.cmp(&of) as i32 as f32 * (way.x + way.y);
            let ahead = if offset == Vec2::ZERO {
                order
            } else {
                offset.dot(way)
            };
            (ahead > 0.0).then(|| (node, ahead + 2.0 * offset.perp_dot(way).abs()))
        };
        let nearest = self
            .nodes()
            .filter_map(cost)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(node, _)| node)
    }

    fn route(&self, ends: (Node, Node), lanes: f32) -> Vec<Vec2> {
        let from = self.node(ends.0);
        let to = self.node(ends.1);
        let around = Rect::between(from.centre(), to.centre()).inset(-(lanes + 10.0) * LANE);
        let others = self.nodes.iter().filter(|node| ![from, to].contains(node));
        let others: Vec<_> = others
            .filter(|node| around.contains(node.centre()))
            .map(|node| node.inset(-SPACE))
            .collect();
        let is_clear = |points: &Vec<Vec2>| {
            !others
                .iter()
                .any(|node| points.iter().any(|point| node.contains(*point)))
        };
        let mut routes = DETOURS
            .into_iter()
            .map(|detour| curve(from, to, (lanes + detour) * LANE));
        routes
            .find(is_clear)
            .unwrap_or_else(|| curve(from, to, lanes * LANE))
    }

    fn labelled(&self, points: Vec<Vec2>, label: String) -> Arrow {
        let size = vec2(
            (LABEL.width(&label) + SPACE + SPACE_S).min(WIDEST_LABEL),
            LABEL_HEIGHT,
        );
        let plate = |share: f32| {
            Rect::centred(
                points[(share * (points.len() - 1) as f32).round() as usize],
                size,
            )
        };
        let is_free = |plate: &Rect| {
            let shown = self.arrows.iter().filter(|arrow| !arrow.is_crowded);
            let mut taken = shown.map(|arrow| &arrow.plate).chain(&self.nodes);
            taken.all(|other| other.inset(-2.0).intersection(*plate).is_empty())
        };
        let free = LABEL_SPOTS.into_iter().map(plate).find(is_free);
        Arrow {
            plate: free.unwrap_or(plate(0.5)),
            is_crowded: free.is_none(),
            label,
            points,
        }
    }
}

/// From the edge of one rectangle to the edge of another, with its middle `bend` to the left.
pub fn curve(from: Rect, to: Rect, bend: f32) -> Vec<Vec2> {
    let start = from.centre();
    let end = to.centre();
    let pull = start.midpoint(end) - (end - start).normalize_or_zero().perp() * 2.0 * bend;
    let point = |share: f32| start.lerp(pull, share).lerp(pull.lerp(end, share), share);
    let edge = |rect: Rect, mut inside: f32| {
        let mut outside = 0.5;
        for _ in 0..12 {
            let between = f32::midpoint(inside, outside);
            match rect.inset(-2.0).contains(point(between)) {
                true => inside = between,
                false => outside = between,
            }
        }
        outside
    };
    let first = edge(from, 0.0);
    let last = edge(to, 1.0);
    (0..=SEGMENTS)
        .map(|step| point(first + (last - first) * step as f32 / SEGMENTS as f32))
        .collect()
}

/// A transition from a state to itself, above its node.
fn noose(node: Rect, twins: f32) -> Vec<Vec2> {
    let radii = vec2(22.0 + 6.0 * twins, 30.0 + LABEL_HEIGHT * 1.2 * twins);
    arc(
        node.at(0.5, 0.0) - Vec2::Y * 2.0,
        radii,
        PI,
        2.0 * PI,
        SEGMENTS,
    )
    .to_vec()
}

fn distance_to(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / (to - from).length_squared().max(f32::EPSILON);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
