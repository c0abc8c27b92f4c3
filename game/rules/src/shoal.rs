//! Shoals: the things that follow a diver, of whatever kind declares that it `follows`.
//!
//! A follower is always in its diver's cell. Where it is drawn is the stage's business.

use engine::{Cell, Handle, Hits, Value};

use crate::kind::answers;
use crate::{Diver, Play, Role, ThingRef, cues, events, has_role};

/// Whether it is a follower that follows nobody.
pub(crate) fn is_resting(play: &Play, thing: Handle) -> bool {
    let is_free = |thing: ThingRef| thing.is(Role::Follower) && thing.leader().is_none();
    ThingRef::of_entity(play, thing).is_some_and(is_free) && !play.is_leaving(thing)
}

fn leader_of(play: &Play, thing: Handle) -> Option<Handle> {
    ThingRef::of_entity(play, thing)?.leader()
}

/// Answers [`events::DIVER_ENTERS`] for a follower that is gathered where it rests.
pub(crate) fn be_gathered(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(diver) = events::diver(values) {
        join(play, me, diver);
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

fn set_leader(play: &mut Play, fish: Handle, leader: Option<Handle>) {
    let before = leader_of(play, fish);
    answers::store_leader(play, fish, leader);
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
    fish.retain(|fish| leader_of(play, *fish) == Some(diver));
    fish
}

pub(crate) fn bring(play: &mut Play, diver: Handle, to: Cell) {
    for fish in members(play, diver) {
        play.place(fish, to.centre());
        play.state.move_fish();
    }
}

/// The whole shoal comes to rest where it is.
pub(crate) fn release(play: &mut Play, diver: Handle) {
    for fish in members(play, diver) {
        leave(play, fish);
    }
}

/// The diver is changing colour: those that cannot come to rest where they are.
pub(crate) fn leave_behind(play: &mut Play, diver: Handle) {
    for fish in members(play, diver) {
        if !has_role(play, fish, Role::BothColours) {
            leave(play, fish);
        }
    }
}
