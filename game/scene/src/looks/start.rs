//! The start, shown to authors as the diver that will stand there. Play does not show it.

use rules::things::Start;
use ui::paint::{Painter, Vec2};
use ui::theme;

use super::{DrawnThing, Look, ThingInView};
use crate::figure::{Figure, Pose};
use crate::model::Modeller;

impl Look for Start {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        if !thing.is_running() {
            Figure::default().model(modeller, &Pose::standing(thing.colour, thing.seconds));
        }
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        if !thing.is_running() {
            Figure::default().draw(painter, &Pose::standing(thing.colour, thing.seconds));
        }
    }

    fn pin(&self, painter: &mut Painter, thing: &DrawnThing) {
        if !thing.is_running() {
            painter.ring(Vec2::ZERO, 0.36, 0.24, theme::TEAL);
        }
    }
}
