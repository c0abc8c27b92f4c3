//! Entity types: what a script's `extends`, `fields` and `defaults` say.

use std::sync::Arc;

use engine::{Collection, Field, FieldType, Fixed, Group, Kind, Logic, Problem, Role, Text, Value};
use mlua::Table;
use rules::{DraftMachines, Kinds};
use store::Location;

use crate::api::{is_entity_method, plain_value, type_name};
use crate::declares;
use crate::fault::ApiError;
use crate::machine::MachineRunner;
use crate::script::{Purpose, Script};
use crate::vm::Vm;

const FIELD_KEYS: [&str; 8] = [
    "type", "default", "min", "max", "choices", "role", "period", "doc",
];
const TYPES: [&str; 8] = [
    "boolean", "integer", "number", "string", "choice", "entity", "list", "record",
];
const ROLES: [&str; 3] = ["setting", "rule", "bookkeeping"];
const MOST_FIELDS: usize = 64;

/// Gives a kind that a mod's content has made the fields and hooks of its script.
/// Any problems after the first are further lines of its cause.
pub fn define(kinds: &mut Kinds, kind: Kind, location: &Location) -> Result<(), Problem> {
    let mut problems = Vec::new();
    let script = Script::open(&Vm::current(), location, Purpose::Type, &mut problems)?;
    let parent = kinds.id(kinds.parent(kind).unwrap_or(Kind::ENTITY));
    if extends(&script)?.is_some_and(|named| named != *parent) {
        let cause = format!("value error: the content's `parent` makes this extend {parent}");
        problems.push(script.blame(&["extends"], cause));
    }
    declare(kinds, kind, script, &DraftMachines::new(), &mut problems);
    let together = problems.into_iter().reduce(|mut first, next| {
        first.cause += &format!("\n{next}");
        first
    });
    together.map_or(Ok(()), Err)
}

/// One of the keys of the table that the script returns.
fn entry(script: &Script, key: &str) -> Result<mlua::Value, Problem> {
    let instance = Vm::current().instance(&script.source, &script.own);
    let table = &instance.map_err(|p| p.in_file(&script.location))?.table;
    Ok(table.raw_get(key).unwrap_or_default())
}

/// The id of the type's parent, if the script names one.
pub(crate) fn extends(script: &Script) -> Result<Option<Text>, Problem> {
    let parent = text(&entry(script, "extends")?, "extends");
    parent.map_err(|mistake| script.blame(&["extends"], mistake.0))
}

/// A table of the script's, by name, so that fields are numbered alike on every machine.
fn entries(script: &Script, key: &str) -> Result<Vec<(String, mlua::Value)>, Problem> {
    let table = match entry(script, key)? {
        mlua::Value::Nil => return Ok(Vec::new()),
        mlua::Value::Table(table) if table.raw_len() == 0 => table,
        _ => {
            let cause = format!("type error: `{key}` is a table of names and their values");
            return Err(script.blame(&[key], cause));
        }
    };
    let mut entries: Vec<(String, _)> = table.pairs().flatten().take(MOST_FIELDS + 1).collect();
    if entries.len() > MOST_FIELDS {
        let cause = format!("value error: `{key}` holds at most {MOST_FIELDS} entries");
        return Err(script.blame(&[key], cause));
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

/// Returns the file of the type's machine, if it names one, whether or not that could be read.
pub(crate) fn declare(
    kinds: &mut Kinds,
    kind: Kind,
    mut script: Script,
    drafts: &DraftMachines,
    problems: &mut Vec<Problem>,
) -> Option<Location> {
    for (hook, group) in ["on_update", "on_flush"].into_iter().zip(Group::NAMES) {
        if script.defines(hook) {
            let _every_kind_has_it = kinds.set_default(kind, group, &Value::Bool(true));
        }
    }
    type Apply = fn(&mut Kinds, Kind, &str, &mlua::Value) -> Result<(), ApiError>;
    for (key, apply) in [("fields", add_field as Apply), ("defaults", set_default)] {
        let entries = entries(&script, key).map_err(|problem| problems.push(problem));
        for (name, value) in entries.unwrap_or_default() {
            if let Err(mistake) = apply(kinds, kind, &name, &value) {
                problems.push(script.blame(&[key, &name], mistake.0));
            }
        }
    }
    let file = machine_file(&script).map_err(|problem| problems.push(problem));
    let file = file.unwrap_or_default();
    match file
        .as_ref()
        .map(|file| MachineRunner::open(&script, file, drafts))
    {
        Some(Ok(machine)) => {
            problems.extend(machine.fit(kinds, kind, &script));
            script.machine = Some(machine);
        }
        Some(Err(problem)) => problems.push(problem),
        None => {}
    }
    if let Ok(declared) = entry(&script, declares::KEY) {
        declares::apply(kinds, kind, &script, &declared, problems);
    }
    kinds.attach(kind, Arc::new(script));
    file
}

fn machine_file(script: &Script) -> Result<Option<Location>, Problem> {
    let named_at = |mistake: ApiError| script.blame(&["machine"], mistake.0);
    let path = text(&entry(script, "machine")?, "machine").map_err(named_at)?;
    let file = path.map(|path| script.location.sibling(&path)).transpose();
    file.map_err(|problem| named_at(problem.into()))
}

fn set_default(
    kinds: &mut Kinds,
    kind: Kind,
    path: &str,
    to: &mlua::Value,
) -> Result<(), ApiError> {
    Ok(kinds.set_default(kind, path, &plain_value(to, path)?)?)
}

/// `declared` is a table that describes the field, or just its default.
fn add_field(
    kinds: &mut Kinds,
    kind: Kind,
    name: &str,
    declared: &mlua::Value,
) -> Result<(), ApiError> {
    let in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if name.is_empty() || !name.chars().all(in_word) {
        return Err(ApiError::value(format!(
            "a field's name is letters, digits and `_`, not `{name}`"
        )));
    }
    if is_entity_method(name) || name == "at" {
        return Err(ApiError::value(format!(
            "`{name}` is taken, and cannot name a field"
        )));
    }
    let (field, default) = match declared {
        mlua::Value::Table(table) => describe(name, table)?,
        default => {
            let default = plain_value(default, name)?;
            let ty = field_type(type_of(&default), [None; 2], Vec::new())?;
            (Field::new(name, ty, Role::Setting, ""), default)
        }
    };
    Ok(kinds.declare(kind, field, &default)?)
}

fn describe(name: &str, table: &Table) -> Result<(Field, Value), ApiError> {
    for (key, _) in table.pairs::<String, mlua::Value>().flatten() {
        if !FIELD_KEYS.contains(&key.as_str()) {
            return Err(ApiError::unknown("key", &key, FIELD_KEYS));
        }
    }
    let get = |key: &str| table.raw_get::<mlua::Value>(key).unwrap_or_default();
    let number = |key: &str| match get(key) {
        mlua::Value::Nil => Ok(None),
        mlua::Value::Integer(whole) => Ok(Some(whole as f64)),
        mlua::Value::Number(number) => Ok(Some(number)),
        other => Err(ApiError::wrong_type(
            format_args!("`{key}`"),
            "a number",
            type_name(&other),
        )),
    };
    let default = plain_value(&get("default"), "default")?;
    let choices = table.raw_get::<Option<Vec<String>>>("choices");
    let choices = choices.map_err(|_| ApiError::value("`choices` is a list of words"))?;
    let period = number("period")?;
    let implied = match (&choices, period) {
        (Some(_), _) => "choice",
        (_, Some(_)) => "integer",
        _ => type_of(&default),
    };
    let word = text(&get("type"), "type")?.unwrap_or(implied.into());
    let range = [number("min")?, number("max")?];
    let ty = field_type(&word, range, choices.unwrap_or_default())?;
    let role = match (period, text(&get("role"), "role")?.as_deref()) {
        (Some(ticks), None) if ticks >= 1. && word == "integer" => Role::Cyclic(ticks as u32),
        (Some(_), _) => {
            return Err(ApiError::value(
                "`period` is 1 or more, on an integer with no `role`",
            ));
        }
        // A floor cannot hold these, so there is nothing for an author to set.
        (_, None) if matches!(ty, FieldType::Entity | FieldType::List | FieldType::Record) => {
            Role::Rule
        }
        (_, None | Some("setting")) => Role::Setting,
        (_, Some("rule")) => Role::Rule,
        (_, Some("bookkeeping")) => Role::Bookkeeping,
        (_, Some(other)) => return Err(ApiError::unknown("role", other, ROLES)),
    };
    let doc = text(&get("doc"), "doc")?.unwrap_or_default();
    let default = match default {
        Value::Nil => first_value(&ty),
        given => given,
    };
    Ok((Field::new(name, ty, role, &doc), default))
}

fn type_of(default: &Value) -> &'static str {
    match default {
        Value::Bool(_) => "boolean",
        Value::Text(_) => "string",
        Value::Collection(held) if matches!(**held, Collection::List(_)) => "list",
        Value::Collection(_) => "record",
        _ => "number",
    }
}

fn field_type(
    word: &str,
    [least, most]: [Option<f64>; 2],
    choices: Vec<String>,
) -> Result<FieldType, ApiError> {
    let within = |limit: i32| {
        let limit = f64::from(limit);
        let least = least.unwrap_or(-limit);
        let most = most.unwrap_or(limit);
        let fits = -limit <= least && least <= most && most <= limit;
        let refusal = || format!("`min` and then `max` lie between -{limit} and {limit}");
        fits.then_some([least, most])
            .ok_or_else(|| ApiError::value(refusal()))
    };
    Ok(match word {
        "boolean" | "bool" => FieldType::Bool,
        "integer" | "int" => {
            let [least, most] = within(i32::MAX)?;
            FieldType::Int(least as i64..=most as i64)
        }
        "number" => {
            let ends = within(Fixed::LIMIT)?.map(Fixed::from_f64);
            FieldType::Number(ends[0].unwrap_or_default()..=ends[1].unwrap_or_default())
        }
        "string" | "text" => FieldType::Text,
        "choice" if choices.is_empty() => return Err(ApiError::value("a choice needs `choices`")),
        "choice" => FieldType::Choice(choices.into_iter().map(Text::from).collect()),
        "entity" => FieldType::Entity,
        "list" => FieldType::List,
        "record" => FieldType::Record,
        other => return Err(ApiError::unknown("field type", other, TYPES)),
    })
}

/// The default of a field that declares none.
fn first_value(ty: &FieldType) -> Value {
    match ty {
        FieldType::Bool => Value::Bool(false),
        FieldType::Int(range) => Value::Int(0.clamp(*range.start(), *range.end())),
        FieldType::Number(range) => Value::Number(Fixed::ZERO.clamp(*range.start(), *range.end())),
        FieldType::Text => Value::text(""),
        FieldType::Choice(words) => Value::Text(words[0].clone()),
        FieldType::Entity => Value::Nil,
        FieldType::List | FieldType::Record => Collection::EMPTY.into(),
    }
}

fn text(value: &mlua::Value, key: &str) -> Result<Option<Text>, ApiError> {
    match plain_value(value, key)? {
        Value::Nil => Ok(None),
        Value::Text(text) => Ok(Some(text)),
        other => Err(ApiError::wrong_type(
            format_args!("`{key}`"),
            "text",
            other.type_name(),
        )),
    }
}
