//! The camera's way from one storey of the tower to the next.

use std::f32::consts::{PI, TAU};

use rules::Level;
use ui::ease;
use ui::paint::{Vec2, vec2};

use super::Stage;
use crate::board::{Camera, Lens, Mode, Pillars, area_of};
use crate::diorama::FRAME;

/// The water between two storeys, in cells. It is enough to keep the next one out of sight.
const GAP: f32 = 9.0;
pub(super) const PILLARS: Pillars = Pillars {
    length: GAP,
    within: None,
};
const SECONDS: f32 = 1.1;
/// How far the camera draws back, and swings round, half way.
const RETREAT: f32 = 0.38;
const SWING: Vec2 = vec2(-0.42, 0.12);

/// The storey that is being left, as it was last seen.
pub(super) struct Departure {
    pub stage: Stage,
    pub level: Level,
    /// Where its cell (0, 0) lies in the new floor's frame.
    pub origin: Vec2,
    lens: Lens,
    progress: f32,
}

impl Stage {
    /// Has the camera come from the floor that `left` showed, which is above this one unless the
    /// way `climbs`. Play does not wait for it.
    pub fn arrive_from(&mut self, mut left: Self, level: &Level, climbs: bool) {
        let is_shown = self.options.mode == Mode::Diorama && !self.options.reduced_motion;
        let Some(lens) = left.lens().filter(|_| is_shown) else {
            return;
        };
        let from = area_of(left.model.grid().bounds());
        let to = area_of(self.model.grid().bounds());
        left.departure = None;
        left.board.pillars[usize::from(!climbs)] = Pillars::default();
        let end = f32::from(climbs);
        let gap = Vec2::Y * (2.0 * end - 1.0) * (GAP + 2.0 * FRAME);
        self.departure = Some(Box::new(Departure {
            origin: to.at(0.5, end) - from.at(0.5, 1.0 - end) + gap,
            stage: left,
            level: level.clone(),
            lens,
            progress: 0.0,
        }));
    }
}

impl Departure {
    /// Returns whether the camera has arrived.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.progress = ease::approach(self.progress, 1.0, seconds / SECONDS);
        self.progress == 1.0
    }

    /// From 0 to 1.
    pub fn eased(&self) -> f32 {
        ease::smooth(self.progress)
    }

    pub fn camera(&self, goal: Camera) -> Camera {
        let from = self.lens.camera();
        let zoom = from.zoom + (goal.zoom - from.zoom) * self.eased();
        Camera {
            centre: (from.centre + self.origin).lerp(goal.centre, self.eased()),
            zoom: zoom * (1.0 - RETREAT * self.midway()),
        }
    }

    pub fn angle(&self, goal: f32) -> f32 {
        let short_of_goal = (self.lens.angle() - goal + PI).rem_euclid(TAU) - PI;
        goal + short_of_goal * (1.0 - self.eased())
    }

    pub fn swing(&self) -> Vec2 {
        SWING * self.midway()
    }

    /// 1 half way, and 0 at either end.
    pub fn midway(&self) -> f32 {
        (PI * self.eased()).sin().max(0.0)
    }
}
