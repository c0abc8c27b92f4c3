//! Checkpoints. They only mark the way: it is a race's level logic that counts who passes.

use engine::{Behaviour, Fixed};

use crate::level::LevelState;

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

impl Behaviour<LevelState> for Checkpoint {}
