//! Everything that can be pressed, by the names that the config uses.

use std::fmt;

/// The keys that print, each by its cap on a US keyboard, in the order of their scan codes. The
/// last is the key beside the left Shift that only ISO keyboards have.
pub const POSITIONS: &str = "1234567890-=QWERTYUIOP[]ASDFGHJKL;'`\\ZXCVBNM,./<";

/// Positions have the names of the web's `KeyboardEvent.code`: these, `KeyA` and `Digit1`.
const SIGNS: [(char, &str); 12] = [
    ('-', "Minus"),
    ('=', "Equal"),
    ('[', "BracketLeft"),
    (']', "BracketRight"),
    (';', "Semicolon"),
    ('\'', "Quote"),
    ('`', "Backquote"),
    ('\\', "Backslash"),
    (',', "Comma"),
    ('.', "Period"),
    ('/', "Slash"),
    ('<', "IntlBackslash"),
];

pub(super) fn is_position(cap: char) -> bool {
    POSITIONS.contains(cap)
}

fn position_name(position: char) -> String {
    match SIGNS.iter().find(|(sign, _)| *sign == position) {
        Some((_, name)) => (*name).into(),
        None if position.is_ascii_digit() => format!("Digit{position}"),
        None => format!("Key{position}"),
    }
}

/// An enum whose words in the config are its variants' names, in any case.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident)* } $($more:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($variant,)* $($more)* }

        impl $name {
            fn from_word(word: &str) -> Option<Self> {
                $(if word.eq_ignore_ascii_case(stringify!($variant)) {
                    return Some(Self::$variant);
                })*
                None
            }
        }
    };
}

named! {
    /// `Shift` stands for either shift key, and `Ctrl` and `Alt` for either of theirs.
    Key {
        Space Enter Tab Esc Backspace Delete Insert Home End PageUp PageDown
        Up Down Left Right Shift LeftShift RightShift Ctrl Alt
    }
    /// The key with this printed on it, in upper case, wherever the layout has it.
    Char(char),
    /// The key at one of the [`POSITIONS`], whatever is printed on it.
    Position(char),
    F(u8),
    /// A digit of the keypad.
    Num(u8),
}

named! {
    MouseButton { Left Middle Right }
}

named! {
    /// Named as on an Xbox pad. `Stick` is the left stick and `Look` the right one, pushed past
    /// the dead zone; `LS` and `RS` are the sticks pressed in.
    PadButton {
        A B X Y LB RB LT RT LS RS Select Start Up Down Left Right
        StickUp StickDown StickLeft StickRight LookUp LookDown LookLeft LookRight
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Button {
    Key(Key),
    Mouse(MouseButton),
    Pad(PadButton),
}

impl Key {
    fn parse(word: &str) -> Option<Self> {
        let word = word.to_ascii_uppercase();
        if let [letter] = word.as_bytes() {
            let prints = letter.is_ascii_graphic();
            return prints.then_some(Self::Char(char::from(*letter)));
        }
        let number = |prefix| word.strip_prefix(prefix)?.parse::<u8>().ok();
        let is_named = |position: &char| position_name(*position).eq_ignore_ascii_case(&word);
        Self::from_word(&word)
            .or_else(|| (word == "ESCAPE").then_some(Self::Esc))
            .or_else(|| number("F").filter(|n| (1..=25).contains(n)).map(Self::F))
            .or_else(|| number("NUM").filter(|n| *n < 10).map(Self::Num))
            .or_else(|| POSITIONS.chars().find(is_named).map(Self::Position))
    }
}

impl Button {
    /// Reads one button of the device named by `prefix`: `pad`, `mouse`, or none for a key.
    pub(super) fn parse(prefix: Option<&str>, word: &str) -> Option<Self> {
        match prefix {
            None => Key::parse(word).map(Self::Key),
            Some("mouse") => MouseButton::from_word(word).map(Self::Mouse),
            Some("pad") => PadButton::from_word(word).map(Self::Pad),
            Some(_) => None,
        }
    }

    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Key(_) => "",
            Self::Mouse(_) => "mouse:",
            Self::Pad(_) => "pad:",
        }
    }

    pub fn is_modifier(self) -> bool {
        use Key::{Alt, Ctrl, LeftShift, RightShift, Shift};
        matches!(self, Self::Key(Shift | LeftShift | RightShift | Ctrl | Alt))
    }

    /// Whether pressing `pressed` presses this button.
    pub fn is_pressed_by(self, pressed: Self) -> bool {
        let is_a_shift = matches!(pressed, Self::Key(Key::LeftShift | Key::RightShift));
        self == pressed || (self == Self::Key(Key::Shift) && is_a_shift)
    }
}

/// The button's word, without its device.
impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(Key::Char(letter)) => write!(f, "{letter}"),
            Self::Key(Key::Position(position)) => f.write_str(&position_name(*position)),
            Self::Key(Key::F(number)) => write!(f, "F{number}"),
            Self::Key(Key::Num(digit)) => write!(f, "Num{digit}"),
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "{button:?}"),
            Self::Pad(button) => write!(f, "{button:?}"),
        }
    }
}
