//! A frame kept as a texture, so that showing it again costs one copy in place of every batch.

use std::ops::Range;

use engine::draw::{Batch, DrawList, Rect, Rgba, Surface, Triangles};
use macroquad::math::{Mat4, Vec2};
use macroquad::miniquad::{FilterMode, RenderPass, RenderingBackend, TextureId, TextureParams};

/// A batch, with its mesh and its texture as the numbers that change when they do.
type Call = (
    Option<u64>,
    Range<u32>,
    Mat4,
    Rect,
    Rgba,
    Option<[u64; 2]>,
    Surface,
);

pub struct Still {
    pub pass: RenderPass,
    pub texture: TextureId,
    pub size: Vec2,
    triangles: Triangles,
    calls: Vec<Call>,
}

impl Still {
    /// A blank one of `size` pixels.
    pub fn new(gl: &mut dyn RenderingBackend, size: Vec2) -> Self {
        let texture = gl.new_render_texture(TextureParams {
            width: size.x as u32,
            height: size.y as u32,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..TextureParams::default()
        });
        Self {
            pass: gl.new_render_pass(texture, None),
            texture,
            size,
            triangles: Triangles::default(),
            calls: Vec::new(),
        }
    }

    /// Notes that it is to show `list`, and returns whether that has to be drawn into it first.
    pub fn change_to(&mut self, list: &DrawList) -> bool {
        let calls = || list.batches.iter().map(|batch| call(list, batch));
        let differs = self.triangles != list.triangles || !calls().eq(self.calls.iter().cloned());
        if differs {
            (self.triangles, self.calls) = (list.triangles.clone(), calls().collect());
        }
        differs
    }
}

fn call(list: &DrawList, batch: &Batch) -> Call {
    let texture = list.texture(&batch.fill);
    (
        batch.mesh.as_ref().map(|mesh| mesh.id()),
        batch.indices.clone(),
        batch.projection,
        batch.clip,
        batch.tint,
        texture.map(|texture| [texture.id(), texture.revision()]),
        batch.surface,
    )
}
