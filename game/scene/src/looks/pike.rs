//! A pike, lurking with its jaws ajar.

use glam::{Affine3A, Quat, Vec3, vec3};
use rules::things::Pike;
use ui::paint::{Painter, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::{Look, ThingInView, marks};
use crate::colours;
use crate::model::fish::{BEAT, Breed, eyes};
use crate::model::{Builder, Lazy, Material, Modeller};

/// It heads toward positive x.
static BODY: Lazy = std::sync::LazyLock::new(|| {
    let breed = Breed {
        nose: 0.48,
        root: -0.3,
        girth: vec2(0.15, 0.1),
        tail: vec2(0.2, 0.17),
        back: colours::PIKE.mix(theme::INK, 0.5),
        belly: colours::PIKE,
        fin: colours::PIKE.mix(theme::INK, 0.25),
    };
    Builder::build(|it| {
        breed.body(it, 9, 12);
        breed.fins(it);
        eyes(it, vec3(0.29, -0.055, 0.06), 0.048, theme::GOLD);
    })
});

fn model_jaw(modeller: &mut Modeller) {
    modeller.ball(
        Vec3::X * 0.16,
        vec3(0.2, 0.04, 0.07),
        Material::bright(colours::PIKE),
    );
    for x in [0.14, 0.22, 0.3] {
        let root = vec3(x, 0.0, 0.05);
        modeller.cone(
            root,
            root - Vec3::Y * 0.11,
            0.03,
            Material::bright(theme::DANGER),
        );
    }
}

impl Look for Pike {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let time = thing.seconds + thing.at.x;
        let bob = Vec3::Y * 0.02 * (1.3 * time).sin();
        let lunge = Vec3::NEG_X * 0.25 * (std::f32::consts::PI * thing.jolt).sin();
        thing.upright_model(modeller, bob, |modeller| {
            let place = Affine3A::from_rotation_translation(
                Quat::from_rotation_y(std::f32::consts::PI),
                lunge,
            );
            modeller.within(place, |modeller| {
                let skin = Material::bright(ui::paint::Rgba::WHITE);
                modeller.put_swaying(&BODY, Affine3A::IDENTITY, skin, (0.6 * BEAT, 3.0 * time));
                let gape = (0.28 + 0.14 * (2.2 * time).sin()) * (1.0 - thing.jolt);
                modeller.placed(vec3(0.14, 0.06, 0.0), gape, model_jaw);
            });
            modeller.shadow(Vec3::ZERO, vec2(0.38, 0.12));
        });
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        let at = vec2(0.26, -0.32);
        painter.circle(at, 0.19, theme::DANGER);
        let price = Style::new(0.24).colour(theme::PAPER);
        marks::caption(painter, thing, at, ("−1", price), 0.3);
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let time = thing.seconds + thing.at.x;
        let dark = colours::PIKE.mix(theme::INK, 0.35);
        let shape = |painter: &mut Painter, points: &[(f32, f32)], colour| {
            let points: ui::paint::Outline = points.iter().map(|&point| point.into()).collect();
            painter.polygon(&points, colour);
        };
        thing.upright(painter, vec2(0.0, 0.02 * (1.3 * time).sin()), |painter| {
            let beat = 0.03 * (3.0 * time).sin();
            shape(
                painter,
                &[
                    (0.25, 0.0),
                    (0.48, beat - 0.18),
                    (0.42, beat),
                    (0.48, beat + 0.18),
                ],
                dark,
            );
            shape(
                painter,
                &[(0.02, -0.14), (0.24, -0.27), (0.25, -0.05)],
                dark,
            );
            let gape = 0.28 + 0.14 * (2.2 * time).sin();
            painter.placed(vec2(-0.1, 0.04), -gape, Vec2::ONE, |painter| {
                for x in [-0.33, -0.24, -0.15] {
                    shape(
                        painter,
                        &[(x - 0.035, 0.01), (x, -0.08), (x + 0.035, 0.01)],
                        theme::DANGER,
                    );
                }
                shape(
                    painter,
                    &[(0.1, -0.02), (-0.38, 0.0), (-0.33, 0.07), (0.06, 0.13)],
                    dark,
                );
            });
            let back = [
                (-0.47, -0.02),
                (-0.42, -0.09),
                (-0.16, -0.18),
                (0.08, -0.16),
                (0.35, 0.0),
                (0.14, 0.13),
                (-0.06, 0.15),
                (-0.14, 0.02),
            ];
            shape(painter, &back, colours::PIKE);
            for x in [0.0, 0.09, 0.18] {
                painter.line(vec2(x, -0.09 + 0.2 * x), vec2(x + 0.01, 0.05), 0.03, dark);
            }
            painter.circle(vec2(-0.2, -0.085), 0.048, theme::GOLD);
            painter.circle(vec2(-0.21, -0.085), 0.024, theme::INK);
        });
    }
}
