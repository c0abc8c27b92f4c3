//! Pike.

use engine::{Behaviour, Handle, Method, Reflect, Value};

use crate::{BuiltIn, Declare, LevelState, Play, Role, cues, events, shoal};

/// Takes the last fish in line each time a shoal enters its cell.
#[derive(Clone, Default)]
pub struct Pike;

impl Reflect for Pike {}

impl BuiltIn for Pike {
    const ID: &str = "base:pike";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::GoesByLine)
    }
}

impl Behaviour<LevelState> for Pike {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SHOAL_ENTERS, strike)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn strike(play: &mut Play, me: Handle, values: &[Value]) {
    if let Some(diver) = events::diver(values)
        && shoal::eat_last(play, &shoal::line(play, diver))
    {
        cues::give(play, cues::PIKE, me);
    }
}
