//! A Gateway: a stone arch, twice the diver's height, with a portal's whirlpool in it.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use rules::things::Portal;
use ui::paint::{Outline, Painter, Vec2, arc, vec2};
use ui::theme;

use super::{Look, ThingInView};
use crate::colours;
use crate::model::{Material, Modeller, sized};

const RADIUS: f32 = 0.62;
/// Where the arch springs from its posts.
const SPRING: Vec2 = vec2(0.0, -0.4);

pub struct Gateway;

impl Look for Gateway {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        modeller.arch(vec3(0.0, 0.5, 0.1), 0.5 - SPRING.y, RADIUS, theme::STONE);
        let keystone = (SPRING - vec2(0.0, RADIUS)).extend(-0.05);
        modeller.ball(keystone, 0.15, Material::bright(theme::GOLD));
        modeller.within(sized(Vec3::Y * -0.2, Vec3::splat(1.3)), |modeller| {
            Portal::default().model(modeller, thing);
        });
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let mut arch = Outline::from_iter([vec2(-RADIUS, 0.5)]);
        arch.extend(arc(SPRING, Vec2::splat(RADIUS), PI, TAU, 16));
        arch.push(vec2(RADIUS, 0.5));
        painter.polygon(&arch, colours::LILAC.mix(theme::INK, 0.7));
        painter.placed(vec2(0.0, -0.2), 0.0, Vec2::splat(1.3), |p| {
            Portal::default().body(p, thing)
        });
        painter.path(&arch, 0.2, theme::STONE);
        painter.circle(SPRING - vec2(0.0, RADIUS), 0.15, theme::GOLD);
    }
}
