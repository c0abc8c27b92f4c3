//! Values between the engine and Luau.
//!
//! An entity is a light userdata that holds its handle's bits. It costs no allocation, and equal
//! entities are equal keys that hash alike on every machine.

use engine::{Fixed, Handle, Value};
use mlua::{IntoLua, LightUserData, Lua};

use crate::fault::ApiError;

/// In bytes, for text that is kept in a level.
const LONGEST_TEXT: usize = 1024;
/// Past this a double no longer holds every whole number.
const LARGEST_WHOLE: u64 = 1 << 53;

pub(crate) fn entity_value(entity: Handle) -> mlua::Value {
    let address = std::ptr::without_provenance_mut(entity.to_bits() as usize);
    mlua::Value::LightUserData(LightUserData(address))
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
        })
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
        mlua::Value::LightUserData(bits) => Value::Entity(Handle::from_bits(bits.0.addr() as u64)),
        other => {
            let wanted = "a number, text, true or false, an entity or nil";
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
        mlua::Value::Number(_) => "a number",
        mlua::Value::String(_) => "text",
        mlua::Value::LightUserData(_) => "an entity",
        mlua::Value::Table(_) => "a table",
        mlua::Value::Function(_) => "a function",
        mlua::Value::UserData(_) => "an area",
        other => other.type_name(),
    }
}
