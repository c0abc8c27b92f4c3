//! Hints from where the diver is now, in four steps, and the finding that a floor is lost.
//!
//! The search runs on another thread while play goes on, and again if the diver has moved since.
//! Its first win is shown at once, and each better one takes that one's place.

mod way;

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use engine::content::ContentTree;
use rules::{Flow, Level, Outcome, cues};
use solver::{Cancel, Hint, OnWin, Options, Solution};

pub use way::Way;

use crate::{Attempt, Job, Pacing};

const SEARCH_TIME: Duration = Duration::from_secs(20);
const SEARCH_BYTES: usize = 256 << 20;
/// A lost floor goes back this many ticks further, lest the diver slide over the same brink.
const RUN_UP: usize = 12;
const GETTING_ABOUT: [&str; 4] = [cues::STEP, cues::JUMP, cues::LAND, cues::BUMP];

/// How much a hint gives away. Each step keeps what the last one showed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintDepth {
    /// What to do next, in words.
    #[default]
    Sentence,
    /// Where.
    Marker,
    /// A ghost that does it.
    NextMoves,
    WholeWay,
}

/// What there is to show of a hint.
pub enum HintStatus<'a> {
    Hidden,
    Searching,
    Shown {
        way: &'a Way,
        /// Whether the search goes on for a better one.
        is_improving: bool,
    },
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
    Idle,
    /// A hint from mid-air might call a floor lost that one more tick of steering saves.
    AwaitingFooting,
    Running(Box<Running>),
}

struct Running {
    start: Level,
    job: Job<Hint>,
    /// Each is better than the last.
    wins: Receiver<Solution>,
}

impl Running {
    fn start(attempt: &Attempt) -> Self {
        let run = attempt.with_run(Clone::clone);
        let (sender, wins) = channel();
        let on_win = OnWin::new(move |way| {
            if way.tight_moves() == 0 {
                sender.send(way.clone()).ok();
            }
        });
        Self {
            start: run.level().clone(),
            wins,
            job: Job::start(move |cancel| {
                let options = Options {
                    on_win: Some(on_win),
                    ..limits(cancel)
                };
                solver::hint(&run, &options)
            }),
        }
    }
}

#[derive(Default)]
pub(crate) struct Hints {
    search: Search,
    shown: Option<Way>,
    depth: HintDepth,
    /// The level's ticks on the last frame. They go down on a restart.
    ticks: u32,
}

impl Hints {
    pub(crate) fn status(&self) -> HintStatus<'_> {
        let is_improving = !matches!(self.search, Search::Idle);
        match &self.shown {
            Some(way) => HintStatus::Shown { way, is_improving },
            None if is_improving => HintStatus::Searching,
            None => HintStatus::Hidden,
        }
    }

    fn hide(&mut self) {
        self.shown = None;
        self.search = Search::Idle;
    }

    /// Drops what this frame's play has made untrue, and lets the ghost swim for `seconds`.
    pub(crate) fn follow(&mut self, attempt: &Attempt, seconds: f32) {
        let ticks = std::mem::replace(&mut self.ticks, attempt.level.ticks());
        let went_back = attempt.flow == Flow::Rewinding || self.ticks < ticks;
        let mut names = attempt.cues.iter().map(|cue| cue.name.as_str());
        let went_on = names.any(|name| !GETTING_ABOUT.contains(&name));
        let Some(way) = &mut self.shown else {
            if matches!(self.search, Search::Running(_)) && (went_back || went_on) {
                self.search = Search::AwaitingFooting;
            }
            return;
        };
        let went_on = went_on || way.is_reached_in(&attempt.level);
        way.pass(seconds);
        if went_back || (went_on && self.depth != HintDepth::WholeWay) {
            self.hide();
        } else if went_on {
            // The player is following this way, and is not to be handed another.
            self.search = Search::Idle;
        }
    }

    /// The hint key: a first hint, a deeper one, or after the deepest none.
    pub(crate) fn deepen(&mut self, level: &Level) {
        let was = self.depth;
        self.depth = match was {
            _ if matches!(self.status(), HintStatus::Hidden) => HintDepth::Sentence,
            HintDepth::Sentence => HintDepth::Marker,
            HintDepth::Marker => HintDepth::NextMoves,
            HintDepth::NextMoves | HintDepth::WholeWay => HintDepth::WholeWay,
        };
        // A place holds from wherever the diver has walked to, but a ghost must set out from it.
        let needs_start = self.depth > HintDepth::Marker;
        match self.shown.take() {
            Some(way) if needs_start && !way.starts_at(level) => {
                self.search = Search::AwaitingFooting;
            }
            Some(_) if was == HintDepth::WholeWay => self.hide(),
            Some(way) => self.shown = Some(way.at_depth(self.depth)),
            None if matches!(self.search, Search::Idle) => self.search = Search::AwaitingFooting,
            None => {}
        }
    }

    /// Begins a search that is due, and takes in what one has found.
    pub(crate) fn work(
        &mut self,
        attempt: &Attempt,
        content: &ContentTree,
        pacing: Pacing,
    ) -> Option<Finding> {
        if matches!(self.search, Search::AwaitingFooting) && stands(attempt) {
            self.search = Search::Running(Running::start(attempt).into());
        }
        let Search::Running(running) = &mut self.search else {
            return None;
        };
        let last = running.job.take(pacing);
        let best = match &last {
            Some(Hint::Way(solution)) => Some(solution.clone()),
            _ => running.wins.try_iter().last(),
        };
        let is_first = self.shown.is_none();
        if let Some(best) = best.filter(|best| self.shown.iter().all(|way| !way.is(best))) {
            self.shown = Some(Way::new(running.start.clone(), best, content, self.depth));
        }
        if last.is_some() {
            self.search = Search::Idle;
        }
        if self.shown.is_some() {
            return is_first.then_some(Finding::Way);
        }
        Some(match last? {
            Hint::Way(_) | Hint::Unknown => Finding::Unknown,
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
