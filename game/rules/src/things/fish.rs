//! Fish.

use engine::{Behaviour, Handle, Method};

use crate::kind::answers;
use crate::{BuiltIn, Declare, LevelState, Play, Role, events, shoal};

engine::reflect! {
    pub struct Fish {
        /// The diver that it follows, or nothing while it rests.
        #[field(Rule)]
        pub leader: Option<Handle> = None,
    }
}

impl BuiltIn for Fish {
    const ID: &str = "base:fish";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.follows(|fish| fish.leader, |fish, diver| fish.leader = diver)
            .is(Role::Counted)
            .is(Role::Loose)
    }
}

impl Behaviour<LevelState> for Fish {
    const METHODS: &[(&str, Method<LevelState>)] = &[
        (events::DIVER_ENTERS, shoal::be_gathered),
        (events::COUNT, answers::be_counted),
    ];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
        play.state.move_fish();
    }

    fn changed(play: &mut Play, _me: Handle) {
        play.state.move_fish();
    }

    fn shutdown(play: &mut Play, me: Handle) {
        shoal::leave(play, me);
    }
}
