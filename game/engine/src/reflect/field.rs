//! The description of one field, and the checks that a value must pass to be stored in it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Collection, Fixed, Text, Value, nearest};

/// A path that has been resolved. It holds for the kind it was resolved on and all its subtypes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FieldId(pub(crate) usize);

impl FieldId {
    /// Its place in [`Registry::fields`](crate::Registry::fields).
    pub fn index(self) -> usize {
        self.0
    }
}

/// What a field means to the rules, and so whether a search tells states apart by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Rule state that an author is expected to set, and that the inspector shows.
    Setting,
    /// Rule state that play changes.
    Rule,
    /// A whole number of ticks of which only the remainder by this period matters.
    Cyclic(u32),
    /// Never changes what can happen next, or follows from the rule state.
    Bookkeeping,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldType {
    Bool,
    Int(RangeInclusive<i64>),
    Number(RangeInclusive<Fixed>),
    Text,
    Choice(Vec<Text>),
    /// An entity, or nothing.
    Entity,
    List,
    Record,
}

impl FieldType {
    pub fn any_number() -> Self {
        Self::Number(Fixed::from_int(-Fixed::LIMIT)..=Fixed::from_int(Fixed::LIMIT))
    }

    pub fn choice(words: &[&str]) -> Self {
        Self::Choice(words.iter().copied().map(Text::new).collect())
    }

    /// The type without its range, as error messages name it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Int(_) => "a whole number",
            Self::Number(_) => "a number",
            Self::Text | Self::Choice(_) => "text",
            Self::Entity => "an entity",
            Self::List => "a list",
            Self::Record => "a record",
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name();
        match self {
            Self::Int(range) => write!(f, "{name} from {} to {}", range.start(), range.end()),
            Self::Number(range) => write!(f, "{name} from {} to {}", range.start(), range.end()),
            Self::Choice(words) => write!(f, "one of {}", words.join(", ")),
            _ => f.write_str(name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Such as `count` or `transform.position.x`.
    pub path: Text,
    pub ty: FieldType,
    pub role: Role,
    pub doc: Text,
}

impl Field {
    pub fn new(path: &str, ty: FieldType, role: Role, doc: &str) -> Self {
        Self {
            path: path.into(),
            ty,
            role,
            doc: doc.trim().into(),
        }
    }

    /// The holder of a whole component, to pass to [`Reflect::describe`](crate::Reflect).
    pub fn root() -> Self {
        Self::new("", FieldType::any_number(), Role::Rule, "")
    }

    /// A field inside this one. Until its leaf gives it a type, it carries only a range.
    pub fn inner(&self, name: &str, role: Role, doc: &str, range: RangeInclusive<i32>) -> Self {
        let path = match self.path.as_str() {
            "" => name.to_owned(),
            outer => format!("{outer}.{name}"),
        };
        let role = match self.role {
            Role::Bookkeeping => Role::Bookkeeping,
            _ => role,
        };
        let range = i64::from(*range.start())..=i64::from(*range.end());
        Self::new(&path, FieldType::Int(range), role, doc)
    }

    /// This field, as a leaf of type `ty`.
    pub fn typed(&self, ty: FieldType) -> Self {
        Self { ty, ..self.clone() }
    }

    /// The value as this field stores it: `2` for a number becomes `2.0`.
    pub fn accept(&self, value: &Value) -> Result<Value, FieldError> {
        let (stored, fits) = match (&self.ty, value) {
            (FieldType::Bool, Value::Bool(_))
            | (FieldType::Text, Value::Text(_))
            | (FieldType::Entity, Value::Entity(_) | Value::Nil) => (value.clone(), true),
            (FieldType::List, Value::Collection(it)) if matches!(**it, Collection::List(_)) => {
                (value.clone(), true)
            }
            (FieldType::Record, Value::Collection(it)) if it.entries().all(|it| it.0.is_some()) => {
                (value.clone(), true)
            }
            (FieldType::Choice(words), Value::Text(word)) => (value.clone(), words.contains(word)),
            (FieldType::Int(range), _) if let Some(whole) = value.as_int() => {
                (Value::Int(whole), range.contains(&whole))
            }
            (FieldType::Number(range), _) if let Some(number) = value.as_number() => {
                (Value::Number(number), range.contains(&number))
            }
            (FieldType::Number(_), Value::Int(_)) => (Value::Nil, false),
            _ => {
                return Err(FieldError::WrongType {
                    path: self.path.clone(),
                    expected: self.ty.name(),
                    found: value.type_name(),
                });
            }
        };
        fits.then_some(stored)
            .ok_or_else(|| FieldError::OutOfRange {
                path: self.path.clone(),
                allowed: self.ty.to_string(),
                found: value.clone(),
            })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("value error: {kind} has no field `{path}`; the nearest is `{nearest}`")]
    Unknown {
        kind: Text,
        path: Text,
        nearest: Text,
    },
    #[error("value error: `{path}` is {allowed}, not `{found}`")]
    OutOfRange {
        path: Text,
        allowed: String,
        found: Value,
    },
    #[error("type error: `{path}` is {expected}, but was given {found}")]
    WrongType {
        path: Text,
        expected: &'static str,
        found: &'static str,
    },
    #[error("the entity has been removed")]
    Gone,
}

impl FieldError {
    pub(crate) fn unknown(kind: &Text, path: &str, fields: &[Field]) -> Self {
        let known = fields.iter().map(|field| field.path.as_str());
        let ending = format!(".{path}");
        let inner = known.clone().find(|whole| whole.ends_with(&ending));
        Self::Unknown {
            kind: kind.clone(),
            path: path.into(),
            nearest: inner.or(nearest(path, known)).unwrap_or_default().into(),
        }
    }
}
