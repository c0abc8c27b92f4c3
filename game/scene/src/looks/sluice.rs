//! A sluice: a door two cells high, with its number where the leaves meet.

use rules::things::Sluice;
use ui::paint::{Painter, Vec2};
use ui::text::Style;
use ui::theme;

use super::{DrawnThing, Look, ThingInView, leaves, marks};
use crate::model::Modeller;

impl Look for Sluice {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        leaves::model(modeller, thing, theme::CORAL);
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        leaves::draw_faces(painter, thing, theme::CORAL);
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        painter.faded((1.0 - 0.7 * thing.lit) * (1.0 - thing.crowded), |painter| {
            painter.circle(Vec2::ZERO, 0.33, theme::CORAL);
            painter.circle(Vec2::ZERO, 0.28, theme::INK);
            let count = engine::format_text!("{}", self.count);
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
