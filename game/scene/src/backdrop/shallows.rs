//! Sunlit water, with far shoals crossing it.

use ui::paint::{Painter, Rgba, vec2};

use super::Sea;
use crate::colours;
use crate::scatter::scatter;

pub(super) const WATER: (Rgba, Rgba) = (colours::SEA_TOP, colours::SEA_BOTTOM);
const LIGHT: Rgba = Rgba::hex(0xbfeaf2);

pub(super) fn draw(painter: &mut Painter, sea: Sea) {
    sea.rays(painter, 6, LIGHT.alpha(0.06));
    for shoal in sea.drifters(3, 4, vec2(0.025, -0.012), 0.15) {
        for n in 0..6 {
            let [x, y] = scatter(n + (shoal.phase * 100.0) as u32);
            let bob = 0.004 * sea.sway(1.5, shoal.phase + n as f32);
            let at = shoal.at + vec2(0.13 * x, 0.06 * y + bob);
            let size = 0.005 + 0.005 * shoal.near;
            let outline = [
                (1.2, 0.0),
                (0.3, 0.45),
                (-0.7, 0.1),
                (-1.3, 0.45),
                (-1.3, -0.45),
                (-0.7, -0.1),
                (0.3, -0.45),
            ];
            painter.polygon(
                &outline.map(|(x, y)| at + vec2(x, y) * size),
                LIGHT.alpha(0.09),
            );
        }
    }
    sea.bubbles(painter, 30, LIGHT.alpha(0.22));
}
