//! The start, shown to authors as the diver that will stand there. Play does not show it.

use ui::paint::Painter;

use super::{Look, Sitting};
use crate::figure::{Figure, Pose};

pub struct Start;

impl Look for Start {
    fn body(&self, painter: &mut Painter, thing: &Sitting) {
        if !thing.is_running() {
            Figure::default().draw(painter, &Pose::standing(thing.colour, thing.seconds));
        }
    }
}
