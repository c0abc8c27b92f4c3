//! The move set: which input scripts are tried from a body.
//!
//! On the ground the diver runs one way, and jumps at one of several moments or walks off the
//! edge. In the air it may change what it holds every [`STRIDE`] ticks. That stride is the time it
//! takes to reach full speed or to stop, so very many scripts lead to the same body, and each body
//! is followed only once. Scripts are tried in order of how often they change input.

use std::cell::OnceCell;

use engine::{Cell, CellRect, Direction, Fixed, Point};
use rules::feel::{COYOTE_TICKS, JUMP_CUT, RUN};
use rules::{Control, Diver, DiverState, Input, Terrain};
use rustc_hash::{FxHashMap, FxHashSet};

use super::paths::Crossing;
use super::{Body, Class, Flight, Flights, Interests, Manner, PathId, Paths, Scene};
use crate::moves::Script;
use crate::pilot::{self, Vessel};

const STRIDE: u16 = 4;
/// The ticks of run-up after which a jump is tried, beside those in coyote time.
const RUN_UPS: [u16; 4] = [4, 6, 8, 12];
/// A run ends here, well into the next cell, whose own flights take over.
const LONGEST_RUN: u16 = 12;
/// Unless there are ramps, where speed is worth building up.
const LONGEST_RAMP_RUN: u16 = 120;
/// Jumps that fall between strides: one that keeps the diver's centre in its row of cells, and the
/// lowest that climbs a cell.
const HOPS: [u16; 2] = [2, 7];
/// How many scripts of a class are kept, to find one that forgives mistiming.
const KEPT: usize = 12;
const MOST_NODES: usize = 150_000;

/// How much of the move set to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repertoire {
    /// Leaves out hops and the busiest steering, which are nearly always tight.
    Plain,
    Whole,
}

impl Repertoire {
    /// How often the input may change in the air.
    fn changes(self) -> usize {
        match self {
            Self::Plain => 2,
            Self::Whole => 3,
        }
    }
}

/// A moment at which the input may change.
#[derive(Clone, Copy)]
struct Node {
    body: Body,
    path: PathId,
    /// The node before, from which `body.controls.held` has been held.
    parent: usize,
}

struct Explorer<'a> {
    scene: &'a mut Scene,
    interests: &'a Interests,
    repertoire: Repertoire,
    longest: u16,
    nodes: Vec<Node>,
    seen: FxHashSet<(u64, PathId, i32, u16)>,
    /// The nodes from which other inputs have yet to be tried.
    branches: Vec<usize>,
    visited: FxHashSet<Cell>,
    paths: Paths,
    classes: Vec<Class>,
    class_of: FxHashMap<(Manner, PathId, Point), usize>,
    /// The class that each touchdown came to, if it came to rest.
    landings: FxHashMap<(Manner, PathId, u64), Option<usize>>,
}

pub(super) fn explore(
    start: Body,
    scene: &mut Scene,
    interests: &Interests,
    repertoire: Repertoire,
) -> Flights {
    let mut explorer = Explorer {
        longest: pilot::longest_flight(&scene.terrain) as u16,
        scene,
        interests,
        repertoire,
        landings: FxHashMap::default(),
        nodes: vec![Node {
            body: start,
            path: PathId::default(),
            parent: 0,
        }],
        seen: FxHashSet::default(),
        branches: Vec::new(),
        visited: FxHashSet::from_iter([start.at.cell()]),
        paths: Paths::default(),
        classes: Vec::new(),
        class_of: FxHashMap::default(),
    };
    if start.diver.grounded {
        explorer.take_off(0, 0);
        explorer.run(-1);
        explorer.run(1);
    } else {
        explorer.fly(0, start.controls.held);
        explorer.branch(0);
    }
    for _ in 0..repertoire.changes() {
        for node in std::mem::take(&mut explorer.branches) {
            explorer.branch(node);
        }
    }
    explorer.finish()
}

impl Explorer<'_> {
    /// One tick. `None` if the flight is lost; else whether a crate was pushed.
    #[inline]
    fn step(&mut self, node: &mut Node, input: Input) -> Option<bool> {
        let from = node.body.at.cell();
        let deeds = self.scene.step(&mut node.body, input);
        let into = node.body.at.cell();
        if into != from {
            self.visited.insert(into);
            node.path = self
                .paths
                .extend(node.path, Crossing { from, into }, self.interests)?;
        }
        deeds.map(|deeds| deeds.pushed)
    }

    fn after(&self, parent: usize) -> Node {
        Node {
            parent,
            ..self.nodes[parent]
        }
    }

    fn keep(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Runs one way along the ground, and tries every way of leaving it.
    fn run(&mut self, side: i32) {
        let (input, mut node) = (Input::toward(side), self.after(0));
        let longest = if self.scene.terrain.has_ramps() {
            LONGEST_RAMP_RUN
        } else {
            LONGEST_RUN
        };
        let (home, mut walked, mut airborne) = (node.body.at.cell(), false, 0);
        while node.body.ticks < longest || (1..=COYOTE_TICKS).contains(&airborne) {
            let before = node.body.at;
            match self.step(&mut node, input) {
                None => return,
                Some(true) => return self.land(node, Manner::Push),
                Some(false) => {}
            }
            let Body {
                diver, at, ticks, ..
            } = node.body;
            airborne = if diver.grounded {
                0
            } else {
                airborne.saturating_add(1)
            };
            if diver.grounded && at.cell() != home && !std::mem::replace(&mut walked, true) {
                self.land(node, Manner::Walk);
            }
            let is_fast = diver.velocity.x.abs() > RUN && ticks.is_multiple_of(STRIDE);
            let jumps = match airborne {
                0 => at != before && (RUN_UPS.contains(&ticks) || is_fast),
                late => late == 1 || late == COYOTE_TICKS,
            };
            if jumps {
                let here = self.keep(node);
                self.take_off(here, side);
                if airborne == 1 {
                    self.fly(here, input);
                    self.branches.push(here);
                }
            }
        }
        if self.is_swept(&node.body) {
            let here = self.keep(node);
            self.fly(here, input);
        }
    }

    /// Jumps, high or low. From a run, the steering goes on for now; from rest it is free.
    fn take_off(&mut self, from: usize, running: i32) {
        for side in [0, -1, 1]
            .into_iter()
            .filter(|side| running == 0 || *side != -running)
        {
            let jump = Input::toward(side).with(Control::Jump);
            self.fly(from, jump);
            if self.repertoire == Repertoire::Plain {
                continue;
            }
            for ticks in HOPS {
                let mut hop = self.after(from);
                if (0..ticks).all(|_| self.step(&mut hop, jump).is_some()) {
                    let released = self.keep(hop);
                    self.fly(released, Input::toward(side));
                }
            }
        }
    }

    /// Tries every other input that could make a difference.
    fn branch(&mut self, from: usize) {
        let Body {
            diver, controls, ..
        } = self.nodes[from].body;
        let jump = controls.held.holds(Control::Jump);
        let can_cut = jump && diver.state == DiverState::Jumping && diver.velocity.y < -JUMP_CUT;
        for side in [0, -1, 1] {
            for jumps in [jump, !jump] {
                let input = if jumps {
                    Input::toward(side).with(Control::Jump)
                } else {
                    Input::toward(side)
                };
                if input != controls.held && (jumps == jump || can_cut || diver.grounded) {
                    self.fly(from, input);
                }
            }
        }
    }

    /// Holds one input until the diver lands, dies, or is a body that has been followed before.
    fn fly(&mut self, mut from: usize, input: Input) {
        while self.nodes.len() < MOST_NODES {
            let mut node = self.after(from);
            // Strides count from the start, so that scripts with different run-ups can meet.
            for _ in node.body.ticks % STRIDE..STRIDE {
                let Some(pushed) = self.step(&mut node, input) else {
                    return;
                };
                let diver = &node.body.diver;
                let has_landed = if diver.grounded {
                    diver.velocity.x == Fixed::ZERO || !self.is_swept(&node.body)
                } else {
                    diver.is_at_rest() && input.steer() == 0
                };
                if pushed || has_landed {
                    return self.land(node, if pushed { Manner::Push } else { Manner::Flown });
                }
            }
            let mut body = node.body;
            if body.diver.state != DiverState::Jumping && !body.diver.grounded {
                body.controls.held = input.without(Control::Jump);
            }
            let time = self.time(&body);
            if body.ticks > self.longest
                || !self
                    .seen
                    .insert((body.key(), node.path, input.steer(), time))
            {
                return;
            }
            from = self.keep(node);
            self.branches.push(from);
        }
    }

    /// Whether a current keeps it from stopping.
    fn is_swept(&self, body: &Body) -> bool {
        let current = self
            .scene
            .terrain
            .marks(body.at.cell())
            .and_then(|marks| marks.current);
        let is_across =
            |way: Direction| way != body.diver.down && way != body.diver.down.opposite();
        current.is_some_and(is_across)
    }

    fn land(&mut self, touchdown: Node, manner: Manner) {
        let mut body = touchdown.body;
        body.controls.held = Input::NONE;
        let landing = (
            manner,
            touchdown.path,
            body.key().wrapping_add(self.time(&body).into()),
        );
        let class = self.landings.get(&landing).copied().unwrap_or_else(|| {
            let class = self.classify(touchdown, manner);
            self.landings.insert(landing, class);
            class
        });
        if let Some(class) = class.filter(|class| self.classes[*class].flights.len() < KEPT) {
            let script = self.script_to(&touchdown);
            self.classes[class].flights.push(Flight {
                script,
                mistimed: OnceCell::new(),
            });
        }
    }

    /// Brings the body to rest, and finds or makes the class that ends there.
    fn classify(&mut self, touchdown: Node, manner: Manner) -> Option<usize> {
        let mut lander = Lander {
            node: Some(touchdown),
            explorer: self,
        };
        if manner != Manner::Push && !pilot::settle(&mut lander, None) {
            return None;
        }
        let Node { body, path, .. } = lander.node?;
        let class = *self
            .class_of
            .entry((manner, path, body.at))
            .or_insert(self.classes.len());
        if class == self.classes.len() {
            let on_tip = pilot::is_on_tip(&body.diver, body.at, &self.scene.terrain);
            self.classes.push(Class {
                manner,
                path,
                landing: body.at,
                on_tip,
                stands_as_before: body.diver.grounded
                    && body.diver.down == self.nodes[0].body.diver.down,
                flights: Vec::new(),
            });
        }
        Some(class)
    }

    /// Like bodies at different times are alike, unless there are lifts.
    fn time(&self, body: &Body) -> u16 {
        if self.scene.has_lifts() {
            body.ticks
        } else {
            0
        }
    }

    fn script_to(&self, node: &Node) -> Script {
        let parent = &self.nodes[node.parent];
        let before = if node.parent == 0 {
            Script::default()
        } else {
            self.script_to(parent)
        };
        before.then(node.body.ticks - parent.body.ticks, node.body.controls.held)
    }

    fn finish(mut self) -> Flights {
        let mut visited: Vec<_> = self.visited.into_iter().collect();
        visited.sort_unstable();
        let start = CellRect::sized(visited[0], 1, 1);
        // The body reaches one cell beyond its centre's, and feels for ramps one further.
        let margin = if self.scene.terrain.has_ramps() { 2 } else { 1 };
        let bounds = visited
            .iter()
            .fold(start, |bounds, cell| bounds.including(*cell))
            .grown(margin);
        self.paths.finish();
        // Walks first, so that they stand for the flights that come to the same.
        self.classes.sort_by_key(|class| {
            (
                class.manner != Manner::Walk,
                class.flights[0].script.0.len(),
            )
        });
        let complete = self.nodes.len() < MOST_NODES;
        Flights {
            classes: self.classes,
            paths: self.paths,
            visited,
            bounds,
            complete,
        }
    }
}

/// A body coming to rest, with its path still being traced.
struct Lander<'a, 'b> {
    node: Option<Node>,
    explorer: &'a mut Explorer<'b>,
}

impl Vessel for Lander<'_, '_> {
    fn diver(&self) -> Option<(Diver, Point)> {
        self.node
            .as_ref()
            .map(|node| (node.body.diver, node.body.at))
    }

    fn terrain(&self) -> &Terrain {
        &self.explorer.scene.terrain
    }

    fn tick(&mut self, input: Input) {
        if self
            .node
            .as_mut()
            .is_some_and(|node| self.explorer.step(node, input).is_none())
        {
            self.node = None;
        }
    }
}
