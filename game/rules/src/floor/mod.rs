//! A floor as a document: what an author wrote. Play never changes it.

mod animation;
mod minimap;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::sync::Arc;

use engine::{Cell, Direction, Problem, Text, Value};

pub use animation::{Animation, Easing, Key, Repeat, Trigger};
pub use minimap::{Label, Minimap, Region};

use crate::{Grid, Recording};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    pub name: String,
    /// What progress is kept under, in place of the floor's path.
    pub id: Option<String>,
    /// The fewest shifts that win it.
    pub par: Option<u32>,
    /// The kinds of thing that the floor is about.
    pub features: Vec<Text>,
    /// The inputs by which its author means it to be won.
    pub intended: Option<Recording>,
    pub grid: Grid,
    pub things: Vec<Thing>,
    pub animations: Vec<Animation>,
    pub minimap: Minimap,
    /// The level logic, as a path relative to the floor's file.
    pub script: Option<String>,
    pub source: Source,
}

impl Floor {
    /// The newest version of the file that this release reads, and the one that it writes.
    pub const FORMAT: u32 = 1;
    pub const MAX_THINGS: usize = 100_000;
}

/// The text that a floor was read from, which [`Floor::to_text`] writes over and every [`Origin`]
/// points into. It plays no part in comparing floors.
#[derive(Clone, Debug, Default)]
pub struct Source {
    text: Arc<str>,
    warnings: Arc<[Problem]>,
    /// The line that names the level logic.
    pub script_line: Option<usize>,
}

impl Source {
    /// The keys that were not understood. They are kept when the floor is saved.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One entry of a floor's `things`.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// A content id, such as `base:fish`.
    pub kind: Text,
    /// The top left cell of those that it fills.
    pub at: Cell,
    /// The reflected fields that the author set, by path, in the order written.
    pub fields: Vec<(Text, Value)>,
    /// Where it was read from; `None` for a thing made since.
    pub origin: Option<Origin>,
}

/// The place of a thing or an animation in the file that it was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Its position in its list, from 0.
    pub entry: usize,
    pub line: usize,
}

impl Thing {
    /// Where its top points, if the author has said.
    pub fn facing(&self) -> Option<Direction> {
        Direction::from_name(self.get("facing")?.as_text()?)
    }

    /// What scripts and animations call it, unless that is empty.
    pub fn name(&self) -> Option<&str> {
        self.get("name")?.as_text().filter(|name| !name.is_empty())
    }

    pub fn new(kind: &str, at: Cell) -> Self {
        Self {
            kind: kind.into(),
            at,
            fields: Vec::new(),
            origin: None,
        }
    }

    pub fn with(mut self, path: &str, value: Value) -> Self {
        self.set(path, value);
        self
    }

    /// What the author set, which leaves out defaults.
    pub fn get(&self, path: &str) -> Option<&Value> {
        let field = self.fields.iter().find(|(name, _)| name == path);
        field.map(|(_, value)| value)
    }

    pub fn set(&mut self, path: &str, value: Value) {
        match self.fields.iter_mut().find(|(name, _)| name == path) {
            Some((_, old)) => *old = value,
            None => self.fields.push((path.into(), value)),
        }
    }
}
