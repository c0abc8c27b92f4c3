//! Weather: what drifts through the water in front of the floor, as content describes it.

use std::f32::consts::TAU;

use engine::Problem;
use engine::content::Content;
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};

use crate::art::Fields;
use crate::scatter::scatter;

const MOST: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Mote,
    Bubble,
    Streak,
}

/// Lengths are in heights of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    shape: Shape,
    colour: Rgba,
    count: u32,
    size: f32,
    sway: f32,
    velocity: Vec2,
}

impl Weather {
    /// From an item below `base:weather`.
    pub fn of(item: Content) -> Result<Self, Problem> {
        let fields = Fields::of(item);
        let shape = fields.choice("shape", &["mote", "bubble", "streak"])?;
        Ok(Self {
            shape: [Shape::Mote, Shape::Bubble, Shape::Streak][shape],
            colour: fields.colour("colour")?,
            count: fields.number("count", 0.0)?.min(MOST) as u32,
            size: fields.number("size", 0.0)?,
            sway: fields.number("sway", 0.0)?,
            velocity: fields.array("velocity")?.map_or(Vec2::ZERO, Vec2::from),
        })
    }

    pub fn draw(&self, painter: &mut Painter, rect: Rect, seconds: f32) {
        let frame = Rect::new(0.0, 0.0, rect.w / rect.h.max(1.0), 1.0);
        painter.placed(rect.min(), 0.0, Vec2::splat(rect.h), |painter| {
            for n in 0..self.count {
                let [x, y, near, phase] = scatter(9000 + n);
                // One to a column, so that they never clump.
                let start = vec2((n as f32 + x) / self.count as f32, y) * frame.size();
                let travelled = self.velocity * (0.4 + 0.6 * near) * seconds;
                let drifted = (start + travelled).rem_euclid(frame.size());
                let sway = |rate: f32, phase: f32| (seconds * rate + TAU * phase).sin();
                let at = drifted + self.sway * vec2(sway(0.9, phase), 0.5 * sway(0.6, 2.0 * phase));
                // It fades toward the edges, where it wraps round.
                let inside = drifted.min(frame.max() - drifted).min_element();
                let colour = self.colour.alpha((12.0 * inside).min(1.0));
                let size = self.size * (0.5 + 0.5 * near);
                match self.shape {
                    Shape::Mote => painter.glow(at, 1.6 * size, colour),
                    Shape::Bubble => painter.ring(at, size, 0.002, colour),
                    Shape::Streak => painter.path(
                        &[at, at - self.velocity.normalize_or_zero() * size],
                        0.002,
                        colour,
                    ),
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::offscreen;

    #[test]
    fn every_built_in_weather_shows_and_moves() {
        let mods = store::Mods::default();
        assert!(mods.content().all("base:weather").count() >= 5);
        for item in mods.content().all("base:weather") {
            let weather = Weather::of(item).unwrap();
            let at =
                |seconds| offscreen(vec2(240.0, 160.0), |p| weather.draw(p, p.screen(), seconds));
            assert_ne!(at(0.0).bytes(), at(1.0).bytes(), "{item:?}");
        }
    }
}
