//! A checkpoint: a pennant with its number, or a chequered flag for the finishing line.

use rules::things::Checkpoint;
use ui::paint::{Painter, Rect, vec2};
use ui::text::Style;
use ui::theme;

use super::{Look, ThingInView};

/// The side of one square of the chequered flag.
const SQUARE: f32 = 0.17;

impl Look for Checkpoint {
    fn body(&self, painter: &mut Painter, thing: &ThingInView) {
        let hoist = vec2(-0.33, -0.48);
        let ripple = |out: f32| 0.07 * out * (4.0 * thing.seconds - 7.0 * out).sin();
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
            let style = Style::new(0.32).bold().centre().middle().colour(theme::INK);
            painter.text(&self.number.to_string(), hoist + vec2(0.24, 0.28), style);
        }
        painter.line(hoist, vec2(hoist.x, 0.5), 0.07, theme::STONE);
    }
}
