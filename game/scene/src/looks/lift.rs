//! A lift: a slab of stone with a bright rim, which tells it from stone that stays put.

use rules::Colour;
use rules::things::Lift;
use ui::paint::Painter;
use ui::theme;

use super::{Look, ThingInView, marks};
use crate::colours;

impl Look for Lift {
    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        thing.walls(painter, &thing.rect().corners(), Colour::Stone);
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::stone(painter, thing.rect());
        painter.border(thing.rect(), 0.03, 0.06, colours::CURRENT);
        for rivet in thing.rect().inset(0.17).corners() {
            painter.circle(rivet, 0.045, theme::PAPER.alpha(0.8));
        }
    }
}
