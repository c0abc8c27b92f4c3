//! Triangles in three dimensions that never change, and where each copy of them stands.
//!
//! The axes are the screen's when the camera is at rest: x to the right, y down, and z away.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3};

use super::{Rgba, Texture, fresh_id};

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct ModelVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// From 0 to 1 across the texture.
    pub uv: [f32; 2],
    pub colour: Rgba,
    pub traits: VertexTraits,
}

/// Shares of something, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VertexTraits {
    /// Of an instance's sway. In a relief, of the light map's shadow.
    pub flex: u8,
    /// Of its colour that shows whatever the light.
    pub glow: u8,
    /// Of a fade where the surface turns away from the eye, which smooths a round thing's outline.
    pub round: u8,
    /// Of an instance's tint.
    pub tinted: u8,
}

impl Default for ModelVertex {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            normal: Vec3::NEG_Z.into(),
            uv: [0.0; 2],
            colour: Rgba::WHITE,
            traits: VertexTraits {
                flex: 0,
                glow: 0,
                round: 0,
                tinted: u8::MAX,
            },
        }
    }
}

/// A triangle `a, b, c` is seen only from the side that `(b - a) × (c - a)` points to.
#[derive(Debug)]
pub struct Model {
    id: u64,
    vertices: Vec<ModelVertex>,
    indices: Vec<u32>,
    texture: Option<Arc<Texture>>,
    is_opaque: bool,
}

impl Model {
    pub fn new(
        vertices: Vec<ModelVertex>,
        indices: Vec<u32>,
        texture: Option<Arc<Texture>>,
    ) -> Arc<Self> {
        let is_solid = |it: &ModelVertex| it.colour.0[3] == u8::MAX && it.traits.round == 0;
        Arc::new(Self {
            id: fresh_id(),
            is_opaque: texture.is_none() && vertices.iter().all(is_solid),
            vertices,
            indices,
            texture,
        })
    }

    /// A renderer may keep its copy under this for as long as the model lives.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn vertices(&self) -> &[ModelVertex] {
        &self.vertices
    }

    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    pub fn texture(&self) -> Option<&Arc<Texture>> {
        self.texture.as_ref()
    }

    /// Whether it is certain that nothing shows through it, even at its outline.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// One copy of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Instance {
    /// The rows of its transform, which must not mirror it.
    pub rows: [[f32; 4]; 3],
    pub tint: [f32; 4],
    /// How far a vertex of full flex swings each way, in the model's own units.
    pub sway: [f32; 3],
    /// Of that swing, in radians.
    pub phase: f32,
    /// These three go from 0 to 1. Haze adds to what distance gives.
    pub glow: f32,
    pub gloss: f32,
    pub haze: f32,
}

impl Instance {
    pub fn new(transform: Affine3A, tint: Rgba) -> Self {
        let [x, y, z, _] = Mat4::from(transform).transpose().to_cols_array_2d();
        Self {
            rows: [x, y, z],
            tint: tint.to_array(),
            sway: [0.0; 3],
            phase: 0.0,
            glow: 0.0,
            gloss: 0.0,
            haze: 0.0,
        }
    }

    /// Where the model's origin is.
    pub fn position(&self) -> Vec3 {
        self.rows.map(|row| row[3]).into()
    }
}
