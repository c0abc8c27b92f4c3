//! One body part, with the outfit's choices worked in.

use std::sync::Arc;

use engine::content::Content;
use engine::{Problem, Text};
use glam::Vec3;
use rules::ids;
use rules::{Fitted, Outfit};
use store::Mods;
use ui::paint::{Painter, Rect, Rgba, Texture, Vec2};
use ui::theme;

use super::Pose;
use super::shape::{Paint, Shape};
use crate::art::Fields;
use crate::colours;
use crate::model::{Material, Modeller, sized};

/// The most that a sheen tints the body, which must still read as black or white.
const SHEEN: f32 = 0.14;
/// Where an image lies about its joint unless the part says, in cells.
const IMAGE_RECT: [f32; 4] = [-0.25, -0.25, 0.5, 0.5];

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub parent: Option<usize>,
    pub at: Vec2,
    pub joint: Text,
    /// The second of a pair, which swings against the first.
    pub is_opposite: bool,
    pub is_behind: bool,
    shapes: Vec<Shape>,
    image: Option<(Arc<Texture>, Rect)>,
    stretch: Vec2,
    accent: Rgba,
    sheen: Option<Rgba>,
    glow: f32,
    shine: f32,
}

impl Part {
    pub fn read(
        mods: &Mods,
        outfit: &Outfit,
        parts: &[Fitted],
        index: usize,
    ) -> Result<Self, Problem> {
        let Fitted { part, parent, .. } = parts[index];
        let fields = Fields::of(part);
        let chosen = |option: Option<Content<'_>>| {
            let option = mods.content().get(option?.key());
            outfit.chosen(parts, index, option).map(Fields::of)
        };
        let base = |id: &str| chosen(part.tree().find(id));
        let number =
            |choice: Option<Fields>, key| choice.map_or(Ok(0.0), |choice| choice.number(key, 0.0));
        let colour = |id| base(id).map(|choice| choice.colour("colour")).transpose();
        let stretches = fields.each("stretch", |entry| {
            let name = entry.text("morph").unwrap_or_default();
            let own = part
                .setting("stretch")
                .map(|setting| format!("{}:{name}", setting.place.package));
            let morph = part.tree().find(name).or_else(|| part.tree().find(&own?));
            let morph = morph.ok_or_else(|| entry.problem("morph", "the id of a morph"))?;
            let by = entry.array("by")?.map_or(Vec2::ZERO, Vec2::from);
            Ok(Vec2::ONE + by * number(chosen(Some(morph)), "amount")?)
        })?;
        let [x, y, w, h] = fields.array("image_rect")?.unwrap_or(IMAGE_RECT);
        let image = mods
            .file(part, "image")
            .map(|file| file.image())
            .transpose()?;
        // An image stands in place of the shapes that the part would inherit.
        let has_shapes = image.is_none() || part.settings().iter().any(|own| own.path == "shapes");
        Ok(Self {
            parent,
            at: fields.array("at")?.map_or(Vec2::ZERO, Vec2::from),
            joint: fields.text("joint").unwrap_or_default().into(),
            is_opposite: part.flag("opposite"),
            is_behind: part.flag("behind"),
            shapes: if has_shapes {
                fields.each("shapes", Shape::read)?
            } else {
                Vec::new()
            },
            image: image.map(|image| (image, Rect::new(x, y, w, h))),
            stretch: stretches.into_iter().product(),
            accent: colour(ids::ACCENT)?.unwrap_or(theme::TEAL),
            sheen: colour(ids::SHEEN)?,
            glow: number(base(ids::MATERIAL), "glow")?,
            shine: number(base(ids::MATERIAL), "shine")?,
        })
    }

    /// The light that it gives off, which lies behind the whole figure.
    pub fn draw_glow(&self, painter: &mut Painter) {
        if self.glow > 0.0 {
            let bounds = Rect::around(
                self.shapes
                    .iter()
                    .flat_map(|shape| shape.bounds().corners()),
            );
            let radius = 0.2 + 0.6 * (bounds.size() * self.stretch).max_element();
            painter.glow(
                bounds.centre() * self.stretch,
                radius,
                self.accent.alpha(self.glow),
            );
        }
    }

    fn colour(&self, paint: Paint, pose: &Pose) -> Rgba {
        let plain = colours::on_cell(pose.within);
        let sheened = self.sheen.map_or(plain, |sheen| plain.mix(sheen, SHEEN));
        let glowing = self.accent.mix(Rgba::WHITE, 0.4 * self.glow);
        match paint {
            Paint::Body => pose.body.unwrap_or(sheened),
            Paint::Accent => glowing.mix(theme::INK, 0.2 * self.shine),
            Paint::Eye => colours::cell(pose.within),
        }
    }

    /// Lifts each shape onto those before it, and onto those of `host` if it is in front of that.
    pub fn lift_shapes(&mut self, host: Option<&Self>) {
        let host = host
            .filter(|_| !self.is_behind)
            .map_or(&[][..], |it| &it.shapes);
        // One of a pair of limbs is the nearer.
        let base = match (self.is_opposite, self.is_behind) {
            (true, _) => 0.05,
            (_, true) => -0.04,
            _ => 0.0,
        };
        for index in 0..self.shapes.len() {
            let (earlier, rest) = self.shapes.split_at_mut(index);
            let own = earlier.iter().map(|shape| (shape, Vec2::ZERO));
            rest[0].lift_onto(own.chain(host.iter().map(|shape| (shape, self.at))), base);
        }
    }

    /// `near_side` is the sign of z on the side that shows.
    pub fn model(&self, modeller: &mut Modeller, pose: &Pose, near_side: f32) {
        modeller.within(sized(Vec3::ZERO, self.stretch.extend(1.0)), |modeller| {
            if let Some((image, rect)) = &self.image {
                let lift = if self.is_behind { -0.05 } else { 0.26 };
                modeller.card(*rect, lift * near_side, image);
            }
            for shape in &self.shapes {
                let material = Material {
                    colour: self.colour(shape.paint, pose),
                    glow: if shape.paint == Paint::Body {
                        0.4
                    } else {
                        0.75
                    },
                    gloss: 0.65 + 0.6 * self.shine,
                };
                shape.model(modeller, material, ripple(pose), near_side);
            }
            modeller.lamp(Vec3::ZERO, 1.3, self.accent.alpha(0.25 * self.glow));
        });
    }

    pub fn draw(&self, painter: &mut Painter, pose: &Pose) {
        let ripple = ripple(pose);
        painter.placed(Vec2::ZERO, 0.0, self.stretch, |painter| {
            if let Some((image, rect)) = &self.image {
                painter.image(*rect, image, Rgba::WHITE);
            }
            for shape in &self.shapes {
                let colour = self.colour(shape.paint, pose);
                shape.draw(painter, colour, ripple);
                if self.shine > 0.0 && shape.paint != Paint::Eye {
                    let light = if colour.luma() > 0.75 {
                        theme::STONE
                    } else {
                        Rgba::WHITE
                    };
                    let strength = if shape.paint == Paint::Body { 0.5 } else { 1.0 };
                    shape.draw_shine(painter, light.alpha(strength * self.shine));
                }
            }
        });
    }
}

/// The phase of a ribbon, in radians.
fn ripple(pose: &Pose) -> f32 {
    4.0 * pose.seconds + 2.0 * pose.stride
}
