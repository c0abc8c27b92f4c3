//! A gravity floor: a bright strip, with chevrons falling onto it.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use rules::things::GravityFloor;
use ui::paint::{Painter, Rect, Vec2, vec2};

use super::{Look, ThingInView, marks};
use crate::colours;
use crate::model::{Material, Modeller};

impl Look for GravityFloor {
    fn model(&self, modeller: &mut Modeller, _: &ThingInView) {
        let blue = Material::bright(colours::CURRENT);
        modeller.slab(vec3(0.0, 0.46, 0.1), vec3(1.0, 0.09, 0.9), blue);
        modeller.lamp(Vec3::Y * 0.4, 1.0, colours::CURRENT.alpha(0.35));
    }

    fn body(&self, painter: &mut Painter, _: &ThingInView) {
        let blue = colours::CURRENT;
        painter.gradient(
            Rect::new(-0.5, -0.05, 1.0, 0.5),
            blue.alpha(0.0),
            blue.alpha(0.3),
        );
        painter.rounded(Rect::new(-0.5, 0.41, 1.0, 0.09), 0.0, blue);
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        let blue = colours::CURRENT;
        painter.placed(Vec2::ZERO, PI, Vec2::ONE, |painter| {
            for (x, lead) in [(-0.25, 0.25), (0.25, 0.75)] {
                let fallen = (0.7 * thing.seconds + lead).fract();
                let colour = blue.alpha((PI * fallen).sin());
                marks::chevron(painter, vec2(x, -0.02 - 0.35 * fallen), 0.11, 0.05, colour);
            }
        });
    }
}
