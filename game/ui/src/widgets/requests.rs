//! What screens ask of the machine. The window carries it out after each frame.

use engine::{Action, Clip, Text};

use super::toast::Toasts;
use crate::paint::Rect;

/// What the player has just done to a widget. The game chooses how each sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The focus, a value or the caret took a step.
    Moved,
    Confirmed,
    WentBack,
    Refused,
}

/// Which of the music's two parts is heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Music {
    /// The game's own name for a piece.
    pub theme: Text,
    /// A file to play round and round, in place of a theme.
    pub clip: Option<Clip>,
    pub mood: Mood,
    /// As if from the next room: behind a menu, or in a rewind.
    pub muffled: bool,
}

impl Music {
    /// A theme's light part, unmuffled.
    pub fn of(theme: &str) -> Self {
        Self {
            theme: theme.into(),
            ..Self::default()
        }
    }
}

#[derive(Debug, Default)]
pub struct Requests {
    pub feedback: Vec<Feedback>,
    /// Cues to sound and rumble, by the game's own names for them.
    pub sounds: Vec<Text>,
    pub clips: Vec<Clip>,
    /// A file to open in the system's own program for it.
    pub open: Option<std::path::PathBuf>,
    /// Plays on until a screen changes it.
    pub music: Music,
    /// Text for the system's clipboard.
    pub copy: Option<String>,
    /// Asks for the clipboard's text, which arrives as [`crate::input::Event::Pasted`].
    pub paste: bool,
    /// The prompts that the player can use in this frame, and where each can be clicked.
    pub prompts: Vec<(Action, Rect)>,
    pub(super) toasts: Toasts,
    /// To be pressed on the next frame: its prompt was clicked, or it waits for a text field.
    pub(super) next_action: Option<Action>,
    pub(super) committing_actions: &'static [Action],
    /// This frame finishes what is being typed.
    pub(super) commits: bool,
}
