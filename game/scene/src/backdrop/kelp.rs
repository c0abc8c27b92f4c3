//! A forest of kelp, whose endless stalks slide up past the tower.

use ui::paint::{Outline, Painter, Rgba, Vec2, vec2};

use super::{Drifter, Sea};

pub(super) const WATER: (Rgba, Rgba) = (Rgba::hex(0x17453f), Rgba::hex(0x091c1c));
const LIGHT: Rgba = Rgba::hex(0xd6f5b8);
const FAR: Rgba = Rgba::hex(0x123530);
const NEAR: Rgba = Rgba::hex(0x22604a);
/// Between one leaf and the next, in heights of the frame.
const LEAF_GAP: f32 = 0.125;

pub(super) fn draw(painter: &mut Painter, sea: Sea) {
    sea.rays(painter, 3, LIGHT.alpha(0.05));
    for stalk in sea.drifters(4, 11, Vec2::ZERO, 0.0) {
        draw_stalk(painter, sea, stalk);
    }
    sea.bubbles(painter, 14, LIGHT.alpha(0.2));
}

fn draw_stalk(painter: &mut Painter, sea: Sea, stalk: Drifter) {
    let colour = FAR.mix(NEAR, stalk.near);
    let at = |y: f32| vec2(stalk.at.x + 0.018 * sea.sway(0.5, stalk.phase + y * 5.0), y);
    let stem: Outline = (0..=12).map(|n| at(n as f32 / 12.0)).collect();
    painter.path(&stem, 0.003 + 0.005 * stalk.near, colour);
    let risen = (sea.seconds * (0.012 + 0.022 * stalk.near) + stalk.phase) % (2.0 * LEAF_GAP);
    for n in 0..11 {
        let y = n as f32 * LEAF_GAP - risen;
        let side = if n % 2 == 0 { 1.0 } else { -1.0 };
        let lift = 0.75 + 0.2 * sea.sway(0.9, stalk.phase + y * 7.0);
        let along = Vec2::from_angle(-lift) * vec2(side, 1.0) * (0.05 + 0.05 * stalk.near);
        let blade = [
            (0.0, 0.0),
            (0.25, 0.14),
            (0.6, 0.14),
            (1.0, 0.0),
            (0.6, -0.12),
            (0.25, -0.12),
        ];
        painter.polygon(
            &blade.map(|(a, b)| at(y) + along * a + along.perp() * b),
            colour,
        );
    }
}
