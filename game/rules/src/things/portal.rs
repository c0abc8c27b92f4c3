//! Portals. The level only gives a cue: whoever runs it opens the mini dimension.

use engine::{Behaviour, Handle, Method, Text};

use crate::{BuiltIn, Declare, LevelState, Play, cues, events};

engine::reflect! {
    pub struct Portal {
        /// The id of the dimension behind it, or the path of a floor, relative to this one.
        #[field(Setting)]
        pub to: Text = Text::default(),
    }
}

impl BuiltIn for Portal {
    const ID: &str = "base:portal";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.leads_to(|portal| portal.to.clone())
    }
}

impl Behaviour<LevelState> for Portal {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::USE, |play, me, _| {
        cues::give(play, cues::PORTAL, me)
    })];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}
