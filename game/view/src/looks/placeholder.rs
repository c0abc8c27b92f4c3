//! What stands in for a thing of a kind that is unknown, such as one from a mod that is absent.

use super::{Look, Sitting, marks};
use crate::paint::{Painter, Vec2};
use crate::text::Style;
use crate::theme;

pub struct Placeholder;

impl Look for Placeholder {
    fn body(&self, painter: &mut Painter, thing: &Sitting) {
        let mut edge = painter.rounded_outline(thing.rect().inset(0.12), 0.12);
        painter.polygon(&edge, theme::LILAC.alpha(0.2));
        edge.push(edge[0]);
        painter.dashed(&edge, 0.045, (0.13, 0.09, 0.0), theme::LILAC);
        marks::caption(
            painter,
            thing,
            Vec2::ZERO,
            ("?", Style::new(0.5).colour(theme::LILAC)),
            1.0,
        );
    }
}
