//! Ink: a patch in which black and white change places.

use engine::{Behaviour, Cell, CellRect, Group, Handle, Method};

use crate::level::has_diver_in;
use crate::{BuiltIn, Declare, LevelState, Play, ThingRef, cues, events};

engine::reflect! {
    pub struct Ink {
        /// Its patch is turned while this channel is powered.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// How many cells its patch spans, from its own to the east.
        #[field(Setting, 1..=64)]
        pub width: u8 = 1,
        /// How many cells its patch spans, from its own to the south.
        #[field(Setting, 1..=64)]
        pub height: u8 = 1,
        /// Whether its patch is turned now.
        #[field(Bookkeeping)]
        pub spilt: bool = false,
        /// The first cell that it has turned, by which it turns them back if it is moved.
        #[field(Bookkeeping, -100_000..=100_000)]
        first: Cell = Cell::new(0, 0),
        /// The last.
        #[field(Bookkeeping, -100_000..=100_000)]
        last: Cell = Cell::new(0, 0),
    }
}

impl Ink {
    fn turned(&self) -> Option<CellRect> {
        self.spilt.then(|| CellRect::between(self.first, self.last))
    }
}

impl BuiltIn for Ink {
    const ID: &str = "base:ink";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.footprint(|ink| [ink.width.into(), ink.height.into()])
    }
}

impl Behaviour<LevelState> for Ink {
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::REACT, |play, me, _| Self::update(play, me))];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
        play.state.stir();
    }

    fn changed(play: &mut Play, _me: Handle) {
        play.state.stir();
    }

    /// It updates only while it waits for a diver to leave.
    fn update(play: &mut Play, me: Handle) {
        let (Some(thing), Some(ink)) = (ThingRef::of_entity(play, me), play.get::<Self>(me)) else {
            return;
        };
        let is_powered = play.state.is_powered(ink.channel);
        let wanted = is_powered.then(|| thing.footprint());
        let is_due = wanted != ink.turned();
        let mut patches = wanted.into_iter().chain(ink.turned());
        let waits = is_due && patches.any(|patch| has_diver_in(play, patch));
        play.set_group(me, Group::Updateable, waits);
        if is_due && !waits {
            spill(play, me, wanted);
            cues::give(play, cues::INK, me);
        }
    }

    fn shutdown(play: &mut Play, me: Handle) {
        spill(play, me, None);
    }
}

/// Turns back what it had turned, and turns `patch`.
fn spill(play: &mut Play, me: Handle, patch: Option<CellRect>) {
    let Some((ink, state)) = play.with_state::<Ink>(me) else {
        return;
    };
    let terrain = &mut state.terrain;
    let bounds = terrain.grid().bounds();
    for patch in ink.turned().into_iter().chain(patch) {
        for cell in patch.within(bounds).cells() {
            terrain.paint(cell, terrain.grid().get(cell).flipped());
        }
    }
    ink.spilt = patch.is_some();
    ink.first = patch.unwrap_or_default().min;
    ink.last = patch.unwrap_or_default().max;
    state.resurvey();
}
