//! A ramp: half a cell of stone, cut on the diagonal.

use rules::Colour;
use rules::things::Ramp;
use ui::paint::{Painter, Vec2, vec2};
use ui::theme;

use super::{Look, ThingInView};
use crate::colours;

const WEDGE: [Vec2; 3] = [vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];

impl Look for Ramp {
    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        thing.walls(painter, &WEDGE, Colour::Stone);
    }

    fn block(&self, painter: &mut Painter, _: &ThingInView) {
        painter.polygon(&WEDGE, theme::STONE);
        for stripe in crate::board::hatching().filter(|stripe| stripe[1].element_sum() > 0.0) {
            painter.shaded(stripe.map(|at| (at, colours::HATCH)));
        }
    }
}
