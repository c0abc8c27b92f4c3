//! Finds scripts that hide state in Lua variables, where rewind and the solver cannot see it, and
//! what else their authors cannot have meant.
//!
//! The floor is played with seeded random input. Each stretch is then played again from its
//! snapshot: on the same machine, as after a rewind, and on a new one, as on another thread. A
//! script that keeps all its state in the level cannot tell the three apart.

use std::cell::RefCell;
use std::collections::BTreeSet;

use engine::content::ContentTree;
use engine::{Clip, Problem, Random, Text};
use rules::ids;
use rules::{Control, Floor, Level, Outcome, Play, Pointer, Setup, TickInput};
use store::{Location, Sound};

use crate::script::{Script, scripts_of};
use crate::vm::Vm;
use crate::wiring::Events;

const TICKS: usize = 1200;
const TICKS_PER_STRETCH: usize = 300;
/// Large floors are played for fewer ticks, so that the cost stays near this many steps.
const MOST_WORK: u64 = 20_000_000;
/// What hashing one entity costs, in steps.
const STEPS_PER_ENTITY: u64 = 10;
/// The size that the floor is taken to be shown at.
const SCREEN: [i16; 2] = [1152, 596];
const TICKS_PER_FRAME: usize = 15;

/// A call into a script, and the level's hash after it.
#[derive(Clone, PartialEq)]
struct CallRecord {
    file: String,
    function: Text,
    line: Option<usize>,
    hash: u64,
    failed: bool,
}

thread_local! {
    static CALL_RECORDS: RefCell<Option<Vec<CallRecord>>> = const { RefCell::new(None) };
}

/// Notes a call that has ended, if this thread is looking for the one to blame.
pub(crate) fn witness(script: &Script, function: &str, play: &Play) {
    CALL_RECORDS.with_borrow_mut(|records| {
        if let Some(records) = records {
            records.push(CallRecord {
                file: script.location.to_string(),
                function: function.into(),
                line: script.line_of(function),
                hash: play.hash(),
                failed: play.fault().is_some(),
            });
        }
    });
}

/// The examination of one game's scripts, floor by floor.
#[derive(Default)]
pub struct Audit {
    events: Events,
    /// The ids of the sound files that have been read.
    clips: BTreeSet<Text>,
}

impl Audit {
    /// Plays a scripted floor for twenty seconds. Gives the first error that a script runs into, or
    /// the first function that acts otherwise after a snapshot is restored.
    pub fn play(&mut self, floor: &Floor, file: &Location, setup: &Setup) -> Option<Problem> {
        self.events.read(floor, &file.to_string(), setup);
        let problem = self.events.seen.watch(|| first_problem(floor, setup));
        // Its scripts were compiled to be watched.
        Vm::forget_current();
        problem
    }

    /// Play decodes a sound file only when it is to be heard, and is then silent if it cannot.
    pub fn unreadable_sounds(&mut self, level: &Level) -> Vec<Problem> {
        let new = crate::clips(level).filter(|clip| self.clips.insert(clip.id.clone()));
        new.filter_map(|clip| Sound::of_clip(clip).err()).collect()
    }

    /// What is likely a mistake, given all the floors so far.
    pub fn warnings(&self) -> Vec<Problem> {
        let loops = self.events.seen.unordered_loops.iter().map(|(file, line)| {
            let cause = "this loop's order differs from run to run, because its table's keys are \
                         tables or functions; key it by entities, text or numbers";
            Problem::new(cause).in_file(file).on_line(*line)
        });
        self.events.never_called().chain(loops).collect()
    }
}

fn first_problem(floor: &Floor, setup: &Setup) -> Option<Problem> {
    let is_scripted = |kind| setup.kinds.is_scripted(kind);
    let mut kinds = floor.things.iter().map(|it| setup.kinds.kind(&it.kind));
    if setup.logic.is_empty() && !kinds.any(|kind| kind.is_some_and(is_scripted)) {
        return None;
    }
    let finding = match Trial::run(floor, setup, None)? {
        // The whole trial repeats exactly, so it can be run again to watch that one tick.
        Finding::Diverged { tick, .. } => Trial::run(floor, setup, Some(tick))?,
        error => error,
    };
    Some(match finding {
        Finding::Error(problem) => problem,
        Finding::Diverged { tick, culprit } => {
            let name = culprit.as_ref().map_or("a script", |call| &call.function);
            Problem {
                cause: format!(
                    "hidden state: `{name}` acts differently on tick {} after a snapshot is \
                     restored; keep state in fields or game parameters, not in Lua variables",
                    tick + 1
                ),
                line: culprit.as_ref().and_then(|call| call.line),
                file: culprit.map(|call| call.file),
                traceback: Vec::new(),
            }
        }
    })
}

enum Finding {
    Error(Problem),
    Diverged {
        tick: usize,
        culprit: Option<CallRecord>,
    },
}

/// One tick as it was first played.
struct PlayedTick {
    input: TickInput,
    hash: u64,
    records: Vec<CallRecord>,
}

struct Trial {
    start: Level,
    /// The tick on which every call is noted.
    watched: Option<usize>,
    played: Vec<PlayedTick>,
    /// The first tick of each stretch, and the level before it.
    snapshots: Vec<(usize, Vec<u8>)>,
}

impl Trial {
    fn run(floor: &Floor, setup: &Setup, watched: Option<usize>) -> Option<Finding> {
        Vm::forget_current();
        let mut trial = Self {
            start: Level::load(floor, setup).ok()?,
            watched,
            played: Vec::new(),
            snapshots: Vec::new(),
        };
        if let Err(problem) = trial.play(&setup.content) {
            return Some(Finding::Error(problem));
        }
        let stretches = 0..trial.snapshots.len();
        let rewound = stretches.clone().find_map(|stretch| trial.repeat(stretch));
        rewound.or_else(|| {
            stretches.into_iter().find_map(|stretch| {
                Vm::forget_current();
                trial.repeat(stretch)
            })
        })
    }

    fn play(&mut self, content: &ContentTree) -> Result<(), Problem> {
        let mut level = self.start.clone();
        let mut random = Random::new(1);
        let mut input = TickInput::default();
        let mut work = 0;
        unknown_sound(&level, content).map_or(Ok(()), Err)?;
        for tick in 0..TICKS {
            if tick % TICKS_PER_STRETCH == 0 {
                let mut bytes = Vec::new();
                level.save(&self.start, &mut bytes);
                self.snapshots.push((tick, bytes));
            }
            input = next_input(input, &level, &mut random);
            let records = self.tick(&mut level, tick, input);
            let drawn = (tick % TICKS_PER_FRAME == 0).then(|| level.sketch());
            let fault = level.fault().cloned();
            let fault = fault.or(drawn.and_then(|sketch| sketch.fault));
            if let Some(problem) = fault.or_else(|| unknown_sound(&level, content)) {
                return Err(problem);
            }
            self.played.push(PlayedTick {
                input,
                hash: level.hash(),
                records,
            });
            let world = level.world();
            work += world.steps() + STEPS_PER_ENTITY * world.entities().count() as u64;
            if level.outcome() != Outcome::Playing || work > MOST_WORK {
                break;
            }
        }
        level.shut_down();
        level.fault().cloned().map_or(Ok(()), Err)
    }

    fn repeat(&self, stretch: usize) -> Option<Finding> {
        let (first, bytes) = &self.snapshots[stretch];
        let mut level = self.start.clone();
        level.restore(&self.start, bytes);
        let ticks = self.played.iter().enumerate().skip(*first);
        ticks.take(TICKS_PER_STRETCH).find_map(|(tick, played)| {
            let now = self.tick(&mut level, tick, played.input);
            if level.fault().is_none() && level.hash() == played.hash {
                return None;
            }
            let before = &played.records;
            let differs = |at: &usize| now.get(*at) != before.get(*at);
            let at = (0..now.len().max(before.len())).find(differs);
            let culprit = at.and_then(|at| now.get(at).or(before.get(at))).cloned();
            Some(Finding::Diverged { tick, culprit })
        })
    }

    fn tick(&self, level: &mut Level, tick: usize, input: TickInput) -> Vec<CallRecord> {
        CALL_RECORDS.set((self.watched == Some(tick)).then(Vec::new));
        level.play(input, &mut ());
        CALL_RECORDS.take().unwrap_or_default()
    }
}

/// In play it would only be silent. The built-in things' cues all have a source.
fn unknown_sound(level: &Level, content: &ContentTree) -> Option<Problem> {
    let sounds = content.find(ids::SOUND)?;
    let known = || sounds.concrete().filter_map(|sound| sound.text("cue"));
    let played = level.cues().iter().filter(|cue| cue.source.is_none());
    let mut named = played.filter(|cue| !Clip::is_id(&cue.name));
    if let Some(cue) = named.find(|cue| known().all(|id| id != cue.name)) {
        return Some(match crate::own_files::is_sound(&cue.name) {
            true => missing_file(level, &cue.name),
            false => Problem::unknown("sound", &cue.name, known()),
        });
    }
    let music = level.staging().music.as_ref()?;
    let themes = || content.all(ids::MUSIC).map(|theme| theme.id().as_str());
    let is_known = music.is_empty() || Clip::is_id(music) || themes().any(|id| id == music);
    (!is_known).then(|| Problem::unknown("music", music, themes()))
}

/// Is placed where a script of the level's names it.
fn missing_file(level: &Level, path: &str) -> Problem {
    let problem = Problem::new(format!("there is no sound file `{path}`"));
    let mut sources = scripts_of(level).flat_map(Script::sources);
    let place = sources.find_map(|(file, source)| {
        let line = source.lines().position(|line| line.contains(path))?;
        Some(problem.clone().in_file(file).on_line(line + 1))
    });
    place.unwrap_or(problem)
}

/// Holds each control and action for a while, and now and then points elsewhere or presses a button.
fn next_input(last: TickInput, level: &Level, random: &mut Random) -> TickInput {
    let TickInput {
        mut diver,
        mut game,
    } = last;
    for control in Control::ALL {
        diver = match (diver.holds(control), random.one_in(24)) {
            (true, true) => diver.without(control),
            (false, true) => diver.with(control),
            (_, false) => diver,
        };
    }
    let buttons: Vec<_> = level.live_buttons().collect();
    let patience = if level.menu().is_some() { 5 } else { 120 };
    let pressed = random.pick(&buttons).filter(|_| random.one_in(patience));
    diver.button = pressed.copied().unwrap_or_default();
    let controls = level.game_controls();
    for (_, bit) in controls.actions() {
        game.actions ^= bit * u32::from(random.one_in(24));
    }
    if controls.has_pointer && random.one_in(12) {
        let floor = level.terrain().grid().bounds();
        let mut across = |cells: i32| random.between(-Pointer::PER_CELL, cells * Pointer::PER_CELL);
        game.pointer = Some(Pointer {
            at: [across(floor.width()), across(floor.height())],
            on_screen: SCREEN.map(|side| random.below(side as usize) as i16),
            screen: SCREEN,
        });
    }
    TickInput { diver, game }
}
