//! Lists and records, as a script's fields and parameters hold them. One never changes, so copies
//! of a level share it.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Text, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Collection {
    List(Vec<Value>),
    /// Sorted by key, and never empty: an empty list stands for an empty record too.
    Record(Vec<(Text, Value)>),
}

impl Collection {
    /// How many may lie one within another.
    pub const DEEPEST: usize = 8;
    pub const EMPTY: Self = Self::List(Vec::new());

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
        }
    }

    /// Each value, with its key if this is a record.
    pub fn entries(&self) -> impl Iterator<Item = (Option<&Text>, &Value)> {
        let (list, record): (&[_], &[_]) = match self {
            Self::List(list) => (list, &[]),
            Self::Record(record) => (&[], record),
        };
        let named = record.iter().map(|(key, value)| (Some(key), value));
        list.iter().map(|value| (None, value)).chain(named)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries().map(|(_, value)| value)
    }

    /// Refuses what nests too deeply, which in a damaged save would overflow the stack.
    pub(crate) fn read_shallow<'a, D: Deserializer<'a>>(from: D) -> Result<Arc<Self>, D::Error> {
        thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
        let depth = DEPTH.replace(DEPTH.get() + 1);
        let read = match depth < Self::DEEPEST {
            true => Arc::deserialize(from),
            false => Err(de::Error::custom("it nests too deeply")),
        };
        DEPTH.set(depth);
        read
    }
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Self {
        Self::Collection(collection.into())
    }
}

/// As Luau would write it.
impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("{")?;
        for (place, (key, value)) in self.entries().enumerate() {
            f.write_str(if place == 0 { "" } else { ", " })?;
            key.map_or(Ok(()), |key| write!(f, "{key} = "))?;
            match value {
                Value::Text(text) => write!(f, "{text:?}")?,
                other => other.fmt(f)?,
            }
        }
        f.write_str("}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_nest_past_the_limit_are_refused() {
        let is_read = |depth: usize| {
            let nest = |inner, _| Collection::List(vec![inner]).into();
            let value: Value = (0..depth).fold(Value::Nil, nest);
            let config = bincode::config::standard();
            let bytes = bincode::serde::encode_to_vec(&value, config).unwrap();
            bincode::serde::decode_from_slice(&bytes, config).is_ok_and(|(it, _)| value == it)
        };
        assert!(!is_read(Collection::DEEPEST + 1));
        assert!(is_read(Collection::DEEPEST));
    }
}
