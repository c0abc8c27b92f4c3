//! A figure in three dimensions, from the same parts and the same animations.
//!
//! Parts are described as they look from the side. Each shape is given a thickness from its size,
//! and a small one that is drawn over a larger is lifted onto that one's surface, as an eye is.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Affine3A, Mat3, Quat, Vec2, Vec3};

use super::part::Part;
use super::{FEET, Figure, Pose, ROOT};
use crate::model::Modeller;

/// How far it leans into a run, in radians.
const LEAN: f32 = 0.13;

impl Figure {
    pub(crate) fn model(&self, modeller: &mut Modeller, pose: &Pose) {
        let scale = Vec2::new(1.0 + pose.squash, 1.0 - pose.squash);
        let root = Affine2::from_scale_angle_translation(scale, LEAN * pose.pace, FEET)
            * self.gait.motion(ROOT, false, pose);
        // It turns by way of facing the eye, and its details move to whichever side then shows.
        let turn = Affine3A::from_quat(Quat::from_rotation_y(FRAC_PI_2 * (1.0 - pose.heading)));
        let near_side = -pose.heading.signum();
        modeller.shadow(Vec3::ZERO, Vec2::new(0.22, 0.42));
        modeller.within(turn, |modeller| {
            for (part, frame) in self.parts.iter().zip(self.frames(root, pose)) {
                if let Some(part) = part {
                    let axes = Mat3::from_mat2(frame.matrix2);
                    let frame =
                        Affine3A::from_mat3_translation(axes, frame.translation.extend(0.0));
                    modeller.within(frame, |modeller| part.model(modeller, pose, near_side));
                }
            }
        });
    }
}

/// Settles how far toward the eye each shape lies. Each part comes after the one it hangs from.
pub(super) fn lift_shapes(parts: &mut [Option<Part>]) {
    for index in 0..parts.len() {
        let (earlier, rest) = parts.split_at_mut(index);
        if let Some(part) = &mut rest[0] {
            part.lift_shapes(part.parent.and_then(|parent| earlier[parent].as_ref()));
        }
    }
}
