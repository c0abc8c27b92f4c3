//! Carries presses from frames to ticks, so that none is lost between two ticks.

use std::collections::VecDeque;

use rules::{Control, GameInput, Input};

const MOST_WAITING: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct PendingInput {
    held: Input,
    /// Pressed, and not yet seen by a tick.
    waiting: Input,
    /// What the last tick was given.
    last: Input,
}

impl PendingInput {
    pub fn set(&mut self, control: Control, held: bool, pressed: bool) {
        self.held = match held {
            true => self.held.with(control),
            false => self.held.without(control),
        };
        if pressed {
            self.waiting = self.waiting.with(control);
        }
    }

    /// Presses one of the level's on-screen buttons.
    pub fn click(&mut self, button: u8) {
        self.waiting.button = button;
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> Input {
        let mut input = self.held;
        input.button = std::mem::take(&mut self.waiting.button);
        for control in Control::ALL {
            if self.waiting.holds(control) && self.last.holds(control) {
                // It was let go and pressed again since the last tick: show the gap first.
                input = input.without(control);
            } else if self.waiting.holds(control) {
                input = input.with(control);
                self.waiting = self.waiting.without(control);
            }
        }
        self.last = input;
        input
    }
}

/// The same for a game's own actions. Each press waits with the place that it was made at.
#[derive(Debug, Default)]
pub(crate) struct PendingGameInput {
    held: GameInput,
    waiting: VecDeque<GameInput>,
    last: GameInput,
}

impl PendingGameInput {
    pub fn set(&mut self, held: GameInput, pressed: u32) {
        self.held = held;
        if pressed == 0 || self.waiting.len() >= MOST_WAITING {
            return;
        }
        let with = |actions| GameInput { actions, ..held };
        if self.waiting.back().unwrap_or(&self.last).actions & pressed != 0 {
            self.waiting.push_back(with(held.actions & !pressed));
        }
        self.waiting.push_back(with(held.actions | pressed));
    }

    pub fn take(&mut self) -> GameInput {
        self.last = self.waiting.pop_front().unwrap_or(self.held);
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jumps(pending: &mut PendingInput) -> [bool; 3] {
        [(); 3].map(|()| pending.take().holds(Control::Jump))
    }

    #[test]
    fn a_tap_between_ticks_lasts_one_tick() {
        let mut pending = PendingInput::default();
        pending.set(Control::Jump, true, true);
        pending.set(Control::Jump, false, false);
        assert_eq!(jumps(&mut pending), [true, false, false]);
    }

    #[test]
    fn two_clicks_between_ticks_each_keep_their_place() {
        let at = |x, actions| GameInput {
            pointer: Some(rules::Pointer {
                at: [x, 0],
                ..Default::default()
            }),
            actions,
        };
        let mut pending = PendingGameInput::default();
        for x in [1, 2] {
            pending.set(at(x, 1), 1);
            pending.set(at(x, 0), 0);
        }
        pending.set(at(3, 0), 0);
        let taken = [(); 4].map(|()| pending.take());
        assert_eq!(taken, [at(1, 1), at(2, 0), at(2, 1), at(3, 0)]);
    }

    #[test]
    fn a_release_and_a_press_between_ticks_make_a_new_press() {
        let mut pending = PendingInput::default();
        pending.set(Control::Jump, true, true);
        assert_eq!(jumps(&mut pending), [true; 3]);
        pending.set(Control::Jump, true, true);
        assert_eq!(jumps(&mut pending), [false, true, true]);
    }
}
