//! Lit models under one camera, as plain data.
//!
//! The scenes of a frame share one depth buffer, save those that are distant. Only a GPU draws
//! them: a picture made with no window leaves them out.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::{Instance, Model, Rect, Texture};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// To the screen, which is at `x / w, y / w`. Depth is `z / w`, from -1 to 1.
    pub projection: Mat4,
    pub clip: Rect,
    pub eye: Vec3,
    pub lighting: Lighting,
    /// It fills its clip, behind all that follows, and may be drawn small and stretched.
    pub is_distant: bool,
    /// A part of the screen that it covers wholly, where nothing distant need be drawn.
    pub hides: Rect,
    pub relief: Option<Relief>,
    pub groups: Vec<ModelGroup>,
}

/// Colours are red, green and blue, where 1 is full and more is allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// Toward the sun.
    pub sun: Vec3,
    pub sun_colour: Vec3,
    /// What lights a surface that faces the sun's side of the sky, and one that faces away.
    pub sky_colour: Vec3,
    pub ground_colour: Vec3,
    /// The haze as it looks toward negative y, straight ahead, and toward positive y.
    pub haze_colours: [Vec3; 3],
    /// The way to a patch of brighter haze, and what it adds.
    pub glare: Vec3,
    pub glare_colour: Vec3,
    /// The z at which the haze begins, and how much of it each further unit adds.
    pub haze_start: f32,
    pub haze_density: f32,
}

/// A large textured surface, which takes its shadows and nearby lights from a map.
#[derive(Clone, Debug)]
pub struct Relief {
    /// The alpha of its texture is how much each texel glows.
    pub model: Arc<Model>,
    /// So many of its first indices are of what stands at the front, which the map matters least to.
    pub standing: usize,
    /// Red, green and blue are the light that is added. Alpha is shadow.
    pub light_map: Arc<Texture>,
    /// The x and y that the map is stretched over.
    pub mapped: Rect,
}

impl PartialEq for Relief {
    fn eq(&self, other: &Self) -> bool {
        let map = |relief: &Self| (relief.light_map.id(), relief.light_map.revision());
        self.model == other.model && self.mapped == other.mapped && map(self) == map(other)
    }
}

/// How a model meets what is already drawn. Groups are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    Opaque,
    /// Mixed in by alpha. It still hides what is behind it and drawn later.
    Soft,
    /// Added to everything, at any depth: a shaft of light.
    Light,
}

/// Every copy of one model, which is one call to the GPU.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelGroup {
    pub model: Arc<Model>,
    pub blend: Blend,
    pub instances: Vec<Instance>,
}

impl Scene {
    /// It keeps the groups that had instances, since the next frame is likely to have them too.
    pub(super) fn emptied(self) -> Self {
        let mut groups = self.groups;
        groups.retain(|group| !group.instances.is_empty());
        groups.iter_mut().for_each(|group| group.instances.clear());
        Self {
            groups,
            ..Self::default()
        }
    }

    pub fn add(&mut self, model: &Arc<Model>, blend: Blend, instance: Instance) {
        let is_it = |group: &ModelGroup| group.blend == blend && group.model == *model;
        let index = self.groups.iter().position(is_it).unwrap_or_else(|| {
            let index = self.groups.partition_point(|group| group.blend <= blend);
            let group = ModelGroup {
                model: model.clone(),
                blend,
                instances: Vec::new(),
            };
            self.groups.insert(index, group);
            index
        });
        self.groups[index].instances.push(instance);
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.groups.iter().flat_map(|group| &group.instances)
    }
}
