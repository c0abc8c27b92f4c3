//! A net, hung across its cell between four floats.

use glam::vec3;
use rules::things::Net;
use ui::paint::{Painter, vec2};
use ui::theme;

use super::{Look, ThingInView};
use crate::colours;
use crate::model::{Material, Modeller};

fn cords() -> impl Iterator<Item = [ui::paint::Vec2; 2]> {
    let mirrors = [
        vec2(1.0, 1.0),
        vec2(-1.0, 1.0),
        vec2(1.0, -1.0),
        vec2(-1.0, -1.0),
    ];
    mirrors.into_iter().flat_map(|mirror| {
        // The long diagonals are the same cord in two of the mirrors.
        (usize::from(mirror.y < 0.0)..3).map(move |step| {
            let cut = HALF * (2.0 * step as f32 / 3.0 - 1.0);
            [vec2(cut, -HALF) * mirror, vec2(HALF, -cut) * mirror]
        })
    })
}

const HALF: f32 = 0.44;

impl Look for Net {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let belly = vec3(0.02, 0.0, 0.1) * (1.5 * thing.seconds + thing.at.y).sin();
        let cord = Material::bright(colours::WOOD);
        for [from, to] in cords().map(|ends| ends.map(|at| at.extend(0.0))) {
            let middle = from.lerp(to, 0.5) + belly;
            modeller.rod(from, middle, 0.016, cord);
            modeller.rod(middle, to, 0.016, cord);
        }
        let frame = thing.rect().inset(0.48 - HALF);
        modeller.border(frame, 0.0, 0.045, cord);
        for corner in frame.inset(0.02).corners() {
            modeller.ball(corner.extend(0.0), 0.07, Material::glossy(theme::CORAL));
        }
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let belly = vec2(0.02 * (1.5 * thing.seconds + thing.at.y).sin(), 0.0);
        for [from, to] in cords() {
            painter.path(
                &[from, from.lerp(to, 0.5) + belly, to],
                0.028,
                colours::WOOD,
            );
        }
        let frame = thing.rect().inset(0.5 - HALF);
        painter.outline(&frame.corners(), 0.04, colours::WOOD);
        for corner in frame.corners() {
            painter.circle(corner, 0.06, theme::CORAL);
        }
    }
}
