//! What is noticed on the way, beside the situations themselves.

use std::collections::BTreeSet;

use engine::Cell;
use rules::{Input, Level};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Reason;

#[derive(Default)]
pub(crate) struct Findings {
    pub reachable: FxHashSet<Cell>,
    /// The cells that the diver has stood in, each with the fewest shifts that got there.
    pub footings: FxHashMap<Cell, u32>,
    pub parameters_changed: bool,
    pub(super) gate_counts: BTreeSet<i32>,
    pub(super) won_empty_handed: bool,
    pub(super) flights_were_left_out: bool,
    /// The controls that scripts have asked about.
    pub(super) controls_read: Input,
    pub(super) script_moved_diver: bool,
    has_edited_machine: bool,
    /// The pointer or actions of the game's own, which no move uses.
    has_game_controls: bool,
    has_gate: bool,
}

impl Findings {
    pub(super) fn new(start: &Level) -> Self {
        Self {
            has_edited_machine: start.has_edited_machine(),
            has_game_controls: start.game_controls().scope.is_some(),
            has_gate: start.gate().is_some(),
            controls_read: start.controls_read(),
            ..Self::default()
        }
    }

    /// Why the diver may have moves that were not tried, so that nothing is ruled out.
    pub fn doubt(&self) -> Option<Reason> {
        let doubts = [
            (self.has_edited_machine, Reason::EditedMachine),
            (self.controls_read != Input::NONE, Reason::ScriptReadsInput),
            (self.has_game_controls, Reason::ScriptReadsInput),
            (self.script_moved_diver, Reason::ScriptMovesDiver),
            (self.flights_were_left_out, Reason::TooManyFlights),
        ];
        let mut doubts = doubts.into_iter();
        doubts.find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// Why a search that ran out of situations to try found nothing.
    pub fn reason(&self) -> Reason {
        if let Some(doubt) = self.doubt() {
            doubt
        } else if self.won_empty_handed {
            Reason::NothingCollected
        } else if !self.has_gate {
            Reason::NoWay
        } else if self.gate_counts.is_empty() {
            Reason::GateOutOfReach
        } else {
            Reason::Counts(self.gate_counts.iter().copied().collect())
        }
    }
}
