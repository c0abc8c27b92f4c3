//! Turns a diver's state, which jumps from tick to tick, into a pose that flows.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use ui::paint::{Painter, Vec2, vec2};
use ui::{ease, theme};

use super::reading::DiverReading;
use crate::colours;
use crate::figure::{Figure, Pose};
use crate::model::{Modeller, sized};

/// In cells a second.
const RUN_SPEED: f32 = 6.0;
const FULL_STRETCH_SPEED: f32 = 14.0;
const MOST_STRETCH: f32 = 0.16;
/// From the diver's centre to the middle of the cell that it stands in.
const TO_CELL_MIDDLE: f32 = -0.05;
/// A jump in position longer than this many cells is a new start, which fades in.
const LEAP: f32 = 1.5;

#[derive(Clone, Debug)]
pub(super) struct SmoothedPose {
    pub at: Vec2,
    /// Clockwise from north, in radians.
    pub angle: f32,
    pub pose: Pose,
    /// What is left of a landing or a bump, from 1 down to 0.
    pub impact: f32,
    pub presence: f32,
}

impl Default for SmoothedPose {
    fn default() -> Self {
        Self {
            at: Vec2::splat(f32::MIN),
            angle: 0.0,
            pose: Pose::standing(rules::Colour::White, 0.0),
            impact: 0.0,
            presence: 0.0,
        }
    }
}

impl SmoothedPose {
    pub fn follow(&mut self, diver: &DiverReading, seconds: f32, reduced_motion: bool) {
        let upright = diver.angle;
        let moved = diver.at - std::mem::replace(&mut self.at, diver.at);
        if moved.abs().max_element() > LEAP + FULL_STRETCH_SPEED * 4.0 * seconds {
            self.angle = upright;
            self.presence = 0.0;
        }
        let short_of_upright = (upright - self.angle + PI - 0.01).rem_euclid(TAU) - PI + 0.01;
        self.angle += ease::follow(0.0, short_of_upright, 0.05, seconds);
        self.presence = ease::approach(self.presence, f32::from(diver.is_present), 4.0 * seconds);
        self.impact = ease::approach(self.impact, 0.0, 4.0 * seconds);

        let pose = &mut self.pose;
        let speed = diver.velocity.abs();
        let stretch = MOST_STRETCH * (speed.y / FULL_STRETCH_SPEED).min(1.0);
        let squash = if reduced_motion {
            0.0
        } else {
            0.3 * self.impact * self.impact - stretch
        };
        // Through a shift its body goes by way of teal, which shows against both colours.
        pose.within = if diver.shift < 0.5 {
            diver.within.flipped()
        } else {
            diver.within
        };
        let body = colours::on_cell(pose.within);
        pose.body =
            (diver.shift < 1.0).then(|| body.mix(theme::TEAL, 1.3 * (PI * diver.shift).sin()));
        pose.heading = ease::approach(pose.heading, diver.heading, 16.0 * seconds);
        pose.pace = ease::follow(pose.pace, (speed.x / RUN_SPEED).min(1.0), 0.06, seconds);
        pose.air = ease::follow(pose.air, f32::from(diver.is_airborne), 0.05, seconds);
        pose.squash = ease::follow(pose.squash, squash, 0.025, seconds);
        pose.gaze = ease::follow(pose.gaze, diver.gaze, 0.14, seconds);
        pose.stride += speed.x * seconds;
        pose.seconds += seconds;
    }

    pub fn model(&self, modeller: &mut Modeller, figure: &Figure, z: f32) {
        let scale = Vec3::splat(0.6 + 0.4 * ease::out(self.presence));
        modeller.placed(self.at.extend(z), self.angle, |modeller| {
            modeller.within(sized(Vec3::Y * TO_CELL_MIDDLE, scale), |modeller| {
                modeller.faded(self.presence, |modeller| figure.model(modeller, &self.pose));
            });
        });
    }

    pub fn draw(&self, painter: &mut Painter, figure: &Figure) {
        let scale = Vec2::splat(0.6 + 0.4 * ease::out(self.presence));
        painter.placed(self.at, self.angle, scale, |painter| {
            painter.moved(vec2(0.0, TO_CELL_MIDDLE), |painter| {
                painter.faded(self.presence, |painter| figure.draw(painter, &self.pose));
            });
        });
    }
}
