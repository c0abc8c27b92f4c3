//! From a level to a verdict: which searches are run, and what may be concluded from them.

mod cheapest;
mod map;
mod novel;
mod race;
mod visited;

use engine::Problem;
use rules::{Level, Outcome};

pub use map::explore;

use crate::limits::Limits;
use crate::space::{Method, MoveSet, Space};
use crate::{Options, Reason, Report, Solution, Verdict};
use race::{Aim, Finish, Race};

/// A win that was found with game parameters left out is proved again with them, on this many
/// times the states. A script that counts ticks in one would keep that going for ever.
const STATES_TO_CONFIRM: usize = 8;

/// Solves a level from wherever its first diver is now. Of `options.without`, only
/// [`Without::Shift`](crate::Without::Shift) applies, since the level is already loaded.
///
/// It is an error if there is no diver or no gate, or if a script fails.
pub fn solve_level(level: &Level, options: &Options) -> Result<Report, Problem> {
    let began = std::time::Instant::now();
    let mut method = Method {
        keeps_parameters: false,
        predicts: options.shortcuts,
        notes_happenings: false,
    };
    let known = known_win(level, options);
    known.iter().for_each(|way| options.announce(way));
    let first = attempt(level, options, method, known)?;
    let is_conclusive = first.report.optimal || first.report.verdict == Verdict::Unsolvable;
    let may_be_wrong = first.had_false_win || (first.parameters_changed && is_conclusive);
    let is_unbeatable = |way: &Solution| way.shifts == 0 && way.tight_moves() == 0;
    let way = first.report.solution.as_ref();
    if !may_be_wrong || way.is_some_and(|way| options.first || is_unbeatable(way)) {
        return Ok(first.report);
    }
    method.keeps_parameters = true;
    method.predicts &= !first.had_false_win;
    let mut options = options.clone().less_time(began.elapsed());
    if way.is_some() {
        options.states = options.states.min(STATES_TO_CONFIRM * first.report.states);
    }
    Ok(attempt(level, &options, method, first.report.solution)?.report)
}

/// A win that needs no search.
fn known_win(level: &Level, options: &Options) -> Option<Solution> {
    if level.outcome() == Outcome::Won {
        return Solution::replay(level, &[]);
    }
    let may_shift = !options.without.contains(&crate::Without::Shift);
    let is_allowed = |way: &Solution| {
        (may_shift || way.shifts == 0) && (options.allow_tight || way.tight_moves() == 0)
    };
    let earlier = options
        .try_first
        .as_ref()
        .filter(|_| options.collect.is_none());
    earlier?.replayed_on(level).filter(is_allowed)
}

struct Attempt {
    report: Report,
    had_false_win: bool,
    parameters_changed: bool,
}

fn attempt(
    level: &Level,
    options: &Options,
    method: Method,
    known: Option<Solution>,
) -> Result<Attempt, Problem> {
    let limits = Limits::new(options);
    let mut race = Race::new(Space::new(level, options, &limits, method)?, known);
    let finish = match &race.best {
        Some(_) if level.outcome() == Outcome::Won => Finish::Proved,
        Some(_) if options.first => Finish::Won,
        _ => find_best(&mut race)?,
    };
    // No move that was left out can make do with fewer than no shifts.
    let is_unbeatable = |way: &Solution| way.shifts == 0 && way.tight_moves() == 0;
    let is_beyond_doubt =
        race.space.findings.doubt().is_none() || race.best.as_ref().is_some_and(is_unbeatable);
    let reason = match &finish {
        Finish::Stopped(reason) => reason.clone(),
        _ if race.had_false_win => Reason::DoesNotReplay,
        _ => race.space.findings.reason(),
    };
    let has_seen_all = matches!(
        finish,
        Finish::Exhausted(MoveSet::Unjudged) | Finish::Stopped(_)
    );
    if options.exhaustive && !has_seen_all {
        race.run(MoveSet::Unjudged, Aim::Everything)?;
    }

    let findings = &race.space.findings;
    let mut reachable: Vec<_> = findings.reachable.iter().copied().collect();
    reachable.sort_unstable();
    let mut report = Report {
        verdict: Verdict::Solved,
        solution: race.best.take(),
        optimal: finish == Finish::Proved && is_beyond_doubt,
        reason: None,
        states: race.states,
        state_bytes: race.state_bytes,
        cache_bytes: race.space.cache_bytes(),
        reachable,
        footings: findings
            .footings
            .iter()
            .map(|(at, it)| (*at, *it))
            .collect(),
    };
    if report.solution.is_none() {
        report.disown(reason);
    }
    Ok(Attempt {
        report,
        had_false_win: race.had_false_win,
        parameters_changed: findings.parameters_changed,
    })
}

/// Most floors fall to forgiving moves, which are much cheaper to find. Of the rest most cannot be
/// won at all, and to show that, nobody need know which moves are tight.
fn find_best(race: &mut Race) -> Result<Finish, Problem> {
    let options = race.space.options;
    let aim = if options.first {
        Aim::AnyWin
    } else {
        Aim::BestWin
    };
    let mut finish = race.run(MoveSet::Forgiving, aim)?;
    if finish != Finish::Exhausted(MoveSet::Forgiving) || !options.allow_tight {
        return Ok(finish);
    }
    if race.best.is_none() {
        finish = race.run(MoveSet::Unjudged, Aim::AnyWin)?;
    }
    if race.best.is_some() && aim == Aim::BestWin {
        finish = race.run(MoveSet::Whole, aim)?;
    }
    Ok(finish)
}
