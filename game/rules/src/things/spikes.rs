//! Spikes.

use crate::level::{LevelState, Play};

super::marking_thing! {
    /// Kills on touch. They point the way that they face.
    Spikes,
    |marks, facing| marks.spikes = Some(facing)
}
