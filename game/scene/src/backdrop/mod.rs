//! The sea behind the tower. Each backdrop slides past in layers, as though the tower were sinking.
//!
//! A backdrop is a function of time alone, so it needs no state and any screen can draw one. Layers
//! are drawn in a frame one unit high, with the origin at the top left.

mod abyss;
mod kelp;
mod ruins;
mod shallows;
mod vents;
mod weather;

use std::f32::consts::TAU;

use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};

use crate::scatter::scatter;
pub use weather::Weather;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backdrop {
    #[default]
    Shallows,
    Kelp,
    Ruins,
    Vents,
    Abyss,
}

impl Backdrop {
    pub const ALL: [Self; 5] = [
        Self::Shallows,
        Self::Kelp,
        Self::Ruins,
        Self::Vents,
        Self::Abyss,
    ];
    /// The words that content files use, in the order of [`Self::ALL`].
    pub const NAMES: [&str; 5] = ["shallows", "kelp", "ruins", "vents", "abyss"];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|each| Self::NAMES[*each as usize] == name)
    }

    pub fn draw(self, painter: &mut Painter, rect: Rect, seconds: f32) {
        let (water, layers): (_, fn(&mut Painter, Sea)) = match self {
            Self::Shallows => (shallows::WATER, shallows::draw),
            Self::Kelp => (kelp::WATER, kelp::draw),
            Self::Ruins => (ruins::WATER, ruins::draw),
            Self::Vents => (vents::WATER, vents::draw),
            Self::Abyss => (abyss::WATER, abyss::draw),
        };
        let sea = Sea {
            width: rect.w / rect.h.max(1.0),
            seconds,
        };
        painter.gradient(rect, water.0, water.1);
        painter.clipped(rect, |p| {
            p.placed(rect.min(), 0.0, Vec2::splat(rect.h), |p| layers(p, sea))
        });
    }
}

#[derive(Clone, Copy, Debug)]
struct Sea {
    width: f32,
    seconds: f32,
}

/// One of the many like things in a layer.
#[derive(Clone, Copy, Debug)]
struct Drifter {
    at: Vec2,
    /// From 0, small and slow, to 1, large and fast.
    near: f32,
    /// Its own offset into any sway or pulse, in radians.
    phase: f32,
}

impl Sea {
    /// `count` things that travel at up to `velocity` and wrap round, `margin` out of sight.
    fn drifters(
        self,
        seed: u32,
        count: u32,
        velocity: Vec2,
        margin: f32,
    ) -> impl Iterator<Item = Drifter> {
        let span = vec2(self.width, 1.0) + 2.0 * margin;
        (0..count).map(move |n| {
            let [x, y, near, phase] = scatter(seed * 1000 + n);
            // One to a column, so that they never clump.
            let start = vec2((n as f32 + x) / count as f32, y) * span;
            let travelled = velocity * (0.4 + 0.6 * near) * self.seconds;
            Drifter {
                at: (start + travelled).rem_euclid(span) - margin,
                near,
                phase: phase * TAU,
            }
        })
    }

    fn sway(self, rate: f32, phase: f32) -> f32 {
        (self.seconds * rate + phase).sin()
    }

    /// Slanting shafts of light that fade with depth.
    fn rays(self, painter: &mut Painter, count: u32, light: Rgba) {
        for ray in self.drifters(1, count, vec2(0.002, 0.0), 0.35) {
            let top = light.alpha(0.75 + 0.25 * self.sway(0.4, ray.phase));
            let x = ray.at.x;
            let width = 0.06 + 0.05 * ray.near;
            let foot = x + 0.2 + 0.03 * self.sway(0.17, ray.phase);
            let bottom = light.alpha(0.1);
            painter.shaded([
                (vec2(x, 0.0), top),
                (vec2(x + width, 0.0), top),
                (vec2(foot + width * 1.7, 1.0), bottom),
                (vec2(foot, 1.0), bottom),
            ]);
        }
    }

    fn bubbles(self, painter: &mut Painter, count: u32, colour: Rgba) {
        for bubble in self.drifters(2, count, vec2(0.0, -0.06), 0.02) {
            let at = bubble.at + vec2(0.006 * self.sway(1.3, bubble.phase), 0.0);
            painter.ring(at, 0.002 + 0.006 * bubble.near, 0.0014, colour);
        }
    }
}
