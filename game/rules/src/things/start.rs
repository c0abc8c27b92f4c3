//! The start.

use engine::{Behaviour, Reflect};

use crate::{BuiltIn, Declare, LevelState, Role};

/// Where a diver begins.
#[derive(Clone, Default)]
pub struct Start;

impl Reflect for Start {}

impl BuiltIn for Start {
    const ID: &str = "base:start";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::Start)
    }
}

impl Behaviour<LevelState> for Start {}
