//! A sluice: a door two cells high, with its number where the leaves meet.

use rules::things::Sluice;
use ui::paint::{Painter, Vec2};
use ui::text::Style;
use ui::theme;

use super::{DrawnThing, Look, ThingInView, leaves, marks};

impl Look for Sluice {
    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        leaves::draw_sides(painter, thing);
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        leaves::draw_faces(painter, thing, theme::CORAL);
        painter.faded((1.0 - 0.7 * thing.lit) * (1.0 - thing.crowded), |painter| {
            painter.circle(Vec2::ZERO, 0.33, theme::CORAL);
            painter.circle(Vec2::ZERO, 0.28, theme::INK);
            let count = self.count.to_string();
            marks::caption(painter, thing, Vec2::ZERO, (&count, Style::new(0.4)), 0.45);
        });
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::reach(painter, thing, theme::CORAL.alpha(0.8));
    }

    fn is_lit(&self, thing: &DrawnThing) -> bool {
        thing.is_running() && self.open
    }
}
