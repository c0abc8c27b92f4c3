//! Why a party could not begin, or a match could not go on. The view puts these into words.

use engine::Problem;

use crate::{Difference, Name};

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    PortInUse(u16),
    /// The system would not give a socket, for this reason.
    NoSocket(String),
    /// What was typed is no address, or names no machine.
    UnknownAddress(String),
    /// Nothing answered at this address.
    Unreachable(String),
    /// What the guest lacks of the host's game.
    Differences(Vec<Difference>),
    TurnedAway,
    Full,
    /// The host ended the party.
    Closed,
    HostSilent,
    /// A guest left or fell silent.
    Left(Name),
    /// Two machines' levels differed on this tick.
    Desync(u32),
    /// The level or a mod would not load, or its logic failed.
    Problems(Vec<Problem>),
}

impl From<Problem> for Trouble {
    fn from(problem: Problem) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<Vec<Problem>> for Trouble {
    fn from(problems: Vec<Problem>) -> Self {
        Self::Problems(problems)
    }
}
