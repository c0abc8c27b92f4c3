//! The functions that scripts call. Each file lists its own, by the names that scripts use.
//!
//! `assets/shoalshift.d.luau` describes every one of them, and a test holds it to that.

mod call;
mod callbacks;
mod draw;
mod entity;
mod globals;
mod input;
mod level;
mod menus;
mod paths;
mod staging;
mod terrain;
mod timers;
mod values;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Lua, MultiValue, Table};

pub(crate) use values::{
    EngineValue, STEPS_PER_VALUE, entity_value, plain_value, table_of, type_name,
};

use crate::budget::{Budget, STEPS_PER_CALL};
use crate::context::{CONTEXT, Context};
use crate::loans::Loans;
use call::{Answer, Call};
use paths::FieldCache;

type Functions = &'static [(&'static str, fn(&mut Call) -> Answer)];

/// What a function is called on, with a colon.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Receiver {
    None,
    Table,
    Entity,
}

const LEVEL: &[Functions] = &[
    level::FUNCTIONS,
    input::FUNCTIONS,
    menus::FUNCTIONS,
    staging::FUNCTIONS,
    timers::FUNCTIONS,
    terrain::FUNCTIONS,
    callbacks::EVENTS,
    callbacks::BINDINGS,
];
const ENTITY: &[Functions] = &[entity::FUNCTIONS, callbacks::BINDINGS];

pub(crate) struct ApiTables {
    pub level: Table,
    pub entity: Table,
    pub draw: Table,
}

fn entity_methods() -> impl Iterator<Item = &'static str> {
    ENTITY.iter().copied().flatten().map(|(name, _)| *name)
}

pub(crate) fn is_entity_method(name: &str) -> bool {
    entity_methods().any(|method| method == name)
}

/// Sets the globals, and gives the tables that hooks are handed.
pub(crate) fn install(
    lua: &Lua,
    budget: &Rc<Budget>,
    loans: &Rc<Loans>,
) -> mlua::Result<ApiTables> {
    let paths = Rc::new(RefCell::new(FieldCache::default()));
    let fill = |table: Table, groups: &[Functions], receiver| {
        for &(name, function) in groups.iter().copied().flatten() {
            let budget = budget.clone();
            let paths = paths.clone();
            let loans = loans.clone();
            let function = lua.create_function(move |lua, arguments: MultiValue| {
                budget.charge(lua, STEPS_PER_CALL + arguments.len() as u64 / 8)?;
                CONTEXT.with(|context| {
                    let mut call = Call::new(lua, context, &paths, &loans, name, arguments);
                    let answer = call.receive(receiver).and_then(|()| function(&mut call));
                    if let Context::Hook(play, _) = &call.context
                        && let Some(fault) = play.fault()
                    {
                        return Err(budget.halt(lua, fault.clone()));
                    }
                    budget.charge(lua, call.steps)?;
                    let reply = answer.map_err(|mistake| mlua::Error::runtime(mistake.0))?;
                    budget.charge(lua, reply.len() as u64)?;
                    reply.into_values(lua)
                })
            })?;
            table.set(name, function)?;
        }
        Ok::<_, mlua::Error>(table)
    };
    let new = |groups: &[Functions], receiver| fill(lua.create_table()?, groups, receiver);
    let tables = ApiTables {
        level: new(LEVEL, Receiver::Table)?,
        entity: new(ENTITY, Receiver::Entity)?,
        draw: new(&[draw::FUNCTIONS], Receiver::Table)?,
    };
    tables.draw.set_readonly(true);
    let globals = fill(lua.globals(), &[globals::PRINT], Receiver::None)?;
    fill(globals.get("math")?, &[globals::MATH], Receiver::None)?;
    globals.set("level", &tables.level)?;
    globals.set("game", new(&[globals::GAME], Receiver::None)?)?;
    globals.set("area", new(&[globals::AREA], Receiver::None)?)?;
    Ok(tables)
}

/// Each type of the definition file, with the functions that it has.
#[cfg(test)]
pub(crate) fn names() -> Vec<(&'static str, Vec<&'static str>)> {
    let of = |groups: &[Functions]| groups.iter().copied().flatten().map(|f| f.0).collect();
    vec![
        ("Level", of(LEVEL)),
        ("Entity", of(ENTITY)),
        ("Draw", of(&[draw::FUNCTIONS])),
        ("Game", of(&[globals::GAME])),
        ("Areas", of(&[globals::AREA])),
    ]
}
