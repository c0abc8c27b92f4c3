//! An entity type's `declares`: its footprint, what it blocks, counts and powers, and when it acts.

use std::ops::RangeInclusive;

use engine::{FieldType, Fixed, Kind, Logic, Problem, Text, Value};
use mlua::Table;
use rules::scripted::{Amount, Blocks, Condition, Counts, Powers, ScriptDeclaration};
use rules::{Colour, Kinds, Material, Role, events};

use crate::api::{plain_value, type_name};
use crate::fault::ApiError;
use crate::script::Script;

pub(crate) const KEY: &str = "declares";
const PARTS: [&str; 7] = [
    "footprint",
    "blocks",
    "counts",
    "counts_as",
    "powers",
    "acts_on",
    "roles",
];
const ROLES: [(&str, Role); 3] = [
    ("loose", Role::Loose),
    ("both_colours", Role::BothColours),
    ("heavy", Role::Heavy),
];

const SIDES: RangeInclusive<i32> = 1..=16;
const REACHES: RangeInclusive<i32> = 0..=64;
const SUMS: RangeInclusive<i32> = -100_000..=100_000;
const WORTHS: RangeInclusive<i32> = -9..=9;
const CHANNELS: RangeInclusive<i32> = 0..=127;

/// Gives the kind what `declared` says, after its fields have been added.
///
/// A script may use the name `declares` for something of its own. It is a declaration only if it
/// is a table with the name of a part in it, or with a slip for one.
pub(crate) fn apply(
    kinds: &mut Kinds,
    kind: Kind,
    script: &Script,
    declared: &mlua::Value,
    problems: &mut Vec<Problem>,
) {
    let entries = declared.as_table().map(sorted).unwrap_or_default();
    let is_like_a_part = |key: &str| PARTS.iter().any(|it| strsim::osa_distance(it, key) <= 1);
    if !entries.iter().any(|(key, _)| is_like_a_part(key)) {
        return;
    }
    let mut declaration = ScriptDeclaration::default();
    let reader = Reader {
        kinds,
        kind,
        script,
    };
    for (part, value) in entries {
        if let Err(mistake) = reader.read(&part, &value, &mut declaration) {
            problems.push(script.blame(&[KEY, &part], mistake.0));
        }
    }
    declaration.apply(kinds, kind);
}

/// By name, so that subscriptions and messages come in one order on every machine.
fn sorted(table: &Table) -> Vec<(String, mlua::Value)> {
    let mut entries: Vec<(String, _)> = table.pairs().flatten().collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

/// A part that is a table with none but these keys.
fn table<'a>(part: &str, value: &'a mlua::Value, keys: &[&str]) -> Result<&'a Table, ApiError> {
    let table = any_table(part, value)?;
    let mut given = sorted(table).into_iter();
    match given.find(|(key, _)| !keys.contains(&key.as_str())) {
        Some((key, _)) => Err(ApiError::unknown("key", &key, keys.iter().copied())),
        None => Ok(table),
    }
}

fn any_table<'a>(part: &str, value: &'a mlua::Value) -> Result<&'a Table, ApiError> {
    let refusal = || ApiError::wrong_type(format_args!("`{part}`"), "a table", type_name(value));
    value.as_table().ok_or_else(refusal)
}

fn get(table: &Table, key: &str) -> Result<Value, ApiError> {
    plain_value(&table.raw_get(key).unwrap_or_default(), key)
}

fn word(key: &str, value: Value) -> Result<Text, ApiError> {
    match value {
        Value::Text(text) => Ok(text),
        other => Err(ApiError::wrong_type(
            format_args!("`{key}`"),
            "a name",
            other.type_name(),
        )),
    }
}

/// Whether an amount may have a fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Whole,
    Any,
}

struct Reader<'a> {
    kinds: &'a Kinds,
    kind: Kind,
    script: &'a Script,
}

impl Reader<'_> {
    fn read(
        &self,
        part: &str,
        value: &mlua::Value,
        into: &mut ScriptDeclaration,
    ) -> Result<(), ApiError> {
        let whole = |table, key, range| self.amount(key, get(table, key)?, range, Precision::Whole);
        match part {
            "footprint" => {
                let sides = table(part, value, &["width", "height"])?;
                let width = whole(sides, "width", SIDES)?;
                into.footprint = Some([width, whole(sides, "height", SIDES)?]);
            }
            "blocks" => {
                let blocks = table(part, value, &["colour", "when", "unless"])?;
                into.blocks = Some(Blocks {
                    material: material(blocks)?,
                    condition: self.condition(blocks)?,
                });
            }
            "counts" => {
                let counts = table(part, value, &["reach", "count", "counted", "open"])?;
                into.counts = Some(Counts {
                    reach: self.amount("reach", get(counts, "reach")?, REACHES, Precision::Any)?,
                    count: whole(counts, "count", SUMS)?,
                    counted: self.sum_field(get(counts, "counted")?)?,
                    open: self.flag_field("open", get(counts, "open")?)?,
                });
            }
            "counts_as" => {
                let worth = plain_value(value, part)?;
                into.counts_as = Some(self.amount(part, worth, WORTHS, Precision::Whole)?);
            }
            "powers" => {
                let powers = table(part, value, &["channel", "when", "unless"])?;
                into.powers = Some(Powers {
                    channel: whole(powers, "channel", CHANNELS)?,
                    condition: self.condition(powers)?,
                });
            }
            "acts_on" => into.acts_on = self.answers(any_table(part, value)?)?,
            "roles" => into.roles = roles(any_table(part, value)?)?,
            _ => return Err(ApiError::unknown("key", part, PARTS)),
        }
        Ok(())
    }

    fn type_of(&self, path: &str) -> Result<&FieldType, ApiError> {
        let field = self.kinds.field(self.kind, path)?;
        Ok(&self.kinds.fields(self.kind)[field.index()].ty)
    }

    /// A number in the range, or the name of a field that cannot leave it.
    fn amount(
        &self,
        key: &str,
        value: Value,
        range: RangeInclusive<i32>,
        precision: Precision,
    ) -> Result<Amount, ApiError> {
        let [least, most] = [*range.start(), *range.end()];
        let is_within = |end: Value| {
            let is_precise = precision == Precision::Any || end.as_int().is_some();
            let ends = Fixed::from_int(least)..=Fixed::from_int(most);
            end.as_number().filter(|it| is_precise && ends.contains(it))
        };
        let sort = match precision {
            Precision::Whole => "a whole number",
            Precision::Any => "a number",
        };
        let wanted = format!("{sort} from {least} to {most}");
        let Value::Text(path) = value else {
            let refusal = || ApiError::value(format!("`{key}` is {wanted}, or a field's name"));
            return is_within(value).map(Amount::Constant).ok_or_else(refusal);
        };
        let ty = self.type_of(&path)?;
        let ends = match ty {
            FieldType::Int(own) => [*own.start(), *own.end()].map(Value::Int),
            FieldType::Number(own) if precision == Precision::Any => {
                [*own.start(), *own.end()].map(Value::Number)
            }
            _ => [Value::Nil, Value::Nil],
        };
        if ends.into_iter().all(|end| is_within(end).is_some()) {
            return Ok(Amount::Field(path));
        }
        Err(ApiError::value(format!(
            "`{key}` is {wanted}, but the field `{path}` is {ty}"
        )))
    }

    fn flag_field(&self, key: &str, name: Value) -> Result<Text, ApiError> {
        let path = word(key, name)?;
        match self.type_of(&path)? {
            FieldType::Bool => Ok(path),
            ty => Err(ApiError::value(format!(
                "`{key}` names a field that is true or false, but `{path}` is {ty}"
            ))),
        }
    }

    fn sum_field(&self, name: Value) -> Result<Text, ApiError> {
        let path = word("counted", name)?;
        let holds_any_sum = |own: &RangeInclusive<i64>| {
            *own.start() <= (*SUMS.start()).into() && *own.end() >= (*SUMS.end()).into()
        };
        match self.type_of(&path)? {
            FieldType::Int(own) if holds_any_sum(own) => Ok(path),
            ty => Err(ApiError::value(format!(
                "`counted` names an integer field with no `min` or `max`, but `{path}` is {ty}"
            ))),
        }
    }

    fn condition(&self, table: &Table) -> Result<Condition, ApiError> {
        Ok(match (get(table, "when")?, get(table, "unless")?) {
            (Value::Nil, Value::Nil) => Condition::Always,
            (name, Value::Nil) => Condition::When(self.flag_field("when", name)?),
            (Value::Nil, name) => Condition::Unless(self.flag_field("unless", name)?),
            _ => return Err(ApiError::value("give `when` or `unless`, not both")),
        })
    }

    /// Each of the level's own events with the function that answers it.
    fn answers(&self, table: &Table) -> Result<Vec<(Text, Text)>, ApiError> {
        if table.raw_len() > 0 {
            return Err(ApiError::value("`acts_on` is like { use = \"ring\" }"));
        }
        let answer = |(event, function): (String, mlua::Value)| {
            let event = match events::named(&event) {
                Some(own) => own.to_owned(),
                None if events::is_channel_event(&event) => event,
                None => {
                    let known = events::ALL.map(|it| it.trim_start_matches("base:"));
                    return Err(ApiError::unknown("event", &event, known));
                }
            };
            let function = word(&event, plain_value(&function, &event)?)?;
            let mut inherited = self.kinds.logic(self.kind).iter();
            if self.script.defines(&function) || inherited.any(|it| it.defines(&function)) {
                return Ok((event.into(), function));
            }
            Err(ApiError::value(format!(
                "there is no function `{function}`"
            )))
        };
        sorted(table).into_iter().map(answer).collect()
    }
}

fn material(blocks: &Table) -> Result<Material, ApiError> {
    let name = match get(blocks, "colour")? {
        Value::Nil => return Ok(Material::STONE),
        given => word("colour", given)?,
    };
    let colour = Colour::ALL.into_iter().find(|each| each.name() == name);
    let unknown = || ApiError::unknown("colour", &name, Colour::NAMES);
    colour.map(Material::Plain).ok_or_else(unknown)
}

fn roles(list: &Table) -> Result<Vec<Role>, ApiError> {
    let role = |(_, name): (String, mlua::Value)| {
        let name = word("roles", plain_value(&name, "roles")?)?;
        let found = ROLES.into_iter().find(|(known, _)| *known == name);
        let unknown = || ApiError::unknown("role", &name, ROLES.map(|(known, _)| known));
        found.map(|(_, role)| role).ok_or_else(unknown)
    };
    sorted(list).into_iter().map(role).collect()
}
