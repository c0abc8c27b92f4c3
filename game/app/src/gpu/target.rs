//! A picture with a depth buffer, to be drawn into and then copied.

use macroquad::math::UVec2;
use macroquad::miniquad::{RenderPass, RenderingBackend, TextureFormat, TextureId, TextureParams};

#[derive(Clone, Copy, PartialEq)]
pub struct TargetShape {
    pub size: UVec2,
    /// Samples to a pixel. More than one smooths every edge.
    pub samples: i32,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub pass: RenderPass,
    /// What has been drawn, once the pass has ended.
    pub texture: TextureId,
    shape: TargetShape,
}

impl Target {
    /// Makes `slot` hold a target of this shape. Returns it, and whether it is a new, blank one.
    pub fn fit(
        slot: &mut Option<Self>,
        gl: &mut dyn RenderingBackend,
        shape: TargetShape,
    ) -> (Self, bool) {
        if let Some(misfit) = slot.take_if(|target| target.shape != shape) {
            misfit.delete(gl);
        }
        let is_new = slot.is_none();
        (*slot.get_or_insert_with(|| Self::new(gl, shape)), is_new)
    }

    fn new(gl: &mut dyn RenderingBackend, shape: TargetShape) -> Self {
        let mut layer = |format, sample_count| {
            gl.new_render_texture(TextureParams {
                width: shape.size.x.max(1),
                height: shape.size.y.max(1),
                format,
                sample_count,
                ..TextureParams::default()
            })
        };
        let texture = layer(TextureFormat::RGBA8, 1);
        let depth = Some(layer(TextureFormat::Depth32, shape.samples));
        let pass = if shape.samples > 1 {
            let samples = layer(TextureFormat::RGBA8, shape.samples);
            gl.new_render_pass_mrt(&[samples], Some(&[texture]), depth)
        } else {
            gl.new_render_pass(texture, depth)
        };
        Self {
            pass,
            texture,
            shape,
        }
    }

    /// The pass takes its textures with it.
    pub fn delete(self, gl: &mut dyn RenderingBackend) {
        gl.delete_render_pass(self.pass);
    }
}
