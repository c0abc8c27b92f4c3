//! The events that every level has. Things hear of the diver and of each other only through
//! these, so a new kind of thing, or a script, joins in by subscribing.
//!
//! A script may delete or disable any of them; it then simply reaches nobody.

use engine::{Area, Callback, Cell, Fixed, Handle, Text, Value};

use crate::level::Play;

/// In the cell that a diver's centre has entered. Gives the diver.
pub const DIVER_ENTERS: &str = "diver_enters";
/// In the same cell just before, if the diver has a shoal, which is still in the cell before.
pub const SHOAL_ENTERS: &str = "shoal_enters";
/// In a box around the cell that a diver left, with the diver and `false`; then around the cell
/// that it entered, with `true`.
pub const DIVER_NEAR: &str = "diver_near";
/// How far that box reaches.
pub const NEAR: Fixed = Fixed::from_int(2);
/// In the diver's cell, when it presses `enter`. Gives the diver.
pub const USE: &str = "use";
/// Everywhere. Gives the diver.
pub const DIVER_DIES: &str = "diver_dies";
/// In the reach of a thing that counts, which it gives. Whatever answers it is counted.
pub const COUNT: &str = "count";
/// Everywhere, at the end of a tick on which any fish moved, came or went.
pub const FISH_MOVED: &str = "fish_moved";
/// Everywhere, at the end of a tick on which anything changed cell: switches and plates power
/// their channels.
pub const SENSE: &str = "sense";
/// Straight after: doors, fans and crates respond.
pub const REACT: &str = "react";
/// When the terrain's marks are made afresh: blocks cover their cells.
pub const COVER: &str = "cover";
/// Straight after: other things mark theirs.
pub const MARK: &str = "mark";

// Scripts were free to name events and functions before the two below existed, hence their prefix.

/// In the four cells beside the one that a diver has entered, whatever their colour. Gives the diver.
pub const DIVER_BESIDE: &str = "base:diver_beside";
/// Everywhere, on each shift, once the diver has gathered the fish of its new cell. Things hear it
/// in the floor's order, and channels are worked out only after the last. Gives the diver.
pub const TIDE: &str = "base:tide";

pub const ALL: [&str; 13] = [
    DIVER_BESIDE,
    TIDE,
    DIVER_ENTERS,
    SHOAL_ENTERS,
    DIVER_NEAR,
    USE,
    DIVER_DIES,
    COUNT,
    FISH_MOVED,
    SENSE,
    REACT,
    COVER,
    MARK,
];

/// The event that is called everywhere when a channel comes on or goes off, if anything has made it.
pub(crate) fn of_channel(channel: u8, is_on: bool) -> Text {
    let edge = if is_on { "on" } else { "off" };
    engine::format_text!("channel_{channel}_{edge}")
}

pub fn is_channel_event(name: &str) -> bool {
    (0..128).any(|channel| name == of_channel(channel, true) || name == of_channel(channel, false))
}

/// Subscribes each of a built-in thing's methods to the event of the same name.
pub(crate) fn listen<T: engine::Behaviour<crate::LevelState>>(play: &mut Play, me: Handle) {
    for (event, _) in T::METHODS {
        let _deleted = play.subscribe(event, Callback::method(me, event));
    }
}

pub(crate) fn everywhere(play: &mut Play, event: &str, values: &[Value]) {
    let _deleted = play.call_event(event, values);
}

pub(crate) fn tide(play: &mut Play, diver: Handle) {
    everywhere(play, TIDE, &[Value::Entity(diver)]);
}

/// The level's own event that `name` stands for, with or without its prefix.
pub fn named(name: &str) -> Option<&'static str> {
    let is_it = |event: &&str| *event == name || event.strip_prefix("base:") == Some(name);
    ALL.into_iter().find(is_it)
}

/// Returns how many subscribers it reached.
pub(crate) fn in_area(play: &mut Play, event: &str, area: Area, values: &[Value]) -> usize {
    play.call_area_event(event, area, values).unwrap_or(0)
}

pub(crate) fn in_cell(play: &mut Play, event: &str, cell: Cell, diver: Handle) {
    let area = Area::square(cell.centre(), Fixed::HALF - Fixed::EPSILON);
    in_area(play, event, area, &[Value::Entity(diver)]);
}

/// The diver that an event gave.
pub(crate) fn diver(values: &[Value]) -> Option<Handle> {
    values.first().and_then(Value::as_entity)
}
