//! What scripts do while an audit plays them: the events that they hear and call, and the loops
//! whose order cannot be relied on. At any other time nothing is noted.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use engine::Text;
use mlua::{Lua, Value};
use store::Location;

use crate::budget::running_line;

/// A loop's table is judged by this many of its keys.
const KEYS_SAMPLED: usize = 32;

/// A script's file, and a line in it.
pub(crate) type Place = (String, Option<usize>);

#[derive(Default)]
pub(crate) struct Observations {
    /// Each event that is subscribed to, and where that was first seen.
    pub heard: BTreeMap<Text, Place>,
    pub called: BTreeSet<Text>,
    pub unordered_loops: BTreeSet<Place>,
    running: Option<Location>,
}

thread_local! {
    static WATCH: RefCell<Option<Observations>> = const { RefCell::new(None) };
}

impl Observations {
    /// Adds what scripts do on this thread during `play`.
    pub fn watch<T>(&mut self, play: impl FnOnce() -> T) -> T {
        WATCH.set(Some(std::mem::take(self)));
        let result = play();
        *self = WATCH.take().unwrap_or_default();
        result
    }

    fn place(&self, lua: &Lua) -> Option<Place> {
        Some((self.running.as_ref()?.to_string(), running_line(lua)))
    }
}

fn note<T>(change: impl FnOnce(&mut Observations) -> T) -> Option<T> {
    WATCH.with_borrow_mut(|watch| watch.as_mut().map(change))
}

pub(crate) fn is_on() -> bool {
    note(|_| ()).is_some()
}

/// Puts what is noted during `run` down to this script.
pub(crate) fn in_script<T>(script: &Location, run: impl FnOnce() -> T) -> T {
    let outer = note(|seen| seen.running.replace(script.clone()));
    let result = run();
    if let Some(outer) = outer {
        note(|seen| seen.running = outer);
    }
    result
}

pub(crate) fn subscribed(lua: &Lua, event: &Text) {
    note(|seen| {
        if !seen.heard.contains_key(event) {
            let place = seen.place(lua);
            seen.heard.extend(place.map(|place| (event.clone(), place)));
        }
    });
}

pub(crate) fn called(event: &Text) {
    note(|seen| seen.called.insert(event.clone()));
}

/// Is given the first two values of a `for … in`: a table, or a function and then its table.
///
/// Luau orders keys by their hashes. An entity's is that of its handle, and is alike everywhere,
/// but a table's or a function's is that of its address.
pub(crate) fn iterated(lua: &Lua, (first, second): (Value, Value)) -> mlua::Result<()> {
    let Some(table) = first.as_table().or(second.as_table()) else {
        return Ok(());
    };
    let has_address =
        |key: &Value| key.is_table() || key.is_function() || key.is_userdata() || key.is_buffer();
    let entries = table.pairs::<Value, Value>().flatten().take(KEYS_SAMPLED);
    let keys: Vec<_> = entries.map(|(key, _)| has_address(&key)).collect();
    if keys.len() > 1 && keys.contains(&true) {
        note(|seen| seen.unordered_loops.extend(seen.place(lua)));
    }
    Ok(())
}
