//! The move set: which input scripts are tried from a body.
//!
//! On the ground the diver runs one way, and jumps at one of several moments or walks off the
//! edge. In the air it may change what it holds every [`STRIDE`] ticks, and each body that this
//! leads to is followed only once. Scripts are tried in order of how often they change input.

use engine::{Reflect, StateKey};
use rules::feel::{COYOTE_TICKS, RUN};
use rules::{Control, Input};
use rustc_hash::FxHashSet;

use super::poses::{Pose, heeds_jump};
use super::repertoire::{LONGEST_RAMP_RUN, LONGEST_RUN, LONGEST_WALK, STRIDE};
use super::strides::Stop;
use super::tracer::{Ground, Trace, Tracer};
use super::{Body, Ending, Flights, Repertoire};
use crate::pilot;

const MOST_BODIES: usize = 600_000;

/// Memory that serves for one body after another.
#[derive(Default)]
pub(super) struct Scratch {
    pub tracer: Tracer,
    seen: FxHashSet<u64>,
    /// The moments from which other inputs have yet to be tried, by their changes so far.
    branches: [Vec<Trace>; 3],
}

struct Explorer<'a> {
    tracer: &'a mut Tracer,
    seen: &'a mut FxHashSet<u64>,
    branches: &'a mut [Vec<Trace>; 3],
    on: Ground<'a>,
    repertoire: Repertoire,
    longest: u16,
}

pub(super) fn explore<'a>(
    start: Body,
    on: Ground<'a>,
    repertoire: Repertoire,
    scratch: &'a mut Scratch,
) -> Flights {
    scratch.seen.clear();
    let Body {
        diver, controls, ..
    } = start;
    let start = scratch.tracer.begin(start, on.scene);
    let mut explorer = Explorer {
        tracer: &mut scratch.tracer,
        seen: &mut scratch.seen,
        branches: &mut scratch.branches,
        longest: pilot::longest_flight(on.scene.terrain) as u16,
        on,
        repertoire,
    };
    if diver.grounded {
        // Walks come first, so that they stand for the flights that come to the same.
        explorer.walk(start, -1);
        explorer.walk(start, 1);
        explorer.take_off(&start, 0);
        explorer.run(start, -1);
        explorer.run(start, 1);
    }
    if !diver.grounded || !diver.is_at_rest() {
        explorer.fly(start, controls.held);
        explorer.branch(start);
    }
    let mut due = Vec::new();
    while let Some(fewest) = explorer.branches.iter_mut().find(|it| !it.is_empty()) {
        due.append(fewest);
        due.drain(..).for_each(|trace| explorer.branch(trace));
    }
    let is_complete = explorer.seen.len() < MOST_BODIES;
    (explorer.tracer).finish(explorer.on.scene.terrain, is_complete)
}

impl Explorer<'_> {
    #[inline]
    fn pose(&self, trace: &Trace) -> &Pose {
        &self.tracer.strides.poses[trace.pose]
    }

    /// For so many ticks, or until the body is on the ground. `None` if the flight is over: lost,
    /// or ended by a push or a shift.
    #[inline]
    fn hold(&mut self, trace: &mut Trace, input: Input, ticks: u16) -> Option<Stop> {
        let stride = self.tracer.hold(trace, input, ticks, &self.on);
        // An arrow or a current begins what is as good as another flight.
        if stride.is_diverted && trace.changes > 1 && trace.renewals < self.repertoire.renewals() {
            trace.changes = 1;
            trace.renewals += 1;
        }
        match stride.stop {
            Stop::Pushed => self.tracer.stop(trace, Ending::Push),
            Stop::Shifted => self.tracer.stop(trace, Ending::Shift),
            Stop::Lost => {}
            stop => return Some(stop),
        }
        None
    }

    /// One tick along the ground. Returns whether the body moved, unless the flight is over.
    fn step(&mut self, trace: &mut Trace, side: i32) -> Option<bool> {
        let before = (trace.at.cell, self.pose(trace).offset);
        self.hold(trace, Input::toward(side), 1)?;
        Some(before != (trace.at.cell, self.pose(trace).offset))
    }

    /// To each of the next few footings on one side.
    fn walk(&mut self, mut trace: Trace, side: i32) {
        let mut cells = 0;
        while cells < LONGEST_WALK && trace.ticks < LONGEST_RAMP_RUN {
            let before = trace.at.cell;
            if self.step(&mut trace, side) != Some(true) || !self.pose(&trace).diver.grounded {
                return;
            }
            if trace.at.cell != before {
                cells += 1;
                self.tracer.land(&trace, true, &self.on);
            }
        }
    }

    /// Runs one way along the ground, and tries every way of leaving it.
    fn run(&mut self, mut trace: Trace, side: i32) {
        let input = Input::toward(side);
        let longest = match self.on.scene.terrain.has_ramps() {
            true => LONGEST_RAMP_RUN,
            false => LONGEST_RUN,
        };
        let mut airborne = 0;
        while trace.ticks < longest || (1..=COYOTE_TICKS).contains(&airborne) {
            let Some(has_moved) = self.step(&mut trace, side) else {
                return;
            };
            let diver = self.pose(&trace).diver;
            airborne = match diver.grounded {
                true => 0,
                false => airborne.saturating_add(1),
            };
            let is_fast = diver.velocity.x.abs() > RUN && trace.ticks.is_multiple_of(STRIDE);
            let jumps = match airborne {
                0 => has_moved && (self.repertoire.run_ups().contains(&trace.ticks) || is_fast),
                late => late == 1 || late == COYOTE_TICKS,
            };
            if jumps {
                self.take_off(&trace, side);
            }
            if airborne == 1 {
                self.fly(trace, input);
                self.branches[0].push(trace);
            }
        }
        let body = self.tracer.body(&trace);
        if pilot::is_swept(&body.diver, body.at, self.on.scene.terrain) {
            self.fly(trace, input);
        }
    }

    /// Jumps, high or low. From a run, the steering goes on for now; from rest it is free.
    fn take_off(&mut self, from: &Trace, running: i32) {
        for side in [0, -1, 1] {
            if running != 0 && side == -running {
                continue;
            }
            let jump = Input::toward(side).with(Control::Jump);
            self.fly(*from, jump);
            for &ticks in self.repertoire.hops() {
                let mut hop = *from;
                if self.hold(&mut hop, jump, ticks).is_some() {
                    self.fly(hop, Input::toward(side));
                }
            }
        }
    }

    /// Tries every other input that could make a difference.
    fn branch(&mut self, mut from: Trace) {
        from.changes += 1;
        let held = self.pose(&from).held;
        let jump = held.holds(Control::Jump);
        let is_edited = self.on.scene.has_edited_machine;
        let jump_matters = is_edited || heeds_jump(&self.pose(&from).diver, held);
        for side in [0, -1, 1] {
            let steering = Input::toward(side);
            let [kept, changed] = [jump, !jump].map(|jumps| match jumps {
                true => steering.with(Control::Jump),
                false => steering,
            });
            if kept != held {
                self.fly(from, kept);
            }
            if jump_matters {
                self.fly(from, changed);
            }
        }
        // An edited machine may do anything on any control.
        for control in [Control::Enter, Control::Shift] {
            if is_edited && !held.holds(control) {
                self.fly(from, held.with(control));
            }
        }
    }

    /// Holds one input until the diver lands, is lost, or is a body that has been followed before.
    fn fly(&mut self, mut trace: Trace, input: Input) {
        while self.seen.len() < MOST_BODIES && trace.ticks <= self.longest {
            // Strides count from the start, so that scripts with different run-ups can meet.
            let ticks = STRIDE - trace.ticks % STRIDE;
            match self.hold(&mut trace, input, ticks) {
                Some(Stop::Flying) => {}
                Some(Stop::Swept) => self.shift_in_passing(trace, input),
                Some(_) => return self.tracer.land(&trace, false, &self.on),
                None => return,
            }
            if !trace.ticks.is_multiple_of(STRIDE) {
                continue;
            }
            if !self.seen.insert(self.key(&trace)) {
                return;
            }
            let next = usize::from(trace.changes);
            let every = self.repertoire.changes().get(next);
            if every.is_some_and(|every| trace.ticks & (every - 1) == 0) {
                self.branches[next].push(trace);
            }
        }
    }

    #[cold]
    fn shift_in_passing(&mut self, mut trace: Trace, input: Input) {
        let body = self.tracer.body(&trace);
        if body.diver.can_shift(body.at, self.on.scene.terrain) {
            self.hold(&mut trace, input.with(Control::Shift), 1);
        }
    }

    /// Equal for traces that will go on alike.
    #[inline]
    fn key(&self, trace: &Trace) -> u64 {
        // Like bodies at different times are alike, unless there are lifts.
        let time = u64::from(trace.ticks) * u64::from(self.on.scene.has_lifts());
        let turns = u64::from(trace.downs) << 2 | trace.at.down as u64;
        let mut key = StateKey::default();
        trace.at.cell.add_to_key(&mut key);
        key.add(u64::from(trace.path) << 32 | time << 8 | turns);
        key.finish() ^ self.pose(trace).future
    }
}
