//! Verdicts, hints and generated floors, by searching the real simulation.
//!
//! The search goes from footing to footing. At each, [`flight`] tries thousands of input scripts on
//! the diver's body alone and sorts them by the cells that they pass through; that is kept for as
//! long as the terrain nearby stays the same. [`search`] then plays one script of each sort on the
//! whole level. No rule is written twice, so a new kind of thing needs no change here.

mod flight;
mod generate;
mod graph;
mod hint;
mod moves;
mod options;
mod pilot;
mod report;
mod search;
mod solution;
#[cfg(test)]
mod tests;

pub use generate::{Recipe, generate, generate_many};
pub use graph::{Cost, Edge, Graph, Happening, Situation};
pub use hint::{Hint, hint};
pub use options::{Cancel, OnWin, Options, Without};
pub use report::{Reason, Report, Verdict};
pub use search::{explore, solve_level};
pub use solution::{Solution, Step, StepKind};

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
