//! Suggested edits: every small change is tried, and those that are proved to help are kept.
//!
//! Most changes need no search. One after which the best way still wins cannot raise par or close
//! it, and one that breaks the intended way is no cure for a shortcut. A replay shows both.

mod change;

use std::cmp::Reverse;

use engine::Cell;
use rules::{Floor, Level, Outcome, Recording, Setup};

pub use change::Change;

use crate::budget::Budget;
use crate::{Intent, Options, Reason, Report, Solution, check_intent, solve};
use change::Candidates;

const MOST_SUGGESTIONS: usize = 12;
/// One search may take this many equal shares of the time left, since most end far sooner.
const SHARES_PER_SEARCH: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A win with no tight move, where there is none.
    Solvable,
    /// The intended way still wins, and fewer shortcuts are left.
    CloseShortcut,
    /// A higher par.
    Deeper,
}

impl Aim {
    pub const fn name(self) -> &'static str {
        ["solvable", "close_shortcut", "deeper"][self as usize]
    }

    /// What a floor most needs. `None` while its verdict or its par is not proved.
    pub fn of(report: &Report, intent: Option<&Intent>) -> Option<Self> {
        let aim = match &report.solution {
            _ if intent.is_some_and(|intent| !intent.shortcuts.is_empty()) => {
                return Some(Self::CloseShortcut);
            }
            Some(way) if way.tight_moves() == 0 => Self::Deeper,
            _ => Self::Solvable,
        };
        report.doubt().is_none().then_some(aim)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub change: Change,
    /// The best way after the change. It has no tight move, and its shifts are proved to be par.
    pub way: Solution,
    /// How many shortcuts are left, if the aim is to close them.
    pub shortcuts_left: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestions {
    pub aim: Aim,
    /// The best first: with the fewest shortcuts left, then the highest par, then the most moves.
    pub best: Vec<Suggestion>,
    /// How many changes there are to try, and how many of them have been decided.
    pub candidates: usize,
    pub decided: usize,
    pub cut_short: Option<Reason>,
}

impl Suggestions {
    /// Of changes to one cell or thing that have one effect, only the first is kept.
    fn add(&mut self, floor: &Floor, new: Suggestion) {
        let likeness = |it: &Suggestion| (it.change.cell(floor), it.way.shifts, it.shortcuts_left);
        if self.best.iter().all(|old| likeness(old) != likeness(&new)) {
            self.best.push(new);
            (self.best).sort_by_key(|it| (it.shortcuts_left, Reverse(it.way.cost())));
            self.best.truncate(MOST_SUGGESTIONS);
        }
    }
}

/// `report` and `intent` are the floor's own. `progress` hears after each change that was searched.
/// `None` if there is no [`Aim`].
pub fn suggest(
    floor: &Floor,
    setup: &Setup,
    (report, intent): (&Report, Option<&Intent>),
    options: &Options,
    progress: &dyn Fn(&Suggestions),
) -> Option<Suggestions> {
    let budget = Budget::new(options);
    let judge = Judge {
        aim: Aim::of(report, intent)?,
        setup,
        best: report.solution.as_ref(),
        intent,
    };
    let changes = Candidates::new(floor, setup).all(&judge.visited(report));
    let mut found = Suggestions {
        aim: judge.aim,
        best: Vec::new(),
        candidates: changes.len(),
        decided: 0,
        cut_short: None,
    };
    for (done, change) in changes.into_iter().enumerate() {
        if let Some(reason) = budget.spent() {
            found.cut_short = Some(reason);
            break;
        }
        let changed = change.applied_to(floor);
        if !judge.is_worth_a_search(&changed) {
            found.decided += 1;
            continue;
        }
        let options = budget.share((found.candidates - done).div_ceil(SHARES_PER_SEARCH));
        match judge.effect(&changed, &options) {
            Ok(effect) => {
                found.decided += 1;
                if let Some((way, shortcuts_left)) = effect {
                    let suggestion = Suggestion {
                        change,
                        way,
                        shortcuts_left,
                    };
                    found.add(floor, suggestion);
                }
            }
            Err(reason) => found.cut_short = Some(reason),
        }
        progress(&found);
    }
    Some(found)
}

struct Judge<'a> {
    aim: Aim,
    setup: &'a Setup,
    best: Option<&'a Solution>,
    intent: Option<&'a Intent>,
}

impl Judge<'_> {
    fn shortcuts(&self) -> impl Iterator<Item = &Solution> {
        let shortcuts = self.intent.iter().flat_map(|intent| &intent.shortcuts);
        shortcuts.map(|shortcut| &shortcut.way)
    }

    /// The cells of the ways that are to be closed, or else those that can be reached.
    fn visited(&self, report: &Report) -> Vec<Cell> {
        let ways = self.shortcuts().chain(self.best);
        let trails = ways.flat_map(|way| &way.trail);
        let mut cells: Vec<_> = trails.map(|point| point.cell()).collect();
        if self.aim == Aim::Solvable {
            cells.extend(&report.reachable);
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn is_worth_a_search(&self, changed: &Floor) -> bool {
        let Ok(start) = Level::load(changed, self.setup) else {
            return false;
        };
        let wins =
            |inputs: &Recording| rules::replay(start.clone(), inputs).outcome() == Outcome::Won;
        match self.aim {
            Aim::Solvable => true,
            Aim::Deeper => self.best.is_some_and(|best| !wins(&best.inputs)),
            Aim::CloseShortcut => {
                changed.intended.as_ref().is_some_and(wins)
                    && self.shortcuts().any(|way| !wins(&way.inputs))
            }
        }
    }

    /// The best way and the number of shortcuts after a change, if it serves the aim.
    fn effect(
        &self,
        changed: &Floor,
        options: &Options,
    ) -> Result<Option<(Solution, usize)>, Reason> {
        let budget = Budget::new(options);
        // Tight moves count most, so the best way without them is the best of all.
        let forgiving = Options {
            allow_tight: false,
            ..budget.share(1)
        };
        let Ok(report) = solve(changed, self.setup, &forgiving) else {
            return Ok(None);
        };
        report.doubt().map_or(Ok(()), Err)?;
        let Some(way) = report.solution else {
            return Ok(None);
        };
        let is_deeper = self.best.is_some_and(|best| way.shifts > best.shifts);
        Ok(match self.aim {
            Aim::Solvable => Some((way, 0)),
            Aim::Deeper => is_deeper.then_some((way, 0)),
            Aim::CloseShortcut => {
                let Some(intent) = check_intent(changed, self.setup, Some(&way), &budget.share(1))
                else {
                    return Ok(None);
                };
                intent.cut_short.map_or(Ok(()), Err)?;
                let left = intent.shortcuts.len();
                let before = self.shortcuts().count();
                (left < before || (left == before && is_deeper)).then_some((way, left))
            }
        })
    }
}
