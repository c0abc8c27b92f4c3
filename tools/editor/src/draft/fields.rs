//! A thing's fields as the editor sees them: what the author wrote, over what its kind declares.

use engine::{Direction, Field, Text, Value};
use rules::{Animation, Thing};
use rustc_hash::FxHashSet;

use super::Draft;
use crate::Phrase;

/// The field that says where a thing's top points.
pub const FACING: &str = "facing";
/// The field by which scripts and animations find a thing.
pub const NAME: &str = "name";

/// `thing` with its facing spelled out, as an icon needs it.
pub fn faced(thing: Thing, facing: Direction) -> Thing {
    thing.with(FACING, Value::text(facing.name()))
}

impl Draft {
    /// None for a kind that is not known, such as that of an absent mod.
    pub fn fields_of(&self, thing: &Thing) -> &[Field] {
        let kinds = &self.setup.kinds;
        kinds
            .kind(&thing.kind)
            .map_or(&[], |kind| kinds.fields(kind))
    }

    /// What a field will hold when the floor is loaded.
    pub fn value_of(&self, thing: &Thing, path: &str) -> Value {
        let kinds = &self.setup.kinds;
        let declared = || kinds.default_value(kinds.kind(&thing.kind)?, path).ok();
        match Animation::POSITION.iter().position(|axis| *axis == path) {
            _ if path == FACING => Value::text(self.facing_of(thing).name()),
            _ if let Some(value) = thing.get(path) => value.clone(),
            Some(axis) => Value::Int([thing.at.x, thing.at.y][axis].into()),
            None => declared().unwrap_or_default(),
        }
    }

    pub fn check_field(&self, thing: &Thing, path: &str, value: &Value) -> Result<(), Phrase> {
        let kind = self.setup.kinds.require(&thing.kind)?;
        let checked = self.setup.kinds.check(kind, path, value);
        Ok(checked.map(drop).map_err(engine::Problem::new)?)
    }

    pub fn names(&self) -> FxHashSet<Text> {
        let things = self.things.all().into_iter();
        things
            .filter_map(|placed| placed.thing.name())
            .map(Text::from)
            .collect()
    }
}
