//! Carries presses from frames to ticks, so that none is lost between two ticks.

use rules::{Control, Input};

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
    fn a_release_and_a_press_between_ticks_make_a_new_press() {
        let mut pending = PendingInput::default();
        pending.set(Control::Jump, true, true);
        assert_eq!(jumps(&mut pending), [true; 3]);
        pending.set(Control::Jump, true, true);
        assert_eq!(jumps(&mut pending), [false, true, true]);
    }
}
