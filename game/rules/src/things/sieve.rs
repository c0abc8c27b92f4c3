//! Sieves.

use engine::{Behaviour, Handle, Method, Reflect, Value};

use crate::{BuiltIn, Declare, LevelState, Play, Role, cues, events, shoal};

/// Lets the first half of a shoal through, rounded down. The rest stay in the cell before.
#[derive(Clone, Default)]
pub struct Sieve;

impl Reflect for Sieve {}

impl BuiltIn for Sieve {
    const ID: &str = "base:sieve";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::GoesByLine)
    }
}

impl Behaviour<LevelState> for Sieve {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::SHOAL_ENTERS, split)];

    fn init(play: &mut Play, me: Handle) {
        events::listen::<Self>(play, me);
    }
}

fn split(play: &mut Play, me: Handle, values: &[Value]) {
    let Some(diver) = events::diver(values) else {
        return;
    };
    let line = shoal::line(play, diver);
    for fish in &line[line.len() / 2..] {
        shoal::leave(play, *fish);
    }
    cues::give(play, cues::SIEVE, me);
}
