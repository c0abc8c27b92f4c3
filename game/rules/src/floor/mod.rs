//! A floor as a document: what an author wrote. Play never changes it.

use engine::{Cell, Text, Value};

use crate::Grid;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    pub name: String,
    pub grid: Grid,
    pub things: Vec<Thing>,
    /// The level logic, as a path relative to the floor's file.
    pub script: Option<String>,
}

impl Floor {
    pub const MAX_THINGS: usize = 100_000;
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

/// A thing's place in the file that it was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Its position in `things`, from 0.
    pub entry: usize,
    pub line: usize,
}

impl Thing {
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
