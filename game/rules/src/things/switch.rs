//! Switches.

use engine::{Behaviour, Handle, Method, Value};

use crate::level::{LevelState, Play};
use crate::{cues, events};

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

impl Behaviour<LevelState> for Switch {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::USE, toggle), (events::SENSE, power)];

    super::reshapes_level!(stir);
}

fn toggle(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some((switch, state)) = play.with_state::<Switch>(me) {
        switch.on = !switch.on;
        state.stir();
        cues::give(play, cues::SWITCH, me);
    }
}

fn power(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some((switch, state)) = play.with_state::<Switch>(me)
        && switch.on
    {
        state.power(switch.channel);
    }
}
