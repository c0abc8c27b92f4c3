//! A net, hung across its cell between four floats.

use rules::things::Net;
use ui::paint::{Painter, vec2};
use ui::theme;

use super::{Look, ThingInView};
use crate::colours;

const HALF: f32 = 0.44;

impl Look for Net {
    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let belly = vec2(0.02 * (1.5 * thing.seconds + thing.at.y).sin(), 0.0);
        for mirror in [
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
            vec2(1.0, -1.0),
            vec2(-1.0, -1.0),
        ] {
            // The long diagonals are the same cord in two of the mirrors.
            for step in usize::from(mirror.y < 0.0)..3 {
                let cut = HALF * (2.0 * step as f32 / 3.0 - 1.0);
                let from = vec2(cut, -HALF) * mirror;
                let to = vec2(HALF, -cut) * mirror;
                painter.path(
                    &[from, from.lerp(to, 0.5) + belly, to],
                    0.028,
                    colours::WOOD,
                );
            }
        }
        let frame = thing.rect().inset(0.5 - HALF);
        painter.outline(&frame.corners(), 0.04, colours::WOOD);
        for corner in frame.corners() {
            painter.circle(corner, 0.06, theme::CORAL);
        }
    }
}
