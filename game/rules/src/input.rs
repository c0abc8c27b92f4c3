//! One player's hold on a diver in one tick.

use serde::{Deserialize, Serialize};

/// What a player can hold down, as the simulation sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Left,
    Right,
    Jump,
    Shift,
    Enter,
}

impl Control {
    pub const ALL: [Self; 5] = [
        Self::Left,
        Self::Right,
        Self::Jump,
        Self::Shift,
        Self::Enter,
    ];
    /// The words that recordings and scripts use, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 5] = ["left", "right", "jump", "shift", "enter"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|control| control.name() == name)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Input {
    held: u8,
    /// The level's on-screen button or menu item that is pressed on this tick, from 1, or 0 for none.
    pub button: u8,
}

impl Input {
    pub const NONE: Self = Self { held: 0, button: 0 };

    /// Holds left for a negative `side`, right for a positive one, and nothing for 0.
    #[inline]
    pub const fn toward(side: i32) -> Self {
        match side.signum() {
            -1 => Self::NONE.with(Control::Left),
            1 => Self::NONE.with(Control::Right),
            _ => Self::NONE,
        }
    }

    #[inline]
    pub const fn with(mut self, control: Control) -> Self {
        self.held |= 1 << control as u8;
        self
    }

    #[inline]
    pub const fn without(mut self, control: Control) -> Self {
        self.held &= !(1 << control as u8);
        self
    }

    #[inline]
    pub const fn holds(self, control: Control) -> bool {
        self.held & (1 << control as u8) != 0
    }

    /// Also holds what `other` holds.
    pub const fn and(mut self, other: Self) -> Self {
        self.held |= other.held;
        self
    }

    /// Different for different inputs.
    #[inline]
    pub const fn bits(self) -> u16 {
        u16::from_le_bytes([self.held, self.button])
    }

    /// The controls that are held now and were not in `before`.
    #[inline]
    pub const fn pressed_since(mut self, before: Self) -> Self {
        self.held &= !before.held;
        if self.button == before.button {
            self.button = 0;
        }
        self
    }

    /// -1 for left, 1 for right, 0 for neither or both.
    #[inline]
    pub const fn steer(self) -> i32 {
        self.holds(Control::Right) as i32 - self.holds(Control::Left) as i32
    }
}
