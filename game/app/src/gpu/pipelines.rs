//! The shaders, and a pipeline for each way of filling a triangle.
//!
//! Software GL pays for every pixel, so each fill has a shader that does no more than it needs.
//! There a uniform costs a pixel about twice what a varying does, so constants pass as varyings.

use engine::draw::{Batch, Fill, Surface};
use macroquad::math::{Affine2, Mat4, Vec2};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams,
    RenderingBackend, ShaderError, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc,
    UniformType, VertexAttribute, VertexFormat,
};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texel;
attribute vec4 colour;
uniform mat4 projection;
uniform vec4 tint;
uniform vec4 uv_axes;
uniform vec2 uv_origin;
uniform vec3 ruling;
varying highp vec2 uv;
varying highp vec4 paint;
varying highp vec3 line;
void main() {
    gl_Position = projection * vec4(position, 1.0);
    uv = texel.x * uv_axes.xy + texel.y * uv_axes.zw + uv_origin;
    paint = colour / 255.0 * tint;
    line = ruling;
}";

const PLAIN: &str = "#version 100
varying highp vec4 paint;
void main() { gl_FragColor = paint; }";

const TEXTURED: &str = "#version 100
varying highp vec2 uv;
varying highp vec4 paint;
uniform highp sampler2D image;
void main() { gl_FragColor = paint * texture2D(image, uv); }";

const RULED: &str = "#version 100
precision highp float;
varying vec2 uv;
varying vec4 paint;
varying vec3 line;
void main() {
    vec2 near = abs(fract(uv) - 0.5);
    float cover = clamp(max(near.x, near.y) * line.x + line.y, 0.0, 1.0);
    gl_FragColor = vec4(paint.rgb + cover * line.z, paint.a);
}";

#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Uniforms {
    projection: [f32; 16],
    tint: [f32; 4],
    /// The columns of the map from a vertex's texel to `uv`.
    uv: [f32; 6],
    /// The slope and offset that turn nearness to a line, from 0 to a half, into its cover; and
    /// the line's lightness.
    ruling: [f32; 3],
}

/// In the order of [`Uniforms`].
const UNIFORMS: [(&str, UniformType); 5] = [
    ("projection", UniformType::Mat4),
    ("tint", UniformType::Float4),
    ("uv_axes", UniformType::Float4),
    ("uv_origin", UniformType::Float2),
    ("ruling", UniformType::Float3),
];

impl Uniforms {
    /// For a frame of `size` pixels. `image` is the size of the batch's texture, if it has one.
    pub fn of(batch: &Batch, size: Vec2, image: Option<Vec2>) -> Self {
        let to_clip = Mat4::orthographic_rh_gl(0.0, size.x, size.y, 0.0, -1.0, 1.0);
        let (uv, ruling) = match &batch.fill {
            Fill::Ruled(lines) => (
                lines.to_grid,
                [lines.blur.recip(), lines.cover_at(0.5), lines.lightness],
            ),
            _ => (
                Affine2::from_scale(image.unwrap_or(Vec2::ONE).recip()),
                [0.0; 3],
            ),
        };
        Self {
            projection: (to_clip * batch.projection).to_cols_array(),
            tint: batch.tint.to_array(),
            uv: uv.to_cols_array(),
            ruling,
        }
    }
}

/// Each in the order of [`Surface`].
pub struct Pipelines {
    plain: [Pipeline; 2],
    textured: [Pipeline; 2],
    ruled: [Pipeline; 2],
}

impl Pipelines {
    pub fn new(backend: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        Ok(Self {
            plain: for_shader(backend, PLAIN, Vec::new())?,
            textured: for_shader(backend, TEXTURED, vec!["image".into()])?,
            ruled: for_shader(backend, RULED, Vec::new())?,
        })
    }

    pub fn get(&self, fill: &Fill, surface: Surface) -> Pipeline {
        let by_surface = match fill {
            Fill::Plain => &self.plain,
            Fill::Atlas | Fill::Image(_) => &self.textured,
            Fill::Ruled(_) => &self.ruled,
        };
        by_surface[surface as usize]
    }
}

fn for_shader(
    backend: &mut dyn RenderingBackend,
    fragment: &str,
    images: Vec<String>,
) -> Result<[Pipeline; 2], ShaderError> {
    let uniforms = UNIFORMS.map(|(name, kind)| UniformDesc::new(name, kind));
    let uniforms = UniformBlockLayout {
        uniforms: uniforms.into(),
    };
    let source = ShaderSource::Glsl {
        vertex: VERTEX,
        fragment,
    };
    let shader = backend.new_shader(source, ShaderMeta { images, uniforms })?;
    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float3),
        VertexAttribute::new("texel", VertexFormat::Float2),
        VertexAttribute::new("colour", VertexFormat::Byte4),
    ];
    let surfaces = [Surface::Blended, Surface::Opaque];
    let layout = [BufferLayout::default()];
    Ok(surfaces.map(|surface| backend.new_pipeline(&layout, &attributes, shader, params(surface))))
}

fn params(surface: Surface) -> PipelineParams {
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let over =
        |source| (surface != Surface::Opaque).then(|| BlendState::new(Equation::Add, source, rest));
    PipelineParams {
        color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: over(BlendFactor::One),
        ..PipelineParams::default()
    }
}
