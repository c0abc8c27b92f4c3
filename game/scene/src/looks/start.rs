//! The start, shown to authors as the diver that will stand there. Play does not show it.

use ui::paint::Painter;

use super::{Look, ThingInView};
use crate::figure::{Figure, Pose};

pub struct Start;

impl Look for Start {
    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        if !thing.is_running() {
            Figure::default().draw(painter, &Pose::standing(thing.colour, thing.seconds));
        }
    }
}
