//! One player's attempt at a floor: a level with its past, so that time can run backward.
//!
//! The past is the inputs, with a snapshot now and then. Any moment is the snapshot before it,
//! replayed. Going back forgets what came after, so there is only ever one timeline.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use engine::Profiler;

use crate::game_input::GameInputLog;
use crate::snapshots::Snapshots;
use crate::{DiverState, Input, Level, Outcome, Recording, TickInput, cues};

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
    Intervention,
}

/// A change from outside the game, by the cheat key or the console. It is made again whenever its
/// moment is replayed, and must do the same each time.
pub type Intervention = Arc<dyn Fn(&mut Level) + Send + Sync>;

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
    /// These two go by a step's place in `steps`.
    game_inputs: GameInputLog,
    interventions: BTreeMap<usize, Intervention>,
    snapshots: Snapshots,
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
            game_inputs: GameInputLog::default(),
            interventions: BTreeMap::new(),
            snapshots: Snapshots::default(),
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

    /// How many moments lie behind: ticks, restarts and interventions.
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

    /// Whether the cheat key or the console was ever used. Rewinding does not undo that.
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
            + self.snapshots.bytes()
            + self.game_inputs.bytes()
            + (self.marks.capacity() + self.footings.capacity()) * size_of::<Range<usize>>()
    }

    pub fn tick(&mut self, input: impl Into<TickInput>) {
        self.tick_profiled(input.into(), &mut ());
    }

    pub fn tick_profiled(&mut self, input: TickInput, profiler: &mut impl Profiler) {
        if let Flow::Returning { pause, to } = self.flow {
            return self.keep_returning(pause, to);
        }
        let live = self.level.is_live();
        self.level.play(input, profiler);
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
        self.game_inputs.set_from(before, input.game);
        self.record(Step::Tick(input.diver));
        self.answer_death();
    }

    fn answer_death(&mut self) {
        if self.level.outcome() == Outcome::Died && self.level.exit().is_none() {
            let to = self.safe_footing_by(self.moment().saturating_sub(DEATH_TICKS));
            self.flow = Flow::Returning {
                pause: DEATH_PAUSE_TICKS,
                to,
            };
        }
    }

    fn keep_returning(&mut self, pause: u32, to: usize) {
        if pause > 0 {
            self.level.world_mut().clear_report();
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
        self.finish_returning();
        self.level.clone_from(&self.start);
        self.record(Step::Restart);
        self.marks.push((self.moment(), self.moment() - 1));
    }

    /// Marks the run as skipped. On a gate, or with no gate to go to, it asks for the next floor.
    pub fn cheat(&mut self) -> Cheat {
        self.skipped = true;
        let on_gate = self.level.gate().zip(self.level.diver(0));
        if on_gate.is_none_or(|((_, cell, _), diver)| cell == diver.cell) {
            return Cheat::Skip;
        }
        self.intervene(Arc::new(Level::hold_on_gate));
        Cheat::Carried
    }

    /// Winning it will count as a skip.
    pub fn mark_skipped(&mut self) {
        self.skipped = true;
    }

    pub fn intervene(&mut self, change: Intervention) {
        self.mark_skipped();
        self.finish_returning();
        change(&mut self.level);
        self.interventions.insert(self.moment(), change);
        self.record(Step::Intervention);
        self.answer_death();
    }

    /// A death is never left in the past, where a rewind could stop on it.
    fn finish_returning(&mut self) {
        if let Flow::Returning { to, .. } = self.flow {
            self.rewind_to(to);
        }
    }

    fn input_at(&self, place: usize) -> Option<TickInput> {
        let Step::Tick(diver) = self.steps[place] else {
            return None;
        };
        let game = self.game_inputs.at(place);
        Some(TickInput { diver, game })
    }

    fn repeat_step(&self, place: usize, level: &mut Level) {
        match self.input_at(place) {
            Some(input) => level.play(input, &mut ()),
            None if let Some(change) = self.interventions.get(&place) => change(level),
            None => level.clone_from(&self.start),
        }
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
        self.snapshots.follow(now, &self.level, &self.start);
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
        let (mut level, from) = self.snapshots.restore(moment, &self.start);
        (from..moment).for_each(|place| self.repeat_step(place, &mut level));
        level.world_mut().clear_report();
        level
    }

    pub fn rewind_to(&mut self, moment: usize) {
        let moment = moment.min(self.moment());
        self.snapshots.forget_after(moment);
        let (mut level, from) = self.snapshots.restore(moment, &self.start);
        for place in from..moment {
            self.repeat_step(place, &mut level);
            // Where they had been thinned out, the rest of a held rewind finds them again.
            self.snapshots.follow(place + 1, &level, &self.start);
        }
        level.world_mut().clear_report();
        self.level = level;
        self.flow = Flow::Forward;
        self.steps.truncate(moment);
        self.game_inputs.forget_from(moment);
        self.interventions.split_off(&moment);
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

    /// The surviving inputs since the last restart. `None` if an intervention is among them.
    pub fn recording(&self) -> Option<Recording> {
        let mut recording = Recording::on(&self.start);
        for place in self.restarted_at()..self.moment() {
            recording.hold(1, self.input_at(place)?);
        }
        Some(recording)
    }
}
