//! Keyboard layouts, and the key that each binding comes to on one.
//!
//! A binding names a key by its position ([`Key::Position`]) or by what is printed on it
//! ([`Key::Char`]). A keyboard reports positions, so [`Bindings::on`] turns every binding into one.

use std::collections::BTreeMap;
use std::iter::successors;

use super::button::{POSITIONS, is_position};
use super::{Action, Binding, Bindings, Button, Key, Scope};

/// What a key types, alone and with Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyCap {
    pub plain: char,
    pub shifted: char,
}

/// The caps of the keys that print, by position. The default is the US layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyboardLayout {
    caps: BTreeMap<char, KeyCap>,
}

impl KeyboardLayout {
    /// A position that `caps` leaves out keeps its US cap.
    pub fn new(caps: impl IntoIterator<Item = (char, KeyCap)>) -> Self {
        Self {
            caps: caps.into_iter().collect(),
        }
    }

    pub fn has_latin_letters(&self) -> bool {
        POSITIONS
            .chars()
            .any(|at| self.plain(at).is_ascii_uppercase())
    }

    /// What a player calls the key at a position: `Z` for `KeyW` in France, and `1`, not `&`.
    pub fn label(&self, position: char) -> char {
        let Some(cap) = self.caps.get(&position) else {
            return position;
        };
        let mut capitals = cap.plain.to_uppercase();
        match (capitals.next(), capitals.next()) {
            _ if position.is_ascii_digit() && cap.shifted.is_ascii_digit() => cap.shifted,
            // Turkish has a dotless i beside the other, and a capital for each.
            _ if cap.plain == 'i' && cap.shifted == 'İ' => cap.shifted,
            (Some(capital), None) => capital,
            _ => cap.plain,
        }
    }

    /// The position of the key that a [`Key::Char`] names: the key with that cap, or else the one
    /// that has it on a US keyboard. Any other button is returned as it is.
    pub fn locate(&self, button: Button) -> Button {
        let Button::Key(Key::Char(letter)) = button else {
            return button;
        };
        let position = self.find(letter).or(is_position(letter).then_some(letter));
        position.map_or(button, at)
    }

    /// `letter`'s key, if this layout has one. Its US position is tried first.
    fn find(&self, letter: char) -> Option<char> {
        let own = is_position(letter).then_some(letter);
        let mut positions = own.into_iter().chain(POSITIONS.chars());
        let has_it = |at: &char| {
            self.plain(*at) == letter || (letter.is_ascii_digit() && self.label(*at) == letter)
        };
        positions.find(has_it).filter(|_| self.has_latin_letters())
    }

    fn plain(&self, position: char) -> char {
        let cap = self.caps.get(&position);
        cap.map_or(position, |cap| cap.plain.to_ascii_uppercase())
    }

    fn locate_all(&self, binding: &Binding) -> Binding {
        binding.map(|button| self.locate(button))
    }

    /// The name by letter of the key at a position, if that name leads back to it.
    fn spell(&self, button: Button) -> Button {
        let Button::Key(Key::Position(position)) = button else {
            return button;
        };
        let names = [self.label(position), self.plain(position), position];
        let letters = names.into_iter().filter(|name| is_position(*name));
        let mut keys = letters.map(|letter| Button::Key(Key::Char(letter)));
        keys.find(|key| self.locate(*key) == button)
            .unwrap_or(button)
    }

    /// Where a binding may go when its key is taken: its US position, then the US position of
    /// the letter that is printed there, and so on.
    fn alternatives(&self, binding: &Binding) -> impl Iterator<Item = Binding> {
        let onward = |button| match button {
            Button::Key(Key::Position(position)) if is_position(self.plain(position)) => {
                at(self.plain(position))
            }
            other => other,
        };
        let first = Self::default().locate_all(binding);
        successors(Some(first), move |last| Some(last.map(onward))).take(POSITIONS.len())
    }
}

fn at(position: char) -> Button {
    Button::Key(Key::Position(position))
}

/// Which of two bindings keeps a key that both come to: the one that is earlier here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// The player's own. It never gives way.
    Chosen,
    /// Movement, and the row of digits.
    Position,
    Letter,
    /// A letter that the layout lacks.
    Missing,
}

impl Claim {
    fn of_default(binding: &Binding, layout: &KeyboardLayout) -> Self {
        let claims = binding.buttons().iter().map(|button| match button {
            Button::Key(Key::Char(digit)) if digit.is_ascii_digit() => Self::Position,
            Button::Key(Key::Char(letter)) if layout.find(*letter).is_some() => Self::Letter,
            Button::Key(Key::Char(_)) => Self::Missing,
            _ => Self::Position,
        });
        claims.max().unwrap_or(Self::Position)
    }
}

impl Bindings {
    /// These bindings, in the same order, with every key named by its position on `layout`.
    ///
    /// A default that is a key of its own on a US keyboard stays one. In France the letter Z is
    /// where `KeyW` is, so rewinding moves to the key that has Z in the US.
    pub fn on(&self, layout: &KeyboardLayout) -> Self {
        let mut located = self.clone();
        for scope in self.scopes() {
            self.locate_scope(*scope, layout, &mut located);
        }
        located
    }

    fn locate_scope(&self, scope: Scope, layout: &KeyboardLayout, located: &mut Self) {
        let mut claims = Vec::new();
        for action in scope.actions() {
            let is_chosen = self.of(action) != action.defaults();
            for (index, binding) in self.of(action).iter().enumerate() {
                let claim = match is_chosen {
                    true => Claim::Chosen,
                    false => Claim::of_default(binding, layout),
                };
                claims.push((claim, action, index, binding));
            }
        }
        claims.sort_by_key(|(claim, ..)| *claim);

        let mut taken = TakenKeys::default();
        let mut displaced = Vec::new();
        for (claim, action, index, binding) in claims {
            let keys = layout.locate_all(binding);
            match claim == Claim::Chosen || taken.allows(&keys, binding) {
                true => taken.add(&keys, binding),
                false => displaced.push((action, index, binding)),
            }
            located.replace(action, index, keys);
        }
        for (action, index, binding) in displaced {
            let mut alternatives = layout.alternatives(binding);
            if let Some(keys) = alternatives.find(|keys| taken.allows(keys, binding)) {
                taken.add(&keys, binding);
                located.replace(action, index, keys);
            }
        }
    }

    /// As [`Self::set`], but a default that is among `bindings` stays on the key that it has.
    pub fn change(&mut self, action: Action, mut bindings: Vec<Binding>, layout: &KeyboardLayout) {
        let defaults = action.defaults();
        self.set(action, defaults.clone());
        if bindings == defaults {
            return;
        }
        for (default, keys) in defaults.iter().zip(self.on(layout).of(action)) {
            if layout.locate_all(default) != *keys {
                let kept = bindings.iter_mut().filter(|each| *each == default);
                kept.for_each(|each| *each = keys.clone());
            }
        }
        self.set(action, bindings);
    }
}

impl Action {
    /// How the config names the keys that the player pressed for this action: by position if its
    /// defaults go by position, and otherwise by letter.
    pub fn binding_for(self, pressed: &Binding, layout: &KeyboardLayout) -> Binding {
        let defaults = self.defaults();
        let mut buttons = defaults.iter().flat_map(Binding::buttons);
        let goes_by_position = buttons.any(|each| matches!(each, Button::Key(Key::Position(_))));
        let spelt = pressed.map(|button| layout.spell(button));
        // A default may be moved to another key, which is not the one that was pressed.
        let may_move =
            defaults.contains(&spelt) && KeyboardLayout::default().locate_all(&spelt) != *pressed;
        match goes_by_position || may_move {
            true => pressed.clone(),
            false => spelt,
        }
    }
}

/// Keys on the layout, each with the keys that its binding has on a US keyboard.
#[derive(Default)]
struct TakenKeys(Vec<(Binding, Binding)>);

impl TakenKeys {
    fn add(&mut self, keys: &Binding, binding: &Binding) {
        self.0
            .push((keys.clone(), KeyboardLayout::default().locate_all(binding)));
    }

    /// Bindings that share a key in the US were meant to.
    fn allows(&self, keys: &Binding, binding: &Binding) -> bool {
        let in_the_us = KeyboardLayout::default().locate_all(binding);
        let mut holders = self.0.iter().filter(|(taken, _)| taken == keys);
        holders.all(|(_, theirs)| *theirs == in_the_us)
    }
}

#[cfg(test)]
mod tests;
