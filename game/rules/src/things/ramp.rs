//! Ramps.

use crate::{BuiltIn, Declare, LevelState, Play, Role};

super::marking_thing! {
    /// Half a cell of stone. Facing north it rises to the east; it turns with its facing.
    Ramp,
    |marks, facing| marks.ramp = Some(facing)
}

impl BuiltIn for Ramp {
    const ID: &str = "base:ramp";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::FillsCells).is(Role::Diagonal)
    }
}
