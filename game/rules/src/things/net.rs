//! Nets.

use engine::{Behaviour, Handle, Method, Reflect, Value};

use crate::{BuiltIn, LevelState, Play, cues, events, shoal};

/// The diver passes; the shoal stays in the cell before.
#[derive(Clone, Default)]
pub struct Net;

impl Reflect for Net {}

impl BuiltIn for Net {
    const ID: &str = "base:net";
}

impl Behaviour<LevelState> for Net {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SHOAL_ENTERS, hold_back)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn hold_back(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(diver) = events::diver(values) {
        shoal::release(play, diver);
        cues::give(play, cues::NET, me);
    }
}
