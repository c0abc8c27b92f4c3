//! A pressure plate that sinks into its base, with its channel on the ground beneath.

use rules::things::Plate;
use ui::paint::{Painter, Rect, vec2};
use ui::{ease, theme};

use super::{Badge, DrawnThing, Label, Look, ThingInView, marks};

impl Look for Plate {
    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let colour = marks::channel_colour(self.channel);
        let top = 0.27 + 0.12 * ease::smooth(thing.lit);
        painter.glow(vec2(0.0, 0.4), 0.6, colour.alpha(0.6 * thing.lit));
        painter.rounded(Rect::new(-0.34, top, 0.68, 0.48 - top), 0.05, colour);
        let base = [
            vec2(-0.47, 0.5),
            vec2(-0.41, 0.42),
            vec2(0.41, 0.42),
            vec2(0.47, 0.5),
        ];
        painter.polygon(&base, theme::STONE);
    }

    fn label(&self, _: &DrawnThing) -> Option<Label> {
        Some(Label::Badge(Badge::Channel(self.channel)))
    }

    fn is_lit(&self, _: &DrawnThing) -> bool {
        self.held
    }
}
