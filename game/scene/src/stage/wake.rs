//! The way that a diver came, which its shoal swims along.

use std::collections::VecDeque;

use ui::paint::Vec2;

/// The cells between one point of a wake and the next, and how many points are kept.
const STEP: f32 = 0.1;
const POINTS: usize = 48;

#[derive(Clone, Debug, Default)]
pub(super) struct Wake {
    /// The way that the diver's head points.
    pub up: Vec2,
    /// Where it has been, latest first.
    points: VecDeque<Vec2>,
}

impl Wake {
    /// The point `distance` cells back along the way.
    pub fn behind(&self, distance: f32) -> Vec2 {
        let steps = distance / STEP;
        let point = |n: usize| {
            let point = self.points.get(n).or(self.points.back());
            point.copied().unwrap_or_default()
        };
        point(steps as usize).lerp(point(steps as usize + 1), steps.fract())
    }

    /// Follows a diver that is turned by `angle` to `at`. After a leap it starts afresh.
    pub fn extend(&mut self, at: Vec2, angle: f32) {
        self.up = Vec2::from_angle(angle).rotate(Vec2::NEG_Y);
        let is_leap = |last: &Vec2| last.distance(at) > STEP * POINTS as f32;
        if self.points.front().is_none_or(is_leap) {
            self.points.clear();
            self.points.push_front(at);
        }
        while self.points[0].distance(at) >= STEP {
            let next = self.points[0] + (at - self.points[0]).clamp_length_max(STEP);
            self.points.truncate(POINTS - 1);
            self.points.push_front(next);
        }
    }
}
