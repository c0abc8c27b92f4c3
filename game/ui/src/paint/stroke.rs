//! Outlines, paths and dashes.

use engine::draw::Surface;

use super::fill::{Outline, mitre};
use super::{Painter, Rect, Rgba, Vec2};

/// Past this many dashes in one path, the rest are too far off screen or too small to matter.
const MOST_DASHES: usize = 4000;

impl Painter {
    /// A line through the points, with mitred corners and square ends.
    pub fn path(&mut self, points: &[Vec2], width: f32, colour: Rgba) {
        self.stroke(points, false, (width, width), colour);
    }

    /// A path that narrows from one width to another, as a tail or a blade of weed does.
    pub fn tapered(&mut self, points: &[Vec2], widths: (f32, f32), colour: Rgba) {
        self.stroke(points, false, widths, colour);
    }

    /// A path that returns to its first point.
    pub fn outline(&mut self, points: &[Vec2], width: f32, colour: Rgba) {
        self.stroke(points, true, (width, width), colour);
    }

    /// The border of a rounded rectangle, lying just inside it.
    pub fn border(&mut self, rect: Rect, radius: f32, width: f32, colour: Rgba) {
        let middle = self.rounded_outline(rect.inset(width / 2.0), radius - width / 2.0);
        self.outline(&middle, width, colour);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Rgba) {
        let circle = self.ellipse_outline(centre, Vec2::splat(radius));
        self.outline(&circle, width, colour);
    }

    /// A path in dashes of `dash` with `gap` between; a dash of 0 makes round dots. As `phase`
    /// grows, they march toward the last point.
    pub fn dashed(
        &mut self,
        points: &[Vec2],
        width: f32,
        (dash, gap, phase): (f32, f32, f32),
        colour: Rgba,
    ) {
        let period = (dash + gap).max(self.pixel());
        // Where the present dash starts, measured along the present segment.
        let mut start = phase.rem_euclid(period) - period;
        let mut piece = Outline::new();
        let mut left = MOST_DASHES;
        for pair in points.windows(2) {
            let length = pair[0].distance(pair[1]);
            let bounds = Rect::between(self.to_screen(pair[0]), self.to_screen(pair[1]));
            if piece.is_empty() && self.is_hidden(bounds.inset(-width * self.settings.scale)) {
                start = (start - length).rem_euclid(period) - period;
                continue;
            }
            let at = |along: f32| pair[0].lerp(pair[1], along / length.max(f32::EPSILON));
            while start < length && left > 0 {
                let end = start + dash;
                if end >= 0.0 && dash == 0.0 {
                    self.circle(at(end), width / 2.0, colour);
                } else if end >= 0.0 {
                    piece.extend([at(start.max(0.0)), at(end.min(length))]);
                    if end > length {
                        break;
                    }
                    self.path(&std::mem::take(&mut piece), width, colour);
                }
                start += period;
                left -= 1;
            }
            start -= length;
        }
        self.path(&piece, width, colour);
    }

    fn stroke(&mut self, points: &[Vec2], closed: bool, widths: (f32, f32), colour: Rgba) {
        let pixels = self.on_screen(points, closed);
        let count = pixels.len() as u32;
        let width = widths.0 * self.settings.scale;
        let last_width = widths.1 * self.settings.scale;
        let bounds = Rect::around(pixels.iter().copied()).inset(-width);
        if count < 2 || colour.0[3] == 0 || !self.open_plain(bounds, Surface::Blended) {
            return;
        }
        // Thinner than a pixel is drawn as a pixel, fainter.
        let solid = self.vertex(Vec2::ZERO, colour.alpha(width.min(1.0)));
        let triangles = &mut self.list.triangles;
        let first = triangles.vertices.len() as u32;
        for (n, pixel) in pixels.iter().enumerate() {
            let along = n as f32 / (count - 1) as f32;
            let core = (width + (last_width - width) * along * along - 1.0).max(0.0) / 2.0;
            let side = mitre(&pixels, n, closed);
            let mut across = [solid; 4];
            for (vertex, out) in across
                .iter_mut()
                .zip([core + 1.0, core, -core, -core - 1.0])
            {
                vertex.position = [pixel.x + side.x * out, pixel.y + side.y * out, 0.0];
            }
            across[0].colour.0[3] = 0;
            across[3].colour.0[3] = 0;
            triangles.vertices.extend_from_slice(&across);
        }
        for n in 0..count - u32::from(!closed) {
            for band in 0..3 {
                let a = first + 4 * n + band;
                let b = first + 4 * ((n + 1) % count) + band;
                triangles
                    .indices
                    .extend_from_slice(&[a, b, b + 1, a, b + 1, a + 1]);
            }
        }
        self.close();
    }
}
