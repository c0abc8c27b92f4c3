//! Checkpoints. They only mark the way: it is a race's level logic that counts who passes.

use engine::{Behaviour, Fixed};

use crate::{BuiltIn, Declare, LevelState, Waypoint};

engine::reflect! {
    pub struct Checkpoint {
        /// Its place in the lap. The lowest is the finishing line.
        #[field(Setting, 0..=99)]
        pub number: u8 = 0,
        /// How near a diver of either colour must come, in cells.
        #[field(Setting, 1..=8)]
        pub reach: Fixed = Fixed::ratio(3, 2),
    }
}

impl BuiltIn for Checkpoint {
    const ID: &str = "base:checkpoint";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.waypoint(|checkpoint| Waypoint {
            number: checkpoint.number,
            reach: checkpoint.reach,
        })
    }
}

impl Behaviour<LevelState> for Checkpoint {}
