//! The shaders, and a pipeline for each way of filling a triangle.
//!
//! Software GL pays for every pixel, so plain and opaque batches get pipelines that do less.

use engine::draw::Surface;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, CullFace, Equation, FrontFaceOrder,
    Pipeline, PipelineParams, RenderingBackend, ShaderError, ShaderMeta, ShaderSource,
    UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat,
};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texel;
attribute vec4 colour;
uniform mat4 projection;
uniform vec4 tint;
uniform vec2 texel_size;
varying highp vec2 uv;
varying highp vec4 paint;
void main() {
    gl_Position = projection * vec4(position, 1.0);
    uv = texel * texel_size;
    paint = colour / 255.0 * tint;
}";

const PLAIN: &str = "#version 100
varying highp vec4 paint;
void main() { gl_FragColor = paint; }";

const TEXTURED: &str = "#version 100
varying highp vec2 uv;
varying highp vec4 paint;
uniform highp sampler2D image;
void main() { gl_FragColor = paint * texture2D(image, uv); }";

#[repr(C)]
pub struct Uniforms {
    pub projection: [f32; 16],
    pub tint: [f32; 4],
    pub texel_size: [f32; 2],
}

/// Plain and then textured, each in the order of [`Surface`].
pub struct Pipelines([[Pipeline; 3]; 2]);

impl Pipelines {
    pub fn new(backend: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let plain = for_shader(backend, PLAIN, Vec::new())?;
        let textured = for_shader(backend, TEXTURED, vec!["image".into()])?;
        Ok(Self([plain, textured]))
    }

    pub fn get(&self, textured: bool, surface: Surface) -> Pipeline {
        self.0[usize::from(textured)][surface as usize]
    }
}

fn for_shader(
    backend: &mut dyn RenderingBackend,
    fragment: &str,
    images: Vec<String>,
) -> Result<[Pipeline; 3], ShaderError> {
    let uniforms = vec![
        UniformDesc::new("projection", UniformType::Mat4),
        UniformDesc::new("tint", UniformType::Float4),
        UniformDesc::new("texel_size", UniformType::Float2),
    ];
    let uniforms = UniformBlockLayout { uniforms };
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
    let surfaces = [Surface::Blended, Surface::Opaque, Surface::OneSided];
    let layout = [BufferLayout::default()];
    Ok(surfaces.map(|surface| backend.new_pipeline(&layout, &attributes, shader, params(surface))))
}

fn params(surface: Surface) -> PipelineParams {
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let over =
        |source| (surface != Surface::Opaque).then(|| BlendState::new(Equation::Add, source, rest));
    PipelineParams {
        cull_face: match surface {
            Surface::OneSided => CullFace::Back,
            Surface::Blended | Surface::Opaque => CullFace::Nothing,
        },
        front_face_order: FrontFaceOrder::Clockwise,
        color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: over(BlendFactor::One),
        ..PipelineParams::default()
    }
}
