//! A drowned city: storeys of arches rising past, and silt in the light.

use std::f32::consts::{PI, TAU};

use ui::paint::{Painter, Rect, Rgba, Vec2, arc, vec2};

use super::Sea;
use crate::scatter::scatter;

pub(super) const WATER: (Rgba, Rgba) = (Rgba::hex(0x263659), Rgba::hex(0x0f1428));
const LIGHT: Rgba = Rgba::hex(0xc9d4ff);
const MASONRY: Rgba = Rgba::hex(0x8496cf);

pub(super) fn draw(painter: &mut Painter, sea: Sea) {
    arcade(painter, sea, 0.21, 0.011, MASONRY.alpha(0.06));
    sea.rays(painter, 3, LIGHT.alpha(0.05));
    arcade(painter, sea, 0.44, 0.028, MASONRY.alpha(0.12));
    for silt in sea.drifters(5, 26, vec2(0.008, -0.04), 0.02) {
        painter.glow(silt.at, 0.003 + 0.005 * silt.near, LIGHT.alpha(0.4));
    }
}

/// Arches `bay` wide that rise at `speed`, some of them fallen.
fn arcade(painter: &mut Painter, sea: Sea, bay: f32, speed: f32, colour: Rgba) {
    let storey = bay * 1.5;
    let pier = bay * 0.11;
    let risen = sea.seconds * speed / storey;
    for row in risen as u32..=(risen + 1.0 / storey) as u32 {
        let top = (row as f32 - risen) * storey;
        for column in 0..=(sea.width / bay) as u32 + 1 {
            let [ruin] = scatter(row * 64 + column);
            let x = (column as f32 - 0.85) * bay;
            let spring = top + bay / 2.0 + pier;
            let shaft = Rect::new(
                x - pier / 2.0,
                spring + pier / 2.0,
                pier,
                top + storey - spring - pier / 2.0,
            );
            painter.rounded(shaft, 0.0, colour);
            painter.rounded(
                Rect::new(x - pier, spring, 2.0 * pier, pier / 2.0),
                0.0,
                colour,
            );
            let end = if ruin < 0.35 { PI * (1.15 + ruin) } else { TAU };
            let curve = arc(
                vec2(x + bay / 2.0, spring),
                Vec2::splat((bay - pier) / 2.0),
                PI,
                end,
                12,
            );
            painter.path(&curve, pier * 0.9, colour);
            if ruin >= 0.35 {
                painter.rounded(Rect::new(x, top, bay, pier), 0.0, colour);
            }
        }
    }
}
