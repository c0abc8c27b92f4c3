//! A moon that hangs in the water: a crescent, and full while it powers its channel.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec3, vec3};
use rules::things::Moon;
use ui::paint::{Painter, Vec2, arc, vec2};
use ui::{ease, theme};

use super::{DrawnThing, Look, ThingInView, marks};
use crate::colours::MOON;
use crate::model::{Material, Modeller};

const RADIUS: f32 = 0.32;
const UNLIT: ui::paint::Rgba = ui::paint::Rgba::hex(0x343c58);
/// Where each crater is, and its radius.
const CRATERS: [(Vec2, f32); 3] = [
    (vec2(-0.1, -0.1), 0.07),
    (vec2(0.03, 0.14), 0.05),
    (vec2(-0.16, 0.09), 0.035),
];

fn bob(thing: &ThingInView) -> Vec2 {
    vec2(0.0, 0.03 * (0.9 * thing.seconds + thing.at.x).sin())
}

impl Look for Moon {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let waxed = ease::smooth(thing.lit);
        let halo = marks::channel_colour(self.channel);
        thing.upright_model(modeller, bob(thing).extend(0.0), |modeller| {
            let light = Material {
                glow: 1.0,
                ..MOON.into()
            };
            modeller.ball(Vec3::ZERO, RADIUS, light);
            // The dark side is a second ball, which sinks into the first as it waxes.
            let dark = vec3(-0.05, 0.0, -0.03 + 0.2 * waxed);
            modeller.ball(dark, RADIUS * (0.99 - 0.5 * waxed), Material::bright(UNLIT));
            for (at, radius) in CRATERS {
                let z = -(RADIUS * RADIUS - at.length_squared()).sqrt();
                let crater = Material::bright(MOON.mix(theme::STONE, 0.4));
                modeller.ball(at.extend(z + 0.6 * radius), radius * waxed, crater);
            }
            modeller.ring(Vec3::ZERO, Vec2::splat(0.41), Material::bright(halo));
            modeller.lamp(Vec3::ZERO, 1.1 + waxed, MOON.alpha(0.25 + 0.4 * waxed));
            modeller.shadow(Vec3::ZERO, Vec2::splat(0.26));
        });
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let waxed = ease::smooth(thing.lit);
        let halo = marks::channel_colour(self.channel);
        thing.upright(painter, bob(thing), |painter| {
            painter.glow(Vec2::ZERO, 0.8, halo.alpha(0.5 * waxed));
            painter.circle(Vec2::ZERO, RADIUS + 0.05, halo);
            painter.circle(Vec2::ZERO, RADIUS, MOON);
            for (at, radius) in CRATERS {
                painter.circle(at, radius, MOON.mix(theme::STONE, 0.4));
            }
            let mut dark = arc(Vec2::ZERO, Vec2::splat(RADIUS), FRAC_PI_2, 1.5 * PI, 10);
            let edge = vec2(0.5 * RADIUS, RADIUS);
            dark.extend(
                arc(Vec2::ZERO, edge, -FRAC_PI_2, FRAC_PI_2, 10)
                    .into_iter()
                    .take(10)
                    .skip(1),
            );
            painter.polygon(&dark, UNLIT.alpha(1.0 - waxed));
        });
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::channel_tag(painter, thing, self.channel, vec2(-0.33, 0.33));
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.full
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        painter.ring(Vec2::ZERO, 0.36, 0.2, marks::channel_colour(self.channel));
    }
}
