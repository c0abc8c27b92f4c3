//! Shoals: the things that follow a diver, of whatever kind declares that it `follows`.
//!
//! A follower is always in its diver's cell. Where it is drawn is the stage's business. Followers
//! are in line, in a shoal and at rest alike: whichever joined or came to rest last is last.

use engine::{Callback, Cell, Handle, Hits, Removal, Value};

use crate::kind::answers;
use crate::{Diver, Following, Play, Role, ThingRef, cues, events, has_role};

/// Whether it is a follower that follows nobody.
pub(crate) fn is_resting(play: &Play, thing: Handle) -> bool {
    let is_free = |thing: ThingRef| thing.is(Role::Follower) && thing.leader().is_none();
    ThingRef::of_entity(play, thing).is_some_and(is_free) && !play.is_leaving(thing)
}

fn following(play: &Play, thing: Handle) -> Following {
    let thing = ThingRef::of_entity(play, thing);
    thing.and_then(ThingRef::following).unwrap_or_default()
}

/// Answers [`events::DIVER_ENTERS`] for a follower that is gathered where it rests.
pub(crate) fn be_gathered(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(diver) = events::diver(values) {
        join(play, me, diver);
    }
}

/// Tells the things in a cell that a diver has entered. Those that join it keep their order.
pub(crate) fn meet(play: &mut Play, diver: Handle, cell: Cell) {
    let waiting = resting_in(play, cell);
    events::in_cell(play, events::DIVER_ENTERS, cell, diver);
    if waiting.len() > 1 {
        for fish in waiting {
            let leader = following(play, fish).leader;
            go_to_back(play, fish, leader);
        }
    }
}

/// Adds a resting follower to a diver's shoal.
pub(crate) fn join(play: &mut Play, fish: Handle, diver: Handle) {
    if let Some(cell) = play.cell(diver).filter(|_| is_resting(play, fish)) {
        cues::give(play, cues::FISH, fish);
        set_leader(play, fish, Some(diver));
        play.place(fish, cell.centre());
    }
}

/// A follower comes to rest where it is.
pub(crate) fn leave(play: &mut Play, fish: Handle) {
    set_leader(play, fish, None);
}

/// A follower comes to rest in another cell.
pub(crate) fn send(play: &mut Play, fish: Handle, to: Cell) {
    leave(play, fish);
    play.place(fish, to.centre());
}

fn go_to_back(play: &mut Play, fish: Handle, leader: Option<Handle>) {
    let arrival = play.state.next_arrival();
    answers::store_following(play, fish, Following { leader, arrival });
}

fn set_leader(play: &mut Play, fish: Handle, leader: Option<Handle>) {
    let before = following(play, fish).leader;
    go_to_back(play, fish, leader);
    for (diver, change) in [(before, -1), (leader, 1)] {
        if let Some(diver) = diver.and_then(|diver| play.get_mut::<Diver>(diver)) {
            diver.shoal = diver.shoal.saturating_add_signed(change);
        }
    }
    play.state.move_fish();
}

/// Those that follow a diver, by index.
pub(crate) fn members(play: &Play, diver: Handle) -> Hits {
    let Some(leader) = play.get::<Diver>(diver).filter(|diver| diver.shoal > 0) else {
        return Hits::new();
    };
    let mut fish = play.in_cell(leader.cell);
    fish.retain(|fish| following(play, *fish).leader == Some(diver));
    fish
}

/// First in line first.
pub(crate) fn line_up(play: &Play, mut fish: Hits) -> Hits {
    fish.sort_by_key(|fish| following(play, *fish).arrival);
    fish
}

/// Those that follow a diver, in line.
pub(crate) fn line(play: &Play, diver: Handle) -> Hits {
    line_up(play, members(play, diver))
}

/// Those that rest in a cell, in line.
pub(crate) fn resting_in(play: &Play, cell: Cell) -> Hits {
    let mut fish = play.in_cell(cell);
    fish.retain(|fish| is_resting(play, *fish));
    line_up(play, fish)
}

pub(crate) fn bring(play: &mut Play, diver: Handle, to: Cell) {
    for fish in members(play, diver) {
        play.place(fish, to.centre());
        play.state.move_fish();
    }
}

/// The whole shoal comes to rest where it is.
pub(crate) fn release(play: &mut Play, diver: Handle) {
    for fish in line(play, diver) {
        leave(play, fish);
    }
}

/// The diver is changing colour: those that cannot come to rest where they are.
pub(crate) fn leave_behind(play: &mut Play, diver: Handle) {
    for fish in line(play, diver) {
        if !has_role(play, fish, Role::BothColours) {
            leave(play, fish);
        }
    }
}

/// The last fish of a line is eaten. Returns whether there was one.
///
/// Of fish that the rules cannot tell from that one, it is the last by index that goes, and the
/// other takes its place in the line. Replays in which a script watches one fish rely on that.
pub(crate) fn eat_last(play: &mut Play, line: &[Handle]) -> bool {
    let Some(&last) = line.last() else {
        return false;
    };
    let breed = |fish: Handle| ThingRef::of_entity(play, fish).map(ThingRef::breed);
    let alike = line.iter().filter(|fish| breed(**fish) == breed(last));
    let prey = alike.max().copied().unwrap_or(last);
    answers::store_following(play, last, following(play, prey));
    cues::give(play, cues::trace::EATEN, prey);
    leave(play, prey);
    // It lingers until the next tick, and no gate may count it meanwhile.
    let _deleted = play.unsubscribe(events::COUNT, Callback::method(prey, events::COUNT));
    play.remove(prey, Removal::Pool);
    true
}
