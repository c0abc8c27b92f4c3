//! The solver's report in the author's words.

use engine::Problem;
use rules::Floor;
use rules::{Kinds, Role, ThingRef};
use solver::{Reason, Report, Verdict};
use ui::paint::Rgba;
use ui::{Strings, theme};

use super::{Flaw, Reviewer};
use crate::Phrase;

fn why(reason: &Reason) -> Phrase {
    match reason {
        Reason::GateOutOfReach => Phrase::new("editor.verdict.out_of_reach"),
        Reason::Counts(counts) => {
            let counts: Vec<_> = counts.iter().map(i32::to_string).collect();
            Phrase::new("editor.verdict.counts").with("counts", counts.join(", "))
        }
        Reason::NoWay | Reason::NothingCollected => Phrase::new("editor.verdict.no_way"),
        Reason::DoesNotReplay => Phrase::new("editor.verdict.hidden_state"),
        _ => Phrase::new("editor.verdict.too_large"),
    }
}

/// What the search adds to the list of problems.
pub fn flaws(floor: &Floor, kinds: &Kinds, solved: &Result<Report, Vec<Problem>>) -> Vec<Flaw> {
    let flaw = |what, at| Flaw {
        what,
        at,
        stops_play: false,
    };
    let gate = floor
        .things
        .iter()
        .find(|thing| ThingRef::of_entry(kinds, thing).is(Role::Goal));
    match solved {
        Err(problems) => problems
            .iter()
            .map(|each| flaw(each.clone().into(), None))
            .collect(),
        Ok(report) => {
            let steps = report.solution.iter().flat_map(|solution| &solution.steps);
            let tight = steps
                .filter(|step| step.tight)
                .map(|step| flaw(Phrase::new("editor.flaw.tight"), Some(step.from)));
            let lost = report
                .reason
                .iter()
                .map(|reason| flaw(why(reason), gate.map(|gate| gate.at)));
            let shifts = report.solution.iter().map(|solution| solution.shifts);
            let stale = shifts.filter(|shifts| floor.par.is_some_and(|par| par != *shifts));
            let par = stale
                .map(|shifts| flaw(Phrase::new("editor.flaw.par").with("shifts", shifts), None));
            lost.chain(tight).chain(par).collect()
        }
    }
}

impl Reviewer {
    /// The words and the colour of the verdict chip.
    pub fn chip(&self, strings: &Strings) -> (String, Rgba) {
        let Some(report) = &self.report else {
            return match self.flaws.first() {
                Some(flaw) if flaw.stops_play || self.is_done() => {
                    (flaw.what.say(strings), flaw.colour())
                }
                None if self.is_done() => {
                    (strings.get("editor.verdict.no_diver").into(), theme::TEAL)
                }
                _ => (
                    strings.get("editor.verdict.solving").into(),
                    theme::TEXT_SOFT,
                ),
            };
        };
        let Some(solution) = &report.solution else {
            let why = report
                .reason
                .as_ref()
                .map(|reason| why(reason).say(strings))
                .unwrap_or_default();
            return match report.verdict {
                Verdict::Unsolvable => (
                    strings.fill("editor.verdict.unsolvable", &[("why", &why)]),
                    theme::CORAL,
                ),
                _ => (
                    strings.fill("editor.verdict.unknown", &[("why", &why)]),
                    theme::GOLD,
                ),
            };
        };
        let moves = strings.count("editor.verdict.moves", solution.moves());
        let shifts = strings.count("editor.verdict.shifts", solution.shifts as usize);
        let (key, colour) = match solution.tight_moves() {
            0 => ("editor.verdict.solvable", theme::TEAL),
            _ => ("editor.verdict.tight", theme::GOLD),
        };
        (
            strings.fill(key, &[("moves", &moves), ("shifts", &shifts)]),
            colour,
        )
    }
}
