//! A sieve: a brass hoop of close bars, with a half written on it.

use glam::{Vec3, vec3};
use rules::things::Sieve;
use ui::paint::{Painter, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::{Look, ThingInView, marks};
use crate::colours::BRASS;
use crate::model::{Material, Modeller};

const RADIUS: f32 = 0.43;

/// Each bar's two ends. They rattle when a shoal has struck it.
fn bars(thing: &ThingInView) -> impl Iterator<Item = [Vec2; 2]> {
    let rattle = 0.03 * thing.jolt * (40.0 * thing.jolt).sin();
    (-2..=2).map(move |bar| {
        let x = 0.15 * bar as f32;
        let half = (RADIUS * RADIUS - x * x).sqrt();
        [vec2(x + rattle, -half), vec2(x - rattle, half)]
    })
}

impl Look for Sieve {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let brass = Material::bright(BRASS);
        for z in [-0.08, 0.1] {
            modeller.ring(Vec3::Z * z, Vec2::splat(RADIUS), brass);
        }
        for [top, foot] in bars(thing) {
            modeller.rod(top.extend(0.0), foot.extend(0.0), 0.022, brass);
        }
        modeller.slab(vec3(0.0, 0.46, 0.0), vec3(0.4, 0.08, 0.4), theme::STONE);
        modeller.shadow(Vec3::ZERO, Vec2::splat(0.22));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        for [top, foot] in bars(thing) {
            painter.line(top, foot, 0.04, BRASS);
        }
        painter.ring(Vec2::ZERO, RADIUS, 0.08, BRASS);
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        painter.circle(Vec2::ZERO, 0.2, BRASS);
        let style = Style::new(0.3).colour(theme::INK);
        marks::caption(painter, thing, Vec2::ZERO, ("½", style), 0.32);
    }
}
