//! The shapes that a body part is made of, and the finishes that they take.

use engine::Problem;
use ui::paint::{Outline, Painter, Rect, Rgba, Vec2, vec2};

use crate::art::Fields;

const RIBBON_STEPS: u8 = 8;
/// The share of its width that a ribbon keeps at its end.
const RIBBON_TIP: f32 = 0.35;

#[derive(Clone, Debug)]
enum Form {
    Ellipse(Vec2, Vec2),
    Line(Vec2, Vec2),
    Polygon(Vec<Vec2>),
    /// A line that tapers to its end and ripples.
    Ribbon(Vec2, Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paint {
    /// Black or white, as the diver is.
    Body,
    Accent,
    /// The opposite of the body.
    Eye,
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    form: Form,
    width: f32,
    pub paint: Paint,
}

impl Shape {
    pub fn read(fields: Fields) -> Result<Self, Problem> {
        let pair = |key| {
            Ok::<_, Problem>(
                fields
                    .array(key)?
                    .map(|[a, b, c, d]| (vec2(a, b), vec2(c, d))),
            )
        };
        let form = if let Some((centre, radii)) = pair("ellipse")? {
            Form::Ellipse(centre, radii)
        } else if let Some((from, to)) = pair("line")? {
            Form::Line(from, to)
        } else if let Some((root, tip)) = pair("ribbon")? {
            Form::Ribbon(root, tip)
        } else {
            let numbers = fields.numbers("polygon")?;
            let numbers = numbers
                .ok_or_else(|| fields.problem("shapes", "ellipses, lines, ribbons or polygons"))?;
            match numbers.as_chunks::<2>() {
                (points, []) if points.len() >= 3 => {
                    Form::Polygon(points.iter().copied().map(Vec2::from).collect())
                }
                _ => {
                    return Err(
                        fields.problem("polygon", "an x and a y for each of three or more corners")
                    );
                }
            }
        };
        Ok(Self {
            form,
            width: fields.number("width", 0.05)?,
            paint: [Paint::Body, Paint::Accent, Paint::Eye]
                [fields.choice("paint", &["body", "accent", "eye"])?],
        })
    }

    pub fn bounds(&self) -> Rect {
        match &self.form {
            Form::Ellipse(centre, radii) => Rect::centred(*centre, 2.0 * *radii),
            Form::Line(a, b) | Form::Ribbon(a, b) => Rect::between(*a, *b).inset(-self.width / 2.0),
            Form::Polygon(points) => Rect::around(points.iter().copied()),
        }
    }

    /// `ripple` is a ribbon's phase, in radians.
    pub fn draw(&self, painter: &mut Painter, colour: Rgba, ripple: f32) {
        match &self.form {
            Form::Ellipse(centre, radii) => painter.ellipse(*centre, *radii, colour),
            Form::Line(from, to) => painter.line(*from, *to, self.width, colour),
            Form::Polygon(points) => painter.polygon(points, colour),
            Form::Ribbon(root, tip) => {
                let along = |step: u8| {
                    let out = f32::from(step) / f32::from(RIBBON_STEPS);
                    root.lerp(*tip, out)
                        + (*tip - *root).perp() * 0.11 * out * (ripple - 4.5 * out).sin()
                };
                let spine: Outline = (0..=RIBBON_STEPS).map(along).collect();
                painter.tapered(&spine, (self.width, RIBBON_TIP * self.width), colour);
                painter.circle(*root, self.width / 2.0, colour);
                painter.circle(along(RIBBON_STEPS), RIBBON_TIP * self.width / 2.0, colour);
            }
        }
    }

    /// The highlight that makes it read as metal.
    pub fn draw_shine(&self, painter: &mut Painter, light: Rgba) {
        let (glint, width): (Outline, _) = match &self.form {
            Form::Ellipse(centre, radii) => (
                ui::paint::arc(*centre, *radii * 0.75, 3.2, 4.5, 5),
                radii.x * 0.17,
            ),
            Form::Line(a, b) | Form::Ribbon(a, b) => (
                [a.lerp(*b, 0.1), a.lerp(*b, 0.55)][..].into(),
                self.width * 0.3,
            ),
            Form::Polygon(points) => {
                let middle = points.iter().sum::<Vec2>() / points.len() as f32;
                (
                    points[..2]
                        .iter()
                        .map(|point| point.lerp(middle, 0.4))
                        .collect(),
                    0.025,
                )
            }
        };
        painter.path(&glint, width, light);
    }
}
