//! Spikes.

use crate::{BuiltIn, LevelState, Play};

super::marking_thing! {
    /// Kills on touch. They point the way that they face.
    Spikes,
    |marks, facing| marks.spikes = Some(facing)
}

impl BuiltIn for Spikes {
    const ID: &str = "base:spikes";
}
