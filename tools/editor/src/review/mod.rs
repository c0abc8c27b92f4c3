//! What is wrong with a floor and whether it can be won, worked out in the background.
//!
//! Every edit cancels the work under way. The frame never waits for it.

mod flaws;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use rules::{Floor, Setup};
use solver::{Options, Report};

pub use flaws::{Flaw, refusals};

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
    /// Never that of an earlier version.
    report: Option<Report>,
    pub wants_every_cell: bool,
    /// While there are any, they are all that is reported.
    pub script_problems: Vec<engine::Problem>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Waiting,
    Working(Background<Findings>),
    Done,
}

type Findings = (Vec<Flaw>, Option<Report>);

impl Reviewer {
    /// The rules have changed, so what is known no longer holds.
    pub fn forget(&mut self) {
        self.subject = None;
        self.report = None;
    }

    /// Follows the floor to `version`. Returns whether to call [`Self::start`] now.
    pub fn is_due(&mut self, version: Version, seconds: f32) -> bool {
        let subject = (version, self.wants_every_cell);
        let before = self.subject.replace(subject);
        if before != Some(subject) {
            self.stage = Stage::Waiting;
            self.quiet = if before.is_some() { 0.0 } else { QUIET };
            self.report
                .take_if(|_| before.is_some_and(|(was, _)| was != version));
        }
        self.quiet += seconds;
        if let Stage::Working(job) = &mut self.stage {
            if let Some((flaws, report)) = job.latest() {
                self.flaws = flaws;
                self.report = report.or(self.report.take());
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
        self.stage = Stage::Working(Background::start(move |cancel, deliver| {
            let options = Options {
                exhaustive,
                time: Some(PATIENCE),
                memory: MEMORY,
                cancel: cancel.clone(),
                ..Options::default()
            };
            review(&floor, &setup, &palette, &options, deliver)
        }));
    }

    /// Cancels the work under way, which starts again when the floor is next reviewed.
    pub fn pause(&mut self) {
        if let Stage::Working(_) = self.stage {
            self.stage = Stage::Waiting;
        }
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
}

/// Sends the flaws, then the verdict, then if asked every reachable cell. Stops when nobody listens.
fn review(
    floor: &Floor,
    setup: &Setup,
    palette: &Palette,
    options: &Options,
    deliver: Deliver<Findings>,
) -> Option<()> {
    let mut flaws = flaws::find(floor, setup, palette);
    deliver((flaws.clone(), None))?;
    // With no diver it is a script's own game, which the solver cannot play.
    let is_scripts_own =
        !setup.logic.is_empty() && rules::Level::preview(floor, setup).diver(0).is_none();
    if is_scripts_own || flaws.iter().any(|flaw| flaw.stops_play) {
        return None;
    }
    let quick = Options {
        exhaustive: false,
        ..options.clone()
    };
    let solved = solver::solve(floor, setup, &quick);
    flaws.splice(..0, verdict::flaws(floor, &setup.kinds, &solved));
    let report = solved.ok();
    deliver((flaws.clone(), report.clone()))?;
    let mut report = report.filter(|report| options.exhaustive && report.solution.is_some())?;
    report.reachable = solver::solve(floor, setup, options).ok()?.reachable;
    deliver((flaws, Some(report)))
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
