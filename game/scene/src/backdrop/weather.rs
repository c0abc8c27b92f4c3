//! Weather: what drifts through the water in front of the floor, as content describes it.

use engine::Problem;
use engine::content::Content;
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};

use super::Sea;
use crate::art::Fields;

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
        let sea = Sea {
            width: rect.w / rect.h.max(1.0),
            seconds,
        };
        let frame = Rect::new(0.0, 0.0, sea.width, 1.0);
        painter.placed(rect.min(), 0.0, Vec2::splat(rect.h), |painter| {
            for drop in sea.drifters(9, self.count, self.velocity, 0.0) {
                let at = drop.at
                    + self.sway
                        * vec2(
                            sea.sway(0.9, drop.phase),
                            0.5 * sea.sway(0.6, 2.0 * drop.phase),
                        );
                // It fades toward the edges, where it wraps round.
                let inside = (drop.at - frame.min())
                    .min(frame.max() - drop.at)
                    .min_element();
                let colour = self.colour.alpha((12.0 * inside).min(1.0));
                let size = self.size * (0.5 + 0.5 * drop.near);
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
