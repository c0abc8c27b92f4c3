//! The Fish Gate: a golden arch whose leaves part, and whose light spills out, at the right count.

use std::f32::consts::{PI, TAU};

use engine::Fixed;
use glam::{Affine3A, Vec3, vec3};
use rules::feel::ARCH_HALF_WIDTH;
use rules::things::Gate;
use ui::paint::{Outline, Painter, Rgba, Vec2, arc, vec2};
use ui::text::Style;
use ui::{ease, theme};

use super::{DrawnThing, Look, ThingInView, marks};
use crate::model::{Builder, Lazy, Material, Modeller, sized};

/// Half of the doorway, from its hinge's foot at the origin toward positive x.
static LEAF: Lazy = std::sync::LazyLock::new(|| {
    let spring = vec2(HALF_WIDTH, SPRING - 0.5);
    let mut outline = arc(spring, Vec2::splat(HALF_WIDTH), PI, 1.5 * PI, 6);
    outline.extend([vec2(HALF_WIDTH, 0.0), Vec2::ZERO]);
    Builder::build(|it| it.prism(&outline, 0.04, 0.001))
});

const FRAME: f32 = 0.07;
/// To the middle of the frame, whose outer edge is as far as `enter` reaches.
const HALF_WIDTH: f32 = ARCH_HALF_WIDTH.raw() as f32 / Fixed::SCALE as f32 - FRAME / 2.0;
/// Where the arch springs from.
const SPRING: f32 = -0.1;
const SILL: f32 = 0.47;
const RAYS: u8 = 7;

impl Look for Gate {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let open = ease::smooth(thing.lit);
        let swell = Vec3::splat(1.0 + 0.16 * (PI * thing.lit).sin());
        let gold = Material::bright(theme::GOLD);
        let radius = HALF_WIDTH - 0.01;
        let rise = 0.5 - SPRING;
        modeller.within(sized(Vec3::Y * 0.5, swell), |modeller| {
            modeller.arch(Vec3::ZERO, rise, radius, gold);
            modeller.ball(
                vec3(0.0, -rise - radius - 0.03, -0.05),
                0.075,
                Material::bright(theme::CORAL),
            );
            let light = Material {
                glow: 1.0,
                ..theme::GOLD.mix(Rgba::WHITE, 0.6).into()
            };
            modeller.slab(
                vec3(0.0, -rise / 2.0, 0.07),
                vec3(2.0 * radius, rise, 0.02),
                light,
            );
            modeller.ball(vec3(0.0, -rise, 0.07), vec3(radius, radius, 0.01), light);
            for side in [-1.0, 1.0] {
                modeller.slab(
                    vec3(side * radius, -0.04, 0.0),
                    vec3(0.24, 0.08, 0.26),
                    gold,
                );
                let hinge = Affine3A::from_translation(vec3(side * radius, 0.0, 0.02));
                let leaf =
                    hinge * Affine3A::from_rotation_y(PI / 2.0 + side * (PI / 2.0 + 1.45 * open));
                modeller.faded(1.0 - open * open, |modeller| {
                    modeller.put(&LEAF, leaf, theme::INK)
                });
            }
        });
        modeller.lamp(
            Vec3::ZERO,
            1.3 + 1.5 * open,
            theme::GOLD.alpha(0.3 + 0.5 * open),
        );
        modeller.shadow(Vec3::ZERO, vec2(0.36, 0.45));
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        let open = ease::smooth(thing.lit);
        let style = Style::new(0.5).colour(theme::GOLD.mix(theme::INK, open));
        let count = engine::format_text!("{}", self.count);
        // It is whole or not there at all: behind a diver or a fish, the badge alone tells the number.
        painter.faded(1.0 - thing.crowded, |painter| {
            marks::caption(painter, thing, vec2(0.0, 0.06), (&count, style), 0.56)
        });
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let open = ease::smooth(thing.lit);
        if open > 0.0 {
            radiance(painter, thing.seconds, open);
        }
        // It swells for a moment as it opens, from its sill.
        let swell = Vec2::splat(1.0 + 0.16 * (PI * thing.lit).sin());
        painter.placed(vec2(0.0, SILL), 0.0, swell, |painter| {
            painter.moved(vec2(0.0, -SILL), |painter| doorway(painter, open));
        });
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::reach(painter, thing, theme::GOLD);
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.open
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        let arch = [
            (-0.5, 0.55),
            (-0.5, -0.3),
            (0.0, -0.7),
            (0.5, -0.3),
            (0.5, 0.55),
        ];
        painter.polygon(&arch.map(Vec2::from), theme::GOLD);
        painter.outline(&arch.map(Vec2::from), 0.12, theme::INK);
    }
}

fn doorway(painter: &mut Painter, open: f32) {
    let mut arch = arc(vec2(0.0, SPRING), Vec2::splat(HALF_WIDTH), PI, TAU, 16);
    arch.extend([vec2(HALF_WIDTH, SILL), vec2(-HALF_WIDTH, SILL)]);
    if open == 0.0 {
        painter.polygon(&arch, theme::INK);
    } else {
        painter.polygon(&arch, theme::GOLD.mix(Rgba::WHITE, 0.6));
        for side in [-1.0, 1.0] {
            let slid = |point: &Vec2| vec2(side * point.x.max(open * HALF_WIDTH), point.y);
            let mut leaf: Outline = arch
                .iter()
                .filter(|point| point.x >= 0.0)
                .map(slid)
                .collect();
            leaf.push(slid(&vec2(0.0, SILL)));
            painter.polygon(&leaf, theme::INK.alpha(1.0 - open * open));
        }
    }
    painter.outline(&arch, FRAME, theme::GOLD);
}

fn radiance(painter: &mut Painter, seconds: f32, open: f32) {
    painter.glow(Vec2::ZERO, 1.2 * open, theme::GOLD.alpha(0.7));
    for n in 0..RAYS {
        let n = f32::from(n);
        let way = Vec2::from_angle(PI + PI * (n + 0.5) / f32::from(RAYS));
        let length = open * (0.78 + 0.07 * (3.0 * seconds + 2.4 * n).sin());
        let along = |distance: f32| vec2(0.0, SPRING) + way * distance;
        painter.line(along(0.5 * open), along(length * 0.85), 0.05, theme::GOLD);
    }
}
