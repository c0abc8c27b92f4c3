//! A signpost. Its words are the stage's to show, as the diver comes near.

use glam::{Vec3, vec3};
use rules::things::Sign;
use ui::paint::{Painter, Rect, vec2};
use ui::theme;

use super::{DrawnThing, Label, Look, ThingInView};
use crate::colours;
use crate::model::{Material, Modeller};

impl Look for Sign {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let dark = colours::WOOD.mix(theme::INK, 0.45);
        let nod = 0.12 * (std::f32::consts::PI * thing.lit).sin();
        // It stands back from the diver's path, but never inside a block.
        let back = 0.3 * thing.wave.openness(thing.colour, thing.at);
        modeller.placed(vec3(0.0, 0.5, back), nod, |modeller| {
            modeller.rod(Vec3::Z * 0.05, vec3(0.0, -0.4, 0.05), 0.04, dark);
            modeller.slab(
                Vec3::Y * -0.49,
                vec3(0.6, 0.42, 0.07),
                Material::bright(colours::WOOD),
            );
            for (y, length) in [(-0.58, 0.38), (-0.49, 0.38), (-0.4, 0.24)] {
                modeller.slab(
                    vec3(length / 2.0 - 0.19, y, -0.04),
                    vec3(length, 0.04, 0.01),
                    dark,
                );
            }
            modeller.shadow(Vec3::Y * -0.49, vec2(0.28, 0.2));
        });
    }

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
