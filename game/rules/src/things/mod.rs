//! The built-in kinds of thing, one to a file.
//!
//! A thing's methods are named for the [`events`](crate::events) that they answer.

mod arrow;
mod bell;
mod checkpoint;
pub(crate) mod crates;
mod door;
mod fan;
pub(crate) mod fish;
mod gate;
mod gravity_floor;
mod lift;
mod net;
mod pearl;
mod pike;
mod placeholder;
mod plate;
mod portal;
mod ramp;
mod sign;
mod sluice;
mod spikes;
mod switch;

use std::sync::{Arc, LazyLock};

use engine::{Behaviour, CellRect, Direction, Handle, Kind, Reflect, Registry, Value};

pub use arrow::Arrow;
pub use bell::Bell;
pub use checkpoint::Checkpoint;
pub use crates::Crate;
pub use door::Door;
pub use fan::Fan;
pub use fish::Fish;
pub use gate::Gate;
pub use gravity_floor::GravityFloor;
pub use lift::Lift;
pub use net::Net;
pub use pearl::Pearl;
pub use pike::Pike;
pub use placeholder::{PLACEHOLDER, Placeholder};
pub use plate::Plate;
pub use portal::Portal;
pub use ramp::Ramp;
pub use sign::Sign;
pub use sluice::Sluice;
pub use spikes::Spikes;
pub use switch::Switch;

use crate::level::{LevelState, Play};
use crate::terrain::Marks;
use crate::{Diver, Thing};

/// The kinds of entity that a level can hold.
pub type Kinds = Registry<LevelState>;

pub const START: &str = "base:start";
pub const DIVER: &str = "base:diver";
pub const GATE: &str = "base:gate";
pub const FISH: &str = "base:fish";

/// Where a diver begins.
#[derive(Clone, Default)]
pub struct Start;

impl Reflect for Start {}

impl Behaviour<LevelState> for Start {}

/// The kinds that are written in Rust. Mods and scripts extend a copy.
pub fn base_kinds() -> Arc<Kinds> {
    static KINDS: LazyLock<Arc<Kinds>> = LazyLock::new(|| {
        let mut kinds = Kinds::default();
        kinds.add::<Diver>(DIVER);
        kinds.add::<Start>(START);
        kinds.add::<Fish>(FISH);
        kinds.add::<Gate>(GATE);
        kinds.add::<Spikes>("base:spikes");
        kinds.add::<Sign>("base:sign");
        kinds.add::<Pearl>("base:pearl");
        kinds.add::<Crate>("base:crate");
        kinds.add::<Switch>("base:switch");
        kinds.add::<Plate>("base:plate");
        kinds.add::<Door>("base:door");
        kinds.add::<Sluice>("base:sluice");
        kinds.add::<Arrow>("base:arrow");
        kinds.add::<GravityFloor>("base:gravity_floor");
        kinds.add::<Net>("base:net");
        kinds.add::<Pike>("base:pike");
        kinds.add::<Bell>("base:bell");
        kinds.add::<Fan>("base:fan");
        kinds.add::<Lift>("base:lift");
        kinds.add::<Portal>("base:portal");
        kinds.add::<Ramp>("base:ramp");
        kinds.add::<Checkpoint>("base:checkpoint");
        kinds.add::<Placeholder>(PLACEHOLDER);
        Arc::new(kinds)
    });
    KINDS.clone()
}

/// The cells that a thing fills, if it is a block: a crate, a door, a sluice or a ramp.
pub fn footprint(kinds: &Kinds, thing: &Thing) -> Option<CellRect> {
    let kind = kinds.kind(&thing.kind)?;
    let is = |id: &str| {
        kinds
            .kind(id)
            .is_some_and(|base: Kind| kinds.is_a(kind, base))
    };
    if let Some(default) = kinds.prototype::<Crate>(kind) {
        let size = thing.get("size").and_then(Value::as_int);
        let size = size.map_or(default.size, |size| size.clamp(1, 2) as i32);
        Some(CellRect::sized(thing.at, size, size))
    } else if is("base:sluice") {
        let facing = thing
            .get("facing")
            .and_then(Value::as_text)
            .and_then(Direction::from_name);
        Some(Sluice::cells(thing.at, facing.unwrap_or_default()))
    } else {
        (is("base:door") || is("base:ramp")).then(|| CellRect::sized(thing.at, 1, 1))
    }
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
