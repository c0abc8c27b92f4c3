//! `string.find`, `match`, `gsub` and the heart of `gmatch`, on the matcher that pays for its work.

use std::ops::Range;
use std::rc::Rc;

use mlua::{Error, Function, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value};

use super::matcher::{Capture, Matcher};
use super::{number, wrong_argument};
use crate::budget::{BYTES_PER_STEP, Budget, MOST_BYTES};

/// A pattern with none of these is plain text.
const SPECIALS: &[u8] = b"^$*+?.([%-";
/// What each call costs before it has looked at anything.
const STEPS_PER_SEARCH: u64 = 3;
/// The matcher's units for handing one piece of text to Luau, or taking one.
const UNITS_PER_VALUE: usize = 12;

/// One call: the text, the pattern and two more arguments.
struct Search<'a> {
    name: &'static str,
    lua: &'a Lua,
    matcher: Matcher<'a>,
    pattern: &'a [u8],
    third: Value,
    fourth: Value,
}

/// Replaces the three functions, and gives the one that `gmatch` calls for each match.
pub fn install(lua: &Lua, string: &Table, budget: &Rc<Budget>) -> Result<Function> {
    let make = |name: &'static str, body: fn(&mut Search) -> Result<MultiValue>| {
        let budget = budget.clone();
        lua.create_function(move |lua, (text, pattern, third, fourth)| {
            budget.charge(lua, STEPS_PER_SEARCH)?;
            let text = text_argument(lua, name, 1, text)?.as_bytes();
            let pattern = text_argument(lua, name, 2, pattern)?.as_bytes();
            let mut search = Search {
                name,
                lua,
                matcher: Matcher::new(lua, &budget, &text, &pattern),
                pattern: &pattern,
                third,
                fourth,
            };
            let answer = body(&mut search);
            search.matcher.settle().and(answer)
        })
    };
    string.set("find", make("find", |search| search.find())?)?;
    string.set("match", make("match", |search| search.first_captures())?)?;
    string.set("gsub", make("gsub", |search| search.substitute())?)?;
    make("gmatch", |search| search.next_match())
}

fn text_argument(lua: &Lua, function: &str, place: usize, given: Value) -> Result<LuaString> {
    match given {
        Value::String(text) => Ok(text),
        other => lua
            .coerce_string(other.clone())?
            .ok_or_else(|| wrong_argument(function, place, "string", &other)),
    }
}

impl Search<'_> {
    fn whole(&self, place: usize, given: &Value) -> Result<Option<i64>> {
        let number = (!given.is_nil()).then(|| number(self.lua, self.name, place, given));
        Ok(number.transpose()?.map(|number| i64::from(number as i32)))
    }

    /// Where the third argument says to begin, from 0. It may be past the end.
    fn start(&self) -> Result<usize> {
        let place = self.whole(3, &self.third)?.unwrap_or(1);
        let length = self.matcher.text.len() as i64;
        let place = if place < 0 { length + place + 1 } else { place };
        Ok(place.max(1) as usize - 1)
    }

    fn first_match(&mut self, from: usize, is_anchored: bool) -> Result<Option<Range<usize>>> {
        let starts = from..=self.matcher.text.len();
        for start in starts.take(if is_anchored { 1 } else { usize::MAX }) {
            if let Some(end) = self.matcher.at(start)? {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    fn find(&mut self) -> Result<MultiValue> {
        let from = self.start()?;
        let demands_plain = !matches!(self.fourth, Value::Nil | Value::Boolean(false));
        self.matcher.spend(self.pattern.len())?;
        let found = if demands_plain || !self.pattern.iter().any(|it| SPECIALS.contains(it)) {
            let rest = self.matcher.text.get(from..);
            let start = rest.and_then(|rest| memchr::memmem::find(rest, self.pattern));
            let searched = start.or(rest.map(<[u8]>::len)).unwrap_or(0);
            self.matcher.spend(searched / 32)?;
            start.map(|start| from + start..from + start + self.pattern.len())
        } else {
            let is_anchored = self.matcher.take_anchor();
            self.first_match(from, is_anchored)?
        };
        match found {
            Some(found) => {
                (found.start + 1, found.end, self.captures(None)?).into_lua_multi(self.lua)
            }
            None => Value::Nil.into_lua_multi(self.lua),
        }
    }

    fn first_captures(&mut self) -> Result<MultiValue> {
        let is_anchored = self.matcher.take_anchor();
        match self.first_match(self.start()?, is_anchored)? {
            Some(found) => self.captures(Some(found)),
            None => Value::Nil.into_lua_multi(self.lua),
        }
    }

    /// Where the search after it begins, and then its captures.
    fn next_match(&mut self) -> Result<MultiValue> {
        let Some(found) = self.first_match(self.start()?, false)? else {
            return Ok(MultiValue::new());
        };
        let next = found.end + 1 + usize::from(found.is_empty());
        (next, self.captures(Some(found))?).into_lua_multi(self.lua)
    }

    /// `whole` stands in if the pattern captures nothing.
    fn captures(&mut self, whole: Option<Range<usize>>) -> Result<MultiValue> {
        let count = self.matcher.captures.len().max(whole.is_some().into());
        let whole = whole.unwrap_or_default();
        (0..count).map(|at| self.capture(at, &whole)).collect()
    }

    fn capture(&mut self, index: usize, whole: &Range<usize>) -> Result<Value> {
        let range = match self.matcher.captures.get(index) {
            Some(Capture::Text(range)) => range.clone(),
            Some(Capture::Position(at)) => return self.lua.pack(at + 1),
            Some(Capture::Open(_)) => return Err(Error::runtime("unfinished capture")),
            None if index == 0 => whole.clone(),
            None => return Err(Error::runtime("invalid capture index")),
        };
        self.pay_for_value(range.len())?;
        let text = self.lua.create_string(&self.matcher.text[range]);
        text.map(Value::String)
    }

    fn pay_for_value(&mut self, bytes: usize) -> Result<()> {
        let values = 1 + bytes / BYTES_PER_STEP as usize;
        self.matcher.spend(values * UNITS_PER_VALUE)
    }

    fn substitute(&mut self) -> Result<MultiValue> {
        let text = self.matcher.text;
        let most = self.whole(4, &self.fourth)?.unwrap_or(i64::MAX);
        let template = match &self.third {
            Value::Function(_) | Value::Table(_) => None,
            other => Some(
                self.lua
                    .coerce_string(other.clone())?
                    .ok_or_else(|| wrong_argument(self.name, 3, "string/function/table", other))?,
            ),
        };
        let template = template.map(|template| template.as_bytes());
        let is_anchored = self.matcher.take_anchor();
        let mut result = Vec::new();
        let mut copied = 0;
        let mut from = 0;
        let mut count = 0;
        while count < most && !(is_anchored && count > 0) {
            let Some(found) = self.first_match(from, is_anchored)? else {
                break;
            };
            self.append(&mut result, &text[copied..found.start])?;
            match &template {
                Some(template) => self.fill(template, &found, &mut result)?,
                None => self.look_up(&found, &mut result)?,
            }
            copied = found.end;
            from = found.end + usize::from(found.is_empty());
            count += 1;
        }
        self.append(&mut result, &text[copied..])?;
        (self.lua.create_string(result)?, count).into_lua_multi(self.lua)
    }

    /// The result lies outside Luau's memory until it is whole, and so is limited here.
    fn append(&mut self, result: &mut Vec<u8>, piece: &[u8]) -> Result<()> {
        if self.lua.used_memory() + result.len() + piece.len() > MOST_BYTES {
            return Err(Error::MemoryError(String::new()));
        }
        result.extend_from_slice(piece);
        self.matcher.spend(2 + piece.len() / 8)
    }

    /// A replacement that is text, in which `%1` stands for a capture.
    fn fill(&mut self, mut template: &[u8], found: &Range<usize>, to: &mut Vec<u8>) -> Result<()> {
        while let Some(escape) = memchr::memchr(b'%', template) {
            self.append(to, &template[..escape])?;
            match template.get(escape + 1) {
                Some(b'%') => self.append(to, b"%")?,
                Some(b'0') => self.append(to, &self.matcher.text[found.clone()])?,
                Some(digit @ b'1'..=b'9') => {
                    let capture = self.capture(usize::from(digit - b'1'), found)?;
                    self.append_value(to, capture)?;
                }
                _ => return Err(Error::runtime("invalid use of '%' in replacement string")),
            }
            template = &template[escape + 2..];
        }
        self.append(to, template)
    }

    /// A replacement that a function gives or a table holds. Nil and false keep the match.
    fn look_up(&mut self, found: &Range<usize>, to: &mut Vec<u8>) -> Result<()> {
        self.pay_for_value(0)?;
        let value = match self.third.clone() {
            Value::Function(function) => {
                let captures = self.captures(Some(found.clone()))?;
                self.matcher.settle()?;
                function.call(captures)?
            }
            Value::Table(table) => table.get(self.capture(0, found)?)?,
            _ => Value::Nil,
        };
        match value {
            Value::Nil | Value::Boolean(false) => {
                self.append(to, &self.matcher.text[found.clone()])
            }
            value => self.append_value(to, value),
        }
    }

    fn append_value(&mut self, to: &mut Vec<u8>, value: Value) -> Result<()> {
        let invalid = format_args!("invalid replacement value (a {})", value.type_name());
        let text = self.lua.coerce_string(value.clone())?;
        self.append(to, &text.ok_or_else(|| Error::runtime(invalid))?.as_bytes())
    }
}
