//! What stands in for a thing of a kind that is unknown, such as one from a mod that is absent.

use rules::things::Placeholder;
use ui::paint::{Painter, Vec2};
use ui::text::Style;

use super::{Look, ThingInView, marks};
use crate::colours;
use crate::model::{Material, Modeller};

impl Look for Placeholder {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        modeller.border(
            thing.rect().inset(0.12),
            0.0,
            0.05,
            Material::bright(colours::LILAC),
        );
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let mut edge = painter.rounded_outline(thing.rect().inset(0.12), 0.12);
        painter.polygon(&edge, colours::LILAC.alpha(0.2));
        edge.push(edge[0]);
        painter.dashed(&edge, 0.045, (0.13, 0.09, 0.0), colours::LILAC);
    }

    fn captions(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::caption(
            painter,
            thing,
            Vec2::ZERO,
            ("?", Style::new(0.5).colour(colours::LILAC)),
            1.0,
        );
    }
}
