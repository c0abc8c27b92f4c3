//! Draws a list on the CPU, by the rules that the GPU follows, for pictures made with no window.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::{Batch, DrawList, Fill, Filter, Rect, Rgba, Ruling, Texture, Vertex};

/// Corners are snapped to this fraction of a pixel, so that triangles which share an edge cover
/// each of its pixels exactly once.
const SUBPIXELS: i64 = 256;

impl DrawList {
    /// The frame as an image, transparent where nothing was drawn. Lit scenes are left out.
    pub fn rasterise(&self) -> Texture {
        let mut image = Texture::new(self.size.x as usize, self.size.y as usize, Filter::Smooth);
        for batch in &self.batches {
            let triangles = batch
                .mesh
                .as_ref()
                .map_or(&self.triangles, |mesh| mesh.triangles());
            let indices =
                &triangles.indices[batch.indices.start as usize..batch.indices.end as usize];
            for corners in indices.as_chunks::<3>().0 {
                let corners = corners.map(|index| &triangles.vertices[index as usize]);
                self.triangle(&mut image, batch, corners);
            }
        }
        image
    }

    fn triangle(&self, image: &mut Texture, batch: &Batch, mut corners: [&Vertex; 3]) {
        let mut screen = corners.map(|v| {
            batch
                .projection
                .project_point3(v.position.into())
                .truncate()
        });
        let clockwise = (screen[1] - screen[0]).perp_dot(screen[2] - screen[0]) > 0.0;
        if !clockwise {
            screen.swap(1, 2);
            corners.swap(1, 2);
        }
        let snapped = screen.map(|point| (point * SUBPIXELS as f32).round().as_i64vec2());
        let edges = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| (snapped[a], snapped[b] - snapped[a]));
        let tint = Vec4::from(batch.tint.to_array());
        let colours = corners.map(|vertex| Vec4::from(vertex.colour.to_array()) * tint);
        let texels = corners.map(|vertex| Vec2::from(vertex.texel));
        let texture = self.texture(&batch.fill);
        let frame = Rect::between(Vec2::ZERO, self.size.floor());
        let bounds = Rect::around(screen)
            .intersection(batch.clip)
            .intersection(frame);
        if bounds.is_empty() {
            return;
        }
        for y in bounds.y as usize..bounds.bottom().ceil() as usize {
            let columns = bounds.x as usize..bounds.right().ceil() as usize;
            for (x, pixel) in columns.clone().zip(&mut image.row_mut(y)[columns]) {
                let centre = glam::I64Vec2::new(x as i64, y as i64) * SUBPIXELS + SUBPIXELS / 2;
                let sides = edges.map(|(from, along)| along.perp_dot(centre - from));
                let owns = |n: usize| {
                    sides[n] > 0 || sides[n] == 0 && (edges[n].1.y, -edges[n].1.x) < (0, 0)
                };
                if !(owns(0) && owns(1) && owns(2)) {
                    continue;
                }
                let weights = Vec3::from(sides.map(|side| side as f32));
                let [a, b, c] = (weights / weights.element_sum()).to_array();
                let colour = colours[0] * a + colours[1] * b + colours[2] * c;
                let texel = texels[0] * a + texels[1] * b + texels[2] * c;
                let colour = match (&batch.fill, texture) {
                    (Fill::Ruled(ruling), _) => {
                        colour + Vec3::splat(ruled(ruling, texel)).extend(0.0)
                    }
                    (_, Some(texture)) => colour * sample(texture, texel),
                    (_, None) => colour,
                };
                *pixel = over(colour, *pixel);
            }
        }
    }
}

/// The lightness that the lines add.
fn ruled(ruling: &Ruling, texel: Vec2) -> f32 {
    let at = ruling.to_grid.transform_point2(texel);
    let cover = ruling.cover_at((at - at.round()).abs().min_element());
    ruling.lightness * cover.clamp(0.0, 1.0)
}

fn sample(texture: &Texture, at: Vec2) -> Vec4 {
    let texel = |at: Vec2| {
        let x = (at.x as usize).min(texture.width() - 1);
        Vec4::from(
            texture
                .get(x, (at.y as usize).min(texture.height() - 1))
                .to_array(),
        )
    };
    if texture.filter() == Filter::Nearest {
        return texel(at);
    }
    let first = (at - 0.5).floor();
    let between = at - 0.5 - first;
    let row = |y: f32| texel(first + vec2(0.0, y)).lerp(texel(first + vec2(1.0, y)), between.x);
    row(0.0).lerp(row(1.0), between.y)
}

fn over(colour: Vec4, under: [u8; 4]) -> [u8; 4] {
    let under = Vec4::from(under.map(f32::from)) / 255.0;
    let showing = under.w * (1.0 - colour.w);
    let alpha = (colour.w + showing).max(f32::EPSILON);
    let mixed = (colour.truncate() * colour.w + under.truncate() * showing) / alpha;
    Rgba::from_array(mixed.extend(alpha).into()).0
}
