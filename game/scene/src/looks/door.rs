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
        leaves::model(modeller, thing, marks::channel_colour(self.channel));
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        leaves::draw_faces(painter, thing, marks::channel_colour(self.channel));
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        painter.faded(1.0 - 0.55 * thing.lit, |painter| {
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
