//! What a floor is like: the role of each thing, the ways at par, and where it can be lost.
//!
//! Nothing here knows a kind of thing by name. A role is found by solving the floor without the
//! thing, and the rest is read from the graph of situations. Each part can be asked for alone, and
//! says whether a budget cut it short.

mod acts;
mod distances;
mod intent;
mod overview;
mod roles;
mod ways;

use engine::Problem;
use rules::{Floor, Level, Setup};

pub use intent::{Intent, Shortcut, ShortcutKind, check_intent};
pub use overview::{DeadEnd, Link, LinkKind, Node, Outlook, Overview, Way, overview};
pub use roles::{Role, Roles, ThingRole, roles};

use crate::budget::Budget;
use crate::{Options, Reason, Report, solve};

pub struct Analysis {
    pub report: Report,
    /// `None` unless the floor has an intended way.
    pub intent: Option<Intent>,
    pub overview: Overview,
    pub roles: Roles,
}

impl Analysis {
    /// Why some part of it is not proved. `None` if all of it is.
    pub fn cut_short(&self) -> Option<Reason> {
        let intent = self.intent.iter().map(|intent| &intent.cut_short);
        let parts = [&self.overview.cut_short, &self.roles.cut_short];
        let reason = parts.into_iter().chain(intent).flatten().next();
        reason.cloned().or_else(|| self.report.doubt())
    }
}

impl Report {
    /// Why the verdict or par is not proved.
    pub fn doubt(&self) -> Option<Reason> {
        match self.verdict {
            crate::Verdict::Solved => (!self.optimal).then_some(Reason::OutOfTime),
            crate::Verdict::Unsolvable => None,
            crate::Verdict::Unknown => self.reason.clone(),
        }
    }
}

/// Works out all of it within the one limit of time in `options`.
pub fn analyse(floor: &Floor, setup: &Setup, options: &Options) -> Result<Analysis, Vec<Problem>> {
    let budget = Budget::new(options);
    let report = solve(floor, setup, &budget.share(2))?;
    let intent = check_intent(floor, setup, report.solution.as_ref(), &budget.share(3));
    let start = Level::load(floor, setup)?;
    let overview = overview(&start, setup, &report, &budget.share(2));
    let overview = overview.map_err(|problem| vec![problem])?;
    let roles = roles(floor, setup, &report, &budget.share(1), &|_| {});
    Ok(Analysis {
        report,
        intent,
        overview,
        roles,
    })
}
