//! Whirlpools, which carry a shoal off and let its diver pass.

use engine::{Behaviour, Handle, Method, Text, Value};

use crate::{BuiltIn, Declare, LevelState, Play, cues, events, shoal};

engine::reflect! {
    pub struct Whirlpool {
        /// The name of the thing at which a shoal comes to rest. With none, it is only a way out.
        #[field(Setting)]
        pub to: Text = Text::default(),
    }
}

impl BuiltIn for Whirlpool {
    const ID: &str = "base:whirlpool";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.points_at("to")
    }
}

impl Behaviour<LevelState> for Whirlpool {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SHOAL_ENTERS, carry_off)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn carry_off(play: &mut Play, me: Handle, values: &[Value]) {
    let way_out = play.get::<Whirlpool>(me).and_then(|it| play.named(&it.to));
    let to = way_out.and_then(|thing| play.cell(thing));
    let (Some(from), Some(to), Some(diver)) = (play.cell(me), to, events::diver(values)) else {
        return;
    };
    for fish in shoal::line(play, diver) {
        cues::give_at(play, cues::trace::SUNK, fish, from);
        shoal::send(play, fish, to);
    }
    cues::give(play, cues::WHIRLPOOL, me);
}
