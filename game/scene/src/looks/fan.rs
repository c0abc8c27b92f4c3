//! A fan, and the streaks that show how far its current carries.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3, vec3};
use rules::things::Fan;
use ui::paint::{Painter, Rect, vec2};
use ui::theme;

use super::{DrawnThing, Look, ThingInView, marks};
use crate::colours;
use crate::model::{Material, Modeller};
use crate::scatter::scatter;

impl Look for Fan {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        // A dark housing with a bright rim shows on sand, basalt and ice alike.
        let housing = Material::bright(colours::CURRENT.mix(theme::INK, 0.6));
        modeller.slab(vec3(0.0, 0.4, 0.0), vec3(0.92, 0.2, 0.6), housing);
        let rim = Material::bright(colours::CURRENT);
        for x in [-0.45, 0.45] {
            modeller.slab(vec3(x, 0.27, 0.0), vec3(0.08, 0.46, 0.62), rim);
        }
        let hub = vec3(0.0, 0.18, 0.0);
        let blue = Material::bright(colours::CURRENT);
        modeller.ball(hub, 0.08, blue);
        for blade in [0.0, 1.0, 2.0] {
            let turn = 14.0 * thing.seconds * thing.lit.floor() + blade * 2.0 * PI / 3.0;
            let turn = Quat::from_rotation_y(turn) * Quat::from_rotation_x(0.7);
            modeller.within(Affine3A::from_rotation_translation(turn, hub), |modeller| {
                modeller.ball(Vec3::X * 0.22, vec3(0.21, 0.02, 0.11), blue);
            });
        }
        modeller.lamp(Vec3::ZERO, 1.0, colours::CURRENT.alpha(0.3 * thing.lit));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let span = 0.08 + 0.3 * (14.0 * thing.seconds * thing.lit.floor()).cos().abs();
        painter.line(vec2(0.0, 0.2), vec2(0.0, 0.4), 0.07, theme::STONE);
        painter.ellipse(vec2(0.0, 0.2), vec2(0.4, 0.07), colours::CURRENT.alpha(0.3));
        for side in [-0.5, 0.5] {
            painter.ellipse(
                vec2(side * span, 0.2),
                vec2(span / 2.0, 0.065),
                colours::CURRENT,
            );
        }
        let base = [
            vec2(-0.42, 0.5),
            vec2(-0.3, 0.35),
            vec2(0.3, 0.35),
            vec2(0.42, 0.5),
        ];
        painter.polygon(&base, theme::STONE);
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        for y in [-0.3, -0.1] {
            marks::chevron(
                painter,
                vec2(0.0, y),
                0.13,
                0.045,
                colours::CURRENT.alpha(0.45 + 0.45 * thing.lit),
            );
        }
        if self.channel > 0 {
            marks::channel_tag(painter, thing, self.channel, vec2(0.32, 0.33));
        }
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        let cells = std::iter::successors(Some(thing.cell), |cell| Some(cell.step(thing.facing)));
        let cells = cells.take(self.length.into());
        let length = cells
            .take_while(|&cell| thing.grid.get(cell) == thing.grid.get(thing.cell))
            .count() as f32;
        let blue = colours::CURRENT.alpha(thing.lit);
        painter.gradient(
            Rect::new(-0.45, 0.5 - length, 0.9, length),
            blue.alpha(0.07),
            blue.alpha(0.18),
        );
        for n in 0..(3.0 * length) as u32 {
            let [x, lead] = scatter(n);
            let along = (lead + 2.5 * thing.seconds / length).fract();
            let tip = vec2(0.76 * x - 0.38, 0.1 - along * (length - 0.4));
            painter.path(
                &[tip, tip + vec2(0.0, 0.3)],
                0.03,
                blue.alpha(0.8 * (PI * along).sin()),
            );
        }
    }

    fn is_lit(&self, thing: &DrawnThing) -> bool {
        self.on || !thing.is_running()
    }
}
