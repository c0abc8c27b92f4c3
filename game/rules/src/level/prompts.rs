//! What a level's scripts put before the player: a message, buttons, and the floor to go to next.
//!
//! A button is pressed through [`Input::button`](crate::Input), so presses are recorded, rewound
//! and replayed like any other input.

use std::sync::Arc;

use engine::{Callback, Handle, Problem, StateKey, Text, Value};
use serde::{Deserialize, Serialize};

use super::{Level, LevelState, MOST_DIVERS, Outcome, Play};

/// The most buttons that a level shows at once.
const MOST_BUTTONS: u8 = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    /// From 1. It stays the same for as long as the button is shown.
    pub number: u8,
    pub label: Text,
    owner: Option<Handle>,
    function: Text,
    arguments: Vec<Value>,
}

impl Button {
    fn is_shown(&self, play: &Play) -> bool {
        let is_there = |owner| play.contains(owner) && !play.is_leaving(owner);
        self.owner.is_none_or(is_there)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Prompts {
    /// With the last tick on which it is shown.
    message: Option<(Text, u32)>,
    /// By number.
    buttons: Vec<Button>,
    next_floor: Option<usize>,
}

impl Prompts {
    pub fn add_to_key(&self, key: &mut StateKey) {
        for button in &self.buttons {
            key.add_text(&button.function);
            key.add_value(&button.owner.map_or(Value::Nil, Value::Entity));
            button.arguments.iter().for_each(|one| key.add_value(one));
        }
    }
}

impl LevelState {
    /// Replaces the message, until the tick `last`. An empty one clears it.
    pub fn show_message(&mut self, text: Text, last: u32) {
        Arc::make_mut(&mut self.prompts).message = (!text.is_empty()).then_some((text, last));
    }

    /// Ends the level as won, with this floor to follow in place of the next.
    pub fn request_floor(&mut self, floor: usize) {
        if self.outcome == Outcome::Playing {
            Arc::make_mut(&mut self.prompts).next_floor = Some(floor);
            self.end(Outcome::Won);
        }
    }

    /// Returns whether `owner` had a button with this label.
    pub fn remove_button(&mut self, owner: Option<Handle>, label: &str) -> bool {
        let buttons = &mut Arc::make_mut(&mut self.prompts).buttons;
        let is_it = |button: &mut Button| button.owner == owner && button.label == label;
        buttons.extract_if(.., is_it).count() > 0
    }
}

/// Shows a button until its owner ends, in place of any of its own with that label.
/// Gives its number.
pub fn add_button(play: &mut Play, label: Text, callback: Callback) -> Result<u8, Problem> {
    play.check_callback(callback).map_err(Problem::new)?;
    let mut buttons = play.state.prompts.buttons.clone();
    buttons.retain(|old| old.is_shown(play) && (old.owner, &old.label) != (callback.owner, &label));
    let is_free = |number: &u8| buttons.iter().all(|button| button.number != *number);
    let full = || Problem::new(format!("value error: at most {MOST_BUTTONS} buttons fit"));
    let number = (1..=MOST_BUTTONS).find(is_free).ok_or_else(full)?;
    let button = Button {
        number,
        label,
        owner: callback.owner,
        function: callback.function.into(),
        arguments: callback.arguments.into(),
    };
    buttons.insert(usize::from(number) - 1, button);
    Arc::make_mut(&mut play.state.prompts).buttons = buttons;
    Ok(number)
}

/// Calls the functions of the buttons that players pressed on this tick.
#[inline]
pub(super) fn press_buttons(play: &mut Play) {
    if play.state.prompts.buttons.is_empty() {
        return;
    }
    for player in 0..MOST_DIVERS {
        let pressed = play.state.controls(player).pressed.button;
        let mut buttons = play.state.prompts.buttons.iter();
        let button = buttons.find(|button| button.number == pressed && button.is_shown(play));
        if let Some(button) = button.cloned() {
            let callback = Callback::new(button.owner, &button.function);
            let _checked_when_added = play.call(callback.with(&button.arguments));
        }
    }
}

pub(super) fn clear_buttons(play: &mut Play) {
    Arc::make_mut(&mut play.state.prompts).buttons.clear();
}

impl Level {
    /// What a script is telling the player now.
    pub fn message(&self) -> Option<&str> {
        let (text, last) = self.world.state.prompts.message.as_ref()?;
        (self.ticks() <= *last).then_some(text)
    }

    /// The buttons to show, by number.
    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        let buttons = self.world.state.prompts.buttons.iter();
        buttons.filter(|button| button.is_shown(&self.world))
    }

    /// The floor that a script ended the level for: its index in the game.
    pub fn requested_floor(&self) -> Option<usize> {
        self.world.state.prompts.next_floor
    }
}
