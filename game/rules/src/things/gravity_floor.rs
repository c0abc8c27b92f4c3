//! Gravity floors.

use crate::{BuiltIn, LevelState, Play};

super::marking_thing! {
    /// Lies on the side of its cell behind it, which becomes down for whoever walks onto it,
    /// whether up from an inner corner or down over an outer one.
    GravityFloor,
    |marks, facing| marks.gravity_sides[facing.opposite() as usize] = true
}

impl BuiltIn for GravityFloor {
    const ID: &str = "base:gravity_floor";
}
