//! Bindings as they are printed on the player's own keys and pad.

use engine::{Action, Binding, Button, Key};

use super::{Controls, Device, PadFamily};
use crate::Strings;

impl Controls {
    /// The action's first binding on the device last used, if it has one there.
    pub fn prompt(&self, action: Action) -> Option<&Binding> {
        let on_pad = self.last_device() != Device::Keyboard;
        let mut bindings = self.bindings().of(action).iter();
        bindings.find(|binding| binding.is_for_pad() == on_pad)
    }

    /// A binding's caption on the keyboard, or on the pad last used.
    pub fn caption(&self, binding: &Binding, strings: &Strings) -> String {
        self.caption_on(self.last_device(), binding, strings)
    }

    /// A button with no entry in `buttons.toml` goes by its config word.
    pub fn caption_on(&self, device: Device, binding: &Binding, strings: &Strings) -> String {
        let pad = match self.pad_family(device) {
            PadFamily::Xbox => "pad",
            PadFamily::PlayStation => "playstation",
            PadFamily::Nintendo => "nintendo",
        };
        let words = binding.buttons().iter().map(|button| {
            let named = |table| strings.find(&format!("buttons.{table}.{button}"));
            let name = match button {
                Button::Key(Key::Position(at)) => return self.layout().label(*at).to_string(),
                Button::Key(_) => named("key"),
                Button::Mouse(_) => named("mouse"),
                Button::Pad(_) => named(pad).or_else(|| named("pad")),
            };
            name.map_or_else(|| button.to_string(), String::from)
        });
        words.collect::<Vec<_>>().join("+")
    }
}
