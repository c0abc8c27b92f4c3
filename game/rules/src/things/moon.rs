//! Moons: switches that the tide throws.

use engine::{Behaviour, Handle, Method, Value};

use crate::kind::answers;
use crate::{BuiltIn, Declare, LevelState, Play, cues, events};

engine::reflect! {
    pub struct Moon {
        /// The channel that it powers while it is full.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// Each tide toggles this.
        #[field(Setting)]
        pub full: bool = false,
    }
}

impl BuiltIn for Moon {
    const ID: &str = "base:moon";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.powers(|moon| moon.full.then_some(moon.channel))
    }
}

impl Behaviour<LevelState> for Moon {
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::TIDE, turn), (events::SENSE, answers::power)];

    super::reshapes_level!(stir);
}

fn turn(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some((moon, state)) = play.with_state::<Moon>(me) {
        moon.full = !moon.full;
        state.stir();
        cues::give(play, cues::MOON, me);
    }
}
