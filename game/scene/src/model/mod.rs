//! What the 3D view draws with: as a painter is for shapes, a [`Modeller`] is for models.
//!
//! Lengths are in cells. As on the floor, x is to the east and y to the south; z runs away from the
//! eye. Most looks are a few plain solids, and all the copies of one solid are one call to the GPU.

mod builder;
pub(crate) mod fish;
mod solids;

use std::collections::HashMap;
use std::sync::Arc;

use engine::draw::{Art, Blend, Instance, Model, ModelVertex, Rect, Rgba, Scene, Texture};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

pub(crate) use builder::{Builder, Spot, byte};
pub(crate) use solids::Lazy;

/// A ball with a smaller radius than this has fewer triangles.
const LARGEST_BEAD: f32 = 0.075;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub colour: Rgba,
    /// Both go from 0 to 1.
    pub glow: f32,
    pub gloss: f32,
}

impl From<Rgba> for Material {
    fn from(colour: Rgba) -> Self {
        Self {
            colour,
            glow: 0.0,
            gloss: 0.2,
        }
    }
}

impl Material {
    pub fn glossy(colour: Rgba) -> Self {
        Self {
            colour,
            glow: 0.3,
            gloss: 1.0,
        }
    }

    /// It keeps its colour by night, as whatever has a meaning must.
    pub fn bright(colour: Rgba) -> Self {
        Self {
            colour,
            glow: 0.7,
            gloss: 0.5,
        }
    }
}

/// Lights the blocks around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub at: Vec2,
    pub radius: f32,
    /// Its alpha is its strength.
    pub colour: Rgba,
}

/// What casts a shadow on the back wall.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Caster {
    /// Something round that stands clear of the wall, with its radii.
    Blob(Vec3, Vec2),
    /// Something that fills this from the front to the wall.
    Block(Rect),
}

#[derive(Debug, Default)]
pub(crate) struct Modeller {
    pub scene: Scene,
    pub lamps: Vec<Lamp>,
    pub casters: Vec<Caster>,
    frame: Affine3A,
    /// 1 less the opacity.
    faintness: f32,
}

impl Modeller {
    /// Gives up the scene, and forgets its lamps and shadows.
    pub fn finish(&mut self) -> Scene {
        self.lamps.clear();
        self.casters.clear();
        std::mem::take(&mut self.scene)
    }

    /// `by` must not mirror.
    pub fn within(&mut self, by: Affine3A, add: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * by;
        add(self);
        self.frame = outer;
    }

    /// Adds with the origin at `at`, turned clockwise by `angle` radians.
    pub fn placed(&mut self, at: Vec3, angle: f32, add: impl FnOnce(&mut Self)) {
        let turn = Quat::from_rotation_z(angle);
        self.within(Affine3A::from_rotation_translation(turn, at), add);
    }

    pub fn faded(&mut self, opacity: f32, add: impl FnOnce(&mut Self)) {
        let outer = self.faintness;
        self.faintness = 1.0 - (1.0 - outer) * opacity.clamp(0.0, 1.0);
        if self.faintness < 0.99 {
            add(self);
        }
        self.faintness = outer;
    }

    pub fn put(&mut self, model: &Arc<Model>, place: Affine3A, material: impl Into<Material>) {
        self.put_swaying(model, place, material, (Vec3::ZERO, 0.0));
    }

    /// The sway is how far the model's most flexible part swings each way, and the phase.
    pub fn put_swaying(
        &mut self,
        model: &Arc<Model>,
        place: Affine3A,
        material: impl Into<Material>,
        (sway, phase): (Vec3, f32),
    ) {
        let material = material.into();
        let tint = material.colour.alpha(1.0 - self.faintness);
        let instance = Instance {
            sway: sway.into(),
            phase,
            glow: material.glow,
            gloss: material.gloss,
            ..Instance::new(self.frame * place, tint)
        };
        let blend = match model.is_opaque() && tint.0[3] == u8::MAX {
            true => Blend::Opaque,
            false => Blend::Soft,
        };
        self.scene.add(model, blend, instance);
    }

    pub fn ball(&mut self, centre: Vec3, radii: impl Into<Radii>, material: impl Into<Material>) {
        let Radii(radii) = radii.into();
        let is_small = radii.max_element() < LARGEST_BEAD;
        let model = if is_small {
            &solids::BEAD
        } else {
            &solids::BALL
        };
        self.put(model, sized(centre, radii), material);
    }

    pub fn slab(&mut self, centre: Vec3, size: Vec3, material: impl Into<Material>) {
        self.put(&solids::SLAB, sized(centre, size), material);
    }

    /// With flat ends.
    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, material: impl Into<Material>) {
        self.put(&solids::ROD, spanning(from, to, radius), material);
    }

    /// With round ends.
    pub fn capsule(&mut self, from: Vec3, to: Vec3, radius: f32, material: impl Into<Material>) {
        let material = material.into();
        self.rod(from, to, radius, material);
        self.ball(from, radius, material);
        self.ball(to, radius, material);
    }

    pub fn cone(&mut self, base: Vec3, tip: Vec3, radius: f32, material: impl Into<Material>) {
        self.put(&solids::CONE, spanning(base, tip, radius), material);
    }

    /// A hoop that faces the eye.
    pub fn ring(&mut self, centre: Vec3, radii: Vec2, material: impl Into<Material>) {
        let size = radii.extend(radii.min_element());
        self.put(&solids::RING, sized(centre, size), material);
    }

    /// A half circle on two posts, which stand on `foot` and spring `rise` above it.
    pub fn arch(&mut self, foot: Vec3, rise: f32, radius: f32, material: impl Into<Material>) {
        let material = material.into();
        let spring = foot - Vec3::Y * rise;
        self.put(&solids::ARCH, sized(spring, Vec3::splat(radius)), material);
        for side in [Vec3::X * radius, Vec3::NEG_X * radius] {
            let thickness = 2.0 * solids::RING_TUBE * radius;
            self.rod(foot + side, spring + side, thickness, material);
        }
    }

    /// A mod's or a script's art for a thing that covers `span` cells.
    pub fn art(&mut self, art: &Art, span: Vec2, tint: Rgba) {
        if art.parts.is_empty() {
            self.card(art.area(span), 0.0, &art.image);
        }
        for part in &art.parts {
            self.put(part, Affine3A::IDENTITY, tint);
        }
        self.shadow(Vec3::ZERO, 0.3 * span);
    }

    /// Bars along the inside of `rect`, `width` wide and as thick, about `z`.
    pub fn border(&mut self, rect: Rect, z: f32, width: f32, material: impl Into<Material>) {
        let material = material.into();
        let inner = rect.inset(width / 2.0);
        for side in [0.0, 1.0] {
            self.slab(
                inner.at(0.5, side).extend(z),
                vec3(rect.w, width, width),
                material,
            );
            self.slab(
                inner.at(side, 0.5).extend(z),
                vec3(width, inner.h, width),
                material,
            );
        }
    }

    /// A flat picture over `rect`, in its own colours.
    pub fn card(&mut self, rect: Rect, z: f32, image: &Arc<Texture>) {
        let material = Material {
            colour: Rgba::WHITE,
            glow: 1.0,
            gloss: 0.0,
        };
        let place = sized(rect.centre().extend(z), rect.size().extend(1.0));
        self.put(&card_of(image), place, material);
    }

    pub fn lamp(&mut self, at: Vec3, radius: f32, colour: Rgba) {
        let colour = colour.alpha(1.0 - self.faintness);
        if colour.0[3] > 0 {
            let at = self.frame.transform_point3(at).truncate();
            self.lamps.push(Lamp { at, radius, colour });
        }
    }

    /// The soft shadow of something about as large as an ellipse.
    pub fn shadow(&mut self, centre: Vec3, radii: Vec2) {
        let radii = self.bounds(Rect::centred(Vec2::ZERO, radii)).size();
        let centre = self.frame.transform_point3(centre);
        self.casters.push(Caster::Blob(centre, radii));
    }

    /// The shadow of something that fills `rect` as a cell does.
    pub fn block_shadow(&mut self, rect: Rect) {
        self.casters.push(Caster::Block(self.bounds(rect)));
    }

    fn bounds(&self, rect: Rect) -> Rect {
        let placed = |at: Vec2| self.frame.transform_point3(at.extend(0.0)).truncate();
        Rect::around(rect.corners().map(placed))
    }
}

/// One radius for all three axes, or one for each.
pub(crate) struct Radii(Vec3);

impl From<f32> for Radii {
    fn from(radius: f32) -> Self {
        Self(Vec3::splat(radius))
    }
}

impl From<Vec3> for Radii {
    fn from(radii: Vec3) -> Self {
        Self(radii)
    }
}

pub(crate) fn sized(centre: Vec3, size: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(size.max(Vec3::splat(1e-4)), Quat::IDENTITY, centre)
}

/// Lays a solid that stands on the origin, one unit high, from one point to another.
fn spanning(from: Vec3, to: Vec3, radius: f32) -> Affine3A {
    let way = to - from;
    // About z first, so that a solid in the floor's plane keeps the same side to the eye.
    let turn = Quat::from_rotation_z(way.x.atan2(-way.y))
        * Quat::from_rotation_x(-way.z.atan2(way.truncate().length()));
    let size = vec3(radius, way.length(), radius).max(Vec3::splat(1e-4));
    Affine3A::from_scale_rotation_translation(size, turn, from)
}

/// A unit square with the image on both sides. It is kept for as long as anything has the image.
fn card_of(image: &Arc<Texture>) -> Arc<Model> {
    thread_local! {
        static CARDS: std::cell::RefCell<HashMap<u64, Arc<Model>>> = Default::default();
    }
    CARDS.with_borrow_mut(|cards| {
        cards.retain(|_, card| card.texture().is_some_and(|it| Arc::strong_count(it) > 1));
        let build = || {
            let corner = |at: Vec2| ModelVertex {
                position: (at - 0.5).extend(0.0).into(),
                uv: at.into(),
                ..ModelVertex::default()
            };
            let vertices = Rect::new(0.0, 0.0, 1.0, 1.0).corners().map(corner).into();
            let indices = vec![0, 2, 1, 0, 3, 2, 0, 1, 2, 0, 2, 3];
            Model::new(vertices, indices, Some(image.clone()))
        };
        cards.entry(image.id()).or_insert_with(build).clone()
    })
}
