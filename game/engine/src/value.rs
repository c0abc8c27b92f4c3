//! What a field, a task's argument or a game parameter holds.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Collection, Fixed, Handle};

/// Immutable text that clones without allocating.
pub type Text = smol_str::SmolStr;

/// A choice such as a direction is its word, as [`Value::Text`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Number(Fixed),
    Text(Text),
    Entity(Handle),
    Collection(#[serde(deserialize_with = "Collection::read_shallow")] Arc<Collection>),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// The type, as error messages name it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "nothing",
            Self::Bool(_) => "true or false",
            Self::Int(_) => "a whole number",
            Self::Number(_) => "a number",
            Self::Text(_) => "text",
            Self::Entity(_) => "an entity",
            Self::Collection(collection) => collection.type_name(),
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    /// Also accepts a number with no fraction, such as `3.0`.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(whole) => Some(*whole),
            Self::Number(number) if number.is_whole() => Some(number.round().into()),
            _ => None,
        }
    }

    /// Also accepts a whole number up to [`Fixed::LIMIT`].
    pub fn as_number(&self) -> Option<Fixed> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Int(whole) => Fixed::from_f64(*whole as f64),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// How many of itself and of all that it holds pass `test`.
    pub fn count(&self, test: fn(&Self) -> bool) -> usize {
        let inner = match self {
            Self::Collection(collection) => collection.values().map(|it| it.count(test)).sum(),
            _ => 0,
        };
        inner + usize::from(test(self))
    }

    pub fn as_entity(&self) -> Option<Handle> {
        match self {
            Self::Entity(handle) => Some(*handle),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(whole) => whole.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Entity(handle) => write!(f, "entity {}", handle.index()),
            Self::Collection(collection) => collection.fmt(f),
        }
    }
}
