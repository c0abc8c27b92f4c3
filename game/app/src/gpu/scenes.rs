//! Draws lit scenes: the relief, then one instanced call for each model.

use engine::draw::{Rect, Scene};
use macroquad::math::Vec2;
use macroquad::miniquad::{
    BufferType, FilterMode, MipmapFilterMode, Pipeline, RenderingBackend, UniformsSource,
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
        let uniforms = SceneUniforms::of(scene, shown);
        let to_target = |at: Vec2| ((at - shown.min()) * size / shown.size()).round();
        let clip = Rect::between(to_target(scene.clip.min()), to_target(scene.clip.max()));
        let mut applied = None;
        let mut apply = |gl: &mut dyn RenderingBackend, pipeline: Pipeline| {
            if applied.replace(pipeline) != Some(pipeline) {
                gl.apply_pipeline(&pipeline);
                super::scissor(gl, clip, size);
                gl.apply_uniforms(UniformsSource::table(&uniforms));
            }
        };
        if let Some(relief) = &scene.relief
            && let Some(tiles) = relief.model.texture()
        {
            let (vertices, indices) = cache.model(gl, &relief.model);
            let images = [tiles, &relief.light_map].map(|image| cache.texture(gl, image));
            let plain = if level == Level::Low {
                relief.standing
            } else {
                0
            };
            let filter = match level {
                Level::Low => FilterMode::Nearest,
                _ => FilterMode::Linear,
            };
            gl.texture_set_filter(images[0], filter, MipmapFilterMode::None);
            if plain > 0 {
                apply(gl, self.pipelines.plain_relief);
                gl.apply_bindings_from_slice(&[vertices], indices, &images[..1]);
                gl.draw(0, plain as i32, 1);
            }
            apply(gl, self.pipelines.relief);
            gl.apply_bindings_from_slice(&[vertices], indices, &images);
            gl.draw(
                plain as i32,
                (relief.model.indices().len() - plain) as i32,
                1,
            );
        }
        for group in scene.groups.iter().filter(|it| !it.instances.is_empty()) {
            let model = &group.model;
            let (vertices, indices) = cache.model(gl, model);
            let instances = streams.send(gl, BufferType::VertexBuffer, &group.instances);
            let image = model.texture().map(|image| cache.texture(gl, image));
            apply(gl, self.pipelines.for_model(group.blend, image.is_some()));
            gl.apply_bindings_from_slice(&[vertices, instances], indices, image.as_slice());
            gl.draw(
                0,
                model.indices().len() as i32,
                group.instances.len() as i32,
            );
        }
    }
}
