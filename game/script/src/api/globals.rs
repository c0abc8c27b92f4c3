//! The functions that belong to no level or entity: `game`, `area`, `print` and `math.random`.

use engine::{Area, Point, Random, Value};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::context::Context;
use crate::fault::ApiError;
use crate::loans::Holder;

/// In characters.
const LONGEST_PRINT: usize = 1000;
/// By the render hooks of one frame.
const MOST_PRINTED: usize = 20;

pub(super) const GAME: Functions = &[
    ("get", |call| {
        let name = call.text("name")?;
        let value = call.context.parameters()?.get(&name).cloned();
        call.held_by(|| Holder::Parameter(name), value.unwrap_or_default())
    }),
    ("set", |call| {
        let name = call.text("name")?;
        let value = call.value(&name)?;
        call.context.set_parameter(&name, value)?;
        call.loans.cancel(&Holder::Parameter(name));
        Ok(Reply::Nothing)
    }),
];

pub(super) const AREA: Functions = &[
    ("box", |call| {
        let a = call.point()?;
        let b = call.point()?;
        let min = Point::new(a.x.min(b.x), a.y.min(b.y));
        let max = Point::new(a.x.max(b.x), a.y.max(b.y));
        area(call, Area::Box { min, max })
    }),
    ("sphere", |call| {
        let centre = call.point()?;
        let radius = call.length("radius")?;
        area(call, Area::Sphere { centre, radius })
    }),
    ("frustum", |call| {
        let eye = call.point()?;
        let facing = call.direction()?;
        let near = call.length("near")?;
        let far = call.length("far")?;
        let spread = call.number("spread", 0, 4)?;
        area(call, Area::sight(eye, facing, near, far, spread))
    }),
];

pub(super) const MATH: Functions = &[
    ("random", random),
    ("randomseed", |call| {
        let seed = call.whole("seed", i32::MIN, i32::MAX)?;
        *call.context.random()? = Random::new(seed as u64);
        Ok(Reply::Nothing)
    }),
];

pub(super) const PRINT: Functions = &[("print", |call| {
    let mut words = Vec::new();
    while call.has_more() && words.len() < LONGEST_PRINT {
        let value = call.next();
        words.push(match call.copy_of(&value, "value") {
            Ok(held @ (Value::Text(_) | Value::Entity(_) | Value::Collection(_))) => {
                format!("{:.LONGEST_PRINT$}", held.to_string())
            }
            _ if value.is_table() || value.is_string() => super::type_name(&value).into(),
            _ => value.to_string()?,
        });
    }
    call.steps += words.len() as u64;
    let line = engine::format_text!("{:.LONGEST_PRINT$}", words.join(" "));
    log::info!("script: {line}");
    match &mut call.context {
        Context::Hook(play, _) => play.print(line),
        Context::Render(_, pen) if pen.sketch.printed.len() < MOST_PRINTED => {
            pen.sketch.printed.push(line);
        }
        _ => {}
    }
    Ok(Reply::Nothing)
})];

fn area(call: &Call, area: Area) -> Answer {
    call.made(call.lua.create_any_userdata(area)?)
}

/// As Luau's own: from 0 up to 1, from 1 to `m`, or from `m` to `n`.
pub(super) fn random(call: &mut Call) -> Answer {
    let mut bound = |what| call.optional(|call| call.whole(what, i32::MIN, i32::MAX));
    let (least, most) = match (bound("m")?, bound("n")?) {
        (Some(least), Some(most)) => (least, most),
        (Some(most), None) => (1, most),
        (None, _) => {
            let share = (call.context.random()?.bits() >> 11) as f64 / (1_u64 << 53) as f64;
            return call.made(share);
        }
    };
    if least > most {
        let cause = format!("there is no whole number from {least} to {most}");
        return Err(ApiError::value(cause));
    }
    Reply::whole(call.context.random()?.between(least, most))
}
