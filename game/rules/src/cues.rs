//! The cues that the diver and the built-in things give. Each has a sound in the base content.

use engine::{Cell, Handle, Text};

use crate::level::Play;

crate::content_ids! {
    STEP = "base:step";
    JUMP = "base:jump";
    LAND = "base:land";
    SHIFT = "base:shift";
    /// A shift was refused.
    BUMP = "base:bump";
    /// An arrow or a gravity floor turned the diver.
    TURN = "base:arrow";
    DEATH = "base:death";
    /// A fish joined a shoal.
    FISH = "base:fish";
    GATE_OPEN = "base:gate_open";
    GATE_SHUT = "base:gate_shut";
    GATE_REFUSE = "base:gate_refuse";
    WIN = "base:win";
    PEARL = "base:pearl";
    SWITCH = "base:switch";
    PLATE = "base:plate";
    DOOR = "base:door";
    PUSH = "base:push";
    CRATE_LAND = "base:crate_land";
    NET = "base:net";
    PIKE = "base:pike";
    BELL = "base:bell";
    /// A goby darted.
    GOBY = "base:goby";
    SIEVE = "base:sieve";
    /// A hunter swam, and caught nothing.
    HUNTER = "base:hunter";
    BITE = "base:bite";
    WHIRLPOOL = "base:whirlpool";
    MOON = "base:moon";
    TALLY = "base:tally";
    INK = "base:ink";
    EEL = "base:eel";
    /// The diver asked to go through the portal that is the cue's source.
    PORTAL = "base:portal";
    /// Time is running backward.
    REWIND = "base:rewind";
}

/// Cues that have no sound. They tell how something came about that took the rules no time, so that
/// the stage can show it, and a forecast foresee it.
pub mod trace {
    crate::content_ids! {
        /// Its source swam through this cell. There is one for each, in order.
        WAY = "base:way";
        /// Its source has yet to swim through this cell, on the way to what it is after.
        AIM = "base:aim";
        /// Its source went down here, to come up elsewhere.
        SUNK = "base:sunk";
        EATEN = "base:eaten";
    }
}

pub(crate) fn give_at(play: &mut Play, name: &'static str, source: Handle, cell: Cell) {
    play.cue(Text::new_static(name), cell.centre(), Some(source));
}

/// Gives a cue from where `source` is.
pub(crate) fn give(play: &mut Play, name: &'static str, source: Handle) {
    if let Some(at) = play.position(source) {
        play.cue(Text::new_static(name), at, Some(source));
    }
}
