//! Crates: a block of one colour in a wooden frame. When it is a room, only the frame is drawn.

use glam::vec3;
use rules::things::Crate;
use ui::paint::{Painter, vec2};

use super::{Look, ThingInView};
use crate::colours;
use crate::diorama::DEPTH;
use crate::model::{Material, Modeller};
use ui::theme;

impl Look for Crate {
    fn fills_cells(&self) -> bool {
        true
    }

    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let paint = self.material().over(thing.colour);
        let rect = thing.rect();
        let sunk = thing.wave.openness(paint, thing.at) * f32::from(thing.is_running());
        let front = DEPTH * sunk - 0.03;
        if sunk < 1.0 {
            let face = colours::cell(paint).mix(theme::STONE, 0.12);
            thing.block(modeller, rect.inset(0.02), front, face);
            let [a, b, c, d] = rect.inset(0.08).corners().map(|at| at.extend(front));
            for (from, to) in [(a, c), (b, d)] {
                modeller.rod(from, to, 0.022, colours::WOOD.mix(face, 0.4));
            }
        }
        let wood = Material::bright(colours::WOOD);
        modeller.border(rect, -0.04, 0.09, wood);
        for corner in rect.inset(0.04).corners() {
            modeller.slab(corner.extend(DEPTH / 2.0), vec3(0.08, 0.08, DEPTH), wood);
        }
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        let paint = self.material().over(thing.colour);
        let rect = thing.rect();
        // Only the board knows of rooms, and only a running level tells it where they are.
        if paint != thing.open() || !thing.is_running() {
            painter.rounded(rect, 0.04, colours::cell(paint));
            let [a, b, c, d] = rect.inset(0.08).corners();
            painter.line(a, c, 0.05, colours::WOOD.alpha(0.3));
            painter.line(b, d, 0.05, colours::WOOD.alpha(0.3));
        }
        painter.border(rect, 0.04, 0.07, colours::WOOD);
        for corner in rect.inset(0.06).corners() {
            let inward = -corner.signum() * 0.2;
            let gusset = [
                corner,
                corner + vec2(inward.x, 0.0),
                corner + vec2(0.0, inward.y),
            ];
            painter.polygon(&gusset, colours::WOOD);
        }
    }
}
