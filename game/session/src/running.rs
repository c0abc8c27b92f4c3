//! What one tick of the clock does to a run: it goes forward on some input, or backward.

use engine::{Cue, Text};
use glam::Vec2;
use rules::cues;
use rules::{Control, Flow, Level, Outcome, Run, TickInput};

use crate::gate_assist::GateAssist;
use crate::pending_input::PendingGameInput;
use crate::{PendingInput, Steering, Timing};

/// A press of rewind that is shorter than this is a tap.
const TAP_TICKS: usize = 12;
/// A held rewind gains a moment a tick after every so many ticks, up to the top speed.
const TICKS_TO_SPEED_UP: usize = 30;
const TOP_SPEED: usize = 40;
/// A tap glides back, covering this fraction of what is left on each tick.
const GLIDE: usize = 3;
const WHIRR_TICKS: usize = 6;
/// The trail keeps the last two minutes.
const TRAIL_MOMENTS: usize = 7200;
/// Cues wait for a frame to take them; past this many, nobody would hear more.
const MOST_CUES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rewind {
    Off,
    /// The key has been down for this many ticks.
    Held(usize),
    /// Gliding back to a moment.
    To(usize),
}

pub(crate) struct Running {
    pub run: Run,
    /// The level one tick ago, for drawing between the two.
    pub previous: Level,
    pub pending: PendingInput,
    pub pending_game: PendingGameInput,
    assist: GateAssist,
    rewind_is_held: bool,
    /// While set, these inputs are played in place of the player's, one for each moment.
    pub replay: Option<Vec<TickInput>>,
    /// Those that no frame has taken yet.
    pub cues: Vec<Cue>,
    pub printed: Vec<Text>,
    /// Kept only while the overlay is shown.
    pub timing: Option<Timing>,
    rewind: Rewind,
    /// Where the diver was at each moment.
    trail: Vec<Vec2>,
    clock: usize,
}

impl Running {
    pub fn new(level: Level) -> Self {
        Self {
            previous: level.clone(),
            cues: level.cues().to_vec(),
            printed: level.world().printed().to_vec(),
            run: Run::new(level),
            pending_game: PendingGameInput::default(),
            pending: PendingInput::default(),
            assist: GateAssist::default(),
            rewind_is_held: false,
            replay: None,
            timing: None,
            rewind: Rewind::Off,
            trail: Vec::new(),
            clock: 0,
        }
    }

    pub fn steer(&mut self, steering: Steering) {
        for control in Control::ALL {
            let is_held = steering.held.holds(control);
            self.pending
                .set(control, is_held, steering.pressed.holds(control));
        }
        self.rewind_is_held = steering.holds_rewind;
        if steering.presses_rewind {
            self.press_rewind();
        }
    }

    fn press_rewind(&mut self) {
        if let Rewind::To(moment) = self.rewind {
            self.run.rewind_to(moment);
        }
        self.rewind = Rewind::Held(0);
    }

    pub fn glide_back_to(&mut self, moment: usize) {
        self.rewind = Rewind::To(moment);
    }

    /// Changes the run at a stroke, with nothing drawn in between.
    pub fn jump<R>(&mut self, change: impl FnOnce(&mut Run) -> R) -> R {
        let result = change(&mut self.run);
        self.previous.clone_from(self.run.level());
        self.rewind = Rewind::Off;
        result
    }

    pub fn flow(&self) -> Flow {
        match self.rewind {
            Rewind::Off if !self.run.is_returning() => Flow::Forward,
            _ => Flow::Rewinding,
        }
    }

    fn has_played_out(&self) -> bool {
        let has_ended = self.run.level().outcome() != Outcome::Playing;
        let is_over = |inputs: &Vec<TickInput>| has_ended || self.run.moment() >= inputs.len();
        self.replay.as_ref().is_some_and(is_over)
    }

    /// The diver's path since the last restart, in cells.
    pub fn trail(&self) -> Vec<Vec2> {
        let moments = (self.run.level().ticks() as usize).min(TRAIL_MOMENTS);
        let trail = &self.trail[..self.trail.len().min(self.run.moment())];
        let mut trail = trail[trail.len().saturating_sub(moments)..].to_vec();
        trail.dedup();
        trail
    }

    pub fn tick(&mut self) {
        self.previous.clone_from(self.run.level());
        self.clock += 1;
        let input = TickInput {
            diver: self.pending.take(),
            game: self.pending_game.take(),
        };
        let level = self.run.level();
        if (level.outcome() == Outcome::Won || level.exit().is_some()) && self.replay.is_none() {
            self.rewind = Rewind::Off;
            return;
        }
        match self.rewind {
            Rewind::Off if self.has_played_out() => {}
            Rewind::Off if self.waits_at_menu(input) => {}
            Rewind::Off => self.go_forward(input),
            Rewind::Held(ticks) if self.rewind_is_held => {
                self.rewind = Rewind::Held(ticks + 1);
                if ticks >= TAP_TICKS {
                    self.go_back((1 + ticks / TICKS_TO_SPEED_UP).min(TOP_SPEED));
                }
            }
            Rewind::Held(..=TAP_TICKS) => self.rewind = Rewind::To(self.run.last_mark()),
            Rewind::To(moment) if moment < self.run.moment() => {
                self.go_back((self.run.moment() - moment).div_ceil(GLIDE));
            }
            Rewind::Held(_) | Rewind::To(_) => self.rewind = Rewind::Off,
        }
    }

    /// The time that a player takes over a menu is no part of the past, so a rewind skips it.
    fn waits_at_menu(&self, input: TickInput) -> bool {
        let level = self.run.level();
        self.replay.is_none()
            && level.menu().is_some_and(|menu| menu.pauses)
            && level.world().state.controls(0).held == input.diver
    }

    fn go_forward(&mut self, input: TickInput) {
        let recorded = self.replay.as_ref().map(|inputs| inputs[self.run.moment()]);
        let input = recorded.unwrap_or_else(|| TickInput {
            diver: self.assist.steer(self.run.level(), input.diver),
            ..input
        });
        match &mut self.timing {
            Some(timing) => self.run.tick_profiled(input, timing),
            None => self.run.tick(input),
        }
        let level = self.run.level();
        if let Some(timing) = &mut self.timing {
            timing
                .areas
                .extend(level.world().areas().iter().take(MOST_CUES));
        }
        let room = MOST_CUES.saturating_sub(self.cues.len());
        self.cues.extend(level.cues().iter().take(room).cloned());
        let room = MOST_CUES.saturating_sub(self.printed.len());
        self.printed
            .extend(level.world().printed().iter().take(room).cloned());
        if let Some(diver) = level.diver(0) {
            self.trail
                .resize(self.run.moment(), diver.position.to_vec2());
        }
    }

    fn go_back(&mut self, moments: usize) {
        if self.run.moment() > 0 && self.clock.is_multiple_of(WHIRR_TICKS) {
            self.cues.push(Cue {
                name: cues::REWIND.into(),
                at: engine::Point::ZERO,
                source: None,
            });
        }
        self.run.rewind_by(moments);
        self.trail.truncate(self.run.moment());
    }
}
