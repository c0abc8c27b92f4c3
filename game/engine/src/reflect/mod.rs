//! Fields by name. One declaration, in [`reflect!`](crate::reflect), gives loading, the inspector,
//! scripts, animation, snapshots and the [`StateKey`].

mod field;
mod key;
mod leaves;
mod macros;

pub use field::{Field, FieldError, FieldId, FieldType, Role};
pub use key::StateKey;

use crate::Value;
use crate::snapshot::{Reader, Writer};

/// Data whose fields can be listed, read and set. A nested field counts as its leaves.
///
/// Implement it with [`reflect!`](crate::reflect) or [`choice!`](crate::choice). An empty `impl`
/// declares no fields, which suits things that are only for show.
pub trait Reflect {
    const LEAVES: usize = 0;

    /// Adds this value's leaves, given the field that holds it.
    fn describe(_holder: &Field, _fields: &mut Vec<Field>) {}

    fn leaf(&self, _leaf: usize) -> Value {
        Value::Nil
    }

    /// The value has passed [`Field::accept`].
    fn set_leaf(&mut self, _leaf: usize, _value: &Value) {}

    /// Adds what the rules can tell apart, and leaves out bookkeeping.
    fn add_to_key(&self, _key: &mut StateKey) {}

    fn save(&self, _to: &mut Writer) {}

    fn restore(&mut self, _from: &mut Reader) {}
}
