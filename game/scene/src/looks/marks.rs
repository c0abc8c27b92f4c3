//! Marks that several looks share, so that one meaning always has one shape.

use ui::paint::{Outline, Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use super::ThingInView;
use crate::board::{area_of, hatching};
use crate::colours;

pub const TAG_RADIUS: f32 = 0.17;

/// A bold number or word in the middle of `at`, upright on screen and no wider than `width`.
pub fn caption(
    painter: &mut Painter,
    thing: &ThingInView,
    at: Vec2,
    (text, style): (&str, Style),
    width: f32,
) {
    let style = style.bold().centre().middle().fitted(text, width);
    thing.upright(painter, at, |painter| painter.text(text, Vec2::ZERO, style));
}

/// A chevron that points to the thing's top.
pub fn chevron(painter: &mut Painter, tip: Vec2, half_width: f32, weight: f32, colour: Rgba) {
    let wing = |side: f32| tip + vec2(side, 0.8) * half_width;
    painter.path(&[wing(-1.0), tip, wing(1.0)], weight, colour);
}

pub fn channel_colour(channel: u8) -> Rgba {
    colours::channel(channel.into())
}

/// The channel's number on a disc of its colour, which pairs switches with their doors.
pub fn channel_tag(painter: &mut Painter, thing: &ThingInView, channel: u8, at: Vec2) {
    thing.upright(painter, at, |painter| draw_channel(painter, channel));
}

pub fn draw_channel(painter: &mut Painter, channel: u8) {
    let number = engine::format_text!("{channel}");
    let style = Style::new(0.24).colour(theme::INK).bold().centre().middle();
    painter.circle(Vec2::ZERO, TAG_RADIUS, channel_colour(channel));
    painter.text(&number, Vec2::ZERO, style.fitted(&number, 0.27));
}

/// The pin of what is worth a detour.
pub fn diamond(painter: &mut Painter) {
    let tips = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    painter.polygon(&tips.map(|tip| tip * 0.5), colours::LILAC);
}

/// A slab of hatched stone.
pub fn stone(painter: &mut Painter, rect: Rect) {
    painter.rounded(rect, 0.03, theme::STONE);
    let tiles = rect.size().round().max(Vec2::ONE);
    let tile = rect.size() / tiles;
    for n in 0..(tiles.x * tiles.y) as u32 {
        let index = vec2(n as f32 % tiles.x, (n as f32 / tiles.x).floor());
        for stripe in hatching() {
            painter
                .shaded(stripe.map(|at| (rect.min() + (index + 0.5 + at) * tile, colours::HATCH)));
        }
    }
}

/// Tints and outlines the cells whose centres are in the reach of a thing that counts.
pub fn reach(painter: &mut Painter, thing: &ThingInView, colour: Rgba) {
    let Some(counter) = thing.declared.counter() else {
        return;
    };
    let radius = counter.reach.to_f32();
    let centre = thing.at;
    let floor = area_of(thing.grid.bounds());
    let rows = (centre.y - radius).ceil() as i32..=(centre.y + radius).floor() as i32;
    let row = |y: i32| {
        let half = (radius.powi(2) - (y as f32 - centre.y).powi(2))
            .max(0.0)
            .sqrt();
        let left = (centre.x - half).ceil();
        let right = (centre.x + half).floor();
        Rect::new(left - 0.5, y as f32 - 0.5, right - left + 1.0, 1.0).intersection(floor)
    };
    let rows: smallvec::SmallVec<[Rect; 32]> =
        rows.map(row).filter(|row| !row.is_empty()).collect();
    let Some(first) = rows.first() else { return };
    let tint = colour.alpha(0.11 + 0.07 * thing.lit);
    thing.in_floor_frame(painter, |painter| {
        let mut edge = Outline::new();
        if rows.iter().all(|row| row.w == first.w) {
            let mut square = *first;
            square.h = rows.len() as f32;
            edge = painter.rounded_outline(square.inset(0.02), 0.25);
            painter.polygon(&edge, tint);
        } else {
            for row in &rows {
                painter.rect(*row, tint);
                edge.extend([row.at(1.0, 0.0), row.max()]);
            }
            edge.extend(
                rows.iter()
                    .rev()
                    .flat_map(|row| [row.at(0.0, 1.0), row.min()]),
            );
        }
        edge.push(edge[0]);
        let gap = 0.12 * (1.0 - thing.lit);
        painter.dashed(&edge, 0.04, (0.28 - gap, gap, 0.08 * thing.seconds), colour);
    });
}
