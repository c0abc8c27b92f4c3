//! The GPU's copies of meshes and textures, made on first use and dropped once they go unused.

use std::collections::HashMap;

use engine::draw::{Filter, Mesh, Model, Texture};
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode,
    RenderingBackend, TextureId,
};

/// A model that is built afresh on each frame would otherwise fill the GPU.
const MODEL_GRACE_FRAMES: u64 = 8;
/// A copy outlives its last use by this many frames, so that switching screens uploads nothing.
const GRACE_FRAMES: u64 = 120;

/// Vertices and indices.
pub type Buffers = (BufferId, BufferId);

struct MeshCopy {
    buffers: Buffers,
    used: u64,
}

impl MeshCopy {
    fn of<V>(gl: &mut dyn RenderingBackend, vertices: &[V], indices: &[u32]) -> Self {
        let mut upload = |kind, data| gl.new_buffer(kind, BufferUsage::Immutable, data);
        Self {
            buffers: (
                upload(BufferType::VertexBuffer, BufferSource::slice(vertices)),
                upload(BufferType::IndexBuffer, BufferSource::slice(indices)),
            ),
            used: 0,
        }
    }
}

struct TextureCopy {
    id: TextureId,
    revision: u64,
    used: u64,
}

#[derive(Default)]
pub struct GpuCache {
    meshes: HashMap<u64, MeshCopy>,
    models: HashMap<u64, MeshCopy>,
    textures: HashMap<u64, TextureCopy>,
    frame: u64,
}

impl GpuCache {
    pub fn mesh(&mut self, gl: &mut dyn RenderingBackend, mesh: &Mesh) -> Buffers {
        let triangles = mesh.triangles();
        let upload = || MeshCopy::of(gl, &triangles.vertices, &triangles.indices);
        let copy = self.meshes.entry(mesh.id()).or_insert_with(upload);
        copy.used = self.frame;
        copy.buffers
    }

    pub fn model(&mut self, gl: &mut dyn RenderingBackend, model: &Model) -> Buffers {
        let upload = || MeshCopy::of(gl, model.vertices(), model.indices());
        let copy = self.models.entry(model.id()).or_insert_with(upload);
        copy.used = self.frame;
        copy.buffers
    }

    pub fn texture(&mut self, gl: &mut dyn RenderingBackend, texture: &Texture) -> TextureId {
        let width = texture.width() as u32;
        let height = texture.height() as u32;
        let copy = self.textures.entry(texture.id()).or_insert_with(|| {
            let id = gl.new_texture_from_rgba8(width as u16, height as u16, texture.bytes());
            let filter = match texture.filter() {
                Filter::Smooth => FilterMode::Linear,
                Filter::Nearest => FilterMode::Nearest,
            };
            gl.texture_set_filter(id, filter, MipmapFilterMode::None);
            TextureCopy {
                id,
                revision: texture.revision(),
                used: 0,
            }
        });
        let rows = texture.rows_changed_since(copy.revision);
        if gl.texture_size(copy.id) != (width, height) {
            gl.texture_resize(copy.id, width, height, Some(texture.bytes()));
        } else if !rows.is_empty() {
            let stride = 4 * texture.width();
            let bytes = &texture.bytes()[rows.start * stride..rows.end * stride];
            let top = rows.start as i32;
            let count = rows.len() as i32;
            gl.texture_update_part(copy.id, 0, top, width as i32, count, bytes);
        }
        copy.revision = texture.revision();
        copy.used = self.frame;
        copy.id
    }

    /// Ends a frame.
    pub fn evict(&mut self, gl: &mut dyn RenderingBackend) {
        self.frame += 1;
        let oldest = self.frame.saturating_sub(GRACE_FRAMES);
        let oldest_model = self.frame.saturating_sub(MODEL_GRACE_FRAMES);
        let meshes = self.meshes.extract_if(|_, copy| copy.used < oldest);
        let models = self.models.extract_if(|_, copy| copy.used < oldest_model);
        for (_, copy) in meshes.chain(models) {
            gl.delete_buffer(copy.buffers.0);
            gl.delete_buffer(copy.buffers.1);
        }
        for (_, copy) in self.textures.extract_if(|_, copy| copy.used < oldest) {
            gl.delete_texture(copy.id);
        }
    }
}
