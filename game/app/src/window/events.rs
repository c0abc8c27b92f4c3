//! The window's keyboard and mouse events in the view's terms, in the order that they came.

use engine::{Button, Key, MouseButton};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::math::vec2;
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods};
use ui::input::{Device, Event};

pub struct WindowEvents {
    subscriber: usize,
    events: Vec<Event>,
}

impl WindowEvents {
    pub fn subscribe() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            events: Vec::new(),
        }
    }

    pub fn take(&mut self) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        // macroquad queues characters for ever unless they are read.
        macroquad::input::clear_input_queue();
        std::mem::take(&mut self.events)
    }

    fn report(&mut self, event: fn(Device, Button) -> Event, button: Option<Button>) {
        let event = button.map(|button| event(Device::Keyboard, button));
        self.events.extend(event);
    }
}

impl EventHandler for WindowEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _repeat: bool) {
        self.report(Event::Down, key(code).map(Button::Key));
        // Reading the clipboard blocks, so it is read only when asked for.
        if code == KeyCode::V && (held.ctrl || held.logo) {
            let text = miniquad::window::clipboard_get();
            self.events.extend(text.map(Event::Pasted));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.report(Event::Up, key(code).map(Button::Key));
    }

    fn char_event(&mut self, letter: char, held: KeyMods, _repeat: bool) {
        // Ctrl with Alt is how Windows reports AltGr, which does type.
        if !held.logo && (!held.ctrl || held.alt) {
            self.events.push(Event::Typed(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Pointer(vec2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, turn: f32) {
        let notch = if cfg!(windows) { 120.0 } else { 1.0 };
        self.events.push(Event::Wheel(turn / notch));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.report(Event::Down, mouse_button(button));
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, _: f32, _: f32) {
        self.report(Event::Up, mouse_button(button));
    }

    // On a desktop these two report focus.
    fn window_minimized_event(&mut self) {
        self.events.push(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.events.push(Event::Focus(true));
    }
}

fn mouse_button(button: miniquad::MouseButton) -> Option<Button> {
    Some(Button::Mouse(match button {
        miniquad::MouseButton::Left => MouseButton::Left,
        miniquad::MouseButton::Middle => MouseButton::Middle,
        miniquad::MouseButton::Right => MouseButton::Right,
        miniquad::MouseButton::Unknown => return None,
    }))
}

fn key(code: KeyCode) -> Option<Key> {
    // Key codes are X11 key symbols: ASCII for keys that print, and runs for F keys and the keypad.
    let place_in = |first: KeyCode, last: KeyCode| {
        let is_in = (first as u16..=last as u16).contains(&(code as u16));
        is_in.then(|| (code as u16 - first as u16) as u8)
    };
    Some(match code {
        KeyCode::Space => Key::Space,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Escape => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::LeftShift => Key::LeftShift,
        KeyCode::RightShift => Key::RightShift,
        KeyCode::LeftControl | KeyCode::RightControl => Key::Ctrl,
        KeyCode::LeftSuper | KeyCode::RightSuper if cfg!(target_os = "macos") => Key::Ctrl,
        KeyCode::LeftAlt | KeyCode::RightAlt => Key::Alt,
        KeyCode::KpAdd => Key::Char('='),
        KeyCode::KpSubtract => Key::Char('-'),
        _ if (code as u16) < 0x7f => Key::Char(char::from(code as u8)),
        _ => {
            let function = place_in(KeyCode::F1, KeyCode::F25).map(|place| Key::F(place + 1));
            function.or(place_in(KeyCode::Kp0, KeyCode::Kp9).map(Key::Num))?
        }
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(KeyCode::Z, Some(Key::Char('Z')))]
    #[case(KeyCode::GraveAccent, Some(Key::Char('`')))]
    #[case(KeyCode::F9, Some(Key::F(9)))]
    #[case(KeyCode::Kp4, Some(Key::Num(4)))]
    #[case(KeyCode::Unknown, None)]
    fn key_codes_become_keys(#[case] code: KeyCode, #[case] expected: Option<Key>) {
        assert_eq!(key(code), expected);
    }
}
