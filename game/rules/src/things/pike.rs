//! Pike.

use engine::{Behaviour, Handle, Method, Reflect, Removal, Value};

use crate::{BuiltIn, LevelState, Play, cues, events, shoal};

/// Takes one fish each time a shoal enters its cell.
#[derive(Clone, Default)]
pub struct Pike;

impl Reflect for Pike {}

impl BuiltIn for Pike {
    const ID: &str = "base:pike";
}

impl Behaviour<LevelState> for Pike {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SHOAL_ENTERS, strike)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn strike(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(prey) = events::diver(values).and_then(|diver| shoal::members(play, diver).pop()) {
        shoal::leave(play, prey);
        // It lingers until the next tick, and no gate may count it meanwhile.
        let _deleted =
            play.unsubscribe(events::COUNT, engine::Callback::method(prey, events::COUNT));
        play.remove(prey, Removal::Pool);
        cues::give(play, cues::PIKE, me);
    }
}
