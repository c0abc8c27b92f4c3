//! What the stage lays over the floor, upright and in the painter's units, in a rewind.

use ui::paint::{Painter, Rect, vec2};
use ui::theme;

use crate::scatter::scatter;

const STREAKS: u32 = 9;

/// A wash of teal, streaks that race backward like a spooling tape, and the sign for rewind.
pub(super) fn rewind(painter: &mut Painter, rect: Rect, amount: f32, seconds: f32) {
    painter.faded(amount, |painter| {
        painter.rounded(rect, theme::RADIUS_L, theme::TEAL.alpha(0.14));
        painter.clipped(rect, |painter| {
            for n in 0..STREAKS {
                let [y, lead, length] = scatter(n);
                let head = rect.at(1.0 - 1.5 * (lead + 1.1 * seconds).fract(), y);
                let tail = head + vec2(rect.w * (0.2 + 0.3 * length), 0.0);
                let thick = vec2(0.0, 2.0);
                let bright = theme::TEAL.alpha(0.55);
                let clear = theme::TEAL.alpha(0.0);
                painter.shaded([
                    (head, bright),
                    (tail, clear),
                    (tail + thick, clear),
                    (head + thick, bright),
                ]);
            }
        });
        let badge = Rect::centred(rect.at(0.5, 0.0) + vec2(0.0, 34.0), vec2(72.0, 36.0));
        painter.rounded(badge, 18.0, theme::PANEL);
        for x in [-17.0, -2.0] {
            let arrow = [vec2(x, 0.0), vec2(x + 15.0, -10.0), vec2(x + 15.0, 10.0)];
            painter.polygon(&arrow.map(|point| badge.centre() + point), theme::TEAL);
        }
    });
}
