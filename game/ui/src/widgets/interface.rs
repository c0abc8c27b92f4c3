//! What outlives a frame of the interface, and the frame itself.

use super::{Memory, Requests, Ui};
use crate::input::{Controls, Event};
use crate::paint::{Painter, Vec2, vec2};
use crate::{LentActions, Strings};

/// The window never measures less than this in layout units, whatever its size and scale.
pub const LEAST_SIZE: Vec2 = vec2(900.0, 576.0);
/// At an interface scale of one, this many units just fit the window.
const USUAL_SIZE: Vec2 = vec2(960.0, 720.0);

#[derive(Debug)]
pub struct Interface {
    pub painter: Painter,
    pub strings: Strings,
    pub controls: Controls,
    pub requests: Requests,
    /// See [`Ui::liveliness`].
    pub liveliness: f32,
    lent: LentActions,
    seconds: f32,
    time: f32,
}

impl Interface {
    pub fn new(controls: Controls, lent: LentActions) -> Self {
        Self {
            painter: Painter::default(),
            strings: Strings::default(),
            controls,
            lent,
            requests: Requests::default(),
            liveliness: 1.0,
            seconds: 0.0,
            time: 0.0,
        }
    }

    /// Starts a frame in a window of `pixels`, `seconds` after the last.
    pub fn begin(&mut self, pixels: Vec2, scale: f32, seconds: f32, events: &[Event]) {
        let pixels = pixels.max(Vec2::ONE);
        let wanted = (pixels / USUAL_SIZE).min_element() * scale;
        let most = (pixels / LEAST_SIZE).min_element();
        self.painter.begin(pixels, wanted.min(most));
        self.requests.prompts.clear();
        self.seconds = seconds;
        self.time += seconds * self.liveliness;
        self.controls.begin_frame(seconds);
        if let Some(action) = self.requests.next_action.take() {
            self.controls.tap(action);
        }
        self.take_events(events);
        self.requests.paste |= self.controls.asks_to_paste();
    }

    /// Runs one screen's widgets.
    pub fn run<R>(&mut self, memory: &mut Memory, screen: impl FnOnce(&mut Ui) -> R) -> R {
        let at_rest = self.controls.at_rest();
        memory.begin_frame();
        let mut ui = Ui {
            reach: self.painter.screen(),
            paint: &mut self.painter,
            strings: &self.strings,
            requests: &mut self.requests,
            seconds: self.seconds,
            liveliness: self.liveliness,
            time: self.time,
            controls: &self.controls,
            at_rest: &at_rest,
            memory,
            lent: self.lent,
        };
        if ui.controls.is_clipboard_silent() {
            ui.warn(ui.tr("ui.clipboard_silent"));
        }
        let result = screen(&mut ui);
        ui.type_on_screen();
        ui.move_focus();
        self.requests.commits = false;
        let input_moved_on = memory.end_frame();
        self.controls.typing = memory.is_editing();
        if input_moved_on {
            self.controls.forget_holds();
        }
        result
    }

    /// Draws what lies over every screen.
    pub fn end(&mut self) {
        self.requests.toasts.draw(&mut self.painter, self.seconds);
    }
}
