//! A lever that leans left when off and right when on, with its channel on the knob.

use std::f32::consts::{PI, TAU};

use glam::vec3;
use rules::things::Switch;
use ui::paint::{Painter, Vec2, arc, vec2};
use ui::{ease, theme};

use super::{DrawnThing, Look, ThingInView, marks};
use crate::model::{Material, Modeller};

const PIVOT: Vec2 = vec2(0.0, 0.44);

fn knob(thing: &ThingInView) -> Vec2 {
    PIVOT + Vec2::from_angle(1.1 * ease::smooth(thing.lit) - 0.55).rotate(vec2(0.0, -0.52))
}

impl Look for Switch {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let colour = marks::channel_colour(self.channel);
        let knob = knob(thing).extend(0.0);
        modeller.ball(vec3(0.0, 0.5, 0.0), vec3(0.27, 0.2, 0.24), theme::STONE);
        modeller.rod(
            PIVOT.extend(0.0),
            knob,
            0.04,
            Material::glossy(theme::STONE),
        );
        modeller.ball(knob, marks::TAG_RADIUS + 0.02, Material::bright(colour));
        modeller.lamp(knob, 1.0, colour.alpha(0.6 * thing.lit));
        modeller.shadow(knob, Vec2::splat(0.14));
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::channel_tag(painter, thing, self.channel, knob(thing));
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let knob = knob(thing);
        painter.glow(
            knob,
            0.5,
            marks::channel_colour(self.channel).alpha(0.6 * thing.lit),
        );
        painter.line(PIVOT, knob, 0.07, theme::STONE);
        painter.polygon(
            &arc(vec2(0.0, 0.5), vec2(0.26, 0.2), PI, TAU, 10),
            theme::STONE,
        );
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.on
    }
}
