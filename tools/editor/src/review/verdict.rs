//! The solver's report in the author's words.

use engine::Problem;
use rules::Floor;
use rules::{Kinds, Role, ThingRef};
use solver::{Intent, Reason, Report, Shortcut, ShortcutKind, Solution, Verdict};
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
            let best = report.solution.as_ref().filter(|_| report.optimal);
            let steps = best.iter().flat_map(|solution| &solution.steps);
            let tight = steps
                .filter(|step| step.tight)
                .map(|step| flaw(Phrase::new("editor.flaw.tight"), Some(step.from)));
            let lost = report
                .reason
                .iter()
                .map(|reason| flaw(why(reason), gate.map(|gate| gate.at)));
            let shifts = best.iter().map(|solution| solution.shifts);
            let stale = shifts.filter(|shifts| floor.par.is_some_and(|par| par != *shifts));
            let par = stale
                .map(|shifts| flaw(Phrase::new("editor.flaw.par").with("shifts", shifts), None));
            lost.chain(tight).chain(par).collect()
        }
    }
}

pub fn shortcut_phrase(intent: &Intent, shortcut: &Shortcut) -> Phrase {
    match &shortcut.kind {
        ShortcutKind::LeavesOut(kind) => Phrase::new("analysis.shortcut.leaves_out").naming(kind),
        ShortcutKind::FewerShifts => Phrase::new("analysis.shortcut.shorter")
            .counting(shortcut.way.shifts as usize)
            .with("intended", intent.way.as_ref().map_or(0, |way| way.shifts)),
    }
}

/// What there is to say against the intended way, the worst first.
pub fn flaws_of_intent(intent: &Intent) -> Vec<Flaw> {
    let broken = intent
        .way
        .is_none()
        .then(|| Phrase::new("analysis.shortcut.broken"));
    let shortcuts = intent.shortcuts.iter();
    let shortcuts = shortcuts.map(|shortcut| shortcut_phrase(intent, shortcut));
    let doubt = (intent.cut_short.as_ref()).map(|_| Phrase::new("analysis.shortcut.unsure"));
    let flaw = |what| Flaw {
        what,
        at: None,
        stops_play: false,
    };
    shortcuts.chain(broken).chain(doubt).map(flaw).collect()
}

/// `keys` are for a way with no tight move, and for one with.
fn win_words(way: &Solution, keys: [&str; 2], strings: &Strings) -> (String, Rgba) {
    let moves = strings.count("editor.verdict.moves", way.moves());
    let shifts = strings.count("editor.verdict.shifts", way.shifts as usize);
    let is_tight = usize::from(way.tight_moves() > 0);
    let words = strings.fill(keys[is_tight], &[("moves", &moves), ("shifts", &shifts)]);
    (words, [theme::TEAL, theme::GOLD][is_tight])
}

/// A report in a few words, and its colour. It speaks of par only if that is proved.
pub fn verdict_words(report: &Report, strings: &Strings) -> (String, Rgba) {
    if let Some(way) = &report.solution {
        let keys = match report.optimal {
            true => ["editor.verdict.solvable", "editor.verdict.tight"],
            false => ["analysis.chip.at_most", "analysis.chip.tight_at_most"],
        };
        return win_words(way, keys, strings);
    }
    let why = report.reason.as_ref().map(|it| why(it).say(strings));
    let (key, colour) = match report.verdict {
        Verdict::Unsolvable => ("editor.verdict.unsolvable", theme::CORAL),
        _ => ("editor.verdict.unknown", theme::GOLD),
    };
    (
        strings.fill(key, &[("why", &why.unwrap_or_default())]),
        colour,
    )
}

impl Reviewer {
    /// The words and the colour of the verdict chip.
    pub fn chip(&self, strings: &Strings) -> (String, Rgba) {
        if let Some(report) = &self.report {
            let intent = self.intent().filter(|_| report.solution.is_some());
            return match intent.and_then(|it| flaws_of_intent(it).into_iter().next()) {
                Some(flaw) => (flaw.what.say(strings), flaw.colour()),
                None => verdict_words(report, strings),
            };
        }
        if let Some(way) = self.early_win.as_ref().filter(|_| !self.is_done()) {
            let keys = ["analysis.chip.so_far", "analysis.chip.tight_so_far"];
            return win_words(way, keys, strings);
        }
        match self.flaws.first() {
            Some(flaw) if flaw.stops_play || self.is_done() => {
                (flaw.what.say(strings), flaw.colour())
            }
            None if self.is_done() => (strings.get("editor.verdict.no_diver").into(), theme::TEAL),
            _ => (
                strings.get("editor.verdict.solving").into(),
                theme::TEXT_SOFT,
            ),
        }
    }
}
