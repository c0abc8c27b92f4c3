//! A lift: a slab of stone with a bright rim, which tells it from stone that stays put.

use rules::things::Lift;
use ui::paint::Painter;
use ui::theme;

use super::{Look, ThingInView, marks};
use crate::colours;
use crate::model::{Material, Modeller};

impl Look for Lift {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        thing.block(modeller, thing.rect().inset(0.01), 0.0, theme::STONE);
        modeller.border(
            thing.rect(),
            -0.02,
            0.07,
            Material::bright(colours::CURRENT),
        );
        for rivet in thing.rect().inset(0.19).corners() {
            modeller.ball(rivet.extend(0.0), 0.05, theme::PAPER);
        }
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::stone(painter, thing.rect());
        painter.border(thing.rect(), 0.03, 0.06, colours::CURRENT);
        for rivet in thing.rect().inset(0.17).corners() {
            painter.circle(rivet, 0.045, theme::PAPER.alpha(0.8));
        }
    }
}
