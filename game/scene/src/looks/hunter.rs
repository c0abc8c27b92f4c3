//! A hunter: a small blue shark that circles in its cell, and lunges when it eats.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Affine3A, Quat, Vec3, vec3};
use rules::things::Hunter;
use ui::paint::{Outline, Painter, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::{DrawnThing, Look, ThingInView, marks};
use crate::colours::HUNTER;
use crate::model::fish::{BEAT, Breed, eyes};
use crate::model::{Builder, Lazy, Material, Modeller, Spot};

/// How fast it goes round, in radians a second.
const CIRCLING: f32 = 1.3;

/// It heads toward positive x.
static BODY: Lazy = LazyLock::new(|| {
    let breed = Breed {
        nose: 0.5,
        root: -0.32,
        girth: vec2(0.18, 0.15),
        tail: vec2(0.24, 0.28),
        back: HUNTER.mix(theme::INK, 0.25),
        belly: HUNTER.mix(theme::PAPER, 0.7),
        fin: HUNTER,
    };
    Builder::build(|it| {
        breed.body(it, 9, 12);
        breed.fins(it);
        it.sheet(2, 2, |up, along| {
            let x = 0.2 - 0.3 * along * (1.0 - up) - 0.3 * up * up;
            let spot = Spot::from(vec3(x, -0.12 - 0.3 * up, 0.0));
            spot.coloured(breed.back).flexing(0.3)
        });
        eyes(it, vec3(0.33, -0.05, 0.1), 0.045, theme::DANGER);
    })
});

struct Pose {
    at: Vec3,
    /// From heading right on screen, by way of heading into the wall.
    yaw: f32,
    /// From 0, shut, to 1.
    gape: f32,
}

fn pose(thing: &ThingInView) -> Pose {
    let round = CIRCLING * thing.seconds + thing.entity().map_or(0.0, |it| it.index() as f32);
    let circling = 1.0 - thing.swimming.length();
    // It dwells side-on at the front and the back of its circle, and turns quickly between.
    let turned = round - 0.45 * (2.0 * round).sin();
    let ahead = if thing.on_screen(thing.swimming).x < 0.0 {
        PI
    } else {
        0.0
    };
    let yaw = (ahead - turned + PI).rem_euclid(2.0 * PI) - PI;
    let lunge = (PI * thing.jolt).sin();
    Pose {
        at: vec3(
            0.13 * round.sin(),
            0.03 * (2.0 * round).sin(),
            -0.1 * round.cos(),
        ) * circling,
        yaw: turned + yaw * (1.0 - circling),
        gape: 0.25 + 0.75 * lunge.max(thing.swimming.length() * 0.6),
    }
}

fn scale(thing: &ThingInView) -> f32 {
    0.95 + 0.3 * (PI * thing.jolt).sin()
}

impl Look for Hunter {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let Pose { at, yaw, gape } = pose(thing);
        thing.upright_model(modeller, Vec3::ZERO, |modeller| {
            let size = Vec3::splat(scale(thing));
            let place =
                Affine3A::from_scale_rotation_translation(size, Quat::from_rotation_y(-yaw), at);
            modeller.within(place, |modeller| {
                let skin = Material::bright(Rgba::WHITE);
                let beat = (BEAT, 6.0 * thing.seconds);
                modeller.put_swaying(&BODY, Affine3A::IDENTITY, skin, beat);
                let mouth = vec3(0.14, 0.02 + 0.07 * gape, 0.125);
                modeller.ball(
                    vec3(0.33, 0.07, 0.0),
                    mouth,
                    Material::bright(theme::DANGER),
                );
                for (x, z) in [(0.3, 0.125), (0.37, 0.115), (0.43, 0.08)] {
                    for root in [vec3(x, 0.03, z), vec3(x, 0.03, -z)] {
                        modeller.cone(root, root + Vec3::Y * 0.08, 0.028, skin);
                    }
                }
            });
            modeller.shadow(at, vec2(0.36, 0.15));
            modeller.lamp(at, 1.0, HUNTER.alpha(0.35));
        });
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let Pose { at, yaw, gape } = pose(thing);
        let side = yaw.cos().signum() * yaw.cos().abs().max(0.3);
        thing.upright(painter, Vec2::ZERO, |painter| {
            let size = vec2(side, 1.0) * scale(thing);
            painter.placed(at.truncate(), 0.0, size, |painter| draw(painter, gape));
        });
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        if self.pace != Self::default().pace {
            let at = vec2(0.33, -0.33);
            let pace = engine::format_text!("{}", self.pace);
            painter.circle(at, 0.16, HUNTER);
            marks::caption(painter, thing, at, (&pace, Style::new(0.24)), 0.26);
        }
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        let fin = [(0.5, 0.4), (-0.3, -0.5), (-0.4, 0.4)];
        painter.polygon(&fin.map(Vec2::from), HUNTER);
    }
}

fn draw(painter: &mut Painter, gape: f32) {
    let dark = HUNTER.mix(theme::INK, 0.3);
    let mut shape = |points: &[(f32, f32)], colour| {
        let points: Outline = points.iter().map(|&point| point.into()).collect();
        painter.polygon(&points, colour);
    };
    shape(
        &[(-0.25, 0.0), (-0.5, -0.27), (-0.42, 0.0), (-0.48, 0.18)],
        dark,
    );
    shape(&[(0.16, -0.13), (-0.1, -0.4), (-0.1, -0.1)], dark);
    let back = [
        (0.5, -0.02),
        (0.3, -0.15),
        (0.0, -0.17),
        (-0.34, 0.0),
        (0.0, 0.17),
        (0.3, 0.14),
    ];
    shape(&back, HUNTER);
    shape(&[(0.1, 0.1), (-0.1, 0.3), (-0.06, 0.1)], dark);
    let jaw = 0.05 + 0.12 * gape;
    shape(&[(0.16, 0.04), (0.46, 0.01), (0.36, jaw)], theme::DANGER);
    for x in [0.28, 0.36] {
        shape(
            &[(x - 0.035, 0.02), (x, 0.09), (x + 0.035, 0.015)],
            theme::PAPER,
        );
    }
    painter.circle(vec2(0.29, -0.06), 0.04, theme::PAPER);
    painter.circle(vec2(0.3, -0.06), 0.024, theme::DANGER);
}
