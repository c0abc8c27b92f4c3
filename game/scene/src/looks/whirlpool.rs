//! A whirlpool: a blue funnel of level rings, where a portal is a lilac oval on end. One that is
//! only a way out is pale, and wells up.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3, vec3};
use rules::things::Whirlpool;
use ui::paint::{Painter, Rgba, Vec2, vec2};
use ui::theme;

use super::{DrawnThing, Look, ThingInView};
use crate::board::centre_of;
use crate::colours::CURRENT;
use crate::model::{Material, Modeller};

const RINGS: u8 = 6;
/// The dots of the stream to its way out: how far apart, and how many at most.
const DOT_GAP: f32 = 0.4;
const MOST_DOTS: f32 = 120.0;

fn water(whirlpool: &Whirlpool) -> Rgba {
    match whirlpool.to.is_empty() {
        true => CURRENT.mix(theme::TEAL, 0.6),
        false => CURRENT,
    }
}

/// Each ring's middle and radius, and the angle of the fleck of foam on it.
fn rings(whirlpool: &Whirlpool, thing: &ThingInView) -> impl Iterator<Item = (Vec2, f32, f32)> {
    let up = if whirlpool.to.is_empty() { -1.0 } else { 1.0 };
    let spin = up * (4.0 * thing.seconds - 14.0 * thing.jolt * thing.jolt);
    (0..RINGS).map(move |ring| {
        let width = f32::from(ring) / f32::from(RINGS - 1);
        let sway = 0.07 * (1.0 - width) * (0.6 * spin + 4.0 * width).sin();
        let middle = vec2(sway, up * (0.4 - 0.74 * width));
        (
            middle,
            0.06 + 0.36 * width.powf(1.5),
            spin + 2.4 * f32::from(ring),
        )
    })
}

impl Look for Whirlpool {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let colour = water(self);
        for (middle, radius, foam) in rings(self, thing) {
            let level = Affine3A::from_rotation_x(PI / 2.0 - 0.35);
            let place = Affine3A::from_translation(middle.extend(0.0)) * level;
            modeller.within(place, |modeller| {
                modeller.ring(Vec3::ZERO, Vec2::splat(radius), Material::bright(colour));
                let body = vec3(radius, radius, 0.07);
                modeller.ball(Vec3::ZERO, body, Material::bright(colour.alpha(0.45)));
                let fleck = (Vec2::from_angle(foam) * radius).extend(0.0);
                modeller.ball(fleck, 0.05, Material::bright(theme::PAPER));
            });
        }
        modeller.lamp(Vec3::ZERO, 1.3, colour.alpha(0.5));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let colour = water(self);
        for (middle, radius, foam) in rings(self, thing) {
            let radii = vec2(radius, 0.035 + 0.16 * radius);
            painter.ellipse(middle, radii, colour.alpha(0.4));
            let rim = painter.ellipse_outline(middle, radii);
            painter.outline(&rim, 0.04, colour);
            painter.circle(
                middle + Vec2::from_angle(foam % TAU) * radii,
                0.035,
                theme::PAPER,
            );
        }
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        let Some(way_out) = thing.declared.target_cell().map(centre_of) else {
            return;
        };
        let way = way_out - thing.at;
        let dots = (way.length() / DOT_GAP).clamp(1.0, MOST_DOTS).floor();
        thing.in_floor_frame(painter, |painter| {
            for dot in 0..dots as u32 {
                let along = (dot as f32 + (1.2 * thing.seconds).fract()) / dots;
                let bow = (PI * along).sin();
                let at = thing.at + way * along + way.perp() * 0.08 * bow;
                let opacity = (0.55 + 0.45 * thing.jolt) * (4.0 * bow).min(1.0);
                painter.circle(at, 0.04 + 0.05 * thing.jolt, CURRENT.alpha(opacity));
            }
        });
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        let funnel = [(-0.5, -0.4), (0.5, -0.4), (0.0, 0.5)];
        painter.polygon(&funnel.map(Vec2::from), water(self));
    }
}
