//! The shapes that a body part is made of, and the finishes that they take.

use std::sync::Arc;

use engine::Problem;
use engine::draw::Model;
use glam::{Vec3, vec3};
use ui::paint::{Outline, Painter, Rect, Rgba, Vec2, vec2};

use crate::art::Fields;
use crate::model::{Builder, Material, Modeller, sized};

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
    /// In 3D: how far its middle lies toward the eye, and half of how thick it is.
    lift: f32,
    thickness: f32,
    /// For a polygon, one unit thick each way.
    prism: Option<Arc<Model>>,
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
        let prism = match &form {
            Form::Polygon(points) => Some(Builder::build(|it| it.cushion(points))),
            _ => None,
        };
        Ok(Self {
            form,
            prism,
            lift: 0.0,
            thickness: 0.0,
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
                    along_ribbon(
                        *root,
                        *tip,
                        f32::from(step) / f32::from(RIBBON_STEPS),
                        ripple,
                    )
                };
                let spine: Outline = (0..=RIBBON_STEPS).map(along).collect();
                painter.tapered(&spine, (self.width, RIBBON_TIP * self.width), colour);
                painter.circle(*root, self.width / 2.0, colour);
                painter.circle(along(RIBBON_STEPS), RIBBON_TIP * self.width / 2.0, colour);
            }
        }
    }

    /// Gives it a thickness, and lifts it onto the highest of the larger shapes that lie under its
    /// middle. Each of those comes with where this shape's origin is in its own frame.
    pub fn lift_onto<'a>(&mut self, under: impl Iterator<Item = (&'a Self, Vec2)>, base: f32) {
        let bounds = self.bounds();
        let (own, middle) = match &self.form {
            Form::Ellipse(centre, radii) => (radii.min_element(), *centre),
            Form::Line(..) => (self.width / 2.0, bounds.centre()),
            Form::Ribbon(root, _) => (self.width / 2.0, *root),
            Form::Polygon(_) if self.paint == Paint::Body => {
                (0.42 * bounds.size().min_element(), bounds.centre())
            }
            Form::Polygon(_) => (0.04, bounds.centre()),
        };
        let larger = under.filter(|(shape, _)| shape.bounds().size().min_element() > 2.0 * own);
        let heights = larger.filter_map(|(shape, origin)| shape.height_at(origin + middle));
        let height = heights.reduce(f32::max);
        self.thickness = if height.is_some() { 0.55 * own } else { own };
        self.lift = height.unwrap_or(base);
    }

    /// How far toward the eye its surface is, if it covers `point`.
    fn height_at(&self, point: Vec2) -> Option<f32> {
        let bounds = self.bounds();
        let from_middle = ((point - bounds.centre()) / bounds.size() * 2.0).length_squared();
        (from_middle < 1.0).then(|| self.lift + self.thickness * (1.0 - from_middle).sqrt())
    }

    pub fn model(&self, modeller: &mut Modeller, material: Material, ripple: f32, near_side: f32) {
        let z = self.lift * near_side;
        match &self.form {
            Form::Ellipse(centre, radii) => {
                modeller.ball(centre.extend(z), radii.extend(self.thickness), material);
            }
            Form::Line(from, to) => {
                modeller.capsule(from.extend(z), to.extend(z), self.width / 2.0, material);
            }
            Form::Polygon(_) => {
                let place = sized(Vec3::Z * z, vec3(1.0, 1.0, self.thickness));
                self.prism
                    .iter()
                    .for_each(|prism| modeller.put(prism, place, material));
            }
            Form::Ribbon(root, tip) => {
                let along = |out: f32| along_ribbon(*root, *tip, out, ripple).extend(z);
                for out in [0.0, 0.25, 0.5, 0.75] {
                    let radius = self.width / 2.0 * (1.0 - (1.0 - RIBBON_TIP) * (out + 0.1));
                    modeller.rod(along(out), along(out + 0.25), radius, material);
                    modeller.ball(along(out + 0.25), radius, material);
                }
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

/// The point `out`, from 0 to 1, along a ribbon whose phase is `ripple`.
fn along_ribbon(root: Vec2, tip: Vec2, out: f32, ripple: f32) -> Vec2 {
    root.lerp(tip, out) + (tip - root).perp() * 0.11 * out * (ripple - 4.5 * out).sin()
}
