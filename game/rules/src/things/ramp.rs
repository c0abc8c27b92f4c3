//! Ramps.

use crate::level::{LevelState, Play};

super::marking_thing! {
    /// Half a cell of stone. Facing north it rises to the east; it turns with its facing.
    Ramp,
    |marks, facing| marks.ramp = Some(facing)
}
