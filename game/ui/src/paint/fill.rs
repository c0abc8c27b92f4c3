//! Filled shapes, and the outlines that they share with strokes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use engine::draw::Surface;
use smallvec::SmallVec;

use super::{Painter, Rect, Rgba, Vec2, vec2};

pub type Outline = SmallVec<[Vec2; 48]>;

/// A sharp corner's fringe reaches at most this many times as far as a straight edge's.
const MOST_MITRE: f32 = 2.5;

/// Points clockwise along an ellipse from one angle to another, in radians from the right.
pub fn arc(centre: Vec2, radii: Vec2, from: f32, to: f32, steps: usize) -> Outline {
    let step = Vec2::from_angle((to - from) / steps as f32);
    let ways = std::iter::successors(Some(Vec2::from_angle(from)), |way| Some(step.rotate(*way)));
    let points = ways.map(|way| centre + way * radii);
    points.take(steps + 1).collect()
}

impl Painter {
    /// A rectangle with hard edges, which lie on whole pixels.
    pub fn rect(&mut self, rect: Rect, colour: Rgba) {
        self.gradient(rect, colour, colour);
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Rgba) {
        if !rect.is_empty() {
            self.polygon(&self.rounded_outline(rect, radius), colour);
        }
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, colour: Rgba) {
        self.ellipse(centre, Vec2::splat(radius), colour);
    }

    pub fn ellipse(&mut self, centre: Vec2, radii: Vec2, colour: Rgba) {
        self.polygon(&self.ellipse_outline(centre, radii), colour);
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
        // Thinner than a pixel is drawn as a pixel, fainter.
        let colour = colour.alpha((width / self.pixel()).min(1.0));
        let width = width.max(self.pixel());
        let radii = Vec2::splat(width / 2.0);
        let side = (to.y - from.y).atan2(to.x - from.x) - FRAC_PI_2;
        let steps = self.steps(radii.x) / 2;
        let mut outline = arc(to, radii, side, side + PI, steps);
        outline.extend(arc(from, radii, side + PI, side + TAU, steps));
        self.polygon(&outline, colour);
    }

    /// Fills an outline, wound either way, all of which can be seen from its mean point: any convex
    /// shape, and also a star, an arrowhead or a swallow's tail.
    pub fn polygon(&mut self, points: &[Vec2], colour: Rgba) {
        let pixels = self.on_screen(points, true);
        let count = pixels.len() as u32;
        let bounds = Rect::around(pixels.iter().copied());
        if count < 3 || colour.0[3] == 0 || !self.open_plain(bounds, Surface::Blended) {
            return;
        }
        let middle = pixels.iter().sum::<Vec2>() / count as f32;
        let edges = pixels.iter().zip(pixels.iter().cycle().skip(1));
        let winding: f32 = edges.map(|(a, b)| (*a - middle).perp_dot(*b - *a)).sum();
        let solid = self.vertex(middle, colour);
        let clear = colour.alpha(0.0);
        let triangles = &mut self.list.triangles;
        let hub = triangles.vertices.len() as u32;
        triangles.vertices.push(solid);
        for (n, pixel) in pixels.iter().enumerate() {
            let half = mitre(&pixels, n, true) * 0.5 * winding.signum();
            let mut inner = solid;
            let mut outer = solid;
            inner.position = [pixel.x - half.x, pixel.y - half.y, 0.0];
            outer.position = [pixel.x + half.x, pixel.y + half.y, 0.0];
            outer.colour = clear;
            triangles.vertices.extend_from_slice(&[inner, outer]);
            let a = hub + 1 + 2 * n as u32;
            let b = hub + 1 + 2 * ((n as u32 + 1) % count);
            let fan_and_fringe = [hub, a, b, a, a + 1, b + 1, a, b + 1, b];
            triangles.indices.extend_from_slice(&fan_and_fringe);
        }
        self.close();
    }

    /// Clockwise, with as many points as its size on screen needs.
    pub fn rounded_outline(&self, rect: Rect, radius: f32) -> Outline {
        let radius = radius.min(rect.w / 2.0).min(rect.h / 2.0).max(0.0);
        let steps = self.steps(radius) / 4;
        let corners = rect.inset(radius).corners().into_iter().zip(2..);
        let turn = |(centre, quarter): (Vec2, u8)| {
            let from = f32::from(quarter) * FRAC_PI_2;
            arc(centre, Vec2::splat(radius), from, from + FRAC_PI_2, steps)
        };
        corners.flat_map(turn).collect()
    }

    pub fn ellipse_outline(&self, centre: Vec2, radii: Vec2) -> Outline {
        let mut outline = arc(centre, radii, 0.0, TAU, self.steps(radii.max_element()));
        outline.pop();
        outline
    }

    /// How many sides keep a whole circle within a fifth of a pixel of round; a multiple of four.
    fn steps(&self, radius: f32) -> usize {
        let quarter = 1.25 * (radius * self.settings.scale).max(0.0).sqrt();
        4 * (quarter.ceil() as usize).clamp(2, 32)
    }

    /// The points in pixels, less any that repeat the one before and so have no direction.
    pub(super) fn on_screen(&self, points: &[Vec2], closed: bool) -> Outline {
        let same = |a: Vec2, b: Vec2| (a.x - b.x).abs() + (a.y - b.y).abs() < 0.01;
        let mut pixels: Outline = points.iter().map(|&p| self.to_screen(p)).collect();
        pixels.dedup_by(|a, b| same(*a, *b));
        if closed && pixels.len() > 1 && same(pixels[0], pixels[pixels.len() - 1]) {
            pixels.pop();
        }
        pixels
    }
}

/// The offset that moves point `n` one unit to the left of both its edges: outward, if clockwise.
pub(super) fn mitre(points: &[Vec2], n: usize, closed: bool) -> Vec2 {
    let last = points.len() - 1;
    let left = |from: usize, to: usize| {
        let x = points[to].x - points[from].x;
        let y = points[to].y - points[from].y;
        let length = (x * x + y * y).sqrt();
        (y / length, -x / length)
    };
    let (before, after) = match (n == 0, n == last, closed) {
        (true, _, true) => (left(last, 0), left(0, 1)),
        (true, _, false) => (left(0, 1), left(0, 1)),
        (_, true, true) => (left(n - 1, n), left(n, 0)),
        (_, true, false) => (left(n - 1, n), left(n - 1, n)),
        _ => (left(n - 1, n), left(n, n + 1)),
    };
    let x = (before.0 + after.0) / 2.0;
    let y = (before.1 + after.1) / 2.0;
    let square = (x * x + y * y).max(MOST_MITRE.powi(-2));
    vec2(x / square, y / square)
}
