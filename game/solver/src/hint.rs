//! Help for a player in the middle of a floor.

use rules::{Level, Run};

use crate::{Options, Solution, Verdict, solve_level};

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// A way to win from here with no tight move.
    Way(Solution),
    /// The floor can no longer be won, at least not without a tight move. `back_to` is the last
    /// moment of the run at which it could, if there ever was one.
    Lost {
        back_to: Option<usize>,
        but_for_tight_moves: bool,
    },
    Unknown,
}

/// Each of the few searches that this takes has the limits in `options`. Only the first, from
/// where the diver is, tells `options.on_win` of its wins.
pub fn hint(run: &Run, options: &Options) -> Hint {
    let options = Options {
        allow_tight: true,
        ..options.clone()
    };
    let Ok(report) = solve_level(run.level(), &options) else {
        return Hint::Unknown;
    };
    match (report.verdict, report.solution) {
        (_, Some(way)) if way.tight_moves() == 0 => Hint::Way(way),
        (Verdict::Unknown, _) => Hint::Unknown,
        (Verdict::Solved, _) if !report.optimal => Hint::Unknown,
        (_, way) => Hint::Lost {
            back_to: last_winnable(run, &options),
            but_for_tight_moves: way.is_some(),
        },
    }
}

/// The last moment since the last restart at which the diver stood, and could win with no tight
/// move. What can be won at one moment could be won at any before it, so this halves its way there.
fn last_winnable(run: &Run, options: &Options) -> Option<usize> {
    let options = Options {
        allow_tight: false,
        first: true,
        on_win: None,
        ..options.clone()
    };
    let can_win = |level: &Level| {
        solve_level(level, &options).is_ok_and(|report| report.verdict == Verdict::Solved)
    };
    let first = run.restarted_at();
    let standing = |moment| run.footing_by(moment).max(first);
    if !can_win(&run.level_at(first)) {
        return None;
    }
    let mut winnable = first;
    let mut lost = run.moment();
    while lost - winnable > 1 {
        let middle = winnable.midpoint(lost);
        if standing(middle) == standing(winnable) || can_win(&run.level_at(standing(middle))) {
            winnable = middle;
        } else {
            lost = standing(middle);
        }
    }
    Some(standing(winnable))
}
