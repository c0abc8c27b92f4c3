//! Luau's own library, made to keep to the budget and to answer alike on every machine.
//!
//! Patterns and the functions of `math` that each system rounds its own way are replaced here.
//! `sandbox.luau` wraps the rest, so that a call pays steps for the size of its work.

mod matcher;
mod maths;
mod patterns;

use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Lua, Value};

use crate::budget::{BYTES_PER_STEP, Budget, STEPS_PER_CALL};
use crate::code::Helper;
use crate::{fault, watch};

/// Those that `sandbox.luau` wraps, and that Luau would run itself however large their arguments.
const WRAPPED_BUILTINS: [&str; 4] = ["string.sub", "table.unpack", "unpack", "tonumber"];

/// Compiled once for all machines. It calls our `math`, and Luau's own for the rest.
static SANDBOX: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let compiler = Compiler::new().set_disabled_builtins(maths::paths());
    let compiled = compiler.compile(include_str!("sandbox.luau"));
    compiled.expect("the sandbox is well formed")
});

/// The functions that the compiler must call through their globals.
pub(crate) fn replaced_builtins() -> impl Iterator<Item = String> {
    maths::paths().chain(WRAPPED_BUILTINS.map(String::from))
}

/// Changes the globals, which must not be frozen yet.
pub(crate) fn install(lua: &Lua, budget: &Rc<Budget>) -> mlua::Result<()> {
    let globals = lua.globals();
    maths::install(lua, &globals.get("math")?)?;
    let next_match = patterns::install(lua, &globals.get("string")?, budget)?;

    let meter = budget.clone();
    let charge = lua.create_function(move |lua, steps: f64| meter.charge(lua, steps as u64))?;
    let meter = budget.clone();
    let caught = lua.create_function(move |lua, error| catch(lua, &meter, error))?;
    let meter = budget.clone();
    let joined = lua.create_function(move |lua, result: Value| {
        let length = result.as_string().map_or(0, |text| text.as_bytes().len());
        meter.charge(lua, length as u64 / BYTES_PER_STEP)
    })?;

    let name = format!("={}", fault::SANDBOX);
    let sandbox = lua.load(&SANDBOX[..]).set_name(name);
    let sandbox = sandbox.set_mode(ChunkMode::Binary);
    let given = (charge, BYTES_PER_STEP, caught, next_match);
    let power: Value = sandbox.call(given)?;
    globals.set(Helper::Joined.name(), joined)?;
    globals.set(Helper::Power.name(), power)?;
    globals.set(
        Helper::Iterated.name(),
        lua.create_function(watch::iterated)?,
    )
}

/// What `pcall` gives a script for an error: the API's errors as text, and any other as it is.
fn catch(lua: &Lua, budget: &Budget, error: Value) -> mlua::Result<Value> {
    let message = match &error {
        Value::Error(error) => fault::problem(error).cause,
        Value::String(message) => message.to_string_lossy(),
        _ => String::new(),
    };
    budget.charge(lua, STEPS_PER_CALL + message.len() as u64 / 8)?;
    let from_api = message == fault::OUT_OF_MEMORY;
    match fault::fatal(&message).or(from_api.then(|| engine::Problem::new(&message))) {
        Some(fatal) => Err(budget.halt(lua, fatal)),
        None if error.is_error() => lua.pack(message),
        None => Ok(error),
    }
}

/// The error of Luau's own functions for an argument of the wrong type. `place` is from 1.
fn wrong_argument(function: &str, place: usize, wanted: &str, given: &Value) -> mlua::Error {
    let given = if given.is_integer() {
        "number"
    } else {
        given.type_name()
    };
    mlua::Error::runtime(format!(
        "invalid argument #{place} to '{function}' ({wanted} expected, got {given})"
    ))
}

/// An argument that is a number, or text that reads as one.
fn number(lua: &Lua, function: &str, place: usize, given: &Value) -> mlua::Result<f64> {
    let number = match given {
        Value::Number(number) => Some(*number),
        Value::Integer(whole) => Some(*whole as f64),
        other => lua.coerce_number(other.clone())?,
    };
    number.ok_or_else(|| wrong_argument(function, place, "number", given))
}
