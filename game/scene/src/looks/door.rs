//! A door, in the colour of its channel.

use rules::things::Door;
use ui::paint::{Painter, Vec2};

use super::{DrawnThing, Look, ThingInView, leaves, marks};
use crate::model::Modeller;

impl Look for Door {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        // Open, it is only an outline, so that nobody takes it for a ledge.
        if thing.lit < 1.0 {
            leaves::model(modeller, thing, marks::channel_colour(self.channel));
        }
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        leaves::draw_faces(painter, thing, marks::channel_colour(self.channel));
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        let [a, b, c, d] = thing.rect().inset(0.06).corners();
        let outline = marks::channel_colour(self.channel).alpha(thing.lit);
        painter.dashed(&[a, b, c, d, a], 0.05, (0.12, 0.1, 0.0), outline);
        painter.faded(1.0 - 0.3 * thing.lit, |painter| {
            marks::channel_tag(painter, thing, self.channel, Vec2::ZERO)
        });
    }

    fn is_lit(&self, thing: &DrawnThing) -> bool {
        if thing.is_running() {
            self.open
        } else {
            self.inverted
        }
    }
}
