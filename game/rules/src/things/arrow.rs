//! Arrows.

use crate::level::{LevelState, Play};

super::marking_thing! {
    /// Sets down to its facing when entered. The diver's colour stays.
    Arrow,
    |marks, facing| marks.arrow = Some(facing)
}
