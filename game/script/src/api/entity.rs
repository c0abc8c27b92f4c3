//! An entity's methods: its fields, its place, its groups and its removal.

use std::sync::OnceLock;

use engine::{
    FieldError, FieldId, FieldType, Group, Handle, Kind, LAST_ORDER, Point, Removal, Role, Value,
};
use mlua::LuaString;
use rules::Play;

use super::Functions;
use super::call::{Answer, Call, Reply};
use super::values::EngineValue;
use crate::budget::STEPS_PER_CALL;
use crate::fault::ApiError;
use crate::loans::Holder;

pub(super) const FUNCTIONS: Functions = &[
    ("get", get),
    ("set", set),
    ("fields", fields),
    ("exists", |call| {
        let play = call.play()?;
        let is_there = |entity| play.contains(entity) && !play.is_leaving(entity);
        Reply::flag(call.owner.is_some_and(is_there))
    }),
    ("index", |call| {
        Reply::whole(call.owner.map_or(0, Handle::index))
    }),
    ("type", |call| {
        let id = call.play()?.registry().id(kind(call)?);
        Ok(Reply::One(Value::Text(id.clone())))
    }),
    ("is_a", |call| {
        let ancestor = call.text("type")?;
        let kinds = call.play()?.registry();
        Reply::flag(kinds.is_a(kind(call)?, kinds.require(&ancestor)?))
    }),
    ("position", |call| {
        let at = call.play()?.position(call.me()?).unwrap_or_default();
        Ok(Reply::Two(Value::Number(at.x), Value::Number(at.y)))
    }),
    ("set_position", set_position),
    ("cell", |call| {
        let cell = call.play()?.cell(call.me()?).unwrap_or_default();
        Reply::pair(cell.x, cell.y)
    }),
    ("join", |call| set_group(call, true)),
    ("leave", |call| set_group(call, false)),
    ("is_in", |call| {
        let group = group(call)?;
        Reply::flag(call.play()?.is_in(call.me()?, group))
    }),
    ("set_update_order", |call| {
        let me = call.me()?;
        let order = call.whole("order", 0, LAST_ORDER.into())?;
        call.play_mut()?.set_order(me, order as u8);
        Ok(Reply::Nothing)
    }),
    ("remove", remove),
];

fn kind(call: &Call) -> Result<Kind, ApiError> {
    Ok(call.play()?.kind(call.me()?).ok_or(FieldError::Gone)?)
}

fn path(call: &mut Call) -> Result<LuaString, ApiError> {
    match call.next() {
        mlua::Value::String(path) => Ok(path),
        other => Err(call.wrong_type("path", "text", &other)),
    }
}

fn resolve(call: &Call, path: &LuaString) -> Result<FieldId, ApiError> {
    let kinds = call.play()?.registry();
    let mut paths = call.paths.borrow_mut();
    Ok(paths.resolve(kinds, kind(call)?, path)?)
}

fn get(call: &mut Call) -> Answer {
    let me = call.me()?;
    let path = path(call)?;
    let play = call.play()?;
    let value = match (resolve(call, &path), play.look(me)) {
        (Ok(field), _) => {
            let value = play.get_field(me, field)?;
            return call.held_by(|| Holder::Field(me, field), value);
        }
        // A node that was left behind is still drawn by its old type, whose fields are gone.
        (Err(_), Some(look)) if play.kind(me) != Some(look) => {
            let kinds = play.registry();
            kinds.default_value(look, &path.to_string_lossy())?
        }
        (Err(mistake), _) => return Err(mistake),
    };
    Ok(Reply::One(value))
}

fn set(call: &mut Call) -> Answer {
    let me = call.me()?;
    let path = path(call)?;
    let field = resolve(call, &path)?;
    let given = call.next();
    let declared = &call.play()?.fields(me)?[field.index()];
    let is_collection = matches!(declared.ty, FieldType::List | FieldType::Record);
    if (given.is_table() && !is_collection) || given.is_function() {
        let what = format!("`{}`", declared.path);
        let given = super::type_name(&given);
        return Err(ApiError::wrong_type(what, declared.ty.name(), given));
    }
    let value = call.copy_of(&given, &declared.path.clone())?;
    call.play_mut()?.set_field(me, field, &value)?;
    if is_collection {
        call.loans.cancel(&Holder::Field(me, field));
    }
    Ok(Reply::Nothing)
}

fn set_position(call: &mut Call) -> Answer {
    let me = call.me()?;
    let at = call.point()?;
    Ok(move_to(call.play_mut()?, me, at)?.into())
}

/// Goes through a field, so that a built-in thing hears that it has moved.
pub(super) fn move_to(play: &mut Play, me: Handle, at: Point) -> Result<(), FieldError> {
    // Every kind has it, in the same place.
    static ROW: OnceLock<Option<FieldId>> = OnceLock::new();
    let row = ROW.get_or_init(|| {
        play.registry()
            .field(Kind::ENTITY, "transform.position.y")
            .ok()
    });
    play.place(me, at);
    play.set_field(me, row.ok_or(FieldError::Gone)?, &Value::Number(at.y))
}

fn fields(call: &mut Call) -> Answer {
    let list = call.lua.create_table()?;
    for field in call.play()?.fields(call.me()?)? {
        let entry = call.lua.create_table()?;
        let (ty, range) = match &field.ty {
            FieldType::Bool => ("boolean", None),
            FieldType::Int(range) => {
                let ends = [*range.start(), *range.end()];
                ("integer", Some(ends.map(Value::Int)))
            }
            FieldType::Number(range) => {
                let ends = [*range.start(), *range.end()];
                ("number", Some(ends.map(Value::Number)))
            }
            FieldType::Text => ("string", None),
            FieldType::Choice(words) => {
                let words = words.iter().map(|word| word.as_str());
                entry.set("choices", call.lua.create_sequence_from(words)?)?;
                ("choice", None)
            }
            FieldType::Entity => ("entity", None),
            FieldType::List => ("list", None),
            FieldType::Record => ("record", None),
        };
        for (key, end) in ["min", "max"].into_iter().zip(range.into_iter().flatten()) {
            entry.set(key, EngineValue(end))?;
        }
        match field.role {
            Role::Setting => entry.set("role", "setting")?,
            Role::Rule => entry.set("role", "rule")?,
            Role::Bookkeeping => entry.set("role", "bookkeeping")?,
            Role::Cyclic(period) => entry.set("period", period)?,
        }
        entry.set("path", field.path.as_str())?;
        entry.set("type", ty)?;
        entry.set("doc", field.doc.as_str())?;
        list.push(entry)?;
    }
    call.steps += STEPS_PER_CALL * list.raw_len() as u64;
    call.made(list)
}

fn group(call: &mut Call) -> Result<Group, ApiError> {
    Ok(Group::ALL[call.choice("group", &Group::NAMES)?])
}

fn set_group(call: &mut Call, member: bool) -> Answer {
    let me = call.me()?;
    let group = group(call)?;
    call.play_mut()?.set_group(me, group, member);
    Ok(Reply::Nothing)
}

/// Removing what is already gone does nothing.
fn remove(call: &mut Call) -> Answer {
    let mode = call.optional(|call| call.choice("mode", &["drop", "leave_node", "pool"]))?;
    let removal = [Removal::Drop, Removal::LeaveNode, Removal::Pool][mode.unwrap_or(0)];
    if let Some(me) = call.owner {
        call.play_mut()?.remove(me, removal);
    }
    Ok(Reply::Nothing)
}
