//! Turns an editor's objects into things, by their class.

use std::collections::HashMap;

use engine::{Kind, Problem, Text, Value};
use rules::ids;
use rules::{Floor, Setup, Thing};

use crate::Options;
use crate::map_level::{Object, Omissions};
use crate::original::is_unchanged;

/// The classes that name a kind of thing.
pub(crate) struct Classes<'a> {
    setup: &'a Setup,
    kinds: HashMap<String, Kind>,
}

/// LDtk capitalises its names, and people write `GravityFloor` for `gravity_floor`.
fn loosely(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

impl<'a> Classes<'a> {
    pub fn new(setup: &'a Setup, options: &Options) -> Result<Self, Problem> {
        let mut kinds = HashMap::new();
        for item in setup.content.all(ids::THING) {
            let Some(kind) = setup.kinds.kind(item.id()) else {
                continue;
            };
            let short = item.id().split_once(':').map_or("", |(_, short)| short);
            for name in [item.id(), short, item.name()] {
                kinds.entry(loosely(name)).or_insert(kind);
            }
        }
        for (class, id) in &options.things {
            let kind = kinds
                .get(&loosely(id))
                .map_or_else(|| setup.kinds.require(id), |&k| Ok(k))?;
            kinds.insert(loosely(class), kind);
        }
        Ok(Self { setup, kinds })
    }

    pub fn thing(
        &self,
        object: Object,
        original: Option<&Floor>,
        notes: &mut Omissions,
    ) -> Option<Thing> {
        let Object {
            id,
            class,
            at,
            properties,
        } = object;
        let was = original.and_then(|floor| floor.things.get(id.checked_sub(1)?));
        let was = was.filter(|thing| thing.kind == class);
        let kinds = &self.setup.kinds;
        let kind = kinds
            .kind(&class)
            .or(self.kinds.get(&loosely(&class)).copied());
        let mut thing = match kind {
            _ if was.is_some() => Thing::new(&class, at),
            Some(kind) => Thing::new(kinds.id(kind), at),
            None if self.setup.is_absent(&class) => Thing::new(&class, at),
            None => {
                notes.add(match class.as_str() {
                    "" => "an object with no class".into(),
                    class => format!("an object of class \"{class}\", which names no thing"),
                });
                return None;
            }
        };
        for (name, value) in properties {
            let field = match (value, was.and_then(|was| was.get(&name)), kind) {
                (None, ..) => Err("no field can hold its value".into()),
                (Some(value), Some(exported), _) if is_unchanged(exported, &value) => {
                    Ok((name.clone(), exported.clone()))
                }
                (Some(value), None, Some(kind)) => self.field(kind, &name, value),
                (Some(value), ..) => Ok((name.clone(), value)),
            };
            match field {
                Ok(_) if matches!(&*name, "type" | "at") => {}
                Ok((path, value)) => thing.set(&path, value),
                Err(why) => notes.add(format!(
                    "the property \"{name}\" of a {}: {why}",
                    thing.kind
                )),
            }
        }
        // Tiled sorts properties by name; the floor's own order and comments come back with this.
        if let Some(was) = was {
            let place = |path: &Text| was.fields.iter().position(|(own, _)| own == path);
            thing
                .fields
                .sort_by_key(|(path, _)| place(path).unwrap_or(usize::MAX));
            thing.origin = was.origin;
        }
        Some(thing)
    }

    /// The field that a property means, and the value as that field takes it.
    fn field(&self, kind: Kind, name: &str, value: Value) -> Result<(Text, Value), String> {
        let mut fields = self.setup.kinds.fields(kind).iter();
        let field = fields.find(|field| loosely(&field.path) == loosely(name));
        let field = field.ok_or("it has no such field")?;
        // A property is text until its author gives it a type.
        let retyped = value.as_text().map(|text| {
            let word = text.trim().to_lowercase();
            crate::json::scalar(&word).unwrap_or(Value::text(&word))
        });
        let refusal = field.accept(&value).err();
        match (refusal, retyped.filter(|value| field.accept(value).is_ok())) {
            (None, _) => Ok((field.path.clone(), value)),
            (Some(_), Some(retyped)) => Ok((field.path.clone(), retyped)),
            (Some(refusal), None) => Err(refusal.to_string()),
        }
    }
}
