//! Text in DejaVu Sans, with the system's fonts behind it for the scripts that it lacks.
//!
//! Measuring, wrapping and drawing all go through one shaping of each line, in lengths that are
//! proportional to the size, so what is measured is what is drawn at any scale.

mod atlas;
mod cache;
mod caret;
mod fallback;
mod font;
mod raster;
mod shape;
#[cfg(test)]
mod tests;
mod wrap;

use std::rc::Rc;

use engine::draw::Rgba;
use glam::{Vec2, vec2};

use crate::theme;
pub(crate) use atlas::{Atlas, GLOW, WHITE_TEXEL};
pub use fallback::waiting_for_fonts;
pub use font::Weight;
pub(crate) use shape::{ShapedLine, is_right_to_left};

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
        self.shaped(line).width * self.size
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

    /// `line` by itself, in the direction of its first letter.
    fn shaped(self, line: &str) -> Rc<ShapedLine> {
        self.shaped_in(line, is_right_to_left(line))
    }

    /// `line` as part of a paragraph that runs one way or the other.
    pub(crate) fn shaped_in(self, line: &str, is_right_to_left: bool) -> Rc<ShapedLine> {
        cache::shaped(line, self.weight, is_right_to_left)
    }
}
