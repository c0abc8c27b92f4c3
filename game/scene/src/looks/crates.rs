//! Crates: a block of one colour in a wooden frame. When it is a room, only the frame is drawn.

use rules::Colour;
use ui::paint::{Painter, Vec2, vec2};

use super::{DrawnThing, Look, ThingInView};
use crate::colours;

pub struct Crate;

fn paint(thing: &DrawnThing) -> Colour {
    match (thing.value("colour").as_text(), thing.colour) {
        (Some("white"), _) | (Some("opposite"), Colour::Black) => Colour::White,
        _ => Colour::Black,
    }
}

impl Look for Crate {
    fn span(&self, thing: &DrawnThing) -> Vec2 {
        Vec2::splat(thing.number("size"))
    }

    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        if paint(thing) != thing.open {
            thing.walls(painter, &thing.rect().corners(), paint(thing));
        }
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        let rect = thing.rect();
        // Only the board knows of rooms, and only a running level tells it where they are.
        if paint(thing) != thing.open || !thing.is_running() {
            painter.rounded(rect, 0.04, colours::cell(paint(thing)));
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
