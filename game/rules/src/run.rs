//! One player's attempt at a floor: a level with its past, so that time can run backward.
//!
//! The past is the inputs, with a snapshot now and then. Any moment is the snapshot before it,
//! replayed. Going back forgets what came after, so there is only ever one timeline.

use std::ops::Range;

use engine::Profiler;

use crate::{DiverState, Input, Level, Outcome, Recording, cues};

/// The fewest ticks between snapshots.
const SNAPSHOT_TICKS: usize = 120;
/// Large levels take snapshots less often, so that they cost about this many bytes a tick.
/// With the inputs, and with the room that vectors grow into, that keeps an hour under 4 MB.
const SNAPSHOT_BYTES_PER_TICK: usize = 6;
/// A death goes back at least this far.
const DEATH_TICKS: usize = 30;
/// How long a death is shown before time turns back.
const DEATH_PAUSE_TICKS: u32 = 20;
/// A tap goes back this far before a pick-up, so that the diver does not slide into it again.
const PICK_UP_TICKS: usize = 12;
/// How many footings, [`PICK_UP_TICKS`] or more apart, a death looks through for a safe one.
const FOOTINGS_TRIED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Tick(Input),
    Restart,
    /// The cheat key carried the diver to the gate.
    Carry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    /// The diver is now held on the gate; another press skips.
    Carried,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Forward,
    /// After a death: waits, then goes back to a moment.
    Returning {
        pause: u32,
        to: usize,
    },
}

#[derive(Clone)]
pub struct Run {
    start: Level,
    level: Level,
    /// Moment `n` is the level after `n` of these.
    steps: Vec<Step>,
    /// Each snapshot's moment, and its place in `snapshot_bytes`.
    snapshots: Vec<(usize, Range<usize>)>,
    snapshot_bytes: Vec<u8>,
    /// For each shift, pick-up and restart: the moment after it, and the one that a tap goes to.
    marks: Vec<(usize, usize)>,
    /// The stretches of moments at which the diver stood.
    footings: Vec<Range<usize>>,
    flow: Flow,
    skipped: bool,
}

impl Run {
    pub fn new(level: Level) -> Self {
        Self {
            start: level.clone(),
            level,
            steps: Vec::new(),
            snapshots: Vec::new(),
            snapshot_bytes: Vec::new(),
            marks: Vec::new(),
            footings: Vec::new(),
            flow: Flow::Forward,
            skipped: false,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level as it was loaded.
    pub fn start(&self) -> &Level {
        &self.start
    }

    /// How many moments lie behind: ticks, restarts and carries.
    pub fn moment(&self) -> usize {
        self.steps.len()
    }

    /// The moment just after the last restart, or 0.
    pub fn restarted_at(&self) -> usize {
        self.steps
            .iter()
            .rposition(|step| *step == Step::Restart)
            .map_or(0, |at| at + 1)
    }

    /// Whether the cheat key was ever used. Rewinding does not undo that.
    pub fn is_skipped(&self) -> bool {
        self.skipped
    }

    /// Whether a death is turning time back by itself.
    pub fn is_returning(&self) -> bool {
        matches!(self.flow, Flow::Returning { pause: 0, .. })
    }

    /// The memory that the past takes.
    pub fn bytes(&self) -> usize {
        self.steps.capacity() * size_of::<Step>()
            + self.snapshots.capacity() * size_of::<(usize, Range<usize>)>()
            + self.snapshot_bytes.capacity()
            + (self.marks.capacity() + self.footings.capacity()) * size_of::<Range<usize>>()
    }

    pub fn tick(&mut self, input: Input) {
        self.tick_profiled(input, &mut ());
    }

    pub fn tick_profiled(&mut self, input: Input, profiler: &mut impl Profiler) {
        if let Flow::Returning { pause, to } = self.flow {
            return self.keep_returning(pause, to);
        }
        let live = self.level.is_live();
        self.level.tick_profiled(&[input], profiler);
        if !live {
            return;
        }
        let before = self.moment();
        let heard = |name| self.level.cues().iter().any(|cue| cue.name == name);
        if heard(cues::SHIFT) {
            self.marks.push((before + 1, before));
        } else if heard(cues::FISH) || heard(cues::PEARL) {
            self.marks.push((
                before + 1,
                self.footing_by(before.saturating_sub(PICK_UP_TICKS)),
            ));
        }
        self.record(Step::Tick(input));
        if self.level.outcome() == Outcome::Died {
            let to = self.safe_footing_by(self.moment().saturating_sub(DEATH_TICKS));
            self.flow = Flow::Returning {
                pause: DEATH_PAUSE_TICKS,
                to,
            };
        }
    }

    fn keep_returning(&mut self, pause: u32, to: usize) {
        if pause > 0 {
            self.level.world_mut().clear_cues();
        } else {
            let left = self.moment().saturating_sub(to);
            self.rewind_by((left / 6).max(2).min(left));
        }
        if self.moment() > to {
            self.flow = Flow::Returning {
                pause: pause.saturating_sub(1),
                to,
            };
        }
    }

    pub fn restart(&mut self) {
        self.take(Step::Restart);
        self.marks.push((self.moment(), self.moment() - 1));
    }

    /// Marks the run as skipped. On a gate, or with no gate to go to, it asks for the next floor.
    pub fn cheat(&mut self) -> Cheat {
        self.skipped = true;
        let on_gate = self.level.gate().zip(self.level.diver(0));
        if on_gate.is_none_or(|((_, cell, _), diver)| cell == diver.cell) {
            return Cheat::Skip;
        }
        self.take(Step::Carry);
        Cheat::Carried
    }

    fn take(&mut self, step: Step) {
        if let Flow::Returning { to, .. } = self.flow {
            // A death is never left in the past, where a rewind could stop on it.
            self.rewind_to(to);
        }
        apply(&mut self.level, &self.start, step);
        self.record(step);
    }

    fn record(&mut self, step: Step) {
        self.steps.push(step);
        let now = self.moment();
        let stands = |state| matches!(state, DiverState::Standing | DiverState::Running);
        if self
            .level
            .diver(0)
            .is_none_or(|diver| diver.grounded && stands(diver.state))
        {
            match self.footings.last_mut() {
                Some(stretch) if stretch.end == now => stretch.end += 1,
                _ => self.footings.push(now..now + 1),
            }
        }
        let (last, bytes) = self.snapshots.last().cloned().unwrap_or_default();
        if now - last >= SNAPSHOT_TICKS.max(bytes.len() / SNAPSHOT_BYTES_PER_TICK) {
            self.level.save(&self.start, &mut self.snapshot_bytes);
            self.snapshots
                .push((now, bytes.end..self.snapshot_bytes.len()));
        }
    }

    /// The last moment, no later than `latest`, at which the diver stood; else the start.
    pub fn footing_by(&self, latest: usize) -> usize {
        let begun = self
            .footings
            .partition_point(|stretch| stretch.start <= latest);
        self.footings[..begun]
            .last()
            .map_or(0, |stretch| latest.min(stretch.end - 1))
    }

    /// The last footing from which a player who lets go of everything stays put. The very last is
    /// often the lip of a ledge at full speed, from which the diver would slide to the same death.
    fn safe_footing_by(&self, latest: usize) -> usize {
        let stays_put = |moment: usize| {
            let mut level = self.level_at(moment);
            (0..DEATH_TICKS).all(|_| {
                level.tick(&[Input::NONE]);
                let stands = level.diver(0).is_none_or(|diver| diver.grounded);
                stands && level.outcome() != Outcome::Died
            })
        };
        let last = self.footing_by(latest);
        let earlier = |moment: &usize| Some(self.footing_by(moment.saturating_sub(PICK_UP_TICKS)));
        let mut tried = std::iter::successors(Some(last), earlier).take(FOOTINGS_TRIED);
        tried.find(|moment| stays_put(*moment)).unwrap_or(last)
    }

    /// The level as it was at a moment, or as it is if that has not come.
    pub fn level_at(&self, moment: usize) -> Level {
        let moment = moment.min(self.moment());
        let mut level = self.start.clone();
        let taken = self.snapshots.partition_point(|(at, _)| *at <= moment);
        let from = self.snapshots[..taken].last().map_or(0, |(at, bytes)| {
            level.restore(&self.start, &self.snapshot_bytes[bytes.clone()]);
            *at
        });
        for step in &self.steps[from..moment] {
            apply(&mut level, &self.start, *step);
        }
        level.world_mut().clear_cues();
        level
    }

    pub fn rewind_to(&mut self, moment: usize) {
        let moment = moment.min(self.moment());
        self.level = self.level_at(moment);
        self.flow = Flow::Forward;
        self.steps.truncate(moment);
        self.snapshots
            .truncate(self.snapshots.partition_point(|(at, _)| *at <= moment));
        self.snapshot_bytes
            .truncate(self.snapshots.last().map_or(0, |(_, bytes)| bytes.end));
        self.marks.retain(|(after, _)| *after <= moment);
        self.footings.truncate(
            self.footings
                .partition_point(|stretch| stretch.start <= moment),
        );
        if let Some(stretch) = self.footings.last_mut() {
            stretch.end = stretch.end.min(moment + 1);
        }
    }

    /// As far as the floor's start.
    pub fn rewind_by(&mut self, moments: usize) {
        self.rewind_to(self.moment().saturating_sub(moments));
    }

    /// The moment before the last shift, pick-up or restart; else the start.
    pub fn last_mark(&self) -> usize {
        self.marks.last().map_or(0, |(_, before)| *before)
    }

    /// The surviving inputs since the last restart. `None` if the cheat key has a part in them.
    pub fn recording(&self) -> Option<Recording> {
        let since_restart = &self.steps[self.restarted_at()..];
        let input = |step: &Step| match step {
            Step::Tick(input) => Some(*input),
            Step::Restart | Step::Carry => None,
        };
        since_restart.iter().map(input).collect()
    }
}

fn apply(level: &mut Level, start: &Level, step: Step) {
    match step {
        Step::Tick(input) => level.tick(&[input]),
        Step::Restart => level.clone_from(start),
        Step::Carry => level.hold_on_gate(),
    }
}
