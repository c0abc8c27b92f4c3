//! Rectangles for drawing and layout.

use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self::between(centre - size / 2.0, centre + size / 2.0)
    }

    /// The rectangle with these two opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let min = a.min(b);
        let size = (a - b).abs();
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// The smallest rectangle that holds every point.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), p| (min.min(p), max.max(p)));
        Self::between(min, max)
    }

    pub const fn right(self) -> f32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub const fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    pub const fn max(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    pub const fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    pub const fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point this fraction of the way across and down.
    pub const fn at(self, across: f32, down: f32) -> Vec2 {
        vec2(self.x + self.w * across, self.y + self.h * down)
    }

    /// Clockwise from the top left.
    pub const fn corners(self) -> [Vec2; 4] {
        [self.min(), self.at(1.0, 0.0), self.max(), self.at(0.0, 1.0)]
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn is_empty(self) -> bool {
        self.w <= 0.0 || self.h <= 0.0
    }

    pub fn intersection(self, other: Self) -> Self {
        let min = self.min().max(other.min());
        Self::between(min, self.max().min(other.max()).max(min))
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// Smaller by `by` on every side; larger if it is negative.
    pub fn inset(self, by: f32) -> Self {
        self.inset_by(by, by)
    }

    pub fn inset_by(self, x: f32, y: f32) -> Self {
        let x = x.min(self.w / 2.0);
        let y = y.min(self.h / 2.0);
        Self::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    /// Takes a strip off the top, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let h = height.min(self.h);
        let strip = Self { h, ..*self };
        self.y += h;
        self.h -= h;
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let h = height.min(self.h);
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let w = width.min(self.w);
        let strip = Self { w, ..*self };
        self.x += w;
        self.w -= w;
        strip
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        let w = width.min(self.w);
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }
}
