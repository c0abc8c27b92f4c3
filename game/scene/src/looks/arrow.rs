//! An arrow that points the way that down will become.

use glam::Vec3;
use rules::things::Arrow;
use ui::paint::{Painter, Vec2, vec2};

use super::{Look, ThingInView};
use crate::colours;
use crate::model::{Material, Modeller};

impl Look for Arrow {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let blue = Material::bright(colours::CURRENT);
        let bob = Vec3::Y * 0.03 * (3.0 * thing.seconds).sin();
        modeller.ring(Vec3::ZERO, Vec2::splat(0.38), blue);
        modeller.rod(bob + Vec3::Y * 0.22, bob, 0.075, blue);
        modeller.cone(bob + Vec3::Y * 0.02, bob - Vec3::Y * 0.3, 0.21, blue);
        modeller.lamp(Vec3::ZERO, 0.9, colours::CURRENT.alpha(0.25));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        painter.circle(Vec2::ZERO, 0.39, colours::CURRENT.alpha(0.16));
        painter.ring(Vec2::ZERO, 0.39, 0.035, colours::CURRENT);
        painter.moved(vec2(0.0, 0.03 * (3.0 * thing.seconds).sin()), |painter| {
            painter.line(Vec2::ZERO, vec2(0.0, 0.18), 0.15, colours::CURRENT);
            painter.polygon(
                &[vec2(0.0, -0.28), vec2(0.23, 0.02), vec2(-0.23, 0.02)],
                colours::CURRENT,
            );
        });
    }
}
