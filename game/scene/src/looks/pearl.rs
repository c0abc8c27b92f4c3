//! A pearl in an open shell. The shell stays, empty, once the pearl is taken.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use rules::things::Pearl;
use ui::paint::{Painter, Rgba, Vec2, arc, vec2};
use ui::{ease, theme};

use super::{DrawnThing, Look, ThingInView, marks};
use crate::colours;
use crate::model::{Material, Modeller};

impl Look for Pearl {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let left = 1.0 - ease::smooth(thing.lit);
        let shell = colours::LILAC.mix(theme::STONE, 0.7 * (1.0 - left));
        modeller.ball(
            vec3(0.0, 0.22, 0.0),
            vec3(0.34, 0.11, 0.24),
            Material::glossy(shell),
        );
        for rib in [-2.0, -1.0, 0.0, 1.0, 2.0] {
            modeller.placed(vec3(0.0, 0.2, 0.2), 0.45 * rib, |modeller| {
                let colour = shell.mix(theme::INK, 0.15 + 0.1 * rib.abs());
                modeller.ball(
                    Vec3::Y * -0.22,
                    vec3(0.1, 0.23, 0.05),
                    Material::bright(colour),
                );
            });
        }
        let y = 0.02 + 0.015 * (2.0 * thing.seconds).sin() - 0.7 * (1.0 - left);
        modeller.faded(left, |modeller| {
            modeller.ball(vec3(0.0, y, -0.08), 0.15, Material::bright(Rgba::WHITE));
            modeller.lamp(Vec3::ZERO, 1.1, colours::LILAC.alpha(0.5));
        });
        modeller.shadow(Vec3::ZERO, Vec2::splat(0.25));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let left = 1.0 - ease::smooth(thing.lit);
        let hinge = vec2(0.0, 0.17);
        let shell = colours::LILAC
            .mix(theme::INK, 0.3)
            .alpha(0.35 + 0.65 * left);
        painter.glow(Vec2::ZERO, 0.65, colours::LILAC.alpha(0.5 * left));
        painter.polygon(&arc(hinge, vec2(0.33, 0.44), PI, TAU, 12), shell);
        for rib in arc(hinge, vec2(0.29, 0.39), PI * 1.17, PI * 1.83, 4) {
            painter.line(hinge, rib, 0.025, colours::LILAC.alpha(left));
        }
        let at = vec2(
            0.0,
            0.03 + 0.015 * (2.0 * thing.seconds).sin() - 0.7 * (1.0 - left),
        );
        painter.faded(left, |painter| {
            painter.circle(at, 0.16, colours::LILAC.mix(Rgba::WHITE, 0.65));
            painter.circle(at - 0.025, 0.12, Rgba::WHITE);
        });
        painter.polygon(
            &arc(hinge, vec2(0.35, 0.15), 0.0, PI, 10),
            colours::LILAC.alpha(0.35 + 0.65 * left),
        );
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.taken
    }

    fn pin(&self, painter: &mut Painter, _: &DrawnThing) {
        if !self.taken {
            marks::diamond(painter);
        }
    }
}
