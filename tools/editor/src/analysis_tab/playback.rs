//! A ghost that plays inputs inside the editor, whole or from one deed to the next.

use engine::TICKS_PER_SECOND;
use rules::{Floor, Input, Level, Recording, Setup};
use scene::stage::guide::Ghost;
use solver::Deed;

/// Ticks played after a deed, for a shift or a push to finish.
const FOLLOW_THROUGH: usize = 24;

pub struct Playback {
    pub deeds: Vec<Deed>,
    pub level: Level,
    pub ghost: Ghost,
    start: Level,
    inputs: Vec<Input>,
    played: usize,
    /// It plays until so many ticks have been played.
    goal: usize,
    /// The part of a tick that has passed.
    clock: f32,
    /// The deed that it was last stepped to. `None` at the start, and while it plays whole.
    stepped_to: Option<usize>,
}

impl Playback {
    pub fn new(floor: &Floor, setup: &Setup, inputs: &Recording) -> Self {
        let start = Level::preview(floor, setup);
        Self {
            deeds: solver::deeds(&start, inputs, &setup.content),
            level: start.clone(),
            ghost: Ghost::default(),
            start,
            inputs: inputs.inputs().collect(),
            played: 0,
            goal: 0,
            clock: 0.0,
            stepped_to: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.played < self.goal
    }

    pub fn has_begun(&self) -> bool {
        self.goal > 0
    }

    /// The deed that is being done, or was last.
    pub fn deed(&self) -> Option<usize> {
        let coming = self.deeds.partition_point(|deed| deed.tick < self.played);
        let coming = coming.min(self.deeds.len().checked_sub(1)?);
        self.stepped_to.or(self.has_begun().then_some(coming))
    }

    /// Pauses, or plays to the end. From the end it begins again.
    pub fn toggle(&mut self) {
        if self.is_playing() {
            self.goal = self.played;
            return;
        }
        if self.played == self.inputs.len() {
            self.seek(0);
        }
        self.stepped_to = None;
        self.goal = self.inputs.len();
    }

    /// Plays the next deed.
    pub fn step_on(&mut self) {
        let next = match self.stepped_to {
            Some(deed) => deed + 1,
            None => self.deeds.partition_point(|deed| deed.tick <= self.played),
        };
        self.seek(self.stepped_to.map_or(self.played, |_| self.goal));
        self.stepped_to = (next < self.deeds.len())
            .then_some(next)
            .or(self.stepped_to);
        self.goal = self.end_of(next);
    }

    /// Jumps to just after the deed before.
    pub fn step_back(&mut self) {
        self.stepped_to = self.deed().and_then(|deed| deed.checked_sub(1));
        self.goal = self.stepped_to.map_or(0, |deed| self.end_of(deed));
        self.seek(self.goal);
    }

    fn end_of(&self, deed: usize) -> usize {
        let tick = |deed: usize| self.deeds.get(deed).map(|deed| deed.tick);
        let latest = tick(deed + 1).map_or(self.inputs.len(), |next| next - 1);
        tick(deed).map_or(latest, |tick| (tick + FOLLOW_THROUGH).min(latest).max(tick))
    }

    fn seek(&mut self, tick: usize) {
        if tick < self.played {
            self.level.clone_from(&self.start);
            self.ghost = Ghost::default();
            self.played = 0;
        }
        for input in &self.inputs[self.played..tick] {
            self.level.tick(&[*input]);
        }
        self.played = tick;
    }

    pub fn pass(&mut self, seconds: f32) {
        self.clock += seconds * TICKS_PER_SECOND as f32;
        self.seek((self.played + self.clock as usize).min(self.goal));
        self.clock = self.clock.fract();
        self.ghost.follow(&self.level, seconds);
    }
}
