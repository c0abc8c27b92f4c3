//! What an entity is to Luau: its metatable, and a short way for the calls that fill every tick.
//!
//! Reading or setting a plain field, or a position, here skips the general [`Call`](super::Call).
//! Whatever is unusual, and every mistake, is handed on to that, which is the one that explains.

use std::rc::Rc;

use engine::{FieldId, Fixed, Handle, Point, Value};
use mlua::{IntoLua, IntoLuaMulti, LightUserData, Lua, Table};
use rules::Play;
use rustc_hash::FxHashMap;

use super::call::FARTHEST;
use super::values::{EngineValue, entity_of, handle_of, plain_value};
use super::{Api, Receiver, entity};
use crate::context::{CONTEXT, Context};

impl Api {
    /// `None` if `work` gave up, having changed nothing.
    #[inline]
    fn quickly<T>(
        &self,
        lua: &Lua,
        work: impl FnOnce(&mut Context) -> Option<T>,
    ) -> mlua::Result<Option<T>> {
        CONTEXT.with(|mut context| {
            let Some(done) = work(&mut context) else {
                return Ok(None);
            };
            self.budget.charge_call();
            self.stop_at_fault(lua, &context).map(|()| Some(done))
        })
    }

    /// The first two values that an entity's method gives.
    #[cold]
    fn slowly(
        &self,
        lua: &Lua,
        name: &str,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<(mlua::Value, mlua::Value)> {
        let method = entity::FUNCTIONS.iter().find(|method| method.0 == name);
        let method = *method.expect("each short way has its general one");
        let arguments = arguments.into_lua_multi(lua)?;
        lua.unpack_multi(self.call(lua, method, Receiver::Entity, arguments)?)
    }

    /// `key` is the address of its path.
    #[inline]
    fn field(&self, play: &Play, me: Handle, key: usize) -> Option<FieldId> {
        self.paths
            .borrow()
            .known(play.registry(), play.kind(me)?, key)
    }

    #[inline]
    fn read(&self, lua: &Lua, play: &Play, me: Handle, key: usize) -> Option<mlua::Value> {
        let field = self.field(play, me, key)?;
        match play.declared_value(me, field) {
            Some(Value::Number(number)) => Some(mlua::Value::Number(number.to_f64())),
            Some(Value::Int(whole)) => Some(mlua::Value::Number(*whole as f64)),
            Some(Value::Collection(_)) => None,
            _ => EngineValue(play.get_field(me, field).ok()?)
                .into_lua(lua)
                .ok(),
        }
    }

    #[inline]
    fn write(&self, play: &mut Play, me: Handle, key: usize, to: &mlua::Value) -> Option<()> {
        let field = self.field(play, me, key).filter(|_| !to.is_table())?;
        play.set_field(me, field, plain_value(to, "").as_ref().ok()?)
            .ok()
    }
}

/// Luau interns its strings, so a name's address stands for it while it is kept alive.
#[inline]
fn address(name: &mlua::Value) -> usize {
    name.as_string().map_or(0, |name| name.to_pointer().addr())
}

fn coordinate(given: &mlua::Value) -> Option<Fixed> {
    let number = given
        .as_f64()
        .or(given.as_i64().map(|whole| whole as f64))?;
    Fixed::from_f64(number).filter(|_| number.abs() <= FARTHEST.into())
}

/// An entity's `methods` have the general form of each.
pub(super) fn install(lua: &Lua, api: &Rc<Api>, methods: Table, level: &Table) -> mlua::Result<()> {
    let own = api.clone();
    let position = move |lua: &Lua, me: mlua::Value| {
        let at = own.quickly(lua, |it| it.play().ok()?.position(entity_of(&me)?))?;
        let number = |at: Fixed| mlua::Value::Number(at.to_f64());
        at.map_or_else(
            || own.slowly(lua, "position", me),
            |at| Ok((number(at.x), number(at.y))),
        )
    };
    methods.set("position", lua.create_function(position)?)?;

    let own = api.clone();
    let set_position = move |lua: &Lua, (me, x, y): (mlua::Value, mlua::Value, mlua::Value)| {
        let done = own.quickly(lua, |context| {
            let at = Point::new(coordinate(&x)?, coordinate(&y)?);
            entity::move_to(context.play_mut().ok()?, entity_of(&me)?, at).ok()
        })?;
        done.map_or_else(|| own.slowly(lua, "set_position", (me, x, y)).map(drop), Ok)
    };
    methods.set("set_position", lua.create_function(set_position)?)?;

    let own = api.clone();
    let ticks = move |_: &Lua, ()| {
        own.budget.charge_call();
        let ticks = CONTEXT.with(|context| context.play().map(Play::ticks));
        ticks.map_err(|mistake| mlua::Error::runtime(mistake.0))
    };
    level.set("ticks", lua.create_function(ticks)?)?;

    let by_name = methods.pairs::<mlua::Value, mlua::Value>().flatten();
    let by_name: FxHashMap<_, _> = by_name.map(|it| (address(&it.0), it)).collect();
    let own = api.clone();
    let index = move |lua: &Lua, (me, key): (LightUserData, mlua::Value)| {
        let name = address(&key);
        if let Some((_, method)) = by_name.get(&name) {
            return Ok(method.clone());
        }
        let mut value = None;
        CONTEXT.with(|context| {
            if let Ok(play) = context.play() {
                value = own.read(lua, play, handle_of(me), name);
            }
        });
        match value {
            Some(value) => {
                own.budget.charge_call();
                Ok(value)
            }
            None => Ok(own.slowly(lua, "get", (me, key))?.0),
        }
    };
    let own = api.clone();
    let new_index = move |lua: &Lua, (me, key, to): (LightUserData, mlua::Value, mlua::Value)| {
        let write =
            |it: &mut Context| own.write(it.play_mut().ok()?, handle_of(me), address(&key), &to);
        let done = own.quickly(lua, write)?;
        done.map_or_else(|| own.slowly(lua, "set", (me, key, to)).map(drop), Ok)
    };
    let name =
        |_: &Lua, me: mlua::Value| Ok(entity_of(&me).map(|it| Value::Entity(it).to_string()));

    let entities = lua.create_table()?;
    entities.set("__index", lua.create_function(index)?)?;
    entities.set("__newindex", lua.create_function(new_index)?)?;
    entities.set("__tostring", lua.create_function(name)?)?;
    entities.set("__metatable", "Entity")?;
    entities.set_readonly(true);
    lua.set_type_metatable::<LightUserData>(Some(entities));
    Ok(())
}
