//! The level's methods: look-ups, creation, time, messages, and its end.

use engine::{Handle, Problem, Subtypes, TICKS_PER_SECOND, Text, Value};
use rules::{Diver, DiverState, Exit, Outcome, Play, cues};

use super::Functions;
use super::call::{Answer, Call, Reply};
use super::input::player;
use super::staging::cue;
use crate::fault::ApiError;

const MESSAGE_SECONDS: i32 = 4;
const LONGEST_MESSAGE_SECONDS: i32 = 86_400;

pub(super) const FUNCTIONS: Functions = &[
    ("entity", |call| {
        let name = call.text("name")?;
        Reply::entity(call.play()?.named(&name))
    }),
    ("entity_at_index", |call| {
        let index = call.whole("index", 0, i32::MAX)?;
        Reply::entity(call.play()?.at_index(index as usize))
    }),
    ("entities", entities),
    ("entities_in_cell", |call| {
        let cell = call.cell()?;
        let play = call.play()?;
        present(play, play.in_cell(cell))
    }),
    ("entities_in", |call| {
        let area = call.area()?;
        let play = call.play()?;
        present(play, play.within(&area))
    }),
    ("diver", |call| {
        let player = player(call)?;
        Reply::entity(call.play()?.state.divers().get(player).copied())
    }),
    ("divers", |call| {
        let play = call.play()?;
        present(play, play.state.divers().iter().copied())
    }),
    ("create", create),
    ("move_diver", move_diver),
    ("kill", |call| {
        let diver = diver(call)?.0;
        rules::kill(call.play_mut()?, diver);
        Ok(Reply::Nothing)
    }),
    ("random", super::globals::random),
    ("message", message),
    ("win", |call| end(call, Outcome::Won, cues::WIN)),
    ("lose", |call| end(call, Outcome::Died, cues::DEATH)),
    ("load", |call| {
        let floor = floor(call)?;
        call.play_mut()?.state.exit(floor, Outcome::Won);
        Ok(Reply::Nothing)
    }),
    ("give_up", |call| {
        let exit = call.optional(floor)?.unwrap_or(Exit::OutOfGame);
        call.play_mut()?.state.exit(exit, Outcome::Died);
        Ok(Reply::Nothing)
    }),
];

/// Leaves out the entities that were removed on this tick.
fn present(play: &Play, found: impl IntoIterator<Item = Handle>) -> Answer {
    let staying = found.into_iter().filter(|it| !play.is_leaving(*it));
    Ok(Reply::List(staying.collect()))
}

fn entities(call: &mut Call) -> Answer {
    let id = call.optional(|call| call.text("type"))?;
    let subtypes = match call.optional(|call| call.flag("subtypes"))? {
        Some(false) => Subtypes::Excluded,
        _ => Subtypes::Included,
    };
    let play = call.play()?;
    let kind = id.map(|id| play.registry().require(&id)).transpose()?;
    let found = play.of_kind(kind.unwrap_or(engine::Kind::ENTITY), subtypes);
    let mut found: Vec<_> = found.collect();
    found.sort_unstable();
    present(play, found)
}

/// The fields are all checked first, so that a mistake creates nothing.
fn create(call: &mut Call) -> Answer {
    let id = call.text("type")?;
    let at = call.point()?;
    let given = call.next();
    let kinds = call.play()?.registry().clone();
    let kind = kinds.require(&id)?;
    if kinds.prototype::<Diver>(kind).is_some() {
        return Err(ApiError::value("divers begin only at a base:start"));
    }
    let mut fields = Vec::new();
    match &given {
        mlua::Value::Nil => {}
        mlua::Value::Table(table) => {
            for entry in table.pairs::<String, mlua::Value>() {
                let (path, value) = entry?;
                fields.push(kinds.check(kind, &path, &call.copy_of(&value, &path)?)?);
            }
        }
        other => return Err(call.wrong_type("fields", "a table", other)),
    }
    fields.sort_by_key(|(field, _)| *field);
    let play = call.play_mut()?;
    let created = play.create_with(kind, at, |play, entity| {
        rules::stand_upright(play, entity);
        for (field, value) in &fields {
            let _checked_above = play.set_field(entity, *field, value);
        }
    });
    Reply::entity(created.map_err(|flood| play.fail(flood)).ok())
}

fn diver(call: &mut Call) -> Result<(Handle, Diver), ApiError> {
    let entity = call.entity("diver")?;
    let diver = call.play()?.get::<Diver>(entity);
    let diver = diver.ok_or_else(|| ApiError::value("that entity is not a diver"))?;
    Ok((entity, *diver))
}

fn move_diver(call: &mut Call) -> Answer {
    let (entity, _) = diver(call)?;
    let cell = call.cell()?;
    let down = call.optional(Call::direction)?;
    let play = call.play_mut()?;
    let down = down.unwrap_or_else(|| play.state.terrain.colour(cell).first_down());
    rules::carry_to(play, entity, cell, down, DiverState::Dropping);
    Ok(Reply::Nothing)
}

fn message(call: &mut Call) -> Answer {
    let text = call.words("text")?;
    let seconds = call.optional(|call| call.number("seconds", 0, LONGEST_MESSAGE_SECONDS))?;
    let seconds = seconds.map_or(MESSAGE_SECONDS.into(), |seconds| seconds.to_f64());
    let ticks = (seconds * f64::from(TICKS_PER_SECOND)) as u32;
    let play = call.play_mut()?;
    let last = play.ticks().saturating_add(ticks);
    play.state.show_message(text, last);
    Ok(Reply::Nothing)
}

fn end(call: &mut Call, outcome: Outcome, sound: &'static str) -> Answer {
    let play = call.play_mut()?;
    if play.state.outcome() == Outcome::Playing {
        cue(play, Text::new_static(sound), None);
        play.state.end(outcome);
    }
    Ok(Reply::Nothing)
}

/// A floor goes by its index, or by its path in the game's file with or without the extension.
fn floor(call: &mut Call) -> Result<Exit, ApiError> {
    let wanted = call.value("floor")?;
    let state = &call.play()?.state;
    let is_it = |(index, path): (usize, &Text)| match &wanted {
        Value::Text(name) => path == name || path.strip_suffix(".floor") == Some(name),
        _ => wanted.as_int() == Some(index as i64),
    };
    let known = state.floors().iter().map(Text::as_str);
    let unknown = || Problem::unknown("floor", &wanted.to_string(), known);
    let index = state.floors().iter().enumerate().position(is_it);
    Ok(Exit::Floor(index.ok_or_else(unknown)?))
}
