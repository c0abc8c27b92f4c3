//! Plates.

use engine::{Behaviour, Handle, Method, Value};

use super::fish;
use crate::level::{LevelState, Play};
use crate::{Diver, cues, events};

engine::reflect! {
    pub struct Plate {
        /// The channel that it powers while it is held.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// Whether a diver, a crate or a resting fish is in its cell.
        #[field(Bookkeeping)]
        pub held: bool = false,
    }
}

impl Behaviour<LevelState> for Plate {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SENSE, weigh)];

    super::reshapes_level!(stir);
}

fn weigh(play: &mut Play, me: Handle, _: &[Value]) {
    let Some(cell) = play.cell(me) else { return };
    let weighs =
        |thing: &Handle| play.get::<Diver>(*thing).is_some() || fish::is_resting(play, *thing);
    let under_crate = play
        .state
        .terrain
        .marks(cell)
        .is_some_and(|marks| marks.pushable);
    let held = under_crate || play.in_cell(cell).iter().any(weighs);
    let Some((plate, state)) = play.with_state::<Plate>(me) else {
        return;
    };
    if held {
        state.power(plate.channel);
    }
    if std::mem::replace(&mut plate.held, held) != held {
        cues::give(play, cues::PLATE, me);
    }
}
