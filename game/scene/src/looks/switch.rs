//! A lever that leans left when off and right when on, with its channel on the knob.

use std::f32::consts::{PI, TAU};

use rules::things::Switch;
use ui::paint::{Painter, Vec2, arc, vec2};
use ui::{ease, theme};

use super::{DrawnThing, Look, ThingInView, marks};

impl Look for Switch {
    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let pivot = vec2(0.0, 0.44);
        let knob =
            pivot + Vec2::from_angle(1.1 * ease::smooth(thing.lit) - 0.55).rotate(vec2(0.0, -0.52));
        painter.glow(
            knob,
            0.5,
            marks::channel_colour(self.channel).alpha(0.6 * thing.lit),
        );
        painter.line(pivot, knob, 0.07, theme::STONE);
        painter.polygon(
            &arc(vec2(0.0, 0.5), vec2(0.26, 0.2), PI, TAU, 10),
            theme::STONE,
        );
        marks::channel_tag(painter, thing, self.channel, knob);
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.on
    }
}
