//! JSON within limits, with the line of any mistake.

use engine::{Fixed, Problem, Value};
use serde::de::DeserializeOwned;

/// Each becomes a struct of some 200 bytes, however few it took in the file.
const MAX_OBJECTS: usize = 2_000_000;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    // Serde also reads a list within a list as a struct.
    let is_object = |&(at, mark): &(usize, u8)| {
        mark == b'{' || mark == b'[' && text[..at].trim_end().ends_with(['[', ','])
    };
    let mut objects = text.bytes().enumerate().filter(is_object);
    if objects.nth(MAX_OBJECTS).is_some() {
        return Err(Problem::new(
            "more than the limit of 2,000,000 JSON objects",
        ));
    }
    serde_json::from_str(text).map_err(|error| {
        Problem::new(format!("not a Tiled or LDtk map: {error}")).on_line(error.line())
    })
}

/// The number, text or truth value that a piece of JSON holds.
pub(crate) fn scalar(json: &str) -> Option<Value> {
    if json.starts_with(['[', '{']) {
        return None;
    }
    match serde_json::from_str(json).ok()? {
        serde_json::Value::Bool(flag) => Some(Value::Bool(flag)),
        serde_json::Value::String(text) => Some(Value::text(&text)),
        number => {
            let fraction = || Fixed::from_f64(number.as_f64()?).map(Value::Number);
            number.as_i64().map(Value::Int).or_else(fraction)
        }
    }
}
