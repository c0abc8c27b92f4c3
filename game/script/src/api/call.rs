//! One call from a script: its arguments, read in order with errors that name them, and its reply.

use std::cell::RefCell;

use engine::{
    Area, Cell, Direction, FieldError, Fixed, Handle, Point, TICKS_PER_SECOND, Text, Value,
};
use mlua::{IntoLua, IntoLuaMulti, Lua, MultiValue, Table};
use rules::Play;

use super::Receiver;
use super::paths::FieldCache;
use super::values::{EngineValue, STEPS_PER_VALUE, entity_of, plain_value, type_name};
use crate::context::Context;
use crate::fault::ApiError;
use crate::loans::{Holder, Loans};

pub(super) type Answer = Result<Reply, ApiError>;

pub(super) enum Reply {
    Nothing,
    One(Value),
    Two(Value, Value),
    List(Vec<Handle>),
    Made(mlua::Value),
}

impl Reply {
    pub fn flag(flag: bool) -> Answer {
        Ok(Self::One(Value::Bool(flag)))
    }

    pub fn whole(whole: impl TryInto<i64>) -> Answer {
        Ok(Self::One(whole.try_into().map_or(Value::Nil, Value::Int)))
    }

    pub fn entity(entity: Option<Handle>) -> Answer {
        Ok(Self::One(entity.map_or(Value::Nil, Value::Entity)))
    }

    pub fn pair(x: i32, y: i32) -> Answer {
        Ok(Self::Two(Value::Int(x.into()), Value::Int(y.into())))
    }

    /// How many entries it has, each of which costs a step.
    pub fn len(&self) -> usize {
        match self {
            Self::List(entities) => entities.len(),
            _ => 0,
        }
    }

    pub fn into_values(self, lua: &Lua) -> mlua::Result<MultiValue> {
        match self {
            Self::Nothing => Ok(MultiValue::new()),
            Self::One(value) => EngineValue(value).into_lua_multi(lua),
            Self::Two(first, second) => {
                (EngineValue(first), EngineValue(second)).into_lua_multi(lua)
            }
            Self::Made(value) => value.into_lua_multi(lua),
            Self::List(entities) => {
                let list = entities.into_iter().map(super::entity_value);
                lua.create_sequence_from(list)?.into_lua_multi(lua)
            }
        }
    }
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

pub(super) struct Call<'a> {
    pub lua: &'a Lua,
    pub context: Context<'a>,
    pub paths: &'a RefCell<FieldCache>,
    pub loans: &'a Loans,
    /// The entity that it was called on; `None` for the level.
    pub owner: Option<Handle>,
    /// What it costs beyond any call, for work that grows with its arguments or the level.
    pub steps: u64,
    name: &'static str,
    arguments: MultiValue,
}

impl<'a> Call<'a> {
    pub fn new(
        lua: &'a Lua,
        context: Context<'a>,
        paths: &'a RefCell<FieldCache>,
        loans: &'a Loans,
        name: &'static str,
        arguments: MultiValue,
    ) -> Self {
        Self {
            lua,
            context,
            paths,
            loans,
            owner: None,
            steps: 0,
            name,
            arguments,
        }
    }

    pub fn receive(&mut self, receiver: Receiver) -> Result<(), ApiError> {
        if receiver == Receiver::None {
            return Ok(());
        }
        match (receiver, self.next()) {
            (Receiver::Table, mlua::Value::Table(_)) => {}
            (Receiver::Entity, entity @ mlua::Value::LightUserData(_)) => {
                self.owner = entity_of(&entity);
            }
            _ => {
                let cause = format!("call it with a colon, as in `thing:{}()`", self.name);
                return Err(ApiError::script(cause));
            }
        }
        Ok(())
    }

    pub fn play(&self) -> Result<&Play, ApiError> {
        self.context.play()
    }

    pub fn play_mut(&mut self) -> Result<&mut Play, ApiError> {
        self.context.play_mut()
    }

    /// The entity that it was called on, which must still be there.
    pub fn me(&self) -> Result<Handle, ApiError> {
        let play = self.play()?;
        let present = self.owner.filter(|entity| play.contains(*entity));
        Ok(present.ok_or(FieldError::Gone)?)
    }

    pub fn made(&self, value: impl IntoLua) -> Answer {
        Ok(Reply::Made(value.into_lua(self.lua)?))
    }

    pub fn next(&mut self) -> mlua::Value {
        self.arguments.pop_front().unwrap_or_default()
    }

    pub fn has_more(&self) -> bool {
        !self.arguments.is_empty()
    }

    pub fn count_left(&self) -> usize {
        self.arguments.len()
    }

    pub fn wrong_type(&self, what: &str, wanted: &str, given: &mlua::Value) -> ApiError {
        let what = format_args!("`{what}` of {}", self.name);
        ApiError::wrong_type(what, wanted, type_name(given))
    }

    /// Reads the next argument with `read`, unless it is nil or left out.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ApiError>,
    ) -> Result<Option<T>, ApiError> {
        if self.arguments.front().is_none_or(mlua::Value::is_nil) {
            self.next();
            return Ok(None);
        }
        read(self).map(Some)
    }

    fn typed<T>(
        &mut self,
        what: &str,
        wanted: &str,
        read: impl FnOnce(Value) -> Option<T>,
    ) -> Result<T, ApiError> {
        let given = self.next();
        let is_plain = !(given.is_table() || given.is_function() || given.is_userdata());
        let value = is_plain.then(|| plain_value(&given, what)).transpose()?;
        value
            .and_then(read)
            .ok_or_else(|| self.wrong_type(what, wanted, &given))
    }

    pub fn value(&mut self, what: &str) -> Result<Value, ApiError> {
        let given = self.next();
        self.copy_of(&given, what)
    }

    /// As a level holds it. A table is paid for by its size.
    pub fn copy_of(&mut self, given: &mlua::Value, what: &str) -> Result<Value, ApiError> {
        let value = plain_value(given, what)?;
        if given.is_table() {
            self.steps += STEPS_PER_VALUE * value.count(|_| true) as u64;
        }
        Ok(value)
    }

    /// Replies with what a field or a parameter holds.
    pub fn held_by(&mut self, holder: impl FnOnce() -> Holder, value: Value) -> Answer {
        let Value::Collection(held) = &value else {
            return Ok(Reply::One(value));
        };
        let (table, steps) = self.loans.lend(self.lua, &self.context, holder(), held)?;
        self.steps += steps;
        Ok(Reply::Made(mlua::Value::Table(table)))
    }

    pub fn table(&mut self, what: &str) -> Result<Table, ApiError> {
        match self.next() {
            mlua::Value::Table(table) => Ok(table),
            other => Err(self.wrong_type(what, "a table", &other)),
        }
    }

    /// A time in seconds, as the nearest number of ticks.
    pub fn ticks(&mut self) -> Result<i32, ApiError> {
        let seconds = self.number("seconds", 0, LONGEST_SECONDS)?;
        Ok((seconds.to_f64() * f64::from(TICKS_PER_SECOND)).round() as i32)
    }

    /// A point of the screen, as shares of its width and height. By default, its top left.
    pub fn anchor(&mut self) -> Result<glam::Vec2, ApiError> {
        let anchor = self.optional(|call| call.choice("anchor", &ANCHORS))?;
        let anchor = anchor.unwrap_or(0);
        Ok(glam::vec2((anchor % 3) as f32, (anchor / 3) as f32) / 2.0)
    }

    /// The arguments that are left, up to far more than any callback takes.
    pub fn rest(&mut self) -> Result<Vec<Value>, ApiError> {
        let rest = std::mem::take(&mut self.arguments).into_iter().take(64);
        rest.map(|value| self.copy_of(&value, "argument")).collect()
    }

    pub fn text(&mut self, what: &str) -> Result<Text, ApiError> {
        self.typed(what, "text", |value| value.as_text().map(Text::new))
    }

    /// Text to show, for which a number will do.
    pub fn words(&mut self, what: &str) -> Result<Text, ApiError> {
        self.typed(what, "text", |value| match value {
            Value::Text(text) => Some(text),
            Value::Int(_) | Value::Number(_) => Some(value.to_string().into()),
            _ => None,
        })
    }

    pub fn flag(&mut self, what: &str) -> Result<bool, ApiError> {
        self.typed(what, "true or false", |value| value.as_bool())
    }

    pub fn entity(&mut self, what: &str) -> Result<Handle, ApiError> {
        self.typed(what, "an entity", |value| value.as_entity())
    }

    pub fn whole(&mut self, what: &str, least: i32, most: i32) -> Result<i32, ApiError> {
        let whole = self.typed(what, "a whole number", |value| value.as_int())?;
        let fitting = i32::try_from(whole).ok();
        let refusal = || {
            format!(
                "`{what}` of {} is {least} to {most}, not {whole}",
                self.name
            )
        };
        fitting
            .filter(|whole| (least..=most).contains(whole))
            .ok_or_else(|| ApiError::value(refusal()))
    }

    pub fn number(&mut self, what: &str, least: i32, most: i32) -> Result<Fixed, ApiError> {
        let given = self.typed(what, "a number", |value| {
            matches!(value, Value::Int(_) | Value::Number(_)).then_some(value)
        })?;
        let range = Fixed::from_int(least)..=Fixed::from_int(most);
        let refusal = || {
            format!(
                "`{what}` of {} is {least} to {most}, not {given}",
                self.name
            )
        };
        let fitting = given.as_number().filter(|number| range.contains(number));
        fitting.ok_or_else(|| ApiError::value(refusal()))
    }

    /// A distance in cells, short enough that no sum of them overflows.
    pub fn length(&mut self, what: &str) -> Result<Fixed, ApiError> {
        self.number(what, 0, FARTHEST)
    }

    pub fn point(&mut self) -> Result<Point, ApiError> {
        let x = self.number("x", -FARTHEST, FARTHEST)?;
        Ok(Point::new(x, self.number("y", -FARTHEST, FARTHEST)?))
    }

    /// The cell that holds a point.
    pub fn cell(&mut self) -> Result<Cell, ApiError> {
        self.point().map(Point::cell)
    }

    /// The place of the next argument among `words`.
    pub fn choice(&mut self, what: &str, words: &[&str]) -> Result<usize, ApiError> {
        let word = self.text(what)?;
        let place = words.iter().position(|known| *known == word);
        place.ok_or_else(|| ApiError::unknown(what, &word, words.iter().copied()))
    }

    pub fn direction(&mut self) -> Result<Direction, ApiError> {
        Ok(Direction::ALL[self.choice("direction", &Direction::NAMES)?])
    }

    pub fn area(&mut self) -> Result<Area, ApiError> {
        let given = self.next();
        let area = given.as_userdata().and_then(|it| it.borrow::<Area>().ok());
        area.map(|area| *area)
            .ok_or_else(|| self.wrong_type("area", "an area", &given))
    }
}

/// In cells: ten times the side of the largest floor.
pub(super) const FARTHEST: i32 = 10_000;
const LONGEST_SECONDS: i32 = 86_400;
const ANCHORS: [&str; 9] = [
    "top_left",
    "top",
    "top_right",
    "left",
    "centre",
    "right",
    "bottom_left",
    "bottom",
    "bottom_right",
];
