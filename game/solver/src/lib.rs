//! Verdicts, analysis, hints and generated floors, by searching the real simulation.
//!
//! It may use `rules` and `engine`. No rule is written twice, so a new kind of thing needs no
//! change here. The search is built in three layers:
//!
//! - `flight` tries thousands of input scripts on the diver's body alone, from each footing, and
//!   sorts them by where they land and the cells that they pass through;
//! - `space` plays one script of each sort on the whole level, which gives the moves between
//!   situations;
//! - `search` races a search for any win against the proof of the best.
//!
//! ```
//! let text = r#"
//! grid = "..X..\n#####"
//! things = [{ type = "base:start", at = [0, 0] }, { type = "base:gate", at = [4, 0], count = 0 }]"#;
//! let floor = rules::Floor::parse(text).unwrap();
//! let report = solver::solve(&floor, &Default::default(), &Default::default()).unwrap();
//! assert!(report.optimal);
//! assert_eq!(report.solution.unwrap().shifts, 2);
//! ```

mod analyse;
mod budget;
mod deeds;
mod flight;
mod generate;
mod graph;
mod hint;
mod interner;
mod limits;
mod moves;
mod options;
mod pilot;
mod report;
mod search;
mod solution;
mod space;
mod suggest;
#[cfg(test)]
mod tests;

pub use analyse::{
    Analysis, DeadEnd, Intent, Link, LinkKind, Node, Outlook, Overview, Role, Roles, Shortcut,
    ShortcutKind, ThingRole, Way, analyse, check_intent, overview, roles,
};
pub use deeds::{Deed, DeedKind, deeds};
pub use generate::{Recipe, generate, generate_many, generate_on_one_core};
pub use graph::{Cost, Edge, Graph, Happening, Situation};
pub use hint::{Hint, hint};
pub use options::{Cancel, OnWin, Options, Without};
pub use report::{Reason, Report, Verdict};
pub use search::{explore, solve_level};
pub use solution::{Solution, Step, StepKind};
pub use suggest::{Aim, Change, Suggestion, Suggestions, suggest};

use engine::Problem;
use rules::{Floor, Level, Setup};

/// Solves a floor from its start. The problems carry lines; the caller knows the file.
pub fn solve(floor: &Floor, setup: &Setup, options: &Options) -> Result<Report, Vec<Problem>> {
    let began = std::time::Instant::now();
    let floor = options
        .apply_to(floor, setup)
        .map_err(|problem| vec![problem])?;
    let level = Level::load(&floor, setup)?;
    let mut report = solve_level(&level, &options.clone().less_time(began.elapsed()))
        .map_err(|problem| vec![problem])?;
    if let Some(solution) = &report.solution {
        let fresh = rules::replay(Level::load(&floor, setup)?, &solution.inputs);
        if fresh.outcome() != rules::Outcome::Won {
            report.disown(Reason::DoesNotReplay);
        }
    }
    Ok(report)
}
