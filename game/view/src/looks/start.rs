//! The start, shown to authors as the diver that will stand there. Play does not show it.

use super::{Look, Sitting};
use crate::figure::{Figure, Pose};
use crate::paint::Painter;

pub struct Start;

impl Look for Start {
    fn body(&self, painter: &mut Painter, thing: &Sitting) {
        if !thing.is_running() {
            Figure::default().draw(painter, &Pose::standing(thing.colour, thing.seconds));
        }
    }
}
