//! Values between the engine and Luau.
//!
//! An entity is a light userdata that holds its handle's bits. It costs no allocation, and equal
//! entities are equal keys that hash alike on every machine.

use engine::{Collection, Fixed, Handle, Text, Value};
use mlua::{IntoLua, LightUserData, Lua, Table};

use crate::fault::ApiError;

/// In bytes, for text that is kept in a level.
const LONGEST_TEXT: usize = 1024;
/// In one list or record, with all that lies within it.
const MOST_VALUES: usize = 16_384;
/// For copying a list or a record, in either direction.
pub(crate) const STEPS_PER_VALUE: u64 = 4;
/// Past this a double no longer holds every whole number.
const LARGEST_WHOLE: u64 = 1 << 53;

pub(crate) fn entity_value(entity: Handle) -> mlua::Value {
    let address = std::ptr::without_provenance_mut(entity.to_bits() as usize);
    mlua::Value::LightUserData(LightUserData(address))
}

#[inline]
pub(super) fn entity_of(value: &mlua::Value) -> Option<Handle> {
    value.as_light_userdata().map(handle_of)
}

#[inline]
pub(super) fn handle_of(entity: LightUserData) -> Handle {
    Handle::from_bits(entity.0.addr() as u64)
}

/// A value on its way into Luau.
pub(crate) struct EngineValue(pub Value);

impl IntoLua for EngineValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        Ok(match self.0 {
            Value::Nil => mlua::Value::Nil,
            Value::Bool(flag) => mlua::Value::Boolean(flag),
            Value::Int(whole) => mlua::Value::Number(whole as f64),
            Value::Number(number) => mlua::Value::Number(number.to_f64()),
            Value::Text(text) => mlua::Value::String(lua.create_string(text.as_str())?),
            Value::Entity(entity) => entity_value(entity),
            Value::Collection(held) => mlua::Value::Table(table_of(lua, &held, false)?),
        })
    }
}

pub(crate) fn table_of(lua: &Lua, held: &Collection, is_frozen: bool) -> mlua::Result<Table> {
    let table = match held {
        Collection::List(list) => lua.create_table_with_capacity(list.len(), 0)?,
        Collection::Record(record) => lua.create_table_with_capacity(0, record.len())?,
    };
    for ((key, value), place) in held.entries().zip(1..) {
        let value = match value {
            Value::Collection(inner) => mlua::Value::Table(table_of(lua, inner, is_frozen)?),
            other => EngineValue(other.clone()).into_lua(lua)?,
        };
        match key {
            Some(key) => table.raw_set(key.as_str(), value)?,
            None => table.raw_seti(place, value)?,
        }
    }
    table.set_readonly(is_frozen);
    Ok(table)
}

/// `depth` counts the tables around it, and `room` is how many more values there may be.
fn collection(
    table: &Table,
    what: &str,
    depth: usize,
    room: &mut usize,
) -> Result<Value, ApiError> {
    let refuse = |rule: std::fmt::Arguments| Err(ApiError::value(format!("`{what}` {rule}")));
    if depth == Collection::DEEPEST {
        return refuse(format_args!(
            "has tables over {depth} deep, or one within itself"
        ));
    }
    let mut list = Vec::new();
    let mut record: Vec<(Text, Value)> = Vec::new();
    for entry in table.pairs::<mlua::Value, mlua::Value>() {
        let (key, value) = entry?;
        let Some(left) = room.checked_sub(1) else {
            return refuse(format_args!("holds at most {MOST_VALUES} values"));
        };
        *room = left;
        let value = match &value {
            mlua::Value::Table(inner) => collection(inner, what, depth + 1, room)?,
            other => plain_value(other, what)?,
        };
        match (!key.is_table()).then(|| plain_value(&key, what)) {
            Some(Ok(Value::Text(key))) => record.push((key, value)),
            Some(Ok(Value::Int(place))) => list.push((place, value)),
            _ => list.push((0, value)),
        }
    }
    list.sort_by_key(|(place, _)| *place);
    record.sort_by(|a, b| a.0.cmp(&b.0));
    let has_no_gap = list.iter().zip(1..).all(|(entry, place)| entry.0 == place);
    match (list.is_empty(), record.is_empty()) {
        (true, false) => Ok(Collection::Record(record).into()),
        (_, true) if has_no_gap => {
            Ok(Collection::List(list.into_iter().map(|(_, value)| value).collect()).into())
        }
        _ => refuse(format_args!(
            "is a list with no gaps, or a record whose keys are all text"
        )),
    }
}

/// A value that a level can hold. `what` names it in an error.
pub(crate) fn plain_value(value: &mlua::Value, what: &str) -> Result<Value, ApiError> {
    Ok(match value {
        mlua::Value::Nil => Value::Nil,
        mlua::Value::Boolean(flag) => Value::Bool(*flag),
        mlua::Value::Integer(whole) => number(*whole as f64, what)?,
        mlua::Value::Number(fraction) => number(*fraction, what)?,
        mlua::Value::String(text) if text.as_bytes().len() > LONGEST_TEXT => {
            let cause = format!("`{what}` is text of at most {LONGEST_TEXT} bytes");
            return Err(ApiError::value(cause));
        }
        mlua::Value::String(text) => Value::text(&String::from_utf8_lossy(&text.as_bytes())),
        entity if let Some(entity) = entity_of(entity) => Value::Entity(entity),
        mlua::Value::Table(table) => collection(table, what, 0, &mut { MOST_VALUES })?,
        other => {
            let wanted = "a number, text, true or false, an entity, a table or nil";
            let what = format_args!("`{what}`");
            return Err(ApiError::wrong_type(what, wanted, type_name(other)));
        }
    })
}

fn number(number: f64, what: &str) -> Result<Value, ApiError> {
    if number.fract() == 0. && number.abs() <= LARGEST_WHOLE as f64 {
        return Ok(Value::Int(number as i64));
    }
    let limit = Fixed::LIMIT;
    let refusal = || format!("`{what}` is whole, or from -{limit} to {limit}, not `{number:.1}`");
    let fixed = Fixed::from_f64(number).ok_or_else(|| ApiError::value(refusal()))?;
    Ok(Value::Number(fixed))
}

/// In the words of the engine's own errors.
pub(crate) fn type_name(value: &mlua::Value) -> &'static str {
    match value {
        mlua::Value::Nil => "nothing",
        mlua::Value::Boolean(_) => "true or false",
        mlua::Value::Integer(_) => "a whole number",
        mlua::Value::Number(it) if it.fract() != 0.0 => "a number with a fraction",
        mlua::Value::Number(_) => "a number",
        mlua::Value::String(_) => "text",
        mlua::Value::LightUserData(_) => "an entity",
        mlua::Value::Table(_) => "a table",
        mlua::Value::Function(_) => "a function",
        mlua::Value::UserData(_) => "an area",
        other => other.type_name(),
    }
}
