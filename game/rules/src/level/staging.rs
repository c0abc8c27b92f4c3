//! What scripts ask of the camera and the music. It changes no rule, and is in the level so that a
//! rewind takes it back.

use std::sync::Arc;

use engine::{Fixed, Point, Text};
use serde::{Deserialize, Serialize};

use super::{Level, LevelState};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Staging {
    pub shot: Option<Shot>,
    pub shake: Option<Shake>,
    /// The id of a theme or of a clip, in place of the world's own. Empty for silence.
    pub music: Option<Text>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub centre: Point,
    /// How many times larger than usual a cell is.
    pub zoom: Fixed,
}

/// It dies away evenly from the tick `first` to the tick `last`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shake {
    /// In cells.
    pub strength: Fixed,
    pub first: u32,
    pub last: u32,
}

impl Shake {
    /// What is left of its strength.
    pub fn on(self, tick: u32) -> Fixed {
        match self.last.saturating_sub(tick) {
            0 => Fixed::ZERO,
            left => self.strength * Fixed::ratio(left as i32, (self.last - self.first) as i32),
        }
    }
}

impl LevelState {
    pub fn staging_mut(&mut self) -> &mut Staging {
        &mut Arc::make_mut(&mut self.prompts).staging
    }
}

impl Level {
    pub fn staging(&self) -> &Staging {
        &self.world.state.prompts.staging
    }
}
