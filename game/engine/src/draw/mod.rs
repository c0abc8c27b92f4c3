//! A frame as plain data, so that the same picture can go to a GPU or to a file.
//!
//! Batches are flat, and are drawn in order: later covers earlier. Lit [`Scene`]s lie between them.
//! Screen positions are physical pixels from the top left, and texture positions are texels.

mod art;
mod model;
mod raster;
mod rect;
mod rgba;
mod scene;
mod sketch;
mod texture;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Affine2, Mat4, Vec2};

pub use art::Art;
pub use model::{Instance, Model, ModelVertex, VertexTraits};
pub use rect::Rect;
pub use rgba::Rgba;
pub use scene::{Blend, Lighting, ModelGroup, Relief, Scene};
pub use sketch::{Figure, Paint, Same, Shape, Sketch, Space};
pub use texture::{Filter, Texture};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub texel: [f32; 2],
    pub colour: Rgba,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Triangles {
    /// Adds two triangles, wound in the order of `corners`.
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&corners);
        let a = first;
        let b = first + 1;
        let c = first + 2;
        let d = first + 3;
        self.indices.extend_from_slice(&[a, b, c, a, c, d]);
    }
}

/// Triangles that never change. A renderer may keep its copy for as long as the mesh lives.
#[derive(Debug)]
pub struct Mesh {
    id: u64,
    triangles: Triangles,
}

impl Mesh {
    pub fn new(triangles: Triangles) -> Arc<Self> {
        let id = fresh_id();
        Arc::new(Self { id, triangles })
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn triangles(&self) -> &Triangles {
        &self.triangles
    }
}

/// What is done to the vertices' colours.
#[derive(Clone, Debug, Default)]
pub enum Fill {
    #[default]
    Plain,
    /// They multiply the list's own [`DrawList::atlas`].
    Atlas,
    Image(Arc<Texture>),
    Ruled(Ruling),
}

/// Lines along every whole coordinate of a grid. Lengths are in that grid's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling {
    /// From a texel position.
    pub to_grid: Affine2,
    /// What a line adds to red, green and blue, from -1 to 1.
    pub lightness: f32,
    pub width: f32,
    /// The distance over which a line's edge fades.
    pub blur: f32,
}

impl Ruling {
    /// How much of a line shows `distance` from its middle. It has yet to be clamped from 0 to 1.
    pub fn cover_at(&self, distance: f32) -> f32 {
        0.5 + (self.width / 2.0 - distance) / self.blur
    }
}

/// How triangles meet what is already drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// Mixed in by alpha.
    #[default]
    Blended,
    /// Replaces it, which is much the cheapest under software GL.
    Opaque,
}

#[derive(Clone, Debug)]
pub struct Batch {
    /// Where the triangles are; `None` for the list's own.
    pub mesh: Option<Arc<Mesh>>,
    pub indices: Range<u32>,
    /// From vertex positions to the screen, which is at `x / w, y / w`.
    pub projection: Mat4,
    pub clip: Rect,
    pub tint: Rgba,
    pub fill: Fill,
    pub surface: Surface,
}

#[derive(Debug)]
pub struct DrawList {
    pub size: Vec2,
    /// The triangles made for this frame alone.
    pub triangles: Triangles,
    pub batches: Vec<Batch>,
    /// Each with the number of batches that are drawn before it.
    pub scenes: Vec<(usize, Scene)>,
    /// Glyphs and sprites, kept from frame to frame.
    pub atlas: Texture,
    /// The last frame's scenes, emptied, with the first at the end.
    spare_scenes: Vec<Scene>,
}

impl DrawList {
    pub fn new(atlas: Texture) -> Self {
        Self {
            size: Vec2::ZERO,
            triangles: Triangles::default(),
            batches: Vec::new(),
            scenes: Vec::new(),
            atlas,
            spare_scenes: Vec::new(),
        }
    }

    /// Starts a frame, keeping the atlas and every allocation.
    pub fn clear(&mut self, size: Vec2) {
        self.size = size;
        self.triangles.vertices.clear();
        self.triangles.indices.clear();
        self.batches.clear();
        self.spare_scenes.clear();
        let scenes = self.scenes.drain(..).rev();
        self.spare_scenes.extend(scenes.map(|(_, it)| it.emptied()));
    }

    /// An empty scene, with the room that the one in its place had on the last frame.
    pub fn blank_scene(&mut self) -> Scene {
        self.spare_scenes.pop().unwrap_or_default()
    }

    pub fn texture<'a>(&'a self, fill: &'a Fill) -> Option<&'a Texture> {
        match fill {
            Fill::Plain | Fill::Ruled(_) => None,
            Fill::Atlas => Some(&self.atlas),
            Fill::Image(image) => Some(image),
        }
    }
}

fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
