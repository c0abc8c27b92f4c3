//! Bindings as they are printed on key caps.

use engine::{Action, Binding, Button};

use super::{Controls, Device};
use crate::Strings;

impl Controls {
    /// The action's first binding on the device last used, if it has one there.
    pub fn prompt(&self, action: Action) -> Option<&Binding> {
        let on_pad = self.last_device() != Device::Keyboard;
        let mut bindings = self.bindings.of(action).iter();
        bindings.find(|binding| binding.is_for_pad() == on_pad)
    }
}

impl Strings {
    /// A binding's caption. A button with no entry in `buttons.toml` goes by its config word.
    pub fn caption(&self, binding: &Binding) -> String {
        let words = binding.buttons().iter().map(|button| {
            let device = match button {
                Button::Key(_) => "key",
                Button::Mouse(_) => "mouse",
                Button::Pad(_) => "pad",
            };
            let named = self.find(&format!("buttons.{device}.{button}"));
            named.map_or_else(|| button.to_string(), String::from)
        });
        words.collect::<Vec<_>>().join("+")
    }
}
