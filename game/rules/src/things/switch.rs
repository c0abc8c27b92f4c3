//! Switches.

use engine::{Behaviour, Handle, Method, Value};

use crate::kind::answers;
use crate::{BuiltIn, Declare, LevelState, Play, cues, events};

engine::reflect! {
    pub struct Switch {
        /// The channel that it powers while it is on.
        #[field(Setting, 1..=127)]
        pub channel: u8 = 1,
        /// `enter` toggles this.
        #[field(Setting)]
        pub on: bool = false,
    }
}

impl BuiltIn for Switch {
    const ID: &str = "base:switch";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.powers(|switch| switch.on.then_some(switch.channel))
    }
}

impl Behaviour<LevelState> for Switch {
    const METHODS: &[(&str, Method<LevelState>)] =
        &[(events::USE, toggle), (events::SENSE, answers::power)];

    super::reshapes_level!(stir);
}

fn toggle(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some((switch, state)) = play.with_state::<Switch>(me) {
        switch.on = !switch.on;
        state.stir();
        cues::give(play, cues::SWITCH, me);
    }
}
