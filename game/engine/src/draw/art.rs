//! What a kind is drawn as when it has no look in code: an image, or a model.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::{Filter, Model, ModelVertex, Rect, Texture};

/// The side of a model's picture, in texels. It is drawn at twice that, to smooth its edges.
const SIDE: usize = 128;
const FINE: usize = 2 * SIDE;
/// Drawing stops after so many samples, which only thousands of overlapping triangles come to.
const MOST_SAMPLES: usize = 20_000_000;
const TO_LIGHT: Vec3 = Vec3::new(-0.36, -0.56, -0.746);

#[derive(Debug)]
pub struct Art {
    /// For a model, its picture from the front.
    pub image: Arc<Texture>,
    /// The model, in one part for each of its textures. An image has none.
    pub parts: Vec<Arc<Model>>,
    /// What that picture covers.
    area: Option<Rect>,
}

impl Art {
    pub fn of_image(image: Arc<Texture>) -> Self {
        Self {
            image,
            parts: Vec::new(),
            area: None,
        }
    }

    pub fn of_model(parts: Vec<Arc<Model>>) -> Self {
        let vertices = parts.iter().flat_map(|part| part.vertices());
        let reach = vertices.map(|it| Vec2::from_slice(&it.position).abs().max_element());
        let area = Rect::centred(Vec2::ZERO, Vec2::splat(2.04 * reach.fold(0.01, f32::max)));
        Self {
            image: Arc::new(picture(&parts, area)),
            parts,
            area: Some(area),
        }
    }

    /// Where the image goes, about the middle of a thing that covers `span`.
    pub fn area(&self, span: Vec2) -> Rect {
        self.area.unwrap_or(Rect::centred(Vec2::ZERO, span))
    }
}

/// Each sample's depth and colour.
struct Samples {
    all: Vec<(f32, Vec4)>,
    area: Rect,
    tried: usize,
}

fn picture(parts: &[Arc<Model>], area: Rect) -> Texture {
    let mut samples = Samples {
        all: vec![(f32::MAX, Vec4::ZERO); FINE * FINE],
        area,
        tried: 0,
    };
    for part in parts {
        for corners in part.indices().as_chunks::<3>().0 {
            let corners = corners.map(|index| &part.vertices()[index as usize]);
            samples.add(corners, part.texture().map(|it| &**it));
        }
    }
    let mut picture = Texture::new(SIDE, SIDE, Filter::Smooth);
    for y in 0..SIDE {
        for (x, texel) in picture.row_mut(y).iter_mut().enumerate() {
            let four = [0, 1, FINE, FINE + 1].map(|near| samples.all[2 * (y * FINE + x) + near].1);
            let sum: Vec4 = four.iter().sum();
            let mean = (sum.truncate() / sum.w.max(1.0)).extend(sum.w / 4.0);
            *texel = mean.to_array().map(|share| (share * 255.0) as u8);
        }
    }
    picture
}

impl Samples {
    fn add(&mut self, corners: [&ModelVertex; 3], texture: Option<&Texture>) {
        let place = |it: &ModelVertex| Vec2::from_slice(&it.position) - self.area.min();
        let [a, b, c] = corners.map(|it| place(it) * FINE as f32 / self.area.w);
        let whole = (b - a).perp_dot(c - a);
        if whole >= 0.0 || self.tried > MOST_SAMPLES {
            return;
        }
        let min = a.min(b).min(c).as_uvec2();
        let max = a
            .max(b)
            .max(c)
            .min(Vec2::splat(FINE as f32 - 1.0))
            .as_uvec2();
        for (x, y) in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (x, y))) {
            self.tried += 1;
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let share = |from: Vec2, to: Vec2| (to - from).perp_dot(at - from) / whole;
            let shares = [share(b, c), share(c, a), share(a, b)];
            let blend = |of: fn(&ModelVertex) -> Vec4| -> Vec4 {
                corners
                    .iter()
                    .zip(shares)
                    .map(|(it, share)| of(it) * share)
                    .sum()
            };
            let sample = &mut self.all[y as usize * FINE + x as usize];
            let depth = blend(|it| Vec4::splat(it.position[2])).x;
            if shares.iter().any(|share| *share < 0.0) || depth >= sample.0 {
                continue;
            }
            let mut colour = blend(|it| it.colour.to_array().into());
            if let Some(texture) = texture {
                let uv = blend(|it| Vec4::new(it.uv[0], it.uv[1], 0.0, 0.0));
                let texel =
                    |at: f32, side: usize| ((at - at.floor()) * side as f32) as usize % side;
                let texel =
                    texture.get(texel(uv.x, texture.width()), texel(uv.y, texture.height()));
                colour *= Vec4::from(texel.to_array());
            }
            let normal = blend(|it| Vec3::from(it.normal).extend(0.0)).truncate();
            let light = 0.7 + 0.4 * normal.normalize_or_zero().dot(TO_LIGHT);
            if colour.w >= 0.1 {
                *sample = (depth, (colour.truncate() * light).extend(1.0));
            }
        }
    }
}
