//! A tally: a scallop that bears its number, and gapes to show its light when that is met.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use rules::things::Tally;
use ui::paint::{Painter, Vec2, vec2};
use ui::text::Style;
use ui::{ease, theme};

use super::fish::signed;
use super::{DrawnThing, Look, ThingInView, marks};
use crate::model::{Material, Modeller};

const HINGE: Vec2 = vec2(0.0, 0.42);
const FACE: Vec2 = vec2(0.0, 0.08);

/// The tip of each rib. They fan out as it opens, and it breathes meanwhile.
fn ribs(thing: &ThingInView) -> [Vec2; 7] {
    let open = ease::smooth(thing.lit) + 0.06 * (1.6 * thing.seconds + thing.at.x).sin();
    std::array::from_fn(|rib| {
        let out = (rib as f32 - 3.0) / 3.0;
        let length = 0.6 + 0.14 * open - (0.1 + 0.16 * open) * out * out;
        HINGE + Vec2::from_angle(-PI / 2.0 + out * (0.65 + 0.4 * open)) * length
    })
}

impl Look for Tally {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let colour = marks::channel_colour(self.channel);
        for (rib, tip) in ribs(thing).into_iter().enumerate() {
            let shade = Material::bright(colour.mix(theme::PAPER, 0.35 * (rib % 2) as f32));
            modeller.cone(tip.extend(0.12), HINGE.extend(0.0), 0.095, shade);
            modeller.ball(tip.extend(0.12), 0.095, shade);
        }
        modeller.ball(vec3(0.0, 0.48, 0.0), vec3(0.3, 0.12, 0.24), theme::STONE);
        modeller.lamp(Vec3::ZERO, 1.4, colour.alpha(0.2 + 0.5 * thing.lit));
        modeller.shadow(Vec3::ZERO, Vec2::splat(0.3));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let colour = marks::channel_colour(self.channel);
        painter.glow(Vec2::ZERO, 0.8, colour.alpha(0.6 * thing.lit));
        for (rib, tip) in ribs(thing).into_iter().enumerate() {
            let shade = colour.mix(theme::INK, 0.2 * (rib % 2) as f32);
            painter.tapered(&[HINGE, tip], (0.05, 0.18), shade);
            painter.circle(tip, 0.09, shade);
        }
        painter.ellipse(vec2(0.0, 0.44), vec2(0.24, 0.06), theme::STONE);
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        painter.faded(1.0 - thing.crowded, |painter| {
            painter.circle(FACE, 0.2, theme::INK.mix(theme::PAPER, thing.lit));
            let style = Style::new(0.32).colour(theme::PAPER.mix(theme::INK, thing.lit));
            marks::caption(painter, thing, FACE, (&signed(self.count), style), 0.34);
        });
        marks::channel_tag(painter, thing, self.channel, vec2(0.36, 0.34));
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::reach(painter, thing, marks::channel_colour(self.channel));
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.met
    }
}
