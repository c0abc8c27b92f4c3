//! A script's menu. An item is chosen through [`Input::button`](crate::Input), as a button is.

use std::sync::Arc;

use engine::{Point, StateKey, Text, Value};
use serde::{Deserialize, Serialize};

use super::{DelayedCall, Level, LevelState, Play};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MenuItem {
    pub label: Text,
    /// Small print, at its right.
    pub note: Text,
    pub is_enabled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    pub title: Text,
    pub text: Text,
    pub items: Vec<MenuItem>,
    /// The place on the floor that it stands beside. With none it is in the middle.
    pub at: Option<Point>,
    pub can_cancel: bool,
    /// Whether the level stands still until it is answered.
    pub pauses: bool,
    /// Is first given the item's place from 1, or nil if the menu was cancelled.
    pub answer: DelayedCall,
}

impl Menu {
    pub const MOST_ITEMS: usize = 10;
    /// The button that cancels a menu. Its items are those that follow.
    pub const CANCEL: u8 = 100;

    pub fn button_of(place: usize) -> u8 {
        Self::CANCEL + 1 + place as u8
    }

    /// Those that would answer it.
    pub(super) fn buttons(&self) -> impl Iterator<Item = u8> {
        let enabled = (0..self.items.len()).filter(|place| self.items[*place].is_enabled);
        let cancel = self.can_cancel.then_some(Self::CANCEL);
        enabled.map(Self::button_of).chain(cancel)
    }

    pub(super) fn add_to_key(&self, key: &mut StateKey) {
        self.answer.add_to_key(key);
        key.add(self.pauses.into());
        self.buttons().for_each(|button| key.add(button.into()));
    }
}

impl LevelState {
    #[inline]
    pub fn menu(&self) -> Option<&Menu> {
        self.prompts.menu.as_ref()
    }
}

impl Level {
    #[inline]
    pub fn menu(&self) -> Option<&Menu> {
        self.world.state.menu()
    }
}

/// Takes the place of any that is open. `None` closes it, with no answer.
pub fn show_menu(play: &mut Play, menu: Option<Menu>) {
    Arc::make_mut(&mut play.state.prompts).menu = menu;
}

/// Closes the menu and calls its function, if the first player has answered it on this tick.
#[inline]
pub(super) fn take_answer(play: &mut Play) {
    let pressed = play.state.controls(0).pressed.button;
    let is_answered = |menu: &&Menu| menu.buttons().any(|button| button == pressed);
    if let Some(menu) = play.state.menu().filter(is_answered) {
        let answer = menu.answer.clone();
        let place = Some(pressed - Menu::CANCEL).filter(|place| *place > 0);
        let place = place.map_or(Value::Nil, |place| Value::Int(place.into()));
        show_menu(play, None);
        answer.call(play, Some(place));
    }
}
