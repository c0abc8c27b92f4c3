//! A portal: a lilac oval, standing on end, with a spiral in it.

use std::f32::consts::TAU;

use glam::Vec3;
use rules::things::Portal;
use ui::paint::{Outline, Painter, Vec2, vec2};
use ui::theme;

use super::{DrawnThing, Look, ThingInView, marks};
use crate::colours;
use crate::model::{Material, Modeller};

/// `out` goes from 0 at its middle to 1 at its rim.
fn spiral(thing: &ThingInView, arm: f32, out: f32) -> Vec2 {
    Vec2::from_angle(arm * TAU / 3.0 + 3.5 * out - 1.6 * thing.seconds) * RADII * out
}

const RADII: Vec2 = vec2(0.36, 0.46);

impl Look for Portal {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let lilac = Material::bright(colours::LILAC);
        modeller.ring(Vec3::ZERO, RADII, lilac);
        let well = Material::bright(colours::LILAC.mix(theme::INK, 0.8));
        modeller.ball(Vec3::Z * 0.1, RADII.extend(0.02), well);
        for arm in [0.0, 1.0, 2.0] {
            for out in (2..9).map(|n| n as f32 / 9.0) {
                let at = spiral(thing, arm, out).extend(0.08 - 0.12 * out);
                modeller.ball(at, 0.015 + 0.03 * out, lilac);
            }
        }
        modeller.lamp(Vec3::ZERO, 1.5, colours::LILAC.alpha(0.55));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        painter.glow(Vec2::ZERO, 0.85, colours::LILAC.alpha(0.55));
        painter.ellipse(Vec2::ZERO, RADII, colours::LILAC.mix(theme::INK, 0.8));
        for arm in [0.0, 1.0, 2.0] {
            let at = |out| spiral(thing, arm, out);
            let spiral: Outline = (1..=10).map(|n| at(n as f32 / 10.0)).collect();
            painter.path(&spiral, 0.04, colours::LILAC);
        }
        let rim = painter.ellipse_outline(Vec2::ZERO, RADII);
        painter.outline(&rim, 0.06, colours::LILAC);
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        marks::diamond(painter);
    }
}
