//! Pearls, the optional prize.

use engine::{Behaviour, Handle, Method, Value};

use crate::{BuiltIn, Declare, LevelState, Play, Role, cues, events};

engine::reflect! {
    pub struct Pearl {
        /// Whether a diver has been in its cell.
        #[field(Bookkeeping)]
        pub taken: bool = false,
    }
}

impl BuiltIn for Pearl {
    const ID: &str = "base:pearl";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.prize(|pearl| pearl.taken).is(Role::Loose)
    }
}

impl Behaviour<LevelState> for Pearl {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::DIVER_ENTERS, take)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn take(play: &mut Play, me: Handle, _: &[Value]) {
    if let Some(pearl) = play.get_mut::<Pearl>(me).filter(|pearl| !pearl.taken) {
        pearl.taken = true;
        cues::give(play, cues::PEARL, me);
        if play.state.settings.needs_pearls {
            // Has the gates look again.
            play.state.move_fish();
        }
    }
}
