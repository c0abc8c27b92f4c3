//! A checkpoint: a pennant with its number, or a chequered flag for the finishing line.

use glam::vec3;
use rules::things::Checkpoint;
use ui::paint::{Painter, Rect, vec2};
use ui::text::Style;
use ui::theme;

use super::{Look, ThingInView};
use crate::model::{Material, Modeller};

const HOIST: ui::paint::Vec2 = vec2(-0.33, -0.48);

fn ripple(thing: &ThingInView, out: f32) -> f32 {
    0.07 * out * (4.0 * thing.seconds - 7.0 * out).sin()
}

/// The side of one square of the chequered flag.
const SQUARE: f32 = 0.17;

impl Look for Checkpoint {
    fn model(&self, modeller: &mut Modeller, thing: &ThingInView) {
        let hoist = HOIST.extend(0.0);
        modeller.capsule(hoist, vec3(hoist.x, 0.5, 0.0), 0.035, theme::STONE);
        let size = vec3(SQUARE, SQUARE, 0.03);
        for (column, row) in (0..12).map(|square| (square % 4, square / 4)) {
            let out = (column as f32 + 0.5) * SQUARE;
            let ripple = ripple(thing, out);
            let at = hoist + vec3(out, (row as f32 + 0.5) * SQUARE + ripple, ripple);
            let is_dark = self.number == 0 && (column + row) % 2 == 1;
            let colour = if is_dark { theme::STONE } else { theme::GOLD };
            modeller.slab(at, size * 1.08, Material::bright(colour));
        }
    }

    fn captions(&self, painter: &mut Painter, _: &ThingInView) {
        if self.number > 0 {
            let style = Style::new(0.32).bold().centre().middle().colour(theme::INK);
            painter.text(
                &engine::format_text!("{}", self.number),
                HOIST + vec2(0.24, 0.28),
                style,
            );
        }
    }

    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let hoist = HOIST;
        let ripple = |out| ripple(thing, out);
        if self.number == 0 {
            for (column, row) in (0..12).map(|square| (square % 4, square / 4)) {
                let out = column as f32 * SQUARE;
                let corner = hoist + vec2(out, row as f32 * SQUARE + ripple(out));
                let colour = [theme::GOLD, theme::STONE][(column + row) % 2];
                painter.rect(Rect::new(corner.x, corner.y, SQUARE, SQUARE), colour);
            }
        } else {
            let tip = hoist + vec2(0.82, 0.28 + ripple(0.82));
            painter.polygon(&[hoist, tip, hoist + vec2(0.0, 0.56)], theme::GOLD);
        }
        painter.line(hoist, vec2(hoist.x, 0.5), 0.07, theme::STONE);
    }
}
