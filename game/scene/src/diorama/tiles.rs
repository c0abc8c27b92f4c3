//! The faces of a world's blocks, painted into one texture: a row for each colour of cell.
//!
//! A face's bevel and seam are in its tile, where they are smooth and cost no triangles. The light
//! on a bevel comes from the tile's top.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use engine::draw::{Filter, Rect, Rgba, Texture};
use glam::{Vec2, Vec3, vec2};
use rules::Colour;

use super::masonry::LEAST_CHAMFERED;
use crate::model::byte;
use crate::scatter::{noise, to_crack};
use crate::sea::{Blocks, Masonry, rgb};

pub(super) const VARIANTS: u32 = 4;
const ROWS: [Colour; 3] = [Colour::White, Colour::Black, Colour::Stone];
const WHITE: Rgba = Rgba::hex(0xf0ebdf);
/// A little lighter than ink, which is what it comes to in shadow.
const BLACK: Rgba = Rgba::hex(0x272a35);
/// How strongly white and black show the pattern that stone has. They must stay plain.
const PLAIN_PATTERN: f32 = 0.16;
const MOST_KEPT: usize = 12;

/// The texels on a tile's side, for cells of this many pixels. There are no mipmaps, which
/// software GL pays dearly for, so a tile is never much larger than it is drawn.
pub(super) fn side_for(cell_pixels: f32) -> u32 {
    ((0.8 * cell_pixels) as u32)
        .next_power_of_two()
        .clamp(16, 128)
}

/// Where a tile lies in the texture, from 0 to 1.
pub(super) fn place(colour: Colour, variant: u32, side: u32) -> Rect {
    let row = ROWS.iter().position(|each| *each == colour).unwrap_or(0);
    let tile = Rect::new(variant as f32, row as f32, 1.0, 1.0).inset(0.5 / side as f32);
    let whole = vec2(VARIANTS as f32, ROWS.len() as f32);
    Rect::between(tile.min() / whole, tile.max() / whole)
}

pub(super) fn texture(blocks: Blocks, side: u32) -> Arc<Texture> {
    thread_local! {
        static KEPT: RefCell<HashMap<(Blocks, u32), Arc<Texture>>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        let painted = || Arc::new(paint(blocks, side as usize));
        kept.entry((blocks, side)).or_insert_with(painted).clone()
    })
}

fn paint(blocks: Blocks, side: usize) -> Texture {
    let mut texture = Texture::new(side * VARIANTS as usize, side * ROWS.len(), Filter::Smooth);
    for y in 0..texture.height() {
        for (x, texel) in texture.row_mut(y).iter_mut().enumerate() {
            let whole = (vec2(x as f32, y as f32) + 0.5) / side as f32;
            let (colour, glow) = face(blocks, ROWS[y / side], whole, 1.0 / side as f32);
            *texel = colour.extend(glow).to_array().map(byte);
        }
    }
    texture
}

/// The colour and glow at a point of the texture, in tiles. `texel` is the size of one.
fn face(blocks: Blocks, colour: Colour, whole: Vec2, texel: f32) -> (Vec3, f32) {
    let at = whole.fract();
    let marks = Marks::of(blocks.masonry, at, whole + whole.floor() * 7.3, texel);
    let grain = noise(whole * 3.1) + 0.6 * noise(whole * 9.0) + 0.4 * noise(whole * 27.0) - 1.0;
    let from_edge = at.min(1.0 - at);
    // 1 on the bevels that face the light, and -1 on those that face away.
    let slope = |from: f32, side: f32| (1.0 - from / 0.07).max(0.0) * (0.5 - side).signum();
    let bevel = 0.55 * slope(from_edge.x, at.x) + slope(from_edge.y, at.y);
    let seam = (1.0 - (from_edge.min_element() - 0.5 * texel) / texel.max(0.014)).clamp(0.0, 1.0);
    let pattern = PLAIN_PATTERN * marks.relief;
    match colour {
        Colour::White => {
            let light = 0.97 + 0.05 * grain + 0.6 * pattern + 0.08 * bevel - 0.24 * seam;
            (rgb(WHITE) * light, 0.0)
        }
        Colour::Black => {
            let light = 1.0 + 0.16 * grain + 2.0 * pattern + 0.5 * bevel.max(-0.4);
            (rgb(BLACK) * light * (1.0 - 0.6 * seam), 0.0)
        }
        Colour::Stone => {
            let stone = rgb(blocks.stone) * (1.0 + 0.14 * grain + marks.relief);
            let painted = f32::from(texel * LEAST_CHAMFERED as f32 > 1.0);
            let edge = 1.0 - 0.3 * seam + painted * (0.4 * bevel - 0.15 * seam);
            let growth = rgb(blocks.growth) * (1.0 + 0.3 * grain);
            (stone.lerp(growth, marks.growth) * edge, marks.glow)
        }
    }
}

/// What a kind of masonry adds to plain stone at one point.
#[derive(Default)]
struct Marks {
    /// Above 0 it is lighter, and below it darker.
    relief: f32,
    /// How much of the world's growth covers it, and how much that glows.
    growth: f32,
    glow: f32,
}

impl Marks {
    /// `at` is within the tile, and `far` a point that differs from one tile to the next.
    fn of(masonry: Masonry, at: Vec2, far: Vec2, texel: f32) -> Self {
        let line =
            |distance: f32, width: f32| ((width - distance.abs()) / texel + 0.5).clamp(0.0, 1.0);
        let patch = |scale: f32, from: f32| {
            let height = 0.65 * noise(far * scale) + 0.35 * noise(far * scale * 4.0);
            ((height - from) * 5.0).clamp(0.0, 1.0)
        };
        let to_dot = |scale: f32| {
            let square = (far * scale).floor();
            let dot = square + 0.25 + 0.5 * vec2(noise(square), noise(square + 31.0));
            (dot.distance(far * scale) / scale, noise(square + 77.0))
        };
        let mut marks = Self::default();
        match masonry {
            Masonry::Sandstone => {
                marks.relief = 0.06 * (26.0 * at.y + 7.0 * noise(far * 2.0)).sin();
                marks.growth = 0.7 * patch(1.5, 0.45 + 0.9 * at.y);
            }
            Masonry::Mossy => marks.growth = 0.85 * patch(1.6, 0.38 + 0.3 * at.y),
            Masonry::Carved => {
                let square = |at: Vec2| (at - 0.5).abs().max_element();
                let diamond = |at: Vec2| (at - 0.5).abs().element_sum();
                let groove = |at| line(square(at) - 0.3, 0.02).max(line(diamond(at) - 0.17, 0.026));
                marks.relief = 0.2 * groove(at - 0.03) - 0.38 * groove(at);
                marks.growth = 0.55 * patch(2.0, 0.6);
            }
            Masonry::Basalt => {
                let crack = to_crack(far * 2.2, 64.0) / 2.2;
                let heat = patch(1.1, 0.45);
                marks.relief = -0.45 * line(crack, 0.03);
                marks.growth = heat * (1.0 - crack / 0.05).max(0.0);
                marks.glow = marks.growth;
            }
            Masonry::Starred => {
                let (distance, chance) = to_dot(4.0);
                marks.relief = 0.3 * (noise(far * 2.5) - 0.5);
                marks.growth = f32::from(chance > 0.62) * (1.3 - distance / 0.035).clamp(0.0, 1.0);
                marks.glow = marks.growth;
            }
            Masonry::Coral => {
                let (distance, chance) = to_dot(5.0);
                marks.relief = -0.3 * line(distance, 0.02 + 0.03 * chance);
                marks.growth = 0.9 * patch(1.4, 0.52) * (1.0 + 2.0 * marks.relief);
            }
            Masonry::Riveted => {
                let rivet = |at: Vec2| line(((at - 0.5).abs() - 0.3).length(), 0.045);
                marks.relief =
                    0.5 * rivet(at) - 0.35 * rivet(at - 0.02) - 0.25 * line(at.y - 0.5, 0.01);
                let streak = noise(far * vec2(9.0, 1.2));
                marks.growth = 0.8 * patch(1.5, 0.75 - 0.5 * streak);
            }
            Masonry::Ice => {
                marks.relief = 0.3 * line(to_crack(far * 1.6, 64.0), 0.025)
                    + 0.14 * (9.0 * (at.x + at.y) + far.x.floor()).sin().max(0.0).powi(4);
                marks.growth = 0.9 * patch(3.0, 0.15 + 2.2 * at.y);
                marks.glow = 0.1;
            }
        }
        marks
    }
}
