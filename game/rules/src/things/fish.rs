//! Fish, and the shoals that they form.
//!
//! A following fish is always in its diver's cell. Where it is drawn is the stage's business.

use engine::{Behaviour, Cell, Handle, Hits, Method, Value};

use crate::level::{LevelState, Play};
use crate::{Diver, cues, events};

engine::reflect! {
    pub struct Fish {
        /// The diver that it follows, or nothing while it rests.
        #[field(Rule)]
        pub leader: Option<Handle> = None,
    }
}

impl Behaviour<LevelState> for Fish {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::DIVER_ENTERS, diver_enters),
        // To be reached is to be counted.
        (events::COUNT, |_, _, _| {}),
    ];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
        play.state.move_fish();
    }

    fn changed(play: &mut Play, _me: Handle) {
        play.state.move_fish();
    }

    fn shutdown(play: &mut Play, me: Handle) {
        set_leader(play, me, None);
    }
}

fn diver_enters(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(diver) = events::diver(values) {
        join(play, me, diver);
    }
}

pub(crate) fn is_resting(play: &Play, fish: Handle) -> bool {
    play.get::<Fish>(fish)
        .is_some_and(|fish| fish.leader.is_none())
        && !play.is_leaving(fish)
}

/// Adds a resting fish to a diver's shoal.
pub(crate) fn join(play: &mut Play, fish: Handle, diver: Handle) {
    if let Some(cell) = play.cell(diver).filter(|_| is_resting(play, fish)) {
        cues::give(play, cues::FISH, fish);
        set_leader(play, fish, Some(diver));
        play.place(fish, cell.centre());
    }
}

pub(crate) fn set_leader(play: &mut Play, fish: Handle, leader: Option<Handle>) {
    let Some(fish) = play.get_mut::<Fish>(fish) else {
        return;
    };
    let before = std::mem::replace(&mut fish.leader, leader);
    for (diver, change) in [(before, -1), (leader, 1)] {
        if let Some(diver) = diver.and_then(|diver| play.get_mut::<Diver>(diver)) {
            diver.shoal = diver.shoal.saturating_add_signed(change);
        }
    }
    play.state.move_fish();
}

/// The fish that follow a diver.
pub(crate) fn shoal(play: &Play, diver: Handle) -> Hits {
    let Some(cell) = play
        .get::<Diver>(diver)
        .filter(|diver| diver.shoal > 0)
        .map(|diver| diver.cell)
    else {
        return Hits::new();
    };
    let mut fish = play.in_cell(cell);
    fish.retain(|fish| {
        play.get::<Fish>(*fish)
            .is_some_and(|fish| fish.leader == Some(diver))
    });
    fish
}

pub(crate) fn bring_shoal(play: &mut Play, diver: Handle, to: Cell) {
    for fish in shoal(play, diver) {
        play.place(fish, to.centre());
        play.state.move_fish();
    }
}

/// The whole shoal comes to rest where it is.
pub(crate) fn release_shoal(play: &mut Play, diver: Handle) {
    for fish in shoal(play, diver) {
        set_leader(play, fish, None);
    }
}
