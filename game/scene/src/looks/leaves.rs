//! What doors and their like share: two leaves of stone that draw back into the ends of a frame.

use ui::paint::{Painter, Rect, Rgba};
use ui::{ease, theme};

use super::{ThingInView, marks};
use crate::model::{Material, Modeller};

/// How much of each leaf still shows when open, in cells.
const STUB: f32 = 0.05;

fn leaves(thing: &ThingInView) -> [Rect; 2] {
    let mut frame = thing.rect();
    let length = STUB + (frame.h / 2.0 - STUB) * (1.0 - ease::smooth(thing.lit));
    [frame.cut_top(length), frame.cut_bottom(length)]
}

pub fn model(modeller: &mut Modeller, thing: &ThingInView, trim: Rgba) {
    for leaf in leaves(thing) {
        thing.block(modeller, leaf.inset_by(0.02, 0.0), 0.02, theme::STONE);
        modeller.border(leaf, 0.0, STUB + 0.01, Material::bright(trim));
    }
}

pub fn draw_faces(painter: &mut Painter, thing: &ThingInView, trim: Rgba) {
    let frame = thing.rect().inset(0.04);
    for side in [0.0, 1.0] {
        let rail = [frame.at(side, 0.0), frame.at(side, 1.0)];
        painter.dashed(&rail, 0.035, (0.1, 0.1, 0.0), trim.alpha(0.7 * thing.lit));
    }
    for leaf in leaves(thing) {
        marks::stone(painter, leaf);
        painter.border(leaf, 0.03, STUB, trim);
    }
}
