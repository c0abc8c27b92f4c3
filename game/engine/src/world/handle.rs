//! The name of an entity that is safe to keep.

use serde::{Deserialize, Serialize};

/// A slot and the generation of its occupant. Once the entity is removed, it finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl Handle {
    /// The entity's index. Loading numbers entities from 0, in the order given.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The handle of the next entity in its slot.
    #[inline]
    pub(super) fn successor(self) -> Self {
        Self {
            generation: self.generation.wrapping_add(1),
            ..self
        }
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// Any bits will do: a handle that was never given out finds nothing.
    pub fn from_bits(bits: u64) -> Self {
        Self {
            index: bits as u32,
            generation: (bits >> 32) as u32,
        }
    }
}
