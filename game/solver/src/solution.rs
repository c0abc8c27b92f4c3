//! A way to win, as inputs and as what a player would call its moves.

use std::ops::Range;

use engine::{Cell, Point};
use rules::{Control, Input, Level, Outcome, Recording, cues};

use crate::moves::{Move, Witness};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StepKind {
    Wait,
    Walk,
    Fall,
    Jump,
    Push,
    Enter,
    Shift,
}

impl StepKind {
    pub const fn name(self) -> &'static str {
        ["wait", "walk", "fall", "jump", "push", "enter", "shift"][self as usize]
    }
}

/// One move, from a footing to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    pub ticks: Range<usize>,
    pub from: Cell,
    pub to: Cell,
    /// Whether it fails when mistimed by 3 ticks.
    pub tight: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solution {
    pub inputs: Recording,
    pub steps: Vec<Step>,
    pub shifts: u32,
    /// Where the diver is at the start, and after each tick.
    pub trail: Vec<Point>,
    /// Each thing that matters, in order: the ticks played until then, and where it happens.
    /// These are the shifts, pick-ups, pushes and the like; the last is the win.
    pub milestones: Vec<(usize, Cell)>,
}

/// The cues that come with merely getting about, or as the echo of something else.
const IN_PASSING: [&str; 7] = [
    cues::STEP,
    cues::JUMP,
    cues::LAND,
    cues::GATE_OPEN,
    cues::GATE_SHUT,
    cues::DOOR,
    cues::CRATE_LAND,
];

struct Scribe {
    solution: Solution,
    kind: StepKind,
}

impl Witness for Scribe {
    fn saw(&mut self, level: &Level, input: Input) {
        let Solution {
            inputs,
            trail,
            milestones,
            ..
        } = &mut self.solution;
        let before = trail.last().copied().unwrap_or_default();
        let diver = level.diver(0);
        inputs.push(input);
        trail.push(diver.map_or(before, |diver| diver.position));
        let heard = |name| level.cues().iter().any(|cue| cue.name == name);
        let kinds = [
            (input.steer() != 0, StepKind::Walk),
            (diver.is_some_and(|diver| !diver.grounded), StepKind::Fall),
            (heard(cues::JUMP), StepKind::Jump),
            (heard(cues::PUSH), StepKind::Push),
            (
                input.holds(Control::Enter) || input.button != 0,
                StepKind::Enter,
            ),
            (heard(cues::SHIFT), StepKind::Shift),
        ];
        self.kind = kinds
            .iter()
            .filter(|kind| kind.0)
            .fold(self.kind, |most, kind| most.max(kind.1));
        if let Some(cue) = level
            .cues()
            .iter()
            .find(|cue| !IN_PASSING.contains(&cue.name.as_str()))
        {
            // A shift is marked where it begins.
            let at = if heard(cues::SHIFT) { before } else { cue.at };
            milestones.push((trail.len() - 1, at.cell()));
        }
    }
}

impl Solution {
    /// Plays the moves from `start`. `None` unless they win.
    pub(crate) fn replay(start: &Level, moves: &[Move]) -> Option<Self> {
        let (mut level, first) = (start.clone(), start.diver(0)?);
        let solution = Self {
            trail: vec![first.position],
            ..Self::default()
        };
        let mut scribe = Scribe {
            solution,
            kind: StepKind::Wait,
        };
        let (mut began, mut tight) = (0, false);
        for (number, played) in moves.iter().enumerate() {
            played.play(&mut level, &mut scribe);
            tight |= played.tight;
            if !played.settles && number + 1 < moves.len() {
                continue;
            }
            let Self { steps, trail, .. } = &mut scribe.solution;
            let (ticks, kind) = (began..trail.len() - 1, scribe.kind);
            let (from, to) = (trail[ticks.start].cell(), trail[ticks.end].cell());
            began = ticks.end;
            // Settling at the start is no move.
            if number > 0 || from != to || kind > StepKind::Walk {
                steps.push(Step {
                    kind,
                    ticks,
                    from,
                    to,
                    tight,
                });
            }
            (scribe.kind, tight) = (StepKind::Wait, false);
        }
        scribe.solution.shifts = level
            .diver(0)
            .map_or(0, |last| last.shifts.saturating_sub(first.shifts));
        (level.outcome() == Outcome::Won).then_some(scribe.solution)
    }

    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// How many of its moves are tight. It has one only if the floor cannot be won without.
    pub fn tight_moves(&self) -> usize {
        self.steps.iter().filter(|step| step.tight).count()
    }
}
