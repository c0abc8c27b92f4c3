//! The built-in kinds of thing, one to a file.
//!
//! Each says what it is through [`BuiltIn`](crate::BuiltIn), and when it acts through methods that
//! are named for the [`events`](crate::events) that they answer. No kind knows of another, save that the
//! kinds of fish share what `fish` declares.

mod arrow;
mod bell;
mod checkpoint;
mod crates;
mod door;
mod eel;
mod fan;
mod fish;
mod flounder;
mod gate;
mod goby;
mod gravity_floor;
mod hunter;
mod ink;
mod lift;
mod moon;
mod net;
mod pearl;
mod pike;
mod placeholder;
mod plate;
mod portal;
mod ramp;
mod sieve;
mod sign;
mod sluice;
mod spikes;
mod start;
mod switch;
mod tally;
mod whirlpool;

use std::sync::{Arc, LazyLock};

use engine::{Direction, Handle};

use crate::kind::add_built_in;
use crate::{Diver, Kinds, Marks, Play};

/// Exports each kind, and adds it to [`base_kinds`].
macro_rules! built_in {
    ($($file:ident::$kind:ident,)+) => {
        $(pub use $file::$kind;)+

        fn add_things(kinds: &mut Kinds) {
            $(add_built_in::<$kind>(kinds);)+
        }
    };
}

// Kinds of one update order take their turns in this order, which replays rely on. Add at the end.
built_in! {
    start::Start,
    fish::Fish,
    gate::Gate,
    spikes::Spikes,
    sign::Sign,
    pearl::Pearl,
    crates::Crate,
    switch::Switch,
    plate::Plate,
    door::Door,
    sluice::Sluice,
    arrow::Arrow,
    gravity_floor::GravityFloor,
    net::Net,
    pike::Pike,
    bell::Bell,
    fan::Fan,
    lift::Lift,
    portal::Portal,
    ramp::Ramp,
    checkpoint::Checkpoint,
    placeholder::Placeholder,
    flounder::Flounder,
    goby::Goby,
    sieve::Sieve,
    hunter::Hunter,
    whirlpool::Whirlpool,
    moon::Moon,
    tally::Tally,
    ink::Ink,
    eel::Eel,
}

/// The kinds that are written in Rust. Mods and scripts extend a copy.
pub fn base_kinds() -> Arc<Kinds> {
    static KINDS: LazyLock<Arc<Kinds>> = LazyLock::new(|| {
        let mut kinds = Kinds::default();
        add_built_in::<Diver>(&mut kinds);
        add_things(&mut kinds);
        Arc::new(kinds)
    });
    KINDS.clone()
}

/// Marks a thing's own cell, given the way that it faces.
fn mark_cell(play: &mut Play, me: Handle, mark: impl FnOnce(&mut Marks, Direction)) {
    if let Some(node) = play.node(me).copied() {
        let cell = node.transform.position.cell();
        play.state
            .terrain
            .mark(cell, |marks| mark(marks, node.facing));
    }
}

/// The hooks of a thing that has the level look at itself again whenever it comes, changes or
/// goes. `$again` is the method of [`LevelState`] that asks for that.
macro_rules! reshapes_level {
    ($again:ident) => {
        fn init(play: &mut Play, me: engine::Handle) {
            crate::events::listen::<Self>(play, me);
            play.state.$again();
        }

        fn changed(play: &mut Play, _me: engine::Handle) {
            play.state.$again();
        }

        fn shutdown(play: &mut Play, _me: engine::Handle) {
            play.state.$again();
        }
    };
}

/// Declares a thing that has no fields and does nothing but mark its cell.
macro_rules! marking_thing {
    ($(#[$doc:meta])* $name:ident, $mark:expr) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $name;

        impl engine::Reflect for $name {}

        impl engine::Behaviour<LevelState> for $name {
            const METHODS: &[(&str, engine::Method<LevelState>)] =
                &[(crate::events::MARK, |play, me, _| super::mark_cell(play, me, $mark))];

            super::reshapes_level!(resurvey);
        }
    };
}

use {marking_thing, reshapes_level};
