//! Text in DejaVu Sans, which covers Latin, Greek and Cyrillic.
//!
//! Measuring, wrapping and drawing all place glyphs through [`Style::place`], in lengths that are
//! proportional to the size, so what is measured is what is drawn at any scale.

mod atlas;
mod font;
mod wrap;

use engine::draw::Rgba;
use glam::{Vec2, vec2};

use crate::theme;
pub(crate) use atlas::{Atlas, GLOW, WHITE_TEXEL};
pub use font::Weight;

/// From one baseline to the next, in sizes.
const LINE_HEIGHT: f32 = 1.3;
/// From the top of a line to its baseline, in sizes. It centres capitals and digits in the line.
const BASELINE: f32 = LINE_HEIGHT / 2.0 + 0.365;

/// Where text lies in its box, across or down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Left, or top.
    #[default]
    Start,
    Centre,
    /// Right, or bottom.
    End,
}

impl Align {
    /// The share of the spare room that goes before the text.
    pub const fn share(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub size: f32,
    pub weight: Weight,
    pub colour: Rgba,
    pub across: Align,
    pub down: Align,
}

/// One character's glyph, and its place along a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub byte: usize,
    pub character: char,
    pub left: f32,
    pub right: f32,
}

impl Style {
    /// Regular, in the theme's text colour, from the top left.
    pub const fn new(size: f32) -> Self {
        Self {
            size,
            weight: Weight::Regular,
            colour: theme::TEXT,
            across: Align::Start,
            down: Align::Start,
        }
    }

    pub const fn bold(mut self) -> Self {
        self.weight = Weight::Bold;
        self
    }

    pub const fn colour(mut self, colour: Rgba) -> Self {
        self.colour = colour;
        self
    }

    pub const fn centre(mut self) -> Self {
        self.across = Align::Centre;
        self
    }

    pub const fn right(mut self) -> Self {
        self.across = Align::End;
        self
    }

    pub const fn middle(mut self) -> Self {
        self.down = Align::Centre;
        self
    }

    pub const fn bottom(mut self) -> Self {
        self.down = Align::End;
        self
    }

    pub const fn line_height(self) -> f32 {
        self.size * LINE_HEIGHT
    }

    pub(crate) const fn baseline(self) -> f32 {
        self.size * BASELINE
    }

    /// The width of `line`, unwrapped and with any spaces that end it.
    pub fn width(self, line: &str) -> f32 {
        self.place(line).last().map_or(0.0, |last| last.right)
    }

    /// The size of `text` when wrapped to `width`, which may be infinite.
    pub fn measure(self, text: &str, width: f32) -> Vec2 {
        self.lines(text, width)
            .iter()
            .fold(Vec2::ZERO, |size, line| {
                vec2(size.x.max(self.width(line)), size.y + self.line_height())
            })
    }

    /// This style, made smaller if `line` would be wider than `width`.
    pub fn fitted(mut self, line: &str, width: f32) -> Self {
        self.size *= (width.max(0.0) / self.width(line)).min(1.0);
        self
    }

    /// The byte in `line` before which a caret at `x` belongs.
    pub fn caret_at(self, line: &str, x: f32) -> usize {
        let after = self.place(line).find(|at| x < (at.left + at.right) / 2.0);
        after.map_or(line.len(), |at| at.byte)
    }

    /// Each glyph of `line`, kerned. A tab is a space, and other control characters take no room.
    pub(crate) fn place(self, line: &str) -> impl Iterator<Item = Placed> {
        let mut pen = 0.0;
        let mut previous = None;
        let shown = line.char_indices();
        let shown = shown.filter(|&(_, c)| c == '\t' || !(c.is_control() || c == '\u{ad}'));
        shown.map(move |(byte, c)| {
            let character = if c == '\t' { ' ' } else { c };
            let font = self.weight.font_with(character);
            let glyph = font.lookup_glyph_index(character);
            let pair = previous.replace(glyph);
            let kern = pair.and_then(|left| font.horizontal_kern_indexed(left, glyph, self.size));
            let left = pen + kern.unwrap_or(0.0);
            pen = left + font.metrics_indexed(glyph, self.size).advance_width;
            Placed {
                byte,
                character,
                left,
                right: pen,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::latin("Größe, façade, żółw")]
    #[case::greek("Ξεσκεπάζω την ψυχοφθόρα")]
    #[case::cyrillic("Съешь ещё этих булок, їжак")]
    fn both_weights_have_a_glyph_for_every_letter(#[case] text: &str) {
        for style in [Style::new(16.0), Style::new(16.0).bold()] {
            assert_eq!(style.place(text).count(), text.chars().count());
            assert!(style.place(text).all(|placed| {
                style
                    .weight
                    .font_with(placed.character)
                    .has_glyph(placed.character)
            }));
        }
    }

    #[test]
    fn pairs_are_kerned() {
        let style = Style::new(40.0);
        assert!(style.width("AV") < style.width("A") + style.width("V") - 1.0);
    }

    #[test]
    fn width_is_proportional_to_size() {
        let width = |size| Style::new(size).width("Two fish, AVAST");
        assert!((width(77.0) - 7.0 * width(11.0)).abs() < 0.01);
    }

    #[test]
    fn a_caret_goes_to_the_nearest_gap_between_characters() {
        let style = Style::new(20.0);
        assert_eq!(style.caret_at("añb", style.width("añ") - 2.0), "añ".len());
        assert_eq!(style.caret_at("añb", -5.0), 0);
        assert_eq!(style.caret_at("añb", 500.0), "añb".len());
    }
}
