//! A way to win, as inputs and as what a player would call its moves.

use std::ops::Range;

use engine::{Cell, Cue, Point};
use rules::{Control, Input, Level, Outcome, Recording, Role, ThingRef, cues};

use crate::moves::{Move, Script, Witness};
use crate::{Cost, Happening};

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

/// What mattered to the rules on the last tick, shifts aside.
pub(crate) fn happenings(level: &Level) -> impl Iterator<Item = Happening> {
    let is_prize =
        |source| ThingRef::of_entity(level.world(), source).is_some_and(|it| it.is(Role::Prize));
    let matters = move |cue: &&Cue| {
        let name = cue.name.as_str();
        let is_idle = [cues::SHIFT, cues::BUMP, cues::GATE_REFUSE].contains(&name);
        let is_idle = is_idle || cues::trace::ALL.contains(&name);
        !is_idle && !IN_PASSING.contains(&name) && !cue.source.is_some_and(is_prize)
    };
    let cues = level.cues().iter().filter(matters);
    cues.map(|cue| Happening {
        cue: cue.name.clone(),
        source: cue.source,
        at: cue.at.cell(),
    })
}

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
        let mut level = start.clone();
        let first = start.diver(0)?;
        let solution = Self {
            trail: vec![first.position],
            ..Self::default()
        };
        let mut scribe = Scribe {
            solution,
            kind: StepKind::Wait,
        };
        let mut began = 0;
        let mut tight = false;
        for (number, played) in moves.iter().enumerate() {
            played.play(&mut level, &mut scribe);
            tight |= played.tight;
            let is_at_rest = level.diver(0).is_some_and(|diver| diver.is_at_rest());
            let goes_on = level.is_live() && number + 1 < moves.len();
            if goes_on && !played.settles && !is_at_rest {
                continue;
            }
            let Self { steps, trail, .. } = &mut scribe.solution;
            let ticks = began..trail.len() - 1;
            let kind = scribe.kind;
            let from = trail[ticks.start].cell();
            let to = trail[ticks.end].cell();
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
            scribe.kind = StepKind::Wait;
            tight = false;
            if !level.is_live() {
                break;
            }
        }
        scribe.solution.shifts = level
            .diver(0)
            .map_or(0, |last| last.shifts.saturating_sub(first.shifts));
        (level.outcome() == Outcome::Won).then_some(scribe.solution)
    }

    /// A person's way, with a step from each rest to the next. `None` unless it wins from `start`.
    /// None of its steps is marked as tight.
    pub fn from_inputs(start: &Level, inputs: &Recording) -> Option<Self> {
        let mut level = start.clone();
        let mut moves = Vec::new();
        let mut script = Script::default();
        let mut has_acted = false;
        for input in inputs.inputs() {
            level.tick(&[input]);
            script = script.then(1, input);
            has_acted |= input != Input::NONE;
            if has_acted && input == Input::NONE && level.diver(0)?.is_at_rest() {
                moves.push(Move::part(std::mem::take(&mut script), false));
                has_acted = false;
            }
        }
        moves.push(Move::part(script, false));
        Self::replay(start, &moves)
    }

    /// The same inputs on another level, such as this one's after an edit. `None` unless they win.
    pub fn replayed_on(&self, start: &Level) -> Option<Self> {
        let mut inputs = self.inputs.inputs();
        let mut part = |ticks, tight| Move::part(inputs.by_ref().take(ticks).collect(), tight);
        let settling = self.steps.first().map_or(0, |step| step.ticks.start);
        let mut moves = vec![part(settling, false)];
        moves.extend((self.steps.iter()).map(|step| part(step.ticks.len(), step.tight)));
        Self::replay(start, &moves)
    }

    pub fn cost(&self) -> Cost {
        Cost {
            tight: self.tight_moves().try_into().unwrap_or(u8::MAX),
            shifts: self.shifts.try_into().unwrap_or(u8::MAX),
            moves: self.moves().try_into().unwrap_or(u16::MAX),
        }
    }

    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// How many of its moves are tight. It has one only if the floor cannot be won without.
    pub fn tight_moves(&self) -> usize {
        self.steps.iter().filter(|step| step.tight).count()
    }
}
