//! The functions of `math` whose last bits differ between systems' C libraries. `libm` works them
//! out in Rust, alike everywhere. Square roots, rounding and arithmetic are exact already.

use mlua::{Lua, Table, Value};

use super::number;

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 11] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("exp", libm::exp),
    ("log10", libm::log10),
];
const BINARY: [(&str, Binary); 2] = [("atan2", libm::atan2), ("pow", libm::pow)];

/// As scripts name them.
pub fn paths() -> impl Iterator<Item = String> {
    let unary = UNARY.into_iter().map(|(name, _)| name);
    let names = unary.chain(BINARY.map(|(name, _)| name)).chain(["log"]);
    names.map(|name| format!("math.{name}"))
}

pub fn install(lua: &Lua, math: &Table) -> mlua::Result<()> {
    for (name, function) in UNARY {
        let call = move |lua: &Lua, x: Value| number(lua, name, 1, &x).map(function);
        math.set(name, lua.create_function(call)?)?;
    }
    for (name, function) in BINARY {
        let call = move |lua: &Lua, (a, b): (Value, Value)| {
            Ok(function(
                number(lua, name, 1, &a)?,
                number(lua, name, 2, &b)?,
            ))
        };
        math.set(name, lua.create_function(call)?)?;
    }
    math.set("log", lua.create_function(log)?)
}

fn log(lua: &Lua, (x, base): (Value, Value)) -> mlua::Result<f64> {
    let x = number(lua, "log", 1, &x)?;
    if base.is_nil() {
        return Ok(libm::log(x));
    }
    Ok(match number(lua, "log", 2, &base)? {
        2.0 => libm::log2(x),
        10.0 => libm::log10(x),
        base => libm::log(x) / libm::log(base),
    })
}
