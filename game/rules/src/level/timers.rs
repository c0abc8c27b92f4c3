//! What scripts leave to happen over time: tweens, and calls that wait.

use std::sync::Arc;

use engine::{Callback, FieldId, FieldType, Fixed, Handle, Problem, StateKey, Text, Value};
use serde::{Deserialize, Serialize};

use super::{LevelState, Play};
use crate::Easing;

const MOST_TIMERS: usize = 10_000;

/// A function of an entity's or of the level's, to be called later with these values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DelayedCall {
    owner: Option<Handle>,
    function: Text,
    arguments: Vec<Value>,
}

impl DelayedCall {
    /// Refuses a function that is not there.
    pub fn new(play: &Play, callback: Callback) -> Result<Self, Problem> {
        play.check_callback(callback).map_err(Problem::new)?;
        Ok(Self {
            owner: callback.owner,
            function: callback.function.into(),
            arguments: callback.arguments.into(),
        })
    }

    pub(super) fn owner(&self) -> Option<Handle> {
        self.owner
    }

    /// Whether its entity, if it has one, has not been removed.
    pub(super) fn is_wanted(&self, play: &Play) -> bool {
        self.owner.is_none_or(|owner| is_there(play, owner))
    }

    /// `first` comes before its own values.
    pub(super) fn call(&self, play: &mut Play, first: Option<Value>) {
        let own = self.arguments.iter().cloned();
        let values: Vec<_> = first.into_iter().chain(own).collect();
        let callback = Callback::new(self.owner, &self.function);
        let _checked_when_made = play.call(callback.with(&values));
    }

    pub(super) fn add_to_key(&self, key: &mut StateKey) {
        key.add_text(&self.function);
        key.add_value(&self.owner.map_or(Value::Nil, Value::Entity));
        self.arguments.iter().for_each(|one| key.add_value(one));
    }
}

fn is_there(play: &Play, entity: Handle) -> bool {
    play.contains(entity) && !play.is_leaving(entity)
}

/// Carries one numeric field from its first value to its second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tween {
    pub thing: Handle,
    pub field: FieldId,
    pub ends: [Fixed; 2],
    pub easing: Easing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Timer {
    /// In ticks.
    age: i32,
    length: i32,
    tween: Option<Tween>,
    then: Option<DelayedCall>,
}

impl Timer {
    pub fn add_to_key(&self, key: &mut StateKey) {
        key.add(self.age as u64);
        key.add(self.length as u64);
        if let Some(tween) = self.tween {
            key.add_value(&Value::Entity(tween.thing));
            key.add(tween.field.index() as u64);
            key.add(tween.easing as u64);
            tween.ends.iter().for_each(|end| key.add(end.raw() as u64));
        }
        self.then.iter().for_each(|then| then.add_to_key(key));
    }

    fn is_wanted(&self, play: &Play) -> bool {
        self.tween.is_none_or(|tween| is_there(play, tween.thing))
            && self.then.as_ref().is_none_or(|then| then.is_wanted(play))
    }
}

impl LevelState {
    /// Ends the entity's tween of that field, or all of its tweens. Returns whether it had any.
    pub fn stop_tweens(&mut self, thing: Handle, field: Option<FieldId>) -> bool {
        let is_it = |it: Tween| it.thing == thing && field.is_none_or(|field| field == it.field);
        let timers = Arc::make_mut(&mut self.timers);
        let stopped = timers.extract_if(.., |timer| timer.tween.is_some_and(is_it));
        stopped.count() > 0
    }

    pub fn timer_count(&self) -> usize {
        self.timers.len()
    }
}

/// Takes the place of any tween of the same field.
pub fn start_tween(
    play: &mut Play,
    tween: Tween,
    ticks: i32,
    then: Option<DelayedCall>,
) -> Result<(), Problem> {
    play.state.stop_tweens(tween.thing, Some(tween.field));
    add(play, ticks, Some(tween), then)
}

pub fn call_after(play: &mut Play, ticks: i32, call: DelayedCall) -> Result<(), Problem> {
    add(play, ticks, None, Some(call))
}

fn add(
    play: &mut Play,
    ticks: i32,
    tween: Option<Tween>,
    then: Option<DelayedCall>,
) -> Result<(), Problem> {
    if play.state.timers.len() >= MOST_TIMERS {
        let cause = format!("at most {MOST_TIMERS} tweens and delayed calls wait at once");
        return Err(Problem::new(cause));
    }
    Arc::make_mut(&mut play.state.timers).push(Timer {
        age: 0,
        length: ticks.max(1),
        tween,
        then,
    });
    Ok(())
}

#[inline]
pub(super) fn advance(play: &mut Play) {
    if !play.state.timers.is_empty() {
        advance_each(play);
    }
}

/// All fields are set before any function is called, and calls go in the order of their making.
fn advance_each(play: &mut Play) {
    let mut timers = std::mem::take(Arc::make_mut(&mut play.state.timers));
    timers.retain(|timer| timer.is_wanted(play));
    for timer in &mut timers {
        timer.age += 1;
        if let Some(tween) = timer.tween {
            let value = match timer.age < timer.length {
                true => (tween.easing).between(tween.ends, Fixed::ratio(timer.age, timer.length)),
                false => tween.ends[1],
            };
            set(play, tween, value);
        }
    }
    let is_over = |timer: &mut Timer| timer.age >= timer.length;
    let ended: Vec<_> = timers.extract_if(.., is_over).collect();
    let begun_since = std::mem::replace(Arc::make_mut(&mut play.state.timers), timers);
    Arc::make_mut(&mut play.state.timers).extend(begun_since);
    for then in ended.iter().filter_map(|timer| timer.then.as_ref()) {
        if then.is_wanted(play) {
            then.call(play, None);
        }
    }
}

fn set(play: &mut Play, tween: Tween, value: Fixed) {
    let fields = play.fields(tween.thing).unwrap_or_default();
    let value = match fields.get(tween.field.index()).map(|field| &field.ty) {
        Some(FieldType::Int(_)) => Value::Int(value.round().into()),
        _ => Value::Number(value),
    };
    let _both_ends_were_checked = play.set_field(tween.thing, tween.field, &value);
}
