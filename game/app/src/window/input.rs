//! miniquad's keyboard and mouse events in the interface's terms, in the order that they came.

use engine::{Button, Key, MouseButton};
use macroquad::miniquad::{self, KeyCode, KeyMods};
use ui::input::{Device, Event};

/// macOS types arrows and function keys as these characters.
const FUNCTION_CHARACTERS: std::ops::Range<char> = '\u{f700}'..'\u{f8ff}';

#[derive(Default)]
pub struct InputQueue {
    events: Vec<Event>,
}

impl InputQueue {
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The events so far, but none after the first that `may_paste`: those wait for the clipboard,
    /// so that an Enter cannot overtake the text.
    pub fn take(&mut self, may_paste: impl Fn(&Event) -> bool) -> Vec<Event> {
        let first = self.events.iter().position(may_paste);
        let count = first.map_or(self.events.len(), |first| first + 1);
        self.events.drain(..count).collect()
    }

    pub fn key_down(&mut self, code: KeyCode, position: Option<char>) {
        // Windows reports AltGr as a press of the left Ctrl and then of the right Alt.
        if cfg!(windows) && code == KeyCode::RightAlt {
            self.take_back_ctrl();
        }
        self.button(Event::Down, key(code, position).map(Button::Key));
    }

    fn take_back_ctrl(&mut self) {
        let ctrl = Event::Down(Device::Keyboard, Button::Key(Key::Ctrl));
        self.events.pop_if(|last| *last == ctrl);
    }

    pub fn key_up(&mut self, code: KeyCode, position: Option<char>) {
        self.button(Event::Up, key(code, position).map(Button::Key));
    }

    pub fn typed(&mut self, letter: char, held: KeyMods) {
        // Ctrl with Alt is how Windows reports AltGr, which does type.
        let is_shortcut = held.logo || (held.ctrl && !held.alt);
        if !is_shortcut && !FUNCTION_CHARACTERS.contains(&letter) {
            self.events.push(Event::Typed(letter));
        }
    }

    pub fn mouse(&mut self, event: fn(Device, Button) -> Event, button: miniquad::MouseButton) {
        let button = match button {
            miniquad::MouseButton::Left => Some(MouseButton::Left),
            miniquad::MouseButton::Middle => Some(MouseButton::Middle),
            miniquad::MouseButton::Right => Some(MouseButton::Right),
            miniquad::MouseButton::Unknown => None,
        };
        self.button(event, button.map(Button::Mouse));
    }

    fn button(&mut self, event: fn(Device, Button) -> Event, button: Option<Button>) {
        self.events
            .extend(button.map(|button| event(Device::Keyboard, button)));
    }
}

/// The position of a key that prints, on Windows and macOS, where miniquad's codes are positions.
pub fn position_of(code: KeyCode) -> Option<char> {
    match code {
        KeyCode::World2 => Some('<'),
        // Key codes are X11 key symbols, which are ASCII for keys that print.
        _ => char::from_u32(code as u32).filter(char::is_ascii_graphic),
    }
}

/// Keys that do not print go by miniquad's code, so a Caps Lock that was made Ctrl is Ctrl.
fn key(code: KeyCode, position: Option<char>) -> Option<Key> {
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
        _ => {
            let function = place_in(KeyCode::F1, KeyCode::F25).map(|place| Key::F(place + 1));
            let keypad = place_in(KeyCode::Kp0, KeyCode::Kp9).map(Key::Num);
            function.or(keypad).or(position.map(Key::Position))?
        }
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(KeyCode::Z, Some(Key::Position('Z')))]
    #[case(KeyCode::GraveAccent, Some(Key::Position('`')))]
    #[case(KeyCode::World2, Some(Key::Position('<')))]
    #[case(KeyCode::F9, Some(Key::F(9)))]
    #[case(KeyCode::Kp4, Some(Key::Num(4)))]
    #[case(KeyCode::Unknown, None)]
    fn key_codes_become_keys(#[case] code: KeyCode, #[case] expected: Option<Key>) {
        assert_eq!(key(code, position_of(code)), expected);
    }

    #[rstest]
    #[case::plain('q', false, false, true)]
    #[case::altgr('@', true, true, true)]
    #[case::shortcut('q', true, false, false)]
    #[case::an_arrow_on_macos('\u{f702}', false, false, false)]
    fn only_text_is_typed(
        #[case] letter: char,
        #[case] ctrl: bool,
        #[case] alt: bool,
        #[case] is_typed: bool,
    ) {
        let mut queue = InputQueue::default();
        let held = KeyMods {
            ctrl,
            alt,
            ..KeyMods::default()
        };
        queue.typed(letter, held);
        assert_eq!(queue.take(|_| false) == [Event::Typed(letter)], is_typed);
    }

    #[test]
    fn on_windows_altgr_is_not_ctrl() {
        let mut queue = InputQueue::default();
        queue.key_down(KeyCode::LeftControl, None);
        queue.key_down(KeyCode::RightAlt, None);
        let held = if cfg!(windows) { "Alt" } else { "Ctrl+Alt" };
        assert_eq!(queue.take(|_| false), Event::buttons(held, Event::Down));
    }
}
