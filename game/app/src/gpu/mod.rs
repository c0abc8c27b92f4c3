//! Draws a draw list on the GPU.
//!
//! It uses the graphics layer beneath macroquad, because macroquad's own drawing uploads every
//! vertex again each frame and cannot keep a mesh. Nothing else may draw in the same window.

mod pipelines;
mod residents;

use engine::draw::{Batch, DrawList, Vertex};
use macroquad::math::Mat4;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, PassAction, RenderingBackend, UniformsSource,
    window,
};

use pipelines::{Pipelines, Uniforms};
use residents::Residents;

pub struct Gpu {
    backend: Box<dyn RenderingBackend>,
    pipelines: Pipelines,
    residents: Residents,
    /// The buffers for a list's own vertices and indices, which grow to the largest frame so far.
    streams: [Option<BufferId>; 2],
}

impl Gpu {
    /// Call it on the window's thread, once the window is open.
    pub fn new() -> Result<Self, String> {
        let mut backend = window::new_rendering_backend();
        Ok(Self {
            pipelines: Pipelines::new(&mut *backend).map_err(|error| error.to_string())?,
            residents: Residents::default(),
            streams: [None; 2],
            backend,
        })
    }

    /// Draws over the window's present frame, which the list should match in size.
    pub fn draw(&mut self, list: &DrawList) {
        let streams = (
            self.stream::<Vertex>(BufferType::VertexBuffer, &list.triangles.vertices),
            self.stream::<u32>(BufferType::IndexBuffer, &list.triangles.indices),
        );
        self.backend.begin_default_pass(PassAction::Nothing);
        for batch in &list.batches {
            self.batch(list, batch, streams);
        }
        // macroquad clears the next frame within whatever scissor is left.
        let (width, height) = window::screen_size();
        let backend = &mut *self.backend;
        backend.apply_scissor_rect(0, 0, width as i32, height as i32);
        backend.end_render_pass();
        backend.commit_frame();
        self.residents.evict(backend);
    }

    fn batch(&mut self, list: &DrawList, batch: &Batch, streams: (BufferId, BufferId)) {
        let backend = &mut *self.backend;
        let (vertices, indices) = match &batch.mesh {
            Some(mesh) => self.residents.mesh(backend, mesh),
            None => streams,
        };
        let texture = list.texture(&batch.fill);
        let image = texture.map(|texture| self.residents.texture(backend, texture));
        backend.apply_pipeline(&self.pipelines.get(image.is_some(), batch.surface));
        let clip = batch.clip;
        let above_bottom = (list.size.y - clip.bottom()) as i32;
        backend.apply_scissor_rect(clip.x as i32, above_bottom, clip.w as i32, clip.h as i32);
        backend.apply_bindings_from_slice(&[vertices], indices, image.as_slice());
        let to_clip = Mat4::orthographic_rh_gl(0.0, list.size.x, list.size.y, 0.0, -1.0, 1.0);
        let texel = texture.map(|t| [t.width(), t.height()].map(|side| 1.0 / side as f32));
        backend.apply_uniforms(UniformsSource::table(&Uniforms {
            projection: (to_clip * batch.projection).to_cols_array(),
            tint: batch.tint.to_array(),
            texel_size: texel.unwrap_or_default(),
        }));
        backend.draw(batch.indices.start as i32, batch.indices.len() as i32, 1);
    }

    fn stream<T>(&mut self, kind: BufferType, items: &[T]) -> BufferId {
        let backend = &mut *self.backend;
        let slot = &mut self.streams[usize::from(kind == BufferType::IndexBuffer)];
        if let Some(small) = slot.take_if(|id| backend.buffer_size(*id) < size_of_val(items)) {
            backend.delete_buffer(small);
        }
        let buffer = *slot.get_or_insert_with(|| {
            let room = BufferSource::empty::<T>(items.len().next_power_of_two());
            backend.new_buffer(kind, BufferUsage::Stream, room)
        });
        backend.buffer_update(buffer, BufferSource::slice(items));
        buffer
    }
}
