//! What carries a declaration out: the answers to events that kinds of thing share.

use engine::{Area, CellRect, Group, Handle, Value};

use super::{Following, Role, ThingRef, has_role};
use crate::level::has_diver_in;
use crate::{Diver, Play, cues, events, shoal};

/// Answers [`events::COVER`] for a kind that `blocks`.
pub(crate) fn cover(play: &mut Play, me: Handle, _: &[Value]) {
    let Some(thing) = ThingRef::of_entity(play, me) else {
        return;
    };
    let Some(cover) = thing.cover().filter(|cover| cover.is_in_place) else {
        return;
    };
    let is_pushable = thing.is(Role::Pushable);
    for cell in thing.footprint().cells() {
        let terrain = &mut play.state.terrain;
        let colour = cover.material.over(terrain.grid().get(cell));
        terrain.mark(cell, |marks| {
            marks.cover = Some(colour);
            marks.pushable |= is_pushable;
        });
    }
}

/// Answers [`events::SENSE`] for a kind that `powers`.
pub(crate) fn power(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some(channel) = ThingRef::of_entity(play, me).and_then(ThingRef::powered_channel) {
        play.state.power(channel);
    }
}

/// Answers [`events::COUNT`]. To be reached is to be counted as one, so it adds the rest.
pub(crate) fn be_counted(play: &mut Play, me: Handle, _: &[Value]) {
    let worth = ThingRef::of_entity(play, me).map_or(1, ThingRef::counts_as);
    play.state.beyond_heads += worth - 1;
}

/// Sums all that is counted in an area.
pub(crate) fn count_fish(play: &mut Play, asker: Handle, area: Area) -> i32 {
    let outer = std::mem::take(&mut play.state.beyond_heads);
    let heads = events::in_area(play, events::COUNT, area, &[Value::Entity(asker)]) as i32;
    heads + std::mem::replace(&mut play.state.beyond_heads, outer)
}

/// Returns whether a thing that opens and shuts like a door is open. One that wants to shut on a
/// diver, a pushable block or what `weighs` stays open, and updates on every tick until it is
/// clear.
pub(crate) fn swing(
    play: &mut Play,
    me: Handle,
    cells: CellRect,
    was_open: bool,
    wanted: bool,
) -> bool {
    let is_held = was_open && !wanted && is_occupied(play, cells);
    play.set_group(me, Group::Updateable, is_held);
    let open = wanted || is_held;
    if open != was_open {
        play.state.resurvey();
        cues::give(play, cues::DOOR, me);
    }
    open
}

/// Whether it presses a plate and holds a door open, as a diver and a crate do too.
pub(crate) fn weighs(play: &Play, thing: Handle) -> bool {
    shoal::is_resting(play, thing)
        || (has_role(play, thing, Role::Heavy) && !play.is_leaving(thing))
}

/// Whether there is anything that nothing solid may close on.
pub(crate) fn is_occupied(play: &Play, cells: CellRect) -> bool {
    let terrain = &play.state.terrain;
    has_diver_in(play, cells)
        || cells.cells().any(|cell| terrain.is_pushable(cell))
        || play.in_cells(cells).iter().any(|it| weighs(play, *it))
}

/// Tells the pushable thing that a diver leans on.
pub(crate) fn push(play: &mut Play, pusher: Handle) {
    let Some(diver) = play.get::<Diver>(pusher) else {
        return;
    };
    let beside = diver.cell.step(diver.ahead());
    let candidates = play.in_cells(CellRect::sized(beside.offset(-1, -1), 2, 2));
    let leant_on = candidates.into_iter().find_map(|entity| {
        let thing = ThingRef::of_entity(play, entity)?;
        let pushed = thing.declaration().pushed?;
        let is_beside = thing.footprint().contains(beside);
        is_beside.then_some((entity, pushed))
    });
    if let Some((entity, pushed)) = leant_on {
        pushed(play, entity, pusher);
    }
}

/// Sets whom a follower follows and its place in line, and tells nobody.
pub(crate) fn store_following(play: &mut Play, me: Handle, following: Following) {
    let thing = ThingRef::of_entity(play, me);
    if let Some(write) = thing.and_then(|thing| thing.declaration().set_following.clone()) {
        write(play, me, following);
    }
}
