//! Draws a draw list on the GPU.
//!
//! It uses the graphics layer beneath macroquad, because macroquad's own drawing uploads every
//! vertex again each frame and cannot keep a mesh. Nothing else may draw in the same window.

mod cache;
mod pipelines;
mod still;

use engine::draw::{Batch, DrawList, Fill, Rect, Rgba, Surface, Triangles, Vertex};
use macroquad::math::{Mat4, UVec2, Vec2};
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, PassAction, Pipeline, RenderPass,
    RenderingBackend, TextureId, UniformsSource, window,
};

use cache::{Buffers, GpuCache};
use pipelines::{Pipelines, Uniforms};
use still::StillFrame;

pub struct Gpu {
    backend: Box<dyn RenderingBackend>,
    pipelines: Pipelines,
    cache: GpuCache,
    /// The buffers for a list's own vertices and indices, which grow to the largest frame so far.
    streams: [Option<BufferId>; 2],
    still: Option<StillFrame>,
    /// What the last batch of this pass was drawn with.
    applied: Option<(Pipeline, Rect, Uniforms)>,
}

impl Gpu {
    /// Call it on the window's thread, once the window is open.
    pub fn new() -> Result<Self, String> {
        let mut backend = window::new_rendering_backend();
        Ok(Self {
            pipelines: Pipelines::new(&mut *backend).map_err(|error| error.to_string())?,
            cache: GpuCache::default(),
            streams: [None; 2],
            still: None,
            applied: None,
            backend,
        })
    }

    /// Draws over the window's present frame, which the list should match in size.
    pub fn draw(&mut self, list: &DrawList) {
        if let Some(still) = self.still.take() {
            self.backend.delete_render_pass(still.pass);
        }
        self.render(list, None);
        self.end_frame();
    }

    /// As [`Self::draw`], but far cheaper for a list that is the same as the last.
    pub fn draw_still(&mut self, list: &DrawList) {
        if let Some(stale) = self.still.take_if(|still| still.size != list.size) {
            self.backend.delete_render_pass(stale.pass);
        }
        let blank = || StillFrame::new(&mut *self.backend, list.size);
        let still = self.still.get_or_insert_with(blank);
        let pass = still.pass;
        let texture = still.texture;
        if still.change_to(list) {
            self.render(list, Some(pass));
        }
        let whole = Rect::between(Vec2::ZERO, list.size);
        let mut quad = Triangles::default();
        quad.quad(whole.corners().map(|at| Vertex {
            position: [at.x, at.y, 0.0],
            // OpenGL counts a picture's rows from the bottom.
            texel: [at.x, whole.h - at.y],
            colour: Rgba::WHITE,
        }));
        let copy = Batch {
            mesh: None,
            indices: 0..quad.indices.len() as u32,
            projection: Mat4::IDENTITY,
            clip: whole,
            tint: Rgba::WHITE,
            // It stands for any texture.
            fill: Fill::Atlas,
            surface: Surface::Opaque,
        };
        let buffers = self.upload(&quad);
        self.begin_pass(None);
        self.submit(&copy, list.size, buffers, Some(texture));
        self.backend.end_render_pass();
        self.end_frame();
    }

    fn render(&mut self, list: &DrawList, target: Option<RenderPass>) {
        let streams = self.upload(&list.triangles);
        self.begin_pass(target);
        for batch in &list.batches {
            let cache = &mut self.cache;
            let backend = &mut *self.backend;
            let mesh = batch.mesh.as_ref();
            let buffers = mesh.map_or(streams, |mesh| cache.mesh(backend, mesh));
            let texture = list.texture(&batch.fill);
            let image = texture.map(|texture| cache.texture(backend, texture));
            self.submit(batch, list.size, buffers, image);
        }
        self.backend.end_render_pass();
        self.cache.evict(&mut *self.backend);
    }

    fn begin_pass(&mut self, target: Option<RenderPass>) {
        self.backend.begin_pass(target, PassAction::Nothing);
        self.applied = None;
    }

    fn submit(&mut self, batch: &Batch, size: Vec2, buffers: Buffers, image: Option<TextureId>) {
        let backend = &mut *self.backend;
        let texels = image.map(|image| UVec2::from(backend.texture_size(image)).as_vec2());
        let pipeline = self.pipelines.get(&batch.fill, batch.surface);
        let clip = batch.clip;
        let uniforms = Uniforms::of(batch, size, texels);
        // The chunks of a floor differ only in their buffers.
        let wanted = (pipeline, clip, uniforms);
        if self.applied.replace(wanted) != Some(wanted) {
            backend.apply_pipeline(&pipeline);
            let above_bottom = (size.y - clip.bottom()) as i32;
            backend.apply_scissor_rect(clip.x as i32, above_bottom, clip.w as i32, clip.h as i32);
            backend.apply_uniforms(UniformsSource::table(&uniforms));
        }
        backend.apply_bindings_from_slice(&[buffers.0], buffers.1, image.as_slice());
        backend.draw(batch.indices.start as i32, batch.indices.len() as i32, 1);
    }

    fn end_frame(&mut self) {
        // macroquad clears the next frame within whatever scissor is left.
        let (width, height) = window::screen_size();
        let backend = &mut *self.backend;
        backend.apply_scissor_rect(0, 0, width as i32, height as i32);
        backend.commit_frame();
    }

    fn upload(&mut self, triangles: &Triangles) -> Buffers {
        (
            self.stream(BufferType::VertexBuffer, &triangles.vertices),
            self.stream(BufferType::IndexBuffer, &triangles.indices),
        )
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
