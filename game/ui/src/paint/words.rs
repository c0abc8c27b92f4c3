//! Drawing text.

use std::rc::Rc;

use engine::draw::Fill;
use smallvec::SmallVec;

use super::{Painter, Rect, Vec2, vec2};
use crate::text::{Atlas, ShapedLine, Style, is_right_to_left};

/// The lines of `text`, each in the direction of its paragraph, whatever word it starts with.
fn lines(text: &str, width: f32, style: Style) -> SmallVec<[Rc<ShapedLine>; 4]> {
    let mut shaped = SmallVec::new();
    for paragraph in text.split_inclusive('\n') {
        let direction = is_right_to_left(paragraph);
        let lines = style.lines(paragraph, width).into_iter();
        shaped.extend(lines.map(|line| style.shaped_in(line, direction)));
    }
    shaped
}

impl Painter {
    /// Draws `text` unwrapped, aligned on the point `at`, and returns where it lies.
    pub fn text(&mut self, text: &str, at: Vec2, style: Style) -> Rect {
        self.block(
            &lines(text, f32::INFINITY, style),
            Rect::between(at, at),
            style,
        )
    }

    /// Draws `text` wrapped to the width of `rect` and aligned in it, and returns where it lies.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Style) -> Rect {
        self.block(&lines(text, rect.w, style), rect, style)
    }

    /// Draws one line aligned in `rect`, cut short with an ellipsis if it is too wide.
    pub fn label(&mut self, line: &str, rect: Rect, style: Style) -> Rect {
        let shaped = style.shaped_in(&style.elide(line, rect.w), is_right_to_left(line));
        self.block(&[shaped], rect, style)
    }

    fn block(&mut self, lines: &[Rc<ShapedLine>], rect: Rect, style: Style) -> Rect {
        let height = lines.len() as f32 * style.line_height();
        let top = rect.y + (rect.h - height) * style.down.share();
        let left_of = |width: f32| rect.x + (rect.w - width) * style.across.share();
        let mut widest: f32 = 0.0;
        for (n, line) in lines.iter().enumerate() {
            let width = line.width * style.size;
            widest = widest.max(width);
            let y = top + n as f32 * style.line_height();
            let bounds = Rect::new(left_of(width), y, width, style.line_height());
            if !self.is_hidden(Rect::around(bounds.corners().map(|c| self.to_screen(c)))) {
                self.glyphs(line, vec2(bounds.x, y + style.baseline()), style);
            }
        }
        Rect::new(left_of(widest), top, widest, height)
    }

    fn glyphs(&mut self, line: &ShapedLine, start: Vec2, style: Style) {
        let matrix = self.settings.transform.matrix2;
        let pixels = style.size * self.settings.scale;
        let size = Atlas::size_for(pixels);
        let skew = matrix.x_axis.y.abs() + (matrix.x_axis.x - matrix.y_axis.y).abs();
        // Upright text is copied texel for pixel, which is what keeps it sharp.
        let upright = skew < 0.001 * matrix.x_axis.x && (size - pixels).abs() <= 0.5;
        for glyph in &line.glyphs {
            let pen = self.to_screen(start + glyph.at * style.size);
            let (x, phase) = if upright {
                Atlas::snap(pen.x)
            } else {
                (0.0, 0)
            };
            let texture = &mut self.list.atlas;
            let Some(sprite) = self.atlas.sprite(texture, glyph, size, phase) else {
                continue;
            };
            let around_pen = Rect::between(sprite.offset, sprite.offset + sprite.texels.size());
            let corners = around_pen.corners().map(|corner| match upright {
                true => vec2(x, pen.y.round()) + corner,
                false => pen + matrix * corner * (style.size / size),
            });
            self.sprite(corners, sprite.texels, Fill::Atlas, style.colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::text::Align::{self, Centre, End, Start};

    const TEXT: &str = "HEH ΠΗΠ НШН HHHH HEEH";

    /// The bounds of every glyph's sprite, in units.
    fn inked(painter: &Painter, scale: f32) -> Rect {
        let vertices = painter.list().triangles.vertices.iter();
        Rect::around(vertices.map(|v| vec2(v.position[0], v.position[1]) / scale))
    }

    #[rstest]
    fn what_is_drawn_is_what_was_measured_and_where_it_was_aligned(
        #[values(Start, Centre, End)] across: Align,
        #[values(Start, Centre, End)] down: Align,
        #[values(1.0, 2.75)] scale: f32,
    ) {
        let rect = Rect::new(40.0, 30.0, 200.0, 150.0);
        let mut style = Style::new(20.0);
        style.across = across;
        style.down = down;
        let mut painter = Painter::default();
        painter.begin(vec2(1000.0, 1000.0), scale);
        let drawn = painter.paragraph(TEXT, rect, style);
        assert_eq!(drawn.size(), style.measure(TEXT, rect.w));
        assert_eq!(drawn.h, 2.0 * style.line_height());
        let anchor = |rect: Rect| rect.at(across.share(), down.share());
        assert!(anchor(drawn).distance(anchor(rect)) < 0.01);
        let ink = inked(&painter, scale);
        assert!((ink.x - drawn.x).abs() < 2.5 && (ink.right() - drawn.right()).abs() < 2.5);
        assert!(ink.centre().distance(drawn.centre()) < 1.5);
    }

    #[rstest]
    fn upright_glyphs_land_texel_for_pixel(#[values(0.8, 1.0, 1.37, 9.0)] scale: f32) {
        let mut painter = Painter::default();
        painter.begin(vec2(4000.0, 1000.0), scale);
        painter.text("Sharp", vec2(3.3, 7.7), Style::new(17.0));
        let quads = painter.list().triangles.vertices.as_chunks::<4>().0;
        assert_eq!(quads.len(), 5);
        for [first, _, last, _] in quads {
            for axis in 0..2 {
                assert_eq!(first.position[axis].fract(), 0.0);
                let pixels = last.position[axis] - first.position[axis];
                assert_eq!(pixels, last.texel[axis] - first.texel[axis]);
            }
        }
    }

    #[test]
    fn a_wrapped_line_keeps_the_direction_of_its_paragraph() {
        let style = Style::new(20.0);
        let long = "\u{5d0}".repeat(6);
        let wrapped = lines(&format!("{long} a \u{5d1}"), style.width(&long), style);
        let a = style.shaped_in("a", false).glyphs[0].id;
        assert_eq!(wrapped[1].glyphs.last().unwrap().id, a);
    }

    #[test]
    fn text_that_keeps_changing_size_never_outgrows_the_atlas() {
        let mut painter = Painter::default();
        for size in (200..480).step_by(4) {
            painter.begin(vec2(4000.0, 1000.0), 1.0);
            painter.text("WM", Vec2::ZERO, Style::new(size as f32));
            assert_eq!(painter.list().triangles.vertices.len(), 8);
        }
    }
}
