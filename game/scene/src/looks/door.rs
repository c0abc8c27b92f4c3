//! Doors and sluices: two leaves of stone that draw back into the ends of their frame.

use rules::Colour;
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::{ease, theme};

use super::{DrawnThing, Look, ThingInView, marks};

/// How much of each leaf still shows when open, in cells.
const STUB: f32 = 0.05;

pub struct Door;
pub struct Sluice;

fn leaves(thing: &ThingInView) -> [Rect; 2] {
    let mut frame = thing.rect();
    let length = STUB + (frame.h / 2.0 - STUB) * (1.0 - ease::smooth(thing.lit));
    [frame.cut_top(length), frame.cut_bottom(length)]
}

fn draw_sides(painter: &mut Painter, thing: &ThingInView) {
    for leaf in leaves(thing) {
        thing.walls(painter, &leaf.corners(), Colour::Stone);
    }
}

fn draw_leaves(painter: &mut Painter, thing: &ThingInView, trim: Rgba) {
    let frame = thing.rect().inset(0.04);
    for side in [0.0, 1.0] {
        let rail = [frame.at(side, 0.0), frame.at(side, 1.0)];
        painter.dashed(&rail, 0.035, (0.1, 0.1, 0.0), trim.alpha(0.7 * thing.lit));
    }
    for leaf in leaves(thing) {
        marks::stone(painter, leaf);
        painter.border(leaf, 0.03, STUB, trim);
    }
}

impl Look for Door {
    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        draw_sides(painter, thing);
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        draw_leaves(painter, thing, marks::channel_colour(thing));
        painter.faded(1.0 - 0.55 * thing.lit, |painter| {
            marks::channel_tag(painter, thing, Vec2::ZERO)
        });
    }

    fn is_lit(&self, thing: &DrawnThing) -> bool {
        thing.flag(if thing.is_running() {
            "open"
        } else {
            "inverted"
        })
    }
}

impl Look for Sluice {
    fn span(&self, _: &DrawnThing) -> Vec2 {
        vec2(1.0, 2.0)
    }

    fn sides(&self, painter: &mut Painter, thing: &ThingInView) {
        draw_sides(painter, thing);
    }

    fn block(&self, painter: &mut Painter, thing: &ThingInView) {
        draw_leaves(painter, thing, theme::CORAL);
        painter.faded(1.0 - 0.7 * thing.lit, |painter| {
            painter.circle(Vec2::ZERO, 0.33, theme::CORAL);
            painter.circle(Vec2::ZERO, 0.28, theme::INK);
            let count = thing.value("count").to_string();
            marks::caption(painter, thing, Vec2::ZERO, (&count, Style::new(0.4)), 0.45);
        });
    }

    fn notes(&self, painter: &mut Painter, thing: &ThingInView) {
        marks::reach(
            painter,
            thing,
            thing.number("reach"),
            theme::CORAL.alpha(0.8),
        );
        if thing.is_running() {
            marks::verdict(painter, thing, vec2(0.0, thing.rect().y - 0.05));
        }
    }

    fn is_lit(&self, thing: &DrawnThing) -> bool {
        thing.is_running() && thing.flag("open")
    }
}
