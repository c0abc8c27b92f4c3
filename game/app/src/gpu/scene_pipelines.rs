//! The shaders and pipelines of lit scenes.
//!
//! Software GL pays for every pixel, so a fragment shader here is a look-up or two and a sum.

use engine::draw::{Blend, Rect, Scene};
use macroquad::math::{Mat4, Vec3};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, CullFace, Equation,
    FrontFaceOrder, Pipeline, PipelineParams, RenderingBackend, ShaderError, ShaderId, ShaderMeta,
    ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat,
    VertexStep,
};

const LIGHT: &str = include_str!("shaders/light.glsl");
const MODEL: &str = include_str!("shaders/model.vert");
const RELIEF: &str = include_str!("shaders/relief.vert");

const OPAQUE: &str = "
varying vec4 paint;
void main() { gl_FragColor = paint; }";

const SOFT: &str = "
varying vec4 paint;
varying float cover;
void main() { gl_FragColor = vec4(paint.rgb, paint.a * clamp(cover, 0.0, 1.0)); }";

const TEXTURED: &str = "
varying vec4 paint;
varying vec2 texel;
uniform sampler2D image;
void main() {
    vec4 colour = paint * texture2D(image, fract(texel));
    if (colour.a < 0.1) discard;
    gl_FragColor = colour;
}";

/// Shadows take more red than blue. A light shows a little even on black, and tints white where
/// adding to it would only make it whiter.
const MAPPED: &str = "
varying vec4 texels;
varying vec4 paint;
uniform sampler2D image;
uniform sampler2D light_map;
void main() {
    vec4 tile = texture2D(image, texels.xy);
    vec4 map = texture2D(light_map, texels.zw);
    vec3 light = paint.rgb * (1.0 - map.a * paint.a * vec3(0.56, 0.5, 0.44));
    light += tile.a + 1.1 * map.rgb - max(map.r, map.b);
    gl_FragColor = vec4(tile.rgb * light + 0.85 * map.rgb, 1.0);
}";

const UNMAPPED: &str = "
varying vec4 texels;
varying vec4 paint;
uniform sampler2D image;
void main() {
    vec4 tile = texture2D(image, texels.xy);
    gl_FragColor = vec4(tile.rgb * (paint.rgb + tile.a), 1.0);
}";

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SceneUniforms {
    projection: [f32; 16],
    /// In the order of [`VECTORS`].
    vectors: [[f32; 3]; 10],
    haze_range: [f32; 2],
    /// The scale and the offset from x and y to the light map.
    mapping: [f32; 4],
}

const VECTORS: [&str; 10] = [
    "eye",
    "sun",
    "sun_colour",
    "sky_colour",
    "ground_colour",
    "haze_above",
    "haze_ahead",
    "haze_below",
    "glare",
    "glare_colour",
];

impl SceneUniforms {
    /// For a target that shows the pixels in `shown`.
    pub fn of(scene: &Scene, shown: Rect) -> Self {
        let to_clip =
            Mat4::orthographic_rh_gl(shown.x, shown.right(), shown.bottom(), shown.y, 1.0, -1.0);
        let light = &scene.lighting;
        let [above, ahead, below] = light.haze_colours;
        let vectors: [Vec3; 10] = [
            scene.eye,
            light.sun,
            light.sun_colour,
            light.sky_colour,
            light.ground_colour,
            above,
            ahead,
            below,
            light.glare,
            light.glare_colour,
        ];
        let map = scene.relief.as_ref().map_or(shown, |relief| relief.mapped);
        Self {
            projection: (to_clip * scene.projection).to_cols_array(),
            vectors: vectors.map(Into::into),
            haze_range: [light.haze_start, light.haze_density],
            mapping: [1.0 / map.w, 1.0 / map.h, -map.x / map.w, -map.y / map.h],
        }
    }
}

pub struct ScenePipelines {
    pub relief: Pipeline,
    /// With no light map.
    pub plain_relief: Pipeline,
    /// In the order of [`Blend`].
    plain: [Pipeline; 3],
    textured: Pipeline,
}

impl ScenePipelines {
    pub fn new(gl: &mut dyn RenderingBackend) -> Result<Self, ShaderError> {
        let mapped = shader(gl, RELIEF, MAPPED, &["image", "light_map"])?;
        let unmapped = shader(gl, RELIEF, UNMAPPED, &["image"])?;
        let opaque = shader(gl, MODEL, OPAQUE, &[])?;
        let soft = shader(gl, MODEL, SOFT, &[])?;
        let textured = shader(gl, MODEL, TEXTURED, &["image"])?;
        let per_vertex = [BufferLayout::default()];
        Ok(Self {
            relief: gl.new_pipeline(&per_vertex, &VERTEX, mapped, params(Blend::Opaque)),
            plain_relief: gl.new_pipeline(&per_vertex, &VERTEX, unmapped, params(Blend::Opaque)),
            plain: [
                instanced(gl, opaque, Blend::Opaque),
                instanced(gl, soft, Blend::Soft),
                instanced(gl, opaque, Blend::Light),
            ],
            textured: instanced(gl, textured, Blend::Soft),
        })
    }

    pub fn for_model(&self, blend: Blend, is_textured: bool) -> Pipeline {
        match is_textured {
            true => self.textured,
            false => self.plain[blend as usize],
        }
    }
}

/// The fields of a `ModelVertex`.
const VERTEX: [VertexAttribute; 5] = [
    VertexAttribute::new("position", VertexFormat::Float3),
    VertexAttribute::new("normal", VertexFormat::Float3),
    VertexAttribute::new("uv", VertexFormat::Float2),
    VertexAttribute::new("colour", VertexFormat::Byte4),
    VertexAttribute::new("traits", VertexFormat::Byte4),
];

/// The fields of an `Instance`.
const INSTANCE: [VertexAttribute; 6] = [
    VertexAttribute::with_buffer("row_x", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("row_y", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("row_z", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("tint", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("sway", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("finish", VertexFormat::Float3, 1),
];

fn instanced(gl: &mut dyn RenderingBackend, shader: ShaderId, blend: Blend) -> Pipeline {
    let per_instance = BufferLayout {
        step_func: VertexStep::PerInstance,
        ..BufferLayout::default()
    };
    let attributes = [&VERTEX[..], &INSTANCE].concat();
    let layouts = [BufferLayout::default(), per_instance];
    gl.new_pipeline(&layouts, &attributes, shader, params(blend))
}

fn shader(
    gl: &mut dyn RenderingBackend,
    vertex: &str,
    fragment: &str,
    images: &[&str],
) -> Result<ShaderId, ShaderError> {
    let mut uniforms = vec![UniformDesc::new("projection", UniformType::Mat4)];
    uniforms.extend(VECTORS.map(|name| UniformDesc::new(name, UniformType::Float3)));
    uniforms.push(UniformDesc::new("haze_range", UniformType::Float2));
    uniforms.push(UniformDesc::new("mapping", UniformType::Float4));
    let source = ShaderSource::Glsl {
        vertex: &format!("#version 100\n{LIGHT}{vertex}"),
        fragment: &format!("#version 100\nprecision highp float;{fragment}"),
    };
    let meta = ShaderMeta {
        images: images.iter().map(|&name| name.into()).collect(),
        uniforms: UniformBlockLayout { uniforms },
    };
    gl.new_shader(source, meta)
}

fn params(blend: Blend) -> PipelineParams {
    let share = BlendFactor::Value(BlendValue::SourceAlpha);
    let kept = match blend {
        Blend::Opaque => None,
        Blend::Soft => Some(BlendFactor::OneMinusValue(BlendValue::SourceAlpha)),
        Blend::Light => Some(BlendFactor::One),
    };
    PipelineParams {
        cull_face: CullFace::Back,
        front_face_order: FrontFaceOrder::CounterClockwise,
        depth_test: Comparison::LessOrEqual,
        // miniquad tests depth only where it writes it.
        depth_write: blend != Blend::Light,
        color_blend: kept.map(|kept| BlendState::new(Equation::Add, share, kept)),
        alpha_blend: kept.map(|kept| BlendState::new(Equation::Add, BlendFactor::One, kept)),
        ..PipelineParams::default()
    }
}
