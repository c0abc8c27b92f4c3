//! Plates.

use engine::{Behaviour, Handle, Method, Value};

use crate::kind::answers;
use crate::{BuiltIn, Declare, Diver, LevelState, Play, cues, events};

engine::reflect! {
    pub struct Plate {
        /// The channel that it powers while it is held.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// Whether a diver, a crate, a resting fish or something heavy is in its cell.
        #[field(Bookkeeping)]
        pub held: bool = false,
    }
}

impl BuiltIn for Plate {
    const ID: &str = "base:plate";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.powers(|plate| plate.held.then_some(plate.channel))
    }
}

impl Behaviour<LevelState> for Plate {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SENSE, weigh)];

    super::reshapes_level!(stir);
}

fn weigh(play: &mut Play, me: Handle, values: &[Value]) {
    let Some(cell) = play.cell(me) else { return };
    let weighs =
        |thing: &Handle| play.get::<Diver>(*thing).is_some() || answers::weighs(play, *thing);
    let held = play.state.terrain.is_pushable(cell) || play.in_cell(cell).iter().any(weighs);
    if let Some(plate) = play.get_mut::<Plate>(me)
        && std::mem::replace(&mut plate.held, held) != held
    {
        cues::give(play, cues::PLATE, me);
    }
    answers::power(play, me, values);
}
