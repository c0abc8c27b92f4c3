//! How finely a frame is drawn, and how `auto` chooses that from the time that frames take.

use macroquad::miniquad::FilterMode;
use store::Quality;

/// `auto` steps down once frames have been too slow for this many seconds.
const PATIENCE: f32 = 1.5;
/// A longer frame is a stall, such as a load, and says little of the GPU.
const LONGEST_COUNTED: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Low,
    Medium,
    High,
}

impl Level {
    pub(super) fn samples(self) -> i32 {
        if self == Self::High { 4 } else { 1 }
    }

    /// `auto` leaves this level if its frames take longer, in seconds. It holds on to `medium`
    /// for longer, since `low` gives up more and saves less.
    fn longest_frame(self) -> f32 {
        1.0 / if self == Self::High { 50.0 } else { 30.0 }
    }

    /// How the blocks' tiles, their light map and the small sea are stretched.
    pub(super) fn filter(self) -> FilterMode {
        match self {
            Self::Low => FilterMode::Nearest,
            _ => FilterMode::Linear,
        }
    }

    /// For how many frames one picture of the sea may be shown.
    pub(super) fn sea_frames(self) -> u32 {
        if self == Self::Low { 3 } else { 1 }
    }

    /// How many times smaller than the window the sea is drawn each way, if it is.
    pub(super) fn sea_shrink(self) -> Option<f32> {
        match self {
            Self::Low => Some(3.0),
            Self::Medium => Some(2.0),
            Self::High => None,
        }
    }
}

pub struct QualityGovernor {
    /// The best that the GPU can do.
    best: Level,
    /// What `auto` has come to. It only ever steps down, so the picture never hunts.
    measured: Level,
    /// Seconds of slow frames, less those of quick ones.
    strain: f32,
}

impl QualityGovernor {
    pub fn new(best: Level) -> Self {
        Self {
            best,
            measured: best,
            strain: 0.0,
        }
    }

    pub fn level(&self, wanted: Quality) -> Level {
        self.best.min(match wanted {
            Quality::Auto => self.measured,
            Quality::Low => Level::Low,
            Quality::Medium => Level::Medium,
            Quality::High => Level::High,
        })
    }

    /// Takes in a frame of a lit scene that `auto` chose the level of, and that did not idle.
    pub fn note_frame(&mut self, seconds: f32) {
        let counted = seconds.min(LONGEST_COUNTED);
        let change = if seconds > self.measured.longest_frame() {
            counted
        } else {
            -counted
        };
        self.strain = (self.strain + change).max(0.0);
        if self.strain > PATIENCE && self.measured > Level::Low {
            self.strain = 0.0;
            self.measured = match self.measured {
                Level::High => Level::Medium,
                _ => Level::Low,
            };
            log::info!("quality: {:?}", self.measured);
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::quick([0.016, 0.016, 0.016], Level::High)]
    #[case::too_slow_for_high([0.016, 0.016, 0.06], Level::Medium)]
    #[case::too_slow_for_all([0.03, 0.05, 0.2], Level::Low)]
    fn auto_settles_on_the_best_level_that_keeps_up(#[case] costs: [f32; 3], #[case] level: Level) {
        let mut governor = QualityGovernor::new(Level::High);
        for frame in 0..1000 {
            let is_stall = frame % 200 == 0;
            let cost = costs[governor.level(Quality::Auto) as usize];
            governor.note_frame(if is_stall { 3.0 } else { cost });
        }
        assert_eq!(governor.level(Quality::Auto), level);
    }

    #[test]
    fn no_setting_asks_more_than_the_gpu_can_do() {
        assert_eq!(
            QualityGovernor::new(Level::Medium).level(Quality::High),
            Level::Medium
        );
    }
}
