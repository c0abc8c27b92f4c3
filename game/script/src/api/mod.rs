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
mod quick;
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

use crate::budget::Budget;
use crate::context::{CONTEXT, Context};
use crate::loans::Loans;
use call::{Answer, Call, Reply};
use paths::FieldCache;

type Function = (&'static str, fn(&mut Call) -> Answer);
type Functions = &'static [Function];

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
    pub draw: Table,
}

fn entity_methods() -> impl Iterator<Item = &'static str> {
    ENTITY.iter().copied().flatten().map(|(name, _)| *name)
}

pub(crate) fn is_entity_method(name: &str) -> bool {
    entity_methods().any(|method| method == name)
}

/// What all the functions of one machine share.
struct Api {
    budget: Rc<Budget>,
    loans: Rc<Loans>,
    paths: RefCell<FieldCache>,
}

impl Api {
    fn call(
        &self,
        lua: &Lua,
        (name, function): Function,
        receiver: Receiver,
        arguments: MultiValue,
    ) -> mlua::Result<MultiValue> {
        self.budget.charge_call();
        CONTEXT.with(|context| {
            let mut call = Call::new(lua, context, &self.paths, &self.loans, name, arguments);
            call.steps = call.count_left() as u64 / 8;
            let answer = call.receive(receiver).and_then(|()| function(&mut call));
            self.stop_at_fault(lua, &call.context)?;
            let entries = answer.as_ref().map_or(0, Reply::len);
            self.budget.charge(lua, call.steps + entries as u64)?;
            let reply = answer.map_err(|mistake| mlua::Error::runtime(mistake.0))?;
            reply.into_values(lua)
        })
    }

    /// A call may have set off a script that failed.
    #[inline]
    fn stop_at_fault(&self, lua: &Lua, context: &Context) -> mlua::Result<()> {
        match context {
            Context::Hook(play, _) if let Some(fault) = play.fault() => {
                Err(self.budget.halt(lua, fault.clone()))
            }
            _ => Ok(()),
        }
    }
}

/// Sets the globals, and gives the tables that hooks are handed.
pub(crate) fn install(
    lua: &Lua,
    budget: &Rc<Budget>,
    loans: &Rc<Loans>,
) -> mlua::Result<ApiTables> {
    let api = Rc::new(Api {
        budget: budget.clone(),
        loans: loans.clone(),
        paths: RefCell::default(),
    });
    let fill = |table: Table, groups: &[Functions], receiver| {
        for &function in groups.iter().copied().flatten() {
            let api = api.clone();
            let call = move |lua: &Lua, arguments| api.call(lua, function, receiver, arguments);
            table.set(function.0, lua.create_function(call)?)?;
        }
        Ok::<_, mlua::Error>(table)
    };
    let new = |groups: &[Functions], receiver| fill(lua.create_table()?, groups, receiver);
    let tables = ApiTables {
        level: new(LEVEL, Receiver::Table)?,
        draw: new(&[draw::FUNCTIONS], Receiver::Table)?,
    };
    tables.draw.set_readonly(true);
    quick::install(lua, &api, new(ENTITY, Receiver::Entity)?, &tables.level)?;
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
    let of = |groups: &[Functions]| -> Vec<_> {
        groups.iter().copied().flatten().map(|f| f.0).collect()
    };
    vec![
        ("Level", [of(LEVEL), vec!["ticks"]].concat()),
        ("Entity", of(ENTITY)),
        ("Draw", of(&[draw::FUNCTIONS])),
        ("Game", of(&[globals::GAME])),
        ("Areas", of(&[globals::AREA])),
    ]
}
