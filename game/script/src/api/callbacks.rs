//! Tasks, events and buttons. They hold a function's name, never the function, so they are data.

use engine::{Callback, MOST_ARGUMENTS, Value};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::fault::ApiError;
use crate::watch;

/// On the level and on entities alike: each binds a function of the one that it is called on.
pub(super) const BINDINGS: Functions = &[
    ("call", |call| {
        let owner = call.owner;
        let function = call.text("function")?;
        let arguments = call.rest()?;
        let callback = Callback::new(owner, &function).with(&arguments);
        Ok(call.play_mut()?.call(callback)?.into())
    }),
    ("set_periodic", set_periodic),
    ("remove_periodic", |call| {
        let owner = call.owner;
        let function = call.text("function")?;
        let callback = Callback::new(owner, &function);
        call.play()?.check_callback(callback)?;
        Reply::flag(call.play_mut()?.remove_periodic(callback))
    }),
    ("subscribe", |call| {
        let event = call.text("event")?;
        let function = call.text("function")?;
        let arguments = call.rest()?;
        let callback = Callback::new(call.owner, &function).with(&arguments);
        watch::subscribed(call.lua, &event);
        // Entities are initialised before the level, which has had no chance to create its events.
        call.play_mut()?.create_event(&event);
        Ok(call.play_mut()?.subscribe(&event, callback)?.into())
    }),
    ("unsubscribe", |call| {
        let event = call.text("event")?;
        let function = call.text("function")?;
        let callback = Callback::new(call.owner, &function);
        Reply::flag(call.play_mut()?.unsubscribe(&event, callback)?)
    }),
    ("add_button", |call| {
        let label = call.words("label")?;
        let function = call.text("function")?;
        let arguments = call.rest()?;
        let callback = Callback::new(call.owner, &function).with(&arguments);
        Reply::whole(rules::add_button(call.play_mut()?, label, callback)?)
    }),
    ("remove_button", |call| {
        let owner = call.owner;
        let label = call.words("label")?;
        Reply::flag(call.play_mut()?.state.remove_button(owner, &label))
    }),
];

pub(super) const EVENTS: Functions = &[
    ("create_event", |call| {
        let event = call.text("event")?;
        Reply::flag(call.play_mut()?.create_event(&event))
    }),
    ("delete_event", |call| {
        let event = call.text("event")?;
        Ok(call.play_mut()?.delete_event(&event)?.into())
    }),
    ("event_exists", |call| {
        let event = call.text("event")?;
        Reply::flag(call.play()?.event_exists(&event))
    }),
    ("enable_event", |call| set_enabled(call, true)),
    ("disable_event", |call| set_enabled(call, false)),
    ("is_event_enabled", |call| {
        let event = call.text("event")?;
        Reply::flag(call.play()?.is_event_enabled(&event))
    }),
    ("call_event", |call| {
        let event = call.text("event")?;
        let values = event_values(call)?;
        watch::called(&event);
        Reply::whole(call.play_mut()?.call_event(&event, &values)?)
    }),
    ("call_area_event", |call| {
        let event = call.text("event")?;
        let area = call.area()?;
        let values = event_values(call)?;
        watch::called(&event);
        Reply::whole(call.play_mut()?.call_area_event(&event, area, &values)?)
    }),
];

fn set_periodic(call: &mut Call) -> Answer {
    let function = call.text("function")?;
    let frequency = call.whole("frequency", 1, 60)?;
    let priority = call.optional(|call| call.whole("priority", i32::MIN, i32::MAX))?;
    let arguments = call.rest()?;
    let callback = Callback::new(call.owner, &function).with(&arguments);
    let play = call.play_mut()?;
    play.set_periodic(callback, frequency as u32, priority.unwrap_or(0))?;
    Ok(Reply::Nothing)
}

fn set_enabled(call: &mut Call, enabled: bool) -> Answer {
    let event = call.text("event")?;
    Ok(call.play_mut()?.set_event_enabled(&event, enabled)?.into())
}

fn event_values(call: &mut Call) -> Result<Vec<Value>, ApiError> {
    let values = call.rest()?;
    match values.len() {
        0..=MOST_ARGUMENTS => Ok(values),
        more => Err(ApiError::value(format!(
            "an event carries at most {MOST_ARGUMENTS} values, not {more}"
        ))),
    }
}
