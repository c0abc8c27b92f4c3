//! Draws lit scenes: the relief, and one instanced call for each model.

use engine::draw::{Blend, ModelGroup, Rect, Relief, Scene};
use macroquad::math::Vec2;
use macroquad::miniquad::{
    BufferType, MipmapFilterMode, Pipeline, RenderingBackend, UniformsSource,
};

use super::Level;
use super::cache::GpuCache;
use super::scene_pipelines::{ScenePipelines, SceneUniforms};
use super::stream::Streams;

pub struct Scenes {
    pipelines: ScenePipelines,
}

impl Scenes {
    pub fn new(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        if !gl.info().features.instancing {
            return Err("it cannot draw instances".into());
        }
        let pipelines = ScenePipelines::new(gl).map_err(|error| error.to_string())?;
        Ok(Self { pipelines })
    }

    /// Into the present target, which has `size` pixels and stands for `shown` of the window.
    pub fn draw(
        &self,
        gl: &mut dyn RenderingBackend,
        (cache, streams): (&mut GpuCache, &mut Streams),
        (scene, level): (&Scene, Level),
        (shown, size): (Rect, Vec2),
    ) {
        let to_target = |at: Vec2| ((at - shown.min()) * size / shown.size()).round();
        let mut pass = ScenePass {
            gl,
            cache,
            streams,
            pipelines: &self.pipelines,
            uniforms: SceneUniforms::of(scene, shown),
            clip: Rect::between(to_target(scene.clip.min()), to_target(scene.clip.max())),
            size,
            applied: None,
        };
        // The relief's pixels are the dearest, so what hides any of them goes first.
        let opaque = scene.groups.partition_point(|it| it.blend == Blend::Opaque);
        pass.draw_models(&scene.groups[..opaque]);
        if let Some(relief) = &scene.relief {
            pass.draw_relief(relief, level);
        }
        pass.draw_models(&scene.groups[opaque..]);
    }
}

/// One scene on its way into a target.
struct ScenePass<'a> {
    gl: &'a mut dyn RenderingBackend,
    cache: &'a mut GpuCache,
    streams: &'a mut Streams,
    pipelines: &'a ScenePipelines,
    uniforms: SceneUniforms,
    clip: Rect,
    size: Vec2,
    applied: Option<Pipeline>,
}

impl ScenePass<'_> {
    fn apply(&mut self, pipeline: Pipeline) {
        if self.applied.replace(pipeline) != Some(pipeline) {
            self.gl.apply_pipeline(&pipeline);
            super::scissor(self.gl, self.clip, self.size);
            self.gl
                .apply_uniforms(UniformsSource::table(&self.uniforms));
        }
    }

    fn draw_relief(&mut self, relief: &Relief, level: Level) {
        let Some(tiles) = relief.model.texture() else {
            return;
        };
        let (vertices, indices) = self.cache.model(self.gl, &relief.model);
        let images = [tiles, &relief.light_map].map(|image| self.cache.texture(self.gl, image));
        for image in images {
            self.gl
                .texture_set_filter(image, level.filter(), MipmapFilterMode::None);
        }
        let plain = match level {
            Level::Low => relief.standing,
            _ => 0,
        };
        if plain > 0 {
            self.apply(self.pipelines.plain_relief);
            self.gl
                .apply_bindings_from_slice(&[vertices], indices, &images[..1]);
            self.gl.draw(0, plain as i32, 1);
        }
        let mapped = relief.model.indices().len() - plain;
        self.apply(self.pipelines.relief);
        self.gl
            .apply_bindings_from_slice(&[vertices], indices, &images);
        self.gl.draw(plain as i32, mapped as i32, 1);
    }

    fn draw_models(&mut self, groups: &[ModelGroup]) {
        for group in groups.iter().filter(|it| !it.instances.is_empty()) {
            let model = &group.model;
            let (vertices, indices) = self.cache.model(self.gl, model);
            let instances = self
                .streams
                .send(self.gl, BufferType::VertexBuffer, &group.instances);
            let image = model.texture().map(|it| self.cache.texture(self.gl, it));
            self.apply(self.pipelines.for_model(group.blend, image.is_some()));
            self.gl
                .apply_bindings_from_slice(&[vertices, instances], indices, image.as_slice());
            let copies = group.instances.len() as i32;
            self.gl.draw(0, model.indices().len() as i32, copies);
        }
    }
}
