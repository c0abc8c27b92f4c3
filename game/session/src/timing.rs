//! Times the phases of ticks, for the overlay.

use std::collections::BTreeMap;
use std::time::Instant;

use engine::{Area, Phase, Profiler};

/// The weight of the newest tick in each running mean.
const SMOOTHING: f32 = 0.05;

#[derive(Clone, Debug)]
pub struct Timing {
    /// Mean microseconds a tick.
    pub phases: BTreeMap<Phase, f32>,
    /// The shapes of area events, until the overlay takes them.
    pub areas: Vec<Area>,
    since: Instant,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            phases: BTreeMap::new(),
            areas: Vec::new(),
            since: Instant::now(),
        }
    }
}

impl Profiler for Timing {
    fn begin_tick(&mut self) {
        self.phases
            .values_mut()
            .for_each(|mean| *mean *= 1.0 - SMOOTHING);
        self.since = Instant::now();
    }

    fn finished(&mut self, phase: Phase) {
        let micros = self.since.elapsed().as_secs_f32() * 1e6;
        *self.phases.entry(phase).or_default() += SMOOTHING * micros;
        self.since = Instant::now();
    }
}
