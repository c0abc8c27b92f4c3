//! A volcanic trench: crags on both sides, lit from below, with sparks rising between them.

use ui::paint::{Outline, Painter, Rgba, vec2};

use super::Sea;
use crate::scatter::scatter;

pub(super) const WATER: (Rgba, Rgba) = (Rgba::hex(0x1a1422), Rgba::hex(0x47201f));
const ROCK: Rgba = Rgba::hex(0x0f0b13);
const EMBER: Rgba = Rgba::hex(0xff9a4d);
const LEDGE_GAP: f32 = 0.11;

pub(super) fn draw(painter: &mut Painter, sea: Sea) {
    for side in [0, 1] {
        cliff(painter, sea, side, (0.3, 0.012), ROCK.alpha(0.35));
        let edge = cliff(painter, sea, side, (0.1, 0.03), ROCK);
        painter.path(
            &edge,
            0.003,
            EMBER.alpha(0.3 + 0.1 * sea.sway(0.8, side as f32)),
        );
    }
    for spark in sea.drifters(6, 36, vec2(0.004, -0.11), 0.03) {
        let at = spark.at + vec2(0.012 * sea.sway(1.1, spark.phase), 0.0);
        let heat = (0.25 + 0.75 * at.y).clamp(0.0, 1.0);
        painter.glow(at, 0.004 + 0.008 * spark.near, EMBER.alpha(0.8 * heat));
    }
}

/// Draws the left (0) or right (1) wall, `reach` wide and rising at `speed`, and returns its edge.
fn cliff(
    painter: &mut Painter,
    sea: Sea,
    side: u32,
    (reach, speed): (f32, f32),
    rock: Rgba,
) -> Outline {
    let risen = sea.seconds * speed / LEDGE_GAP;
    let wall = side as f32 * sea.width;
    let inward = 1.0 - 2.0 * side as f32;
    let ledge = |row: u32| {
        let [jut] = scatter(row * 2 + side + (reach * 1e5) as u32);
        vec2(
            wall + inward * reach * (0.35 + 0.65 * jut),
            (row as f32 - risen) * LEDGE_GAP,
        )
    };
    let edge: Outline = (risen as u32..=(risen + 1.0 / LEDGE_GAP) as u32 + 1)
        .map(ledge)
        .collect();
    for pair in edge.windows(2) {
        let corners = [
            vec2(wall, pair[0].y),
            pair[0],
            pair[1],
            vec2(wall, pair[1].y),
        ];
        painter.shaded(corners.map(|corner| (corner, rock)));
    }
    edge
}
