//! What the stage lays over the floor, upright and in the painter's units: signs and the rewind.

use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::text::Style;
use ui::{ease, theme};

use crate::board::Lens;
use crate::scatter::scatter;

const SIGN_WIDTH: f32 = 340.0;
const POINTER: f32 = 8.0;
/// From the sign or its reader, whichever is nearer, to the tip of the bubble, in cells.
const SIGN_CLEARANCE: f32 = 0.8;
const STREAKS: u32 = 9;

/// A bubble of wrapped text that points at `at` and keeps inside the view. `shown` runs from 0 to 1.
pub(super) fn sign(
    painter: &mut Painter,
    lens: &Lens,
    (at, reader): (Vec2, Option<Vec2>),
    text: &str,
    shown: f32,
) {
    let view = lens.rect().inset(theme::SPACE);
    let padding = vec2(theme::SPACE_L, theme::SPACE + 2.0);
    let style = Style::new(theme::SIZE_BODY).centre().middle();
    let width = SIGN_WIDTH.min(view.w - 2.0 * padding.x);
    let size = style.measure(text, width) + 2.0 * padding;
    let anchor = lens.to_screen(at);
    let clearance = SIGN_CLEARANCE * lens.zoom();
    let both = Rect::between(anchor, lens.to_screen(reader.unwrap_or(at))).inset(-clearance);
    let (side, edge) = match both.y - POINTER - size.y < view.y - lens.zoom() {
        true => (1.0, both.bottom()),
        false => (-1.0, both.y),
    };
    let tip = vec2(anchor.x, edge - side * POINTER * (1.0 - ease::out(shown)));
    let base = tip + vec2(0.0, side * POINTER);
    let x = tip
        .x
        .min(view.right() - size.x / 2.0)
        .max(view.x + size.x / 2.0);
    let bubble = Rect::centred(vec2(x, base.y + side * size.y / 2.0), size);
    painter.faded(ease::out(shown), |painter| {
        let wing = vec2(POINTER, 0.0);
        painter.polygon(&[tip, base - wing, base + wing], theme::TEAL);
        painter.rounded(bubble, theme::RADIUS_L, theme::PANEL);
        painter.border(bubble, theme::RADIUS_L, 1.5, theme::TEAL);
        painter.paragraph(
            text,
            Rect::centred(bubble.centre(), vec2(width, size.y)),
            style,
        );
    });
}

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
