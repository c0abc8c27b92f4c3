//! The diver's states, as a transition table.

use serde::{Deserialize, Serialize};

use super::feel::SHIFT_TICKS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DiverState {
    /// Started in mid-air: input does not count until it lands.
    #[default]
    Dropping,
    Standing,
    Running,
    Jumping,
    Falling,
    /// Borne up by a current.
    Floating,
    Shifting,
    /// Kept on the gate by the cheat key until the next input.
    Held,
    Dead,
}

impl DiverState {
    pub const ALL: [Self; 9] = [
        Self::Dropping,
        Self::Standing,
        Self::Running,
        Self::Jumping,
        Self::Falling,
        Self::Floating,
        Self::Shifting,
        Self::Held,
        Self::Dead,
    ];
    pub const NAMES: [&str; 9] = [
        "dropping", "standing", "running", "jumping", "falling", "floating", "shifting", "held",
        "dead",
    ];
}

/// What the transitions may ask about.
pub struct Parameters {
    pub grounded: bool,
    pub afloat: bool,
    pub steering: bool,
    pub rising: bool,
    /// Jump was pressed lately, and the diver stood lately.
    pub jump: bool,
    /// Shift was pressed, over a cell of the diver's own colour.
    pub shift: bool,
    pub any_input: bool,
    /// Ticks in this state.
    pub ticks: u16,
}

/// What entering a state can do.
#[derive(Clone, Copy)]
pub enum Action {
    Jump,
    Shift,
}

impl DiverState {
    /// The first row that matches is taken.
    #[inline]
    pub(super) fn next(self, p: &Parameters) -> Option<Self> {
        use DiverState::*;
        Some(match self {
            Standing | Running | Jumping | Falling if p.shift => Shifting,
            Standing | Running | Falling if p.jump => Jumping,
            Dropping | Standing | Running | Jumping | Falling if p.afloat => Floating,
            Standing | Running if !p.grounded => Falling,
            Standing if p.steering => Running,
            Running if !p.steering => Standing,
            Dropping | Jumping | Falling if p.grounded => Standing,
            Jumping if !p.rising => Falling,
            Floating if !p.afloat => Falling,
            Shifting if p.ticks >= SHIFT_TICKS => Standing,
            Held if p.any_input => Falling,
            _ => return None,
        })
    }

    pub(super) fn on_enter(self) -> &'static [Action] {
        match self {
            Self::Jumping => &[Action::Jump],
            Self::Shifting => &[Action::Shift],
            _ => &[],
        }
    }
}
