//! What keys mean while a text field has the keyboard. These are not rebindable.

use engine::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keystroke {
    Insert(char),
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    SelectAll,
    Commit,
    Cancel,
}

impl Keystroke {
    pub(super) fn of_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::Backspace => Self::Backspace,
            Key::Delete => Self::Delete,
            Key::Left => Self::Left,
            Key::Right => Self::Right,
            Key::Home => Self::Home,
            Key::End => Self::End,
            Key::Enter | Key::Tab => Self::Commit,
            Key::Esc => Self::Cancel,
            _ => return None,
        })
    }
}
