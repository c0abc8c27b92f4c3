//! Crates: a block of one colour in a wooden frame. When it is a room, only the frame is drawn.

use rules::things::Crate;
use ui::paint::{Painter, vec2};

use super::{Look, ThingInView};
use crate::colours;

impl Look for Crate {
    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        let paint = self.material().over(thing.colour);
        if paint != thing.open {
            thing.walls(painter, &thing.rect().corners(), paint);
        }
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        let paint = self.material().over(thing.colour);
        let rect = thing.rect();
        // Only the board knows of rooms, and only a running level tells it where they are.
        if paint != thing.open || !thing.is_running() {
            painter.rounded(rect, 0.04, colours::cell(paint));
            let [a, b, c, d] = rect.inset(0.08).corners();
            painter.line(a, c, 0.05, colours::WOOD.alpha(0.3));
            painter.line(b, d, 0.05, colours::WOOD.alpha(0.3));
        }
        painter.border(rect, 0.04, 0.07, colours::WOOD);
        for corner in rect.inset(0.06).corners() {
            let inward = -corner.signum() * 0.2;
            let gusset = [
                corner,
                corner + vec2(inward.x, 0.0),
                corner + vec2(0.0, inward.y),
            ];
            painter.polygon(&gusset, colours::WOOD);
        }
    }
}
