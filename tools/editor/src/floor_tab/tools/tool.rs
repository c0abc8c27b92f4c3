//! The tools, and the ink that those which draw lay down.

use engine::{Action, Cell};

use crate::generate::{self, Erasing};
use crate::history::Generated;
use crate::palette::Entry;
use crate::{Draft, EditorAction, Palette};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Eyedropper,
    Select,
    Link,
}

impl Tool {
    pub const ALL: [Self; 7] = [
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Eyedropper,
        Self::Select,
        Self::Link,
    ];

    /// The action that picks it up.
    pub fn action(self) -> Action {
        match self {
            Self::Brush => EditorAction::BRUSH,
            Self::Line => EditorAction::LINE,
            Self::Rectangle => EditorAction::RECTANGLE,
            Self::Fill => EditorAction::FILL,
            Self::Eyedropper => EditorAction::PICK,
            Self::Select => EditorAction::SELECT,
            Self::Link => EditorAction::LINK,
        }
    }

    /// Whether it puts down the palette's entry.
    pub fn draws(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill
        )
    }
}

/// What a drawing tool does to the cells that it covers.
#[derive(Clone, Debug)]
pub enum Brush {
    Entry(Entry),
    Erase(Erasing),
    Flip,
}

impl Brush {
    pub(super) fn on(&self, draft: &Draft, palette: &Palette, cells: &[Cell]) -> Generated<Draft> {
        match self {
            Self::Entry(entry) => generate::place(draft, palette, entry, cells),
            Self::Erase(what) => generate::erase(draft, *what, cells),
            Self::Flip => generate::flip(draft, cells),
        }
    }
}
