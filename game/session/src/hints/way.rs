//! As much of a solution as a hint gives away, with a ghost that plays it over and over.

use engine::TICKS_PER_SECOND;
use engine::content::ContentTree;
use glam::Vec2;
use rules::{Input, Level};
use solver::{Deed, DeedKind, Solution};

use super::HintDepth;

/// Ticks for which the ghost stands at each end of its way.
const GHOST_REST: f32 = 36.0;

pub struct Way {
    pub depth: HintDepth,
    /// The next thing to do.
    pub next: Option<Deed>,
    /// Where it is to be done, in cells.
    pub marker: Option<Vec2>,
    /// The ghost's path, in cells.
    pub trail: Vec<Vec2>,
    /// The level that the ghost plays.
    pub ghost: Level,
    start: Level,
    solution: Solution,
    /// As far as the ghost goes.
    inputs: Vec<Input>,
    /// Ticks of the ghost's lap that have passed.
    clock: f32,
    /// How many of the inputs it has played.
    played: usize,
}

impl Way {
    pub(super) fn new(
        start: Level,
        solution: Solution,
        content: &ContentTree,
        depth: HintDepth,
    ) -> Self {
        let deeds = solver::deeds(&start, &solution.inputs, content);
        let way = Self {
            depth,
            next: deeds.into_iter().next(),
            marker: None,
            trail: Vec::new(),
            inputs: Vec::new(),
            ghost: start.clone(),
            start,
            solution,
            clock: 0.0,
            played: 0,
        };
        way.at_depth(depth)
    }

    pub(super) fn at_depth(self, depth: HintDepth) -> Self {
        let next = self.next.as_ref();
        let mut steps = self.solution.steps.iter();
        let last = next.and_then(|deed| steps.find(|step| step.ticks.end >= deed.tick));
        let last = last.filter(|_| depth != HintDepth::WholeWay);
        let ticks = last.map_or(usize::MAX, |step| step.ticks.end);
        let trail = self.solution.trail.iter().take(ticks.saturating_add(1));
        let is_marked = matches!(depth, HintDepth::Marker | HintDepth::NextMoves);
        Self {
            depth,
            marker: (next.filter(|_| is_marked)).map(|deed| deed.at.centre().to_vec2()),
            trail: trail.map(|point| point.to_vec2()).collect(),
            inputs: self.solution.inputs.inputs().take(ticks).collect(),
            ghost: self.start.clone(),
            clock: 0.0,
            played: 0,
            ..self
        }
    }

    pub(super) fn is(&self, solution: &Solution) -> bool {
        self.solution.inputs == solution.inputs
    }

    /// Whether the diver of `level` has come to a thing that needs only reaching.
    pub(super) fn is_reached_in(&self, level: &Level) -> bool {
        let cell = level.diver(0).map(|diver| diver.cell);
        let is_reached =
            |deed: &Deed| matches!(deed.kind, DeedKind::Touch { .. }) && Some(deed.at) == cell;
        self.next.as_ref().is_some_and(is_reached)
    }

    /// Whether the diver of `level` is still in the cell that this way was found from.
    pub(super) fn starts_at(&self, level: &Level) -> bool {
        let place = |level: &Level| level.diver(0).map(|diver| diver.cell);
        place(&self.start) == place(level)
    }

    /// Whether the ghost is resting before a lap.
    pub fn is_ghost_at_start(&self) -> bool {
        self.played == 0
    }

    pub(super) fn pass(&mut self, seconds: f32) {
        self.clock += seconds * TICKS_PER_SECOND as f32;
        if self.clock > self.inputs.len() as f32 + 2.0 * GHOST_REST {
            self.clock = 0.0;
            self.played = 0;
            self.ghost.clone_from(&self.start);
        }
        let due = ((self.clock - GHOST_REST) as usize).min(self.inputs.len());
        for input in &self.inputs[std::mem::replace(&mut self.played, due)..due] {
            self.ghost.tick(&[*input]);
        }
    }
}
