//! What the simulation tells the player's ears and eyes, without knowing of either.

use crate::{Handle, Point, Text};

/// Something that happened on this tick. Sound, particles and rumble all start from cues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    /// A content id, such as `base:jump`.
    pub name: Text,
    pub at: Point,
    pub source: Option<Handle>,
}
