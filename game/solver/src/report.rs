//! What a search found.

use std::collections::BTreeMap;
use std::fmt;

use engine::Cell;

use crate::Solution;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    /// Every state that the solver's moves can reach was exhausted.
    Unsolvable,
    Unknown,
}

impl Verdict {
    /// The word that the command line prints.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

/// Why there is no solution to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    GateOutOfReach,
    /// The diver can get to the gate, but only with these numbers of fish in its reach.
    Counts(Vec<i32>),
    /// The floor can be won, but not with what was to be collected.
    NothingCollected,
    /// Nothing wins it, and no more is known.
    NoWay,
    OutOfTime,
    OutOfMemory,
    OutOfStates,
    Cancelled,
    /// A fall was too long to try every way of steering it.
    TooManyFlights,
    /// The game has its own `diver.machine`, which may allow moves that were not tried.
    EditedMachine,
    /// A script reads the controls, so any input at any moment may matter.
    ScriptReadsInput,
    /// A script moves the diver, which may give it moves that were not tried.
    ScriptMovesDiver,
    /// The way that was found lost when replayed, so a script keeps state outside the level.
    DoesNotReplay,
}

impl Reason {
    fn verdict(&self) -> Verdict {
        match self {
            Self::GateOutOfReach | Self::Counts(_) | Self::NothingCollected | Self::NoWay => {
                Verdict::Unsolvable
            }
            _ => Verdict::Unknown,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::GateOutOfReach => "the gate is out of reach",
            Self::Counts(counts) => {
                let counts: Vec<_> = counts.iter().map(i32::to_string).collect();
                return write!(
                    f,
                    "only these counts can be brought to the gate: {}",
                    counts.join(", ")
                );
            }
            Self::NothingCollected => "it can be won, but not with the thing to collect",
            Self::NoWay => "no way wins it",
            Self::OutOfTime => "time ran out",
            Self::OutOfMemory => "memory ran out",
            Self::OutOfStates => "the budget of states ran out",
            Self::Cancelled => "the search was cancelled",
            Self::TooManyFlights => "a fall is too long to try every way of steering it",
            Self::EditedMachine => {
                "the diver's machine is edited, and may allow moves that were not tried"
            }
            Self::ScriptReadsInput => {
                "a script reads input, and may allow moves that were not tried"
            }
            Self::ScriptMovesDiver => {
                "a script moves the diver, and may allow moves that were not tried"
            }
            Self::DoesNotReplay => "the way that was found does not replay: a script hides state",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// The best way that was found.
    pub solution: Option<Solution>,
    /// Whether it is proved that no way costs less than `solution`. Only then are its shifts par.
    pub optimal: bool,
    /// Given whenever `solution` is not.
    pub reason: Option<Reason>,
    /// How many distinct states were visited.
    pub states: usize,
    /// The most memory that the states took at once: nodes, their index and the frontier.
    pub state_bytes: usize,
    /// The memory of the cached flights, which grows with the terrain and not with the states.
    pub cache_bytes: usize,
    /// The cells that the diver was found to pass through, sorted.
    pub reachable: Vec<Cell>,
    /// The cells that it was found to stand in, each with the fewest shifts that get there.
    pub footings: BTreeMap<Cell, u32>,
}

impl Report {
    /// Withdraws the solution, if there is one, for this reason.
    pub(crate) fn disown(&mut self, reason: Reason) {
        self.verdict = reason.verdict();
        self.solution = None;
        self.optimal = false;
        self.reason = Some(reason);
    }
}
