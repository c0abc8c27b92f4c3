//! What the simulation tells the player's ears and eyes, without knowing of either.

use std::sync::Arc;

use crate::{Handle, Point, Text};

/// Something that happened on this tick. Sound, particles and rumble all start from cues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    /// A content id, such as `base:jump`, or a [`Clip`]'s.
    pub name: Text,
    pub at: Point,
    pub source: Option<Handle>,
}

/// A sound file of a game's own, not yet decoded.
#[derive(Clone, Debug)]
pub struct Clip {
    /// What a cue calls it. It follows from the bytes, so it is the same on every machine.
    pub id: Text,
    /// Where it was read from.
    pub file: Arc<str>,
    pub bytes: Arc<[u8]>,
}

impl Clip {
    const PREFIX: &str = "(clip) ";

    pub fn new(file: &str, bytes: Arc<[u8]>) -> Self {
        let digest = xxhash_rust::xxh3::xxh3_64(&bytes);
        Self {
            id: crate::format_text!("{}{digest:016x}", Self::PREFIX),
            file: file.into(),
            bytes,
        }
    }

    pub fn is_id(name: &str) -> bool {
        name.starts_with(Self::PREFIX)
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
