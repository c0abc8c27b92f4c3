//! The diver as it is drawn: in cells, about the middle of the cell that it stands in.

mod pose;

use crate::paint::{Outline, Painter, Vec2, vec2};
use crate::theme;
pub use pose::Pose;

const FEET: Vec2 = vec2(0.0, 0.5);

#[derive(Clone, Debug, Default)]
pub struct Figure {}

impl Figure {
    pub fn draw(&self, painter: &mut Painter, pose: &Pose) {
        let (body, eye) = (
            pose.body.unwrap_or(theme::on_cell(pose.within)),
            theme::cell(pose.within),
        );
        let turned = pose.heading.signum() * (0.6 + 0.4 * pose.heading.abs());
        let scale = vec2(turned * (1.0 + pose.squash), 1.0 - pose.squash);
        let swing = (pose.stride * 3.4).sin() * pose.pace * (1.0 - pose.air) + 0.7 * pose.air;
        painter.placed(FEET, 0.12 * pose.pace * pose.heading, scale, |painter| {
            let wave = |x: f32| 0.25 * x * (5.0 * pose.seconds - 9.0 * x).sin() - 1.1 * x * x;
            let tail: Outline = (0..7)
                .map(|n| n as f32 * 0.06)
                .map(|x| vec2(-0.08 - x, wave(x) - 0.3))
                .collect();
            painter.path(&tail, 0.07, theme::TEAL);
            for side in [-1.0, 1.0] {
                let hip = vec2(0.07 * side, -0.24);
                painter.line(
                    hip,
                    hip + Vec2::from_angle(0.8 * swing * side).rotate(vec2(0.0, 0.19)),
                    0.11,
                    body,
                );
            }
            painter.ellipse(vec2(0.0, -0.35), vec2(0.17, 0.19), body);
            let head = vec2(0.02, 0.01 * (2.0 * pose.seconds).sin() - 0.68);
            painter.circle(head, 0.23, body);
            painter.circle(head + vec2(0.07, 0.0), 0.125, eye);
            painter.circle(head + vec2(0.11, 0.0), 0.05, body);
        });
    }
}
