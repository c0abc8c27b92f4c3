//! A pressure plate that sinks into its base, with its channel on the ground beneath.

use glam::{Vec3, vec3};
use rules::things::Plate;
use ui::paint::{Painter, Rect, vec2};
use ui::{ease, theme};

use super::{Badge, DrawnThing, Label, Look, ThingInView, marks};
use crate::model::{Material, Modeller};

impl Look for Plate {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let colour = marks::channel_colour(self.channel);
        let sunk = 0.11 * ease::smooth(thing.lit);
        modeller.slab(vec3(0.0, 0.46, 0.1), vec3(0.92, 0.09, 0.8), theme::STONE);
        modeller.slab(
            vec3(0.0, 0.38 + sunk, 0.1),
            vec3(0.68, 0.2, 0.62),
            Material::bright(colour),
        );
        modeller.lamp(Vec3::Y * 0.3, 1.1, colour.alpha(0.6 * thing.lit));
    }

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
