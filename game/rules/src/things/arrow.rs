//! Arrows.

use crate::{BuiltIn, LevelState, Play};

super::marking_thing! {
    /// Sets down to its facing when entered. The diver's colour stays.
    Arrow,
    |marks, facing| marks.arrow = Some(facing)
}

impl BuiltIn for Arrow {
    const ID: &str = "base:arrow";
}
