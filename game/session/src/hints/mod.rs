//! Hints from where the diver is now, in three steps, and the finding that a floor is lost.
//!
//! The search runs on another thread while play goes on, and again if the diver has moved since.

mod way;

use std::time::Duration;

use rules::{Flow, Level, Outcome, cues};
use solver::{Cancel, Hint, Options};

pub use way::Way;

use crate::{Attempt, Job, Pacing};

const SEARCH_TIME: Duration = Duration::from_secs(20);
const SEARCH_BYTES: usize = 256 << 20;
/// A lost floor goes back this many ticks further, lest the diver slide over the same brink.
const RUN_UP: usize = 12;
const GETTING_ABOUT: [&str; 4] = [cues::STEP, cues::JUMP, cues::LAND, cues::BUMP];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HintDepth {
    #[default]
    Marker,
    NextMoves,
    WholeWay,
}

/// What there is to show of a hint.
pub enum HintStatus<'a> {
    Hidden,
    Searching,
    Shown(&'a Way),
}

/// The floor cannot be won from here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lost {
    /// The last moment from which it could, if there was one.
    pub back_to: Option<usize>,
    pub but_for_tight_moves: bool,
}

/// What a search came to.
pub(crate) enum Finding {
    Way,
    Lost(Lost),
    Unknown,
}

#[derive(Default)]
enum Search {
    #[default]
    Unasked,
    /// A hint from mid-air might call a floor lost that one more tick of steering saves.
    AwaitingFooting,
    Running(Job<(Level, Hint)>),
    Found(Box<Way>),
}

#[derive(Default)]
pub(crate) struct Hints {
    search: Search,
    depth: HintDepth,
    /// The level's ticks on the last frame. They go down on a restart.
    ticks: u32,
}

impl Hints {
    pub(crate) fn status(&self) -> HintStatus<'_> {
        match &self.search {
            Search::Unasked => HintStatus::Hidden,
            Search::AwaitingFooting | Search::Running(_) => HintStatus::Searching,
            Search::Found(way) => HintStatus::Shown(way),
        }
    }

    /// Drops what this frame's play has made untrue, and lets the ghost swim for `seconds`.
    pub(crate) fn follow(&mut self, attempt: &Attempt, seconds: f32) {
        let ticks = std::mem::replace(&mut self.ticks, attempt.level.ticks());
        let went_back = attempt.flow == Flow::Rewinding || self.ticks < ticks;
        let mut names = attempt.cues.iter().map(|cue| cue.name.as_str());
        let went_on = names.any(|name| !GETTING_ABOUT.contains(&name));
        match &mut self.search {
            Search::Running(_) if went_back || went_on => self.search = Search::AwaitingFooting,
            Search::Found(_) if went_back || (went_on && self.depth != HintDepth::WholeWay) => {
                self.search = Search::Unasked;
            }
            Search::Found(way) => way.pass(seconds),
            _ => {}
        }
    }

    /// The hint key: a first hint, a deeper one, or after the deepest none.
    pub(crate) fn deepen(&mut self, level: &Level) {
        let deeper = match self.depth {
            HintDepth::Marker => HintDepth::NextMoves,
            HintDepth::NextMoves | HintDepth::WholeWay => HintDepth::WholeWay,
        };
        let is_first = matches!(self.search, Search::Unasked);
        self.search = match std::mem::take(&mut self.search) {
            Search::Unasked => Search::AwaitingFooting,
            Search::Found(way) if !way.starts_at(level) => Search::AwaitingFooting,
            Search::Found(_) if deeper == self.depth => Search::Unasked,
            Search::Found(way) => Search::Found(way.at_depth(deeper).into()),
            under_way => under_way,
        };
        self.depth = if is_first { HintDepth::Marker } else { deeper };
    }

    /// Begins a search that is due, and takes in one that has ended.
    pub(crate) fn work(&mut self, attempt: &Attempt, pacing: Pacing) -> Option<Finding> {
        if matches!(self.search, Search::AwaitingFooting) && stands(attempt) {
            let run = attempt.with_run(Clone::clone);
            self.search = Search::Running(Job::start(move |cancel| {
                (run.level().clone(), solver::hint(&run, &limits(cancel)))
            }));
        }
        let Search::Running(job) = &mut self.search else {
            return None;
        };
        let (start, hint) = job.take(pacing)?;
        self.search = Search::Unasked;
        Some(match hint {
            Hint::Way(solution) => {
                self.search = Search::Found(Way::new(start, solution, self.depth).into());
                Finding::Way
            }
            Hint::Unknown => Finding::Unknown,
            Hint::Lost {
                back_to,
                but_for_tight_moves,
            } => Finding::Lost(Lost {
                back_to,
                but_for_tight_moves,
            }),
        })
    }
}

impl Lost {
    /// Glides back to firm ground a little before the floor was lost.
    pub(crate) fn rewind(self, attempt: &Attempt) {
        if let Some(moment) = self.back_to {
            attempt.ticker.with(|running| {
                let earlier = running.run.footing_by(moment.saturating_sub(RUN_UP));
                running.glide_back_to(earlier.max(running.run.restarted_at()));
            });
        }
    }
}

/// What a search may spend while a player waits for it.
pub(crate) fn limits(cancel: Cancel) -> Options {
    Options {
        time: Some(SEARCH_TIME),
        memory: SEARCH_BYTES,
        cancel,
        ..Options::default()
    }
}

fn stands(attempt: &Attempt) -> bool {
    let diver = attempt.level.diver(0);
    let has_footing = diver.is_none_or(|diver| diver.grounded || diver.is_at_rest());
    has_footing && attempt.flow == Flow::Forward && attempt.level.outcome() == Outcome::Playing
}
