//! What a level's scripts put before the player: a message, buttons, a menu, and where to go next.
//!
//! A button is pressed through [`Input::button`](crate::Input), so presses are recorded, rewound
//! and replayed like any other input.

use std::sync::Arc;

use engine::{Callback, Handle, Problem, StateKey, Text};
use serde::{Deserialize, Serialize};

use super::{DelayedCall, Level, LevelState, MOST_DIVERS, Menu, Outcome, Play, Staging};

/// The most buttons that a level shows at once.
const MOST_BUTTONS: u8 = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    /// From 1. It stays the same for as long as the button is shown.
    pub number: u8,
    pub label: Text,
    call: DelayedCall,
}

/// Where a script has sent the player, in place of the next floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// By its index in the game.
    Floor(usize),
    OutOfGame,
}

impl Button {
    fn is_shown(&self, play: &Play) -> bool {
        self.call.is_wanted(play)
    }

    fn is(&self, owner: Option<Handle>, label: &str) -> bool {
        self.call.owner() == owner && self.label == label
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Prompts {
    /// With the last tick on which it is shown.
    message: Option<(Text, u32)>,
    /// By number.
    buttons: Vec<Button>,
    pub menu: Option<Menu>,
    pub staging: Staging,
    exit: Option<Exit>,
}

impl Prompts {
    pub fn add_to_key(&self, key: &mut StateKey) {
        self.buttons.iter().for_each(|it| it.call.add_to_key(key));
        self.menu.iter().for_each(|menu| menu.add_to_key(key));
    }
}

impl LevelState {
    /// Replaces the message, until the tick `last`. An empty one clears it.
    pub fn show_message(&mut self, text: Text, last: u32) {
        Arc::make_mut(&mut self.prompts).message = (!text.is_empty()).then_some((text, last));
    }

    /// Ends the level. If it is lost this way, time does not run back.
    pub fn exit(&mut self, exit: Exit, outcome: Outcome) {
        if self.outcome == Outcome::Playing {
            Arc::make_mut(&mut self.prompts).exit = Some(exit);
            self.end(outcome);
        }
    }

    /// Returns whether `owner` had a button with this label.
    pub fn remove_button(&mut self, owner: Option<Handle>, label: &str) -> bool {
        let buttons = &mut Arc::make_mut(&mut self.prompts).buttons;
        let is_it = |button: &mut Button| button.is(owner, label);
        buttons.extract_if(.., is_it).count() > 0
    }
}

/// Shows a button until its owner ends, in place of any of its own with that label.
/// Gives its number.
pub fn add_button(play: &mut Play, label: Text, callback: Callback) -> Result<u8, Problem> {
    let call = DelayedCall::new(play, callback)?;
    let mut buttons = play.state.prompts.buttons.clone();
    buttons.retain(|old| old.is_shown(play) && !old.is(callback.owner, &label));
    let is_free = |number: &u8| buttons.iter().all(|button| button.number != *number);
    let full = || Problem::new(format!("value error: at most {MOST_BUTTONS} buttons fit"));
    let number = (1..=MOST_BUTTONS).find(is_free).ok_or_else(full)?;
    let button = Button {
        number,
        label,
        call,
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
            button.call.call(play, None);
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

    /// Every [`Input::button`](crate::Input) that would do something now.
    pub fn live_buttons(&self) -> impl Iterator<Item = u8> {
        let items = self.menu().into_iter().flat_map(Menu::buttons);
        self.buttons().map(|button| button.number).chain(items)
    }

    pub fn exit(&self) -> Option<Exit> {
        self.world.state.prompts.exit
    }
}
