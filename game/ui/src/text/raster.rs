//! Rasterising one glyph.
//!
//! fontdue flattens every outline of a font as it loads it, which for a Chinese font takes seconds
//! and hundreds of megabytes. So it is given a TrueType font that holds the one glyph alone.

use fontdue::{FontSettings, Metrics};
use glam::{IVec2, Vec2, vec2};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

use super::font::Font;

/// Twice what most fonts have, so that the points halfway between theirs are whole too.
const UNITS_PER_EM: u16 = 4096;
/// Within this, the step between any two points fits in 16 bits.
const FURTHEST: f32 = 16_000.0;
/// TrueType has only quadratic curves. This many follow a cubic one to well within a pixel.
const QUADRATICS_PER_CUBIC: u8 = 4;
/// Curves are flattened for at least this size in pixels.
const LEAST_SMOOTH_SIZE: f32 = 40.0;

/// The glyph's coverage, three samples to a pixel across. `None` if it has no outline.
pub(super) fn rasterise(font: &Font, glyph: u16, size: f32) -> Option<(Metrics, Vec<u8>)> {
    let mut outline = Outline {
        scale: font.unit() * f32::from(UNITS_PER_EM),
        ..Outline::default()
    };
    font.face.outline_glyph(GlyphId(glyph), &mut outline)?;
    let settings = FontSettings {
        scale: size.max(LEAST_SMOOTH_SIZE),
        ..FontSettings::default()
    };
    let alone = fontdue::Font::from_bytes(font_of(outline.glyf()), settings).ok()?;
    Some(alone.rasterize_indexed_subpixel(0, size))
}

#[derive(Default)]
struct Outline {
    scale: f32,
    /// Each with whether it is on the curve.
    points: Vec<(IVec2, bool)>,
    /// The last point of each contour.
    ends: Vec<u16>,
    pen: Vec2,
}

impl Outline {
    fn push(&mut self, point: Vec2, is_on_curve: bool) {
        let limit = Vec2::splat(FURTHEST);
        let scaled = (point * self.scale).round().clamp(-limit, limit);
        self.points.push((scaled.as_ivec2(), is_on_curve));
        self.pen = point;
    }

    /// As a simple glyph of the `glyf` table, with no bounds, no hints and nothing packed.
    fn glyf(&self) -> Vec<u8> {
        let header = [self.ends.len() as u16, 0, 0, 0, 0];
        let words = header.iter().chain(&self.ends).chain(&[0]);
        let mut bytes: Vec<u8> = words.flat_map(|word| word.to_be_bytes()).collect();
        bytes.extend(
            self.points
                .iter()
                .map(|(_, is_on_curve)| u8::from(*is_on_curve)),
        );
        for axis in 0..2 {
            let mut last = 0;
            for (point, _) in &self.points {
                let step = point[axis] - std::mem::replace(&mut last, point[axis]);
                bytes.extend((step as i16).to_be_bytes());
            }
        }
        bytes
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push(vec2(x, y), true);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(vec2(x, y), true);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.push(vec2(x1, y1), false);
        self.push(vec2(x, y), true);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [a, b, c, d] = [self.pen, vec2(x1, y1), vec2(x2, y2), vec2(x, y)];
        let at = |piece: f32| {
            let t = piece / f32::from(QUADRATICS_PER_CUBIC);
            let middle = b.lerp(c, t);
            a.lerp(b, t)
                .lerp(middle, t)
                .lerp(middle.lerp(c.lerp(d, t), t), t)
        };
        for piece in (0..QUADRATICS_PER_CUBIC).map(f32::from) {
            // The quadratic curve through the piece's ends and its middle.
            let ends = at(piece).lerp(at(piece + 1.0), 0.5);
            self.push(2.0 * at(piece + 0.5) - ends, false);
            self.push(at(piece + 1.0), true);
        }
    }

    fn close(&mut self) {
        let last = self.points.len().checked_sub(1);
        self.ends.extend(last.map(|last| last as u16));
    }
}

/// The least that fontdue takes for a font, with `glyf` as glyph 0.
fn font_of(glyf: Vec<u8>) -> Vec<u8> {
    let mut head = vec![0; 54];
    head[18..20].copy_from_slice(&UNITS_PER_EM.to_be_bytes());
    // The offsets in `loca` have 32 bits.
    head[51] = 1;
    let loca = [0, glyf.len() as u32].map(u32::to_be_bytes).concat();
    // Version 0.5, with one glyph.
    let maxp = vec![0, 0, 0x50, 0, 0, 1];
    let tables = [
        (b"glyf", glyf),
        (b"head", head),
        (b"hhea", vec![0; 36]),
        (b"loca", loca),
        (b"maxp", maxp),
    ];

    let mut bytes = vec![0, 1, 0, 0, 0, tables.len() as u8, 0, 0, 0, 0, 0, 0];
    let mut offset = bytes.len() + 16 * tables.len();
    for (tag, table) in &tables {
        // After the tag: a checksum that nothing reads, the offset and the length.
        bytes.extend(*tag);
        bytes.extend(
            [0, offset as u32, table.len() as u32]
                .map(u32::to_be_bytes)
                .as_flattened(),
        );
        offset += table.len();
    }
    bytes.extend(tables.into_iter().flat_map(|(_, table)| table));
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Weight;

    #[test]
    fn a_glyph_alone_is_drawn_as_the_whole_font_draws_it() {
        let whole = fontdue::Font::from_bytes(dejavu::sans::bold(), FontSettings::default());
        let whole = whole.unwrap();
        for character in ['A', 'é', 'Ω', 'ж', '✓', '漢', '\u{10ffff}'] {
            let glyph = whole.lookup_glyph_index(character);
            let (place, coverage) = rasterise(Weight::Bold.built_in(), glyph, 20.0).unwrap();
            let (wanted, wanted_coverage) = whole.rasterize_indexed_subpixel(glyph, 20.0);
            let bounds = |of: Metrics| (of.xmin, of.ymin, of.width, of.height);
            assert_eq!(bounds(place), bounds(wanted));
            // With more units to the em, fontdue cuts a curve into a few more lines.
            let mut samples = coverage.iter().zip(&wanted_coverage);
            assert!(samples.all(|(a, b)| a.abs_diff(*b) <= 8), "{character}");
        }
    }

    #[test]
    fn a_circle_of_cubic_curves_covers_a_circles_area() {
        let radius = 2000.0;
        let mut outline = Outline {
            scale: 1.0,
            ..Outline::default()
        };
        outline.move_to(radius, 0.0);
        for from in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * radius) {
            let to = from.perp();
            let [b, c] = [from + 0.5523 * to, to + 0.5523 * from];
            outline.curve_to(b.x, b.y, c.x, c.y, to.x, to.y);
        }
        outline.close();
        let font = fontdue::Font::from_bytes(font_of(outline.glyf()), FontSettings::default());
        let (_, coverage) = font.unwrap().rasterize_indexed(0, 40.96);
        let area = coverage.iter().map(|&c| f32::from(c) / 255.0).sum::<f32>();
        let share = area / (std::f32::consts::PI * 20.0 * 20.0);
        assert!((share - 1.0).abs() < 0.01, "{share}");
    }
}
