//! Paints the shapes and text that scripts draw.

use engine::draw::{Figure, Paint, Shape, Sketch, Space};

use crate::paint::{Painter, Rect, Rgba, Vec2};
use crate::text::Style;
use crate::theme;

/// In the order of [`Paint::NAMES`].
const THEME: [Rgba; Paint::NAMES.len()] = [
    theme::INK,
    theme::PAPER,
    theme::STONE,
    theme::CORAL,
    theme::GOLD,
    theme::TEAL,
    theme::DANGER,
];

/// Paints the shapes that were put on the screen, for which `rect` stands.
pub fn draw_on_screen(painter: &mut Painter, sketch: &Sketch, rect: Rect) {
    for shape in &sketch.shapes {
        if let Space::Screen(share) = shape.space {
            painter.moved(rect.at(share.x, share.y), |painter| {
                draw_shape(painter, shape, theme::TEXT, 0.0);
            });
        }
    }
}

fn colour_of(shape: &Shape) -> Option<Rgba> {
    match shape.paint {
        Paint::Exact(colour) => Some(colour),
        Paint::Theme(place) => Some(THEME[place]),
        Paint::Contrast => None,
    }
}

/// What an image's or a model's own colours are multiplied by.
pub fn tint(shape: &Shape) -> Rgba {
    colour_of(shape).unwrap_or(Rgba::WHITE)
}

/// The painter is in the shape's own space, which is turned by `angle` on screen. `contrast` is
/// what stands out there.
pub fn draw_shape(painter: &mut Painter, shape: &Shape, contrast: Rgba, angle: f32) {
    let colour = colour_of(shape).unwrap_or(contrast);
    let fill = |painter: &mut Painter, edge: &[Vec2]| match shape.outline {
        Some(width) => painter.outline(edge, width, colour),
        None => painter.polygon(edge, colour),
    };
    match &shape.figure {
        Figure::Rect {
            corner,
            size,
            radius,
        } => {
            let edge = painter.rounded_outline(Rect::between(*corner, *corner + *size), *radius);
            fill(painter, &edge);
        }
        Figure::Ellipse { centre, radii } => {
            let edge = painter.ellipse_outline(*centre, *radii);
            fill(painter, &edge);
        }
        Figure::Polygon(corners) => fill(painter, corners),
        Figure::Line { ends, width } => painter.line(ends[0], ends[1], *width, colour),
        Figure::Text {
            text,
            at,
            size,
            align,
            width,
        } => {
            let style = Style::new(*size).bold().colour(colour).middle();
            let style = [style, style.centre(), style.right()][(align * 2.0) as usize];
            painter.placed(*at, -angle, Vec2::ONE, |painter| {
                match *width {
                    Some(w) => painter.paragraph(text, Rect::new(-align * w, 0.0, w, 0.0), style),
                    None => painter.text(text, Vec2::ZERO, style),
                };
            });
        }
        Figure::Image {
            image,
            corner,
            size,
            part,
            angle,
        } => painter.placed(*corner + *size / 2.0, *angle, size.signum(), |painter| {
            let rect = Rect::centred(Vec2::ZERO, size.abs());
            painter.part_of_image(rect, &image.0, *part, tint(shape));
        }),
        Figure::Model {
            art,
            at,
            scale,
            angle,
            spin,
        } => {
            // Its picture is from the front, so all that a spin can do is mirror it.
            let scale = Vec2::new(spin.cos().signum(), 1.0) * *scale;
            painter.placed(*at, *angle, scale, |painter| {
                painter.image(art.0.area(Vec2::ONE), &art.0.image, tint(shape));
            });
        }
    }
}
