//! Draws a draw list on the GPU.
//!
//! It uses the graphics layer beneath macroquad, because macroquad's own drawing uploads every
//! vertex again each frame and cannot keep a mesh. Nothing else may draw in the same window.

mod cache;
mod distance;
mod pipelines;
mod quality;
mod scene_pipelines;
mod scenes;
mod still;
mod stream;
mod target;

use engine::draw::{Batch, DrawList, Fill, Rect, Rgba, Surface, Triangles, Vertex};
use macroquad::math::{Mat4, UVec2, Vec2};
use macroquad::miniquad::{
    BufferType, PassAction, Pipeline, RenderPass, RenderingBackend, TextureId, UniformsSource,
    window,
};

use cache::{Buffers, GpuCache};
use distance::Distance;
use pipelines::{Pipelines, Uniforms};
pub use quality::{Level, QualityGovernor};
use scenes::Scenes;
use still::StillFrame;
use stream::Streams;
use target::{Target, TargetShape};

const CLEAR_DEPTH: PassAction = PassAction::Clear {
    color: None,
    depth: Some(1.0),
    stencil: None,
};

pub struct Gpu {
    backend: Box<dyn RenderingBackend>,
    pipelines: Pipelines,
    /// Why there are none, on a GPU that cannot draw them.
    scenes: Result<Scenes, String>,
    cache: GpuCache,
    streams: Streams,
    /// The whole frame, when it is kept or has several samples to a pixel.
    frame: Option<Target>,
    still: Option<StillFrame>,
    distance: Distance,
    /// Of the frame being drawn.
    level: Level,
    /// What the last batch of this pass was drawn with.
    applied: Option<(Pipeline, Rect, Uniforms)>,
}

impl Gpu {
    /// Call it on the window's thread, once the window is open.
    pub fn new() -> Result<Self, String> {
        let mut backend = window::new_rendering_backend();
        Ok(Self {
            pipelines: Pipelines::new(&mut *backend).map_err(|error| error.to_string())?,
            scenes: Scenes::new(&mut *backend),
            cache: GpuCache::default(),
            streams: Streams::default(),
            frame: None,
            still: None,
            distance: Distance::default(),
            level: Level::Low,
            applied: None,
            backend,
        })
    }

    /// The best level that it can draw at. If it can draw no lit scene at all, why not.
    pub fn best_level(&self) -> Result<Level, &str> {
        let can_resolve = self.backend.info().features.resolve_attachments;
        match &self.scenes {
            Ok(_) if can_resolve => Ok(Level::High),
            Ok(_) => Ok(Level::Medium),
            Err(why) => Err(why),
        }
    }

    /// Draws over the window's present frame, which the list should match in size.
    pub fn draw(&mut self, list: &DrawList, level: Level) {
        self.still = None;
        if level.samples() > 1 && !list.scenes.is_empty() {
            let (frame, _) = self.fit_frame(list, level);
            self.render(list, level, Some(frame.pass));
            self.show(frame, list.size);
        } else {
            self.frame
                .take()
                .inspect(|it| it.delete(&mut *self.backend));
            self.render(list, level, None);
        }
        self.end_frame();
    }

    /// As [`Self::draw`], but far cheaper for a list that is the same as the last.
    pub fn draw_still(&mut self, list: &DrawList, level: Level) {
        let (frame, is_blank) = self.fit_frame(list, level);
        if self.still.get_or_insert_default().change_to(list) || is_blank {
            self.render(list, level, Some(frame.pass));
        }
        self.show(frame, list.size);
        self.end_frame();
    }

    fn fit_frame(&mut self, list: &DrawList, level: Level) -> (Target, bool) {
        let shape = TargetShape {
            size: list.size.as_uvec2(),
            samples: level.samples(),
        };
        Target::fit(&mut self.frame, &mut *self.backend, shape)
    }

    fn show(&mut self, frame: Target, size: Vec2) {
        self.begin_pass(None, PassAction::Nothing);
        let whole = Rect::between(Vec2::ZERO, size);
        self.copy(frame.texture, 0.0, (whole, Rect::default()), size);
        self.backend.end_render_pass();
    }

    fn render(&mut self, list: &DrawList, level: Level, target: Option<RenderPass>) {
        let own = self.upload(&list.triangles);
        let whole = Rect::between(Vec2::ZERO, list.size);
        self.level = level;
        let sea = self.render_distance(list, level);
        let action = match list.scenes.is_empty() {
            true => PassAction::Nothing,
            false => CLEAR_DEPTH,
        };
        self.begin_pass(target, action);
        let mut drawn = 0;
        for (index, (after, scene)) in list.scenes.iter().enumerate() {
            self.draw_batches(list, drawn..*after, own);
            drawn = *after;
            let hidden = distance::hidden_after(list, index);
            match sea {
                Some((of, texture)) if of == index => {
                    self.copy(texture, 0.0, (scene.clip, hidden), list.size);
                }
                _ if scene.is_distant => {
                    self.mask(hidden.intersection(scene.clip), list.size);
                    self.draw_scene(scene, whole, list.size);
                    self.backend.clear(None, Some(1.0), None);
                }
                _ => self.draw_scene(scene, whole, list.size),
            }
        }
        self.draw_batches(list, drawn..list.batches.len(), own);
        // Ending the pass resolves its samples, but only within the scissor.
        scissor(&mut *self.backend, whole, list.size);
        self.backend.end_render_pass();
        self.cache.evict(&mut *self.backend);
    }

    /// No scene is drawn in `rect` until the depth is cleared again.
    fn mask(&mut self, rect: Rect, size: Vec2) {
        let rect = rect.intersection(Rect::between(Vec2::ZERO, size));
        if !rect.is_empty() {
            // miniquad heeds the scissor only once a pipeline has been applied.
            let any = self.pipelines.get(&Fill::Plain, Surface::Opaque);
            self.backend.apply_pipeline(&any);
            scissor(&mut *self.backend, rect, size);
            self.backend.clear(None, Some(0.0), None);
        }
    }

    /// Into a target of `size` pixels that stands for `shown` of the window.
    fn draw_scene(&mut self, scene: &engine::draw::Scene, shown: Rect, size: Vec2) {
        self.applied = None;
        if let Ok(scenes) = &self.scenes {
            let stores = (&mut self.cache, &mut self.streams);
            scenes.draw(
                &mut *self.backend,
                stores,
                (scene, self.level),
                (shown, size),
            );
        } else if scene.is_distant {
            let water = scene.lighting.haze_colours[1].extend(1.0);
            self.backend.clear(Some(water.into()), None, None);
        }
    }

    fn draw_batches(&mut self, list: &DrawList, range: std::ops::Range<usize>, own: Buffers) {
        for batch in &list.batches[range] {
            let cache = &mut self.cache;
            let backend = &mut *self.backend;
            let mesh = batch.mesh.as_ref();
            let buffers = mesh.map_or(own, |mesh| cache.mesh(backend, mesh));
            let texture = list.texture(&batch.fill);
            let image = texture.map(|texture| cache.texture(backend, texture));
            self.submit(batch, list.size, buffers, image);
        }
    }

    /// Stretches what was drawn into a target over `rect` of a frame of `size`, but for `hole`. It
    /// is read `shift` texels further on each way.
    fn copy(&mut self, texture: TextureId, shift: f32, (rect, hole): (Rect, Rect), size: Vec2) {
        let texels = UVec2::from(self.backend.texture_size(texture)).as_vec2();
        let vertex = |at: Vec2| {
            let share = (at - rect.min()) / rect.size();
            Vertex {
                position: at.extend(0.0).into(),
                // OpenGL counts a picture's rows from the bottom.
                texel: (Vec2::new(share.x, 1.0 - share.y) * texels + shift).into(),
                colour: Rgba::WHITE,
            }
        };
        let mut quad = Triangles::default();
        for part in distance::around(rect, hole) {
            quad.quad(part.corners().map(vertex));
        }
        let batch = Batch {
            mesh: None,
            indices: 0..quad.indices.len() as u32,
            projection: Mat4::IDENTITY,
            clip: rect,
            tint: Rgba::WHITE,
            // It stands for any texture.
            fill: Fill::Atlas,
            surface: Surface::Opaque,
        };
        let buffers = self.upload(&quad);
        self.submit(&batch, size, buffers, Some(texture));
    }

    fn begin_pass(&mut self, target: Option<RenderPass>, action: PassAction) {
        self.backend.begin_pass(target, action);
        self.applied = None;
    }

    fn submit(&mut self, batch: &Batch, size: Vec2, buffers: Buffers, image: Option<TextureId>) {
        let backend = &mut *self.backend;
        let texels = image.map(|image| UVec2::from(backend.texture_size(image)).as_vec2());
        let pipeline = self.pipelines.get(&batch.fill, batch.surface);
        let uniforms = Uniforms::of(batch, size, texels);
        // The chunks of a floor differ only in their buffers.
        let wanted = (pipeline, batch.clip, uniforms);
        if self.applied.replace(wanted) != Some(wanted) {
            backend.apply_pipeline(&pipeline);
            scissor(backend, batch.clip, size);
            backend.apply_uniforms(UniformsSource::table(&uniforms));
        }
        backend.apply_bindings_from_slice(&[buffers.0], buffers.1, image.as_slice());
        backend.draw(batch.indices.start as i32, batch.indices.len() as i32, 1);
    }

    fn end_frame(&mut self) {
        self.streams.begin_again();
        self.backend.commit_frame();
    }

    fn upload(&mut self, triangles: &Triangles) -> Buffers {
        let gl = &mut *self.backend;
        (
            self.streams
                .send(gl, BufferType::VertexBuffer, &triangles.vertices),
            self.streams
                .send(gl, BufferType::IndexBuffer, &triangles.indices),
        )
    }
}

/// OpenGL counts a target's rows from the bottom.
fn scissor(gl: &mut dyn RenderingBackend, clip: Rect, size: Vec2) {
    let above_bottom = (size.y - clip.bottom()) as i32;
    gl.apply_scissor_rect(clip.x as i32, above_bottom, clip.w as i32, clip.h as i32);
}
