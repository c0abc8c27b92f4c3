//! A frame kept as a texture, so that showing it again costs one copy in place of every batch.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use engine::draw::{Batch, DrawList, Fill, Rect, Rgba, Ruling, Scene, Surface, Triangles};
use macroquad::math::Mat4;

/// A batch, with its mesh and its texture as the numbers that change when they do.
#[derive(PartialEq)]
struct BatchKey {
    mesh: Option<u64>,
    indices: Range<u32>,
    projection: Mat4,
    clip: Rect,
    tint: Rgba,
    fill: Discriminant<Fill>,
    texture: Option<[u64; 2]>,
    ruling: Option<Ruling>,
    surface: Surface,
}

/// What the kept frame shows.
#[derive(Default)]
pub struct StillFrame {
    triangles: Triangles,
    keys: Vec<BatchKey>,
    scenes: Vec<(usize, Scene)>,
}

impl StillFrame {
    /// Notes that it is to show `list`, and returns whether that has to be drawn into it first.
    pub fn change_to(&mut self, list: &DrawList) -> bool {
        let keys: Vec<_> = list.batches.iter().map(|b| BatchKey::of(list, b)).collect();
        let differs =
            self.keys != keys || self.triangles != list.triangles || self.scenes != list.scenes;
        if differs {
            self.triangles = list.triangles.clone();
            self.keys = keys;
            self.scenes = list.scenes.clone();
        }
        differs
    }
}

impl BatchKey {
    fn of(list: &DrawList, batch: &Batch) -> Self {
        let texture = list.texture(&batch.fill);
        Self {
            mesh: batch.mesh.as_ref().map(|mesh| mesh.id()),
            indices: batch.indices.clone(),
            projection: batch.projection,
            clip: batch.clip,
            tint: batch.tint,
            fill: discriminant(&batch.fill),
            texture: texture.map(|texture| [texture.id(), texture.revision()]),
            ruling: match batch.fill {
                Fill::Ruled(ruling) => Some(ruling),
                _ => None,
            },
            surface: batch.surface,
        }
    }
}
