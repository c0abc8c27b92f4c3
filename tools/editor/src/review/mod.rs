//! What is wrong with a floor and whether it can be won, worked out in the background.
//!
//! Every edit cancels the work under way. The frame never waits for it. The first win is shown as
//! soon as it is found, and the way that won before the edit is tried before any other.

mod flaws;
pub mod marks;
mod study;
mod verdict;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use rules::{Floor, Setup};
use solver::{Cancel, Intent, OnWin, Options, Report, Solution};

pub use flaws::{Flaw, refusals};
pub use study::{Part, ReviewedFloor, Study};
pub use verdict::{shortcut_phrase, verdict_words};

use crate::Palette;
use crate::background::{Background, Deliver};
use crate::history::Version;

/// Seconds without an edit before work starts, so that a stroke does not start it for each cell.
const QUIET: f32 = 0.12;
/// Less than the command line allows, since nobody asked for this search.
const PATIENCE: Duration = Duration::from_secs(30);
const MEMORY: usize = 256 << 20;

#[derive(Default)]
pub struct Reviewer {
    /// The version under review, and whether every reachable cell is wanted.
    subject: Option<(Version, bool)>,
    quiet: f32,
    stage: Stage,
    /// Those of an earlier version stay until the new ones come, so that the list does not blink.
    flaws: Vec<Flaw>,
    /// These three are never of an earlier version.
    report: Option<Report>,
    /// The best win so far, while there is no report.
    early_win: Option<Solution>,
    pub study: Option<Study>,
    /// The last way that won any version.
    last_way: Option<Solution>,
    pub wants_every_cell: bool,
    /// While there are any, they are all that is reported.
    pub script_problems: Vec<engine::Problem>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Waiting,
    Working {
        job: Background<Findings>,
        wins: Receiver<Solution>,
    },
    Done,
}

/// Each delivery holds all that the one before did.
#[derive(Clone, Default)]
struct Findings {
    flaws: Vec<Flaw>,
    report: Option<Report>,
    subject: Option<Arc<ReviewedFloor>>,
}

impl Reviewer {
    /// The rules have changed, so what is known no longer holds.
    pub fn forget(&mut self) {
        self.subject = None;
        self.withdraw();
    }

    fn withdraw(&mut self) {
        self.report = None;
        self.early_win = None;
        self.study = None;
    }

    /// Drops the work on any other version than this, and what it found.
    pub fn follow(&mut self, version: Version) {
        let subject = (version, self.wants_every_cell);
        let before = self.subject.replace(subject);
        if before != Some(subject) {
            self.stage = Stage::Waiting;
            self.quiet = if before.is_some() { 0.0 } else { QUIET };
        }
        if before.is_some_and(|(was, _)| was != version) {
            self.withdraw();
        }
    }

    /// Follows the floor to `version`. Returns whether to call [`Self::start`] now.
    pub fn is_due(&mut self, version: Version, seconds: f32) -> bool {
        self.follow(version);
        self.quiet += seconds;
        if let Stage::Working { job, wins } = &mut self.stage {
            if let Some(win) = wins.try_iter().last() {
                self.last_way = Some(win.clone());
                self.early_win = Some(win);
            }
            if let Some(found) = job.latest() {
                self.flaws = found.flaws;
                self.report = found.report.or(self.report.take());
                self.study = self.study.take().or(found.subject.map(Study::new));
                let way = self.report.as_ref().and_then(|it| it.solution.clone());
                self.last_way = way.or(self.last_way.take());
            }
            if job.is_over() {
                self.stage = Stage::Done;
            }
        }
        matches!(self.stage, Stage::Waiting) && self.quiet >= QUIET
    }

    pub fn start(&mut self, floor: Arc<Floor>, setup: Setup, palette: Palette) {
        if !self.script_problems.is_empty() {
            let flaw = |problem: &engine::Problem| Flaw {
                what: problem.clone().into(),
                at: None,
                stops_play: true,
            };
            self.flaws = self.script_problems.iter().map(flaw).collect();
            self.stage = Stage::Done;
            return;
        }
        let exhaustive = self.wants_every_cell;
        let try_first = self.last_way.clone();
        let (sender, wins) = channel();
        let began = Instant::now();
        let on_win = OnWin::new(move |way| {
            let milliseconds = began.elapsed().as_millis();
            log::info!("review: win shifts={} ms={milliseconds}", way.shifts);
            sender.send(way.clone()).ok();
        });
        let job = Background::start(move |cancel, deliver| {
            let options = Options {
                exhaustive,
                try_first,
                on_win: Some(on_win),
                ..limits(cancel)
            };
            review(&floor, &setup, &palette, &options, deliver)
        });
        self.stage = Stage::Working { job, wins };
    }

    /// Cancels the work under way, which starts again when the floor is next reviewed.
    pub fn pause(&mut self) {
        if let Stage::Working { .. } = self.stage {
            self.stage = Stage::Waiting;
        }
        self.study.iter_mut().for_each(Study::pause);
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    fn intent(&self) -> Option<&Intent> {
        self.study.as_ref()?.subject.intent.as_ref()
    }

    /// The way that the chip speaks of: a shortcut, or else the best so far.
    pub fn way(&self) -> Option<&Solution> {
        let shortcut = self.intent().and_then(|intent| intent.shortcuts.first());
        let best = match &self.report {
            Some(report) => report.solution.as_ref(),
            None => self.early_win.as_ref(),
        };
        shortcut.map(|shortcut| &shortcut.way).or(best)
    }
}

/// What one piece of work in the background may spend.
fn limits(cancel: &Cancel) -> Options {
    Options {
        time: Some(PATIENCE),
        memory: MEMORY,
        cancel: cancel.clone(),
        ..Options::default()
    }
}

/// Sends the flaws, the verdict, how the intended way fares, and if asked every reachable cell.
/// Stops when nobody listens.
fn review(
    floor: &Arc<Floor>,
    setup: &Setup,
    palette: &Palette,
    options: &Options,
    deliver: Deliver<Findings>,
) -> Option<()> {
    let began = Instant::now();
    let mut found = Findings {
        flaws: flaws::find(floor, setup, palette),
        ..Findings::default()
    };
    deliver(found.clone())?;
    // With no diver it is a script's own game, which the solver cannot play.
    let is_scripts_own =
        !setup.logic.is_empty() && rules::Level::preview(floor, setup).diver(0).is_none();
    if is_scripts_own || found.flaws.iter().any(|flaw| flaw.stops_play) {
        return None;
    }
    let quick = Options {
        exhaustive: false,
        ..options.clone()
    };
    let solved = solver::solve(floor, setup, &quick);
    (found.flaws).splice(..0, verdict::flaws(floor, &setup.kinds, &solved));
    found.report = solved.ok();
    deliver(found.clone())?;
    let report = found.report.clone()?;
    let verdict = report.verdict.name();
    let milliseconds = began.elapsed().as_millis();
    log::info!(
        "review: {verdict} optimal={} ms={milliseconds}",
        report.optimal
    );

    let best = report.solution.as_ref();
    let intent = solver::check_intent(floor, setup, best, options);
    (found.flaws).splice(..0, intent.iter().flat_map(verdict::flaws_of_intent));
    found.subject = Some(Arc::new(ReviewedFloor {
        floor: floor.clone(),
        setup: setup.clone(),
        report,
        intent,
    }));
    deliver(found.clone())?;

    let report =
        (found.report.as_mut()).filter(|it| options.exhaustive && it.solution.is_some())?;
    let every_cell = Options {
        exhaustive: true,
        ..limits(&options.cancel)
    };
    report.reachable = solver::solve(floor, setup, &every_cell).ok()?.reachable;
    deliver(found)
}

#[cfg(test)]
mod tests {
    use engine::Cell;
    use rstest::rstest;

    use super::*;
    use crate::history::Timeline;
    use crate::testing::history_of;

    fn floor(rows: &str, count: u32) -> String {
        let things = format!(
            "{{ type = 'base:start', at = [0, 0] }}, {{ type = 'base:fish', at = [1, 0] }}, \
             {{ type = 'base:gate', at = [4, 0], count = {count} }}"
        );
        format!(
            "grid = '''\n{}\n'''\nthings = [{things}]",
            rows.replace(' ', "\n")
        )
    }

    fn finish(reviewer: &mut Reviewer, history: &crate::history::History<crate::Draft>) -> String {
        while reviewer.is_due(history.version(), QUIET) || !reviewer.is_done() {
            if let Stage::Waiting = reviewer.stage {
                reviewer.start(
                    history.document().floor().into(),
                    Setup::default(),
                    Palette::default(),
                );
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        reviewer.chip(&shell::language::english()).0
    }

    #[rstest]
    #[case(floor("..... #####", 1), "0 shifts")]
    #[case(floor("..X.. XXXXX", 1), "out of reach")]
    #[case(floor("..... XXXXX", 3), "only 1 fish")]
    #[case("grid = '..'".into(), "no start")]
    #[case("grid = '..'\nthings = [{ type = 'base:start', at = [0, 0] }]".into(), "gate")]
    fn the_chip_says_what_is_known(#[case] text: String, #[case] words: &str) {
        let chip = finish(&mut Reviewer::default(), &history_of(&text));
        assert!(chip.contains(words), "{chip}");
    }

    #[test]
    fn a_paused_review_stops_and_is_taken_up_again() {
        let mut reviewer = Reviewer::default();
        let history = history_of(&floor("..... #####", 1));
        assert!(reviewer.is_due(history.version(), 0.0));
        reviewer.start(
            history.document().floor().into(),
            Setup::default(),
            Palette::default(),
        );
        reviewer.pause();
        assert!(reviewer.is_due(history.version(), 0.0));
        assert!(finish(&mut reviewer, &history).contains("0 shifts"));
        reviewer.pause();
        assert!(reviewer.is_done());
    }

    #[test]
    fn an_edit_cancels_the_search_and_withdraws_the_verdict() {
        let mut reviewer = Reviewer::default();
        let mut history = history_of(&floor("..... XXXXX", 1));
        finish(&mut reviewer, &history);
        reviewer.start(
            history.document().floor().into(),
            Setup::default(),
            Palette::default(),
        );
        history
            .perform(|draft| crate::generate::flip(draft, &[Cell::new(2, 0)]))
            .unwrap();
        reviewer.is_due(history.version(), 0.0);
        assert!(matches!(reviewer.stage, Stage::Waiting) && reviewer.report().is_none());
        assert!(finish(&mut reviewer, &history).contains("out of reach"));
    }
}
