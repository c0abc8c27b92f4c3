//! A signpost. Its words are the stage's to show, as the diver comes near.

use rules::things::Sign;
use ui::paint::{Painter, Rect, vec2};
use ui::theme;

use super::{DrawnThing, Label, Look, ThingInView};
use crate::colours;

impl Look for Sign {
    fn body(&self, painter: &mut Painter, _: &ThingInView) {
        let dark = colours::WOOD.mix(theme::INK, 0.45);
        painter.rounded(Rect::new(-0.04, 0.1, 0.08, 0.4), 0.0, dark);
        painter.rounded(Rect::new(-0.3, -0.2, 0.6, 0.42), 0.07, colours::WOOD);
        for (y, end) in [(-0.08, 0.18), (0.01, 0.18), (0.1, 0.05)] {
            painter.line(vec2(-0.18, y), vec2(end, y), 0.04, dark);
        }
    }

    fn label(&self, _: &DrawnThing) -> Option<Label> {
        Some(Label::Speech(self.text.clone()))
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.awake
    }

    fn pin(&self, _: &mut Painter, _: &DrawnThing) {}
}
