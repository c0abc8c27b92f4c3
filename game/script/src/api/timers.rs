//! Tweens, and calls that wait.

use engine::{Callback, FieldId, FieldType, Handle, Value};
use rules::{DelayedCall, Easing, Tween};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::fault::ApiError;

/// Starting or stopping a tween looks through those that there are.
const TIMERS_PER_STEP: usize = 16;

pub(super) const FUNCTIONS: Functions = &[
    ("tween", tween),
    ("stop_tween", |call| {
        let thing = call.entity("entity")?;
        let field = call.optional(|call| field(call, thing))?;
        pay_for_search(call)?;
        Reply::flag(call.play_mut()?.state.stop_tweens(thing, field))
    }),
    ("after", |call| {
        let ticks = call.ticks()?;
        let owner =
            match call.next() {
                mlua::Value::Table(_) => None,
                other => {
                    let entity = call.copy_of(&other, "owner")?.as_entity();
                    Some(entity.ok_or_else(|| {
                        call.wrong_type("owner", "an entity or the level", &other)
                    })?)
                }
            };
        let then = delayed(call, owner)?;
        Ok(rules::call_after(call.play_mut()?, ticks, then)?.into())
    }),
];

/// From the arguments that are left: a function's name, and its values.
pub(super) fn delayed(call: &mut Call, owner: Option<Handle>) -> Result<DelayedCall, ApiError> {
    let function = call.text("function")?;
    let arguments = call.rest()?;
    let callback = Callback::new(owner, &function).with(&arguments);
    Ok(DelayedCall::new(call.play()?, callback)?)
}

fn field(call: &mut Call, thing: Handle) -> Result<FieldId, ApiError> {
    let path = call.text("path")?;
    Ok(call.play()?.resolve(thing, &path)?)
}

fn pay_for_search(call: &mut Call) -> Result<(), ApiError> {
    call.steps += (call.play()?.state.timer_count() / TIMERS_PER_STEP) as u64;
    Ok(())
}

fn tween(call: &mut Call) -> Answer {
    let thing = call.entity("entity")?;
    let field = field(call, thing)?;
    let to = call.value("to")?;
    let ticks = call.ticks()?;
    let easing = call.optional(|call| call.choice("easing", &Easing::NAMES))?;
    let then = call.has_more().then(|| delayed(call, Some(thing)));
    let play = call.play()?;
    let declared = &play.fields(thing)?[field.index()];
    if !matches!(declared.ty, FieldType::Int(_) | FieldType::Number(_)) {
        return Err(ApiError::wrong_type(
            "what is tweened",
            "a number",
            declared.ty.name(),
        ));
    }
    let too_far = || ApiError::value("a tween runs between -100,000 and 100,000");
    let end = |value: Value| value.as_number().ok_or_else(too_far);
    let tween = Tween {
        thing,
        field,
        ends: [
            end(play.get_field(thing, field)?)?,
            end(declared.accept(&to)?)?,
        ],
        easing: Easing::ALL[easing.unwrap_or(0)],
    };
    pay_for_search(call)?;
    Ok(rules::start_tween(call.play_mut()?, tween, ticks, then.transpose()?)?.into())
}
