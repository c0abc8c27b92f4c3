//! What devices report, in no library's terms.

use engine::{Binding, Button, KeyboardLayout, PadButton};
use glam::Vec2;

/// The mouse counts as part of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    #[default]
    Keyboard,
    Pad(usize),
}

/// Whose names a pad's buttons carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// An axis of a pad's stick, from -1 to 1, positive to the right and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    StickX,
    StickY,
    LookX,
    LookY,
}

impl Axis {
    /// The buttons that the negative and the positive end stand for.
    pub(super) fn ends(self) -> [PadButton; 2] {
        match self {
            Self::StickX => [PadButton::StickLeft, PadButton::StickRight],
            Self::StickY => [PadButton::StickUp, PadButton::StickDown],
            Self::LookX => [PadButton::LookLeft, PadButton::LookRight],
            Self::LookY => [PadButton::LookUp, PadButton::LookDown],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A keyboard names a key that prints by its position. Scripted input may name it by letter.
    Down(Device, Button),
    Up(Device, Button),
    Moved(Device, Axis, f32),
    /// The pointer's position, in pixels.
    Pointer(Vec2),
    /// Notches of the wheel, positive away from the player.
    Wheel(f32),
    /// Text from the keyboard's layout.
    Typed(char),
    /// The clipboard's text, read because the player asked to paste.
    Pasted(String),
    /// The answer to a request to paste, when the clipboard's owner gave none in time.
    ClipboardSilent,
    /// The keyboard's layout, at the start and whenever it changes.
    Layout(KeyboardLayout),
    Plugged(Device, PadFamily),
    Unplugged(Device),
    Focus(bool),
}

impl Event {
    /// The events that press a binding such as `Ctrl+Z` or `pad:A` and let it go.
    ///
    /// # Panics
    /// If `binding` is malformed: this is for scripted input, not for what users write.
    pub fn tap(binding: &str) -> Vec<Self> {
        let presses = Self::buttons(binding, Self::Down);
        let releases = Self::buttons(binding, Self::Up).into_iter().rev();
        presses.into_iter().chain(releases).collect()
    }

    /// One event, [`Self::Down`] or [`Self::Up`], for each button of `binding`.
    pub fn buttons(binding: &str, event: fn(Device, Button) -> Self) -> Vec<Self> {
        let binding: Binding = binding.parse().expect("a well-formed binding");
        let device = match binding.is_for_pad() {
            true => Device::Pad(0),
            false => Device::Keyboard,
        };
        let buttons = binding.buttons().iter();
        buttons.map(|button| event(device, *button)).collect()
    }
}
