//! Finishing what the player is in the middle of, before something that would lose it.
//!
//! A commit ends every hold, so each drag ends as if its button had been let go, and the screen's
//! open text field gives its text. A dialog's field is a question, and stays unanswered.

use engine::{Action, Button, Key};

use super::{Interface, Ui};
use crate::input::{Controls, Device, Event};

impl Ui<'_> {
    /// Has each of `actions` commit before it acts. Call it on every frame. Such an action also
    /// works from within a text field, where it arrives one frame after the text.
    pub fn commit_before(&mut self, actions: &'static [Action]) {
        self.requests.committing_actions = actions;
    }
}

impl Interface {
    /// The next [`Self::run`] finishes whatever is being typed or dragged.
    pub fn commit(&mut self) {
        self.controls.forget_holds();
        self.requests.commits = true;
    }

    /// Gives `events` to the controls, and commits if one of them calls for that.
    pub(super) fn take_events(&mut self, events: &[Event]) {
        let actions = std::mem::take(&mut self.requests.committing_actions);
        // While typing, keys fire no action. A copy that is not typing shows what they would fire.
        let mut untyped = self.controls.typing.then(|| self.controls.clone());
        for event in events {
            self.controls.handle(event.clone());
            if let Some(untyped) = &mut untyped {
                untyped.typing = false;
                untyped.handle(event.clone());
            }
        }
        let pressed = |controls: &Controls| actions.iter().copied().find(|a| controls.pressed(*a));
        let action = match &untyped {
            Some(untyped) => pressed(untyped).filter(|_| is_shortcut(untyped)),
            None => pressed(&self.controls),
        };
        if action.is_some() {
            self.commit();
            self.requests.next_action = action.filter(|_| untyped.is_some());
        }
    }
}

/// Whether the key that has just gone down is of no use to a text field.
fn is_shortcut(controls: &Controls) -> bool {
    let with_ctrl = controls.is_down(Device::Keyboard, Button::Key(Key::Ctrl));
    controls
        .buttons_pressed()
        .iter()
        .any(|(_, button)| match button {
            Button::Key(Key::PageUp | Key::PageDown | Key::F(_)) => true,
            Button::Key(_) => with_ctrl,
            _ => false,
        })
}
