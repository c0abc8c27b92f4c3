//! Black water, lit only by jellyfish and sparks of plankton.

use std::f32::consts::{PI, TAU};

use ui::paint::{Outline, Painter, Rgba, Vec2, arc, vec2};

use super::{Drifter, Sea};

pub(super) const WATER: (Rgba, Rgba) = (Rgba::hex(0x15123a), Rgba::hex(0x05050f));
const VIOLET: Rgba = Rgba::hex(0xb58cff);
const CYAN: Rgba = Rgba::hex(0x6fe6f0);

pub(super) fn draw(painter: &mut Painter, sea: Sea) {
    for spark in sea.drifters(7, 50, vec2(0.0, -0.03), 0.02) {
        let twinkle = 0.45 + 0.3 * sea.sway(0.9, spark.phase);
        painter.glow(spark.at, 0.003 + 0.004 * spark.near, CYAN.alpha(twinkle));
    }
    for jelly in sea.drifters(8, 9, vec2(0.003, -0.028), 0.16) {
        let size = Vec2::splat(0.018 + 0.026 * jelly.near);
        let lean = 0.2 * sea.sway(0.3, jelly.phase);
        painter.placed(jelly.at, lean, size, |painter| {
            jellyfish(painter, sea, jelly)
        });
    }
}

fn jellyfish(painter: &mut Painter, sea: Sea, jelly: Drifter) {
    let light = VIOLET
        .mix(CYAN, jelly.phase / TAU)
        .alpha(0.15 + 0.2 * jelly.near);
    let pulse = 0.12 * sea.sway(1.6, jelly.phase);
    painter.glow(vec2(0.0, -0.3), 2.2, light.alpha(0.7));
    painter.polygon(
        &arc(Vec2::ZERO, vec2(1.0 + pulse, 0.9 - pulse), PI, TAU, 12),
        light,
    );
    for x in [-0.6, -0.2, 0.2, 0.6] {
        let wave = |y: f32| 0.09 * y * sea.sway(1.6, jelly.phase + 3.0 * x - 1.6 * y);
        let tentacle: Outline = (0..8)
            .map(|n| n as f32 * 0.4)
            .map(|y| vec2(x + wave(y), y))
            .collect();
        painter.path(&tentacle, 0.06, light);
    }
}
