//! The cues that the built-in things give.

use engine::{Handle, Text};

use crate::level::Play;

pub const STEP: &str = "base:step";
pub const JUMP: &str = "base:jump";
pub const LAND: &str = "base:land";
pub const SHIFT: &str = "base:shift";
/// A shift was refused.
pub const BUMP: &str = "base:bump";
/// An arrow or a gravity floor turned the diver.
pub const TURN: &str = "base:arrow";
pub const DEATH: &str = "base:death";
/// A fish joined a shoal.
pub const FISH: &str = "base:fish";
pub const GATE_OPEN: &str = "base:gate_open";
pub const GATE_SHUT: &str = "base:gate_shut";
pub const GATE_REFUSE: &str = "base:gate_refuse";
pub const WIN: &str = "base:win";
pub const PEARL: &str = "base:pearl";
pub const SWITCH: &str = "base:switch";
pub const PLATE: &str = "base:plate";
pub const DOOR: &str = "base:door";
pub const PUSH: &str = "base:push";
pub const CRATE_LAND: &str = "base:crate_land";
pub const NET: &str = "base:net";
pub const PIKE: &str = "base:pike";
pub const BELL: &str = "base:bell";
/// The diver asked to go through the portal that is the cue's source.
pub const PORTAL: &str = "base:portal";

/// Gives a cue from where `source` is.
pub(crate) fn give(play: &mut Play, name: &'static str, source: Handle) {
    if let Some(at) = play.position(source) {
        play.cue(Text::new_static(name), at, Some(source));
    }
}
