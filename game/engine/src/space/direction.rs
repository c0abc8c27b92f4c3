//! The four ways along the grid.

use serde::{Deserialize, Serialize};

/// Listed clockwise, as seen on an unturned screen.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Direction {
    #[default]
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    /// The words that files use, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 4] = ["north", "east", "south", "west"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.name() == name)
    }

    /// Turned clockwise by `quarters`, which may be negative.
    #[inline]
    pub const fn turned(self, quarters: i32) -> Self {
        Self::ALL[((self as i32 + quarters) & 3) as usize]
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The screen's right, for someone whose down this is.
    #[inline]
    pub const fn right_of_down(self) -> Self {
        self.turned(-1)
    }

    /// One step this way, as `(x, y)`.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}
