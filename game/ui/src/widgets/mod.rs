//! Widgets that work alike by mouse, keyboard and pad.
//!
//! The interface is immediate: a screen calls for its widgets on every frame, each in a rectangle
//! of its choosing, and acts on what they return. Lengths are layout units, of which the window
//! always has at least [`LEAST_SIZE`].
//!
//! Input reaches one place at a time: a text field being edited, else the topmost dialog, else the
//! screen. Everything beneath sees [`Ui::input`] at rest, and so needs no checks of its own.

mod buttons;
mod commit;
mod dialog;
mod field;
mod focus;
mod interface;
mod keyboard;
mod labels;
mod requests;
mod scroll;
#[cfg(test)]
mod tests;
mod toast;

use engine::{Button, MouseButton, Text};

use crate::input::{Controls, Device};
use crate::paint::{Painter, Rect, Vec2};
use crate::{Fillings, LentActions, Strings};

pub use dialog::Answer;
pub use focus::{Memory, Response};
pub use interface::{Interface, LEAST_SIZE};
pub use requests::{Feedback, Mood, Music, Requests};
pub use scroll::{List, Scroll};

/// The height of a button, a field or a row of a list.
pub const ROW: f32 = 32.0;

pub struct Ui<'a> {
    pub paint: &'a mut Painter,
    pub strings: &'a Strings,
    pub requests: &'a mut Requests,
    /// How long the last frame took.
    pub seconds: f32,
    /// How fast what is only for show should move: 1, or down to 0 as the window goes idle.
    pub liveliness: f32,
    /// The seconds that the show has run for.
    pub time: f32,
    controls: &'a Controls,
    at_rest: &'a Controls,
    memory: &'a mut Memory,
    /// Where the pointer can reach widgets: less than the screen within a scrolling area.
    reach: Rect,
    lent: LentActions,
}

impl<'a> Ui<'a> {
    /// The whole window.
    pub fn screen(&self) -> Rect {
        self.paint.screen()
    }

    /// The player's input, or none while something above has it or a widget has just used it.
    pub fn input(&self) -> &'a Controls {
        match self.memory.is_live() {
            true => self.controls,
            false => self.at_rest,
        }
    }

    pub fn pointer(&self) -> Vec2 {
        self.input().pointer() * self.paint.pixel()
    }

    pub fn hovers(&self, rect: Rect) -> bool {
        rect.intersection(self.reach).contains(self.pointer())
    }

    /// Whether the left mouse button went down in `rect` in this frame.
    pub fn clicked(&self, rect: Rect) -> bool {
        self.hovers(rect) && self.input().buttons_pressed().contains(&LEFT_CLICK)
    }

    pub fn tr(&self, key: &str) -> Text {
        self.strings.get(key)
    }

    pub fn fill(&self, key: &str, fillings: Fillings) -> String {
        self.strings.fill(key, fillings)
    }

    pub fn report(&mut self, feedback: Feedback) {
        self.requests.feedback.push(feedback);
    }

    pub fn sound(&mut self, cue: &str) {
        self.requests.sounds.push(cue.into());
    }

    /// Draws and takes the pointer only within `rect`.
    pub fn clipped<R>(&mut self, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let reach = self.reach.intersection(rect);
        self.within(reach, |paint, inner| paint.clipped(rect, inner), contents)
    }

    pub fn faded<R>(&mut self, opacity: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let fade = |paint: &mut Painter, inner: Inner<R>| paint.faded(opacity, inner);
        self.within(self.reach, fade, contents)
    }

    /// Runs `contents` inside one of the painter's scopes.
    fn within<R>(
        &mut self,
        reach: Rect,
        scope: impl FnOnce(&mut Painter, Inner<R>) -> R,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let inner = |paint: &mut Painter| {
            contents(&mut Ui {
                paint,
                strings: self.strings,
                requests: self.requests,
                seconds: self.seconds,
                liveliness: self.liveliness,
                time: self.time,
                controls: self.controls,
                at_rest: self.at_rest,
                memory: self.memory,
                reach,
                lent: self.lent,
            })
        };
        scope(self.paint, Box::new(inner))
    }
}

type Inner<'a, R> = Box<dyn FnOnce(&mut Painter) -> R + 'a>;

const LEFT_CLICK: (Device, Button) = (Device::Keyboard, Button::Mouse(MouseButton::Left));
