//! What shows the way: a marker, a trail and a ghost. All are drawn in cells, as inside
//! [`Lens::on_floor`].

use rules::Level;
use ui::paint::{Painter, Vec2, vec2};
use ui::theme;

use super::pose::SmoothedPose;
use super::reading::{BetweenTicks, DiverReading};
use crate::board::Lens;
use crate::colours;
use crate::figure::Figure;

/// A pulsing ring around `at`, with a pointer above it.
pub fn marker(painter: &mut Painter, lens: &Lens, at: Vec2, seconds: f32) {
    let pulse = (0.8 * seconds).fract();
    painter.ring(at, 0.55, 0.07, theme::TEAL);
    painter.ring(at, 0.55 + 0.5 * pulse, 0.05, theme::TEAL.alpha(1.0 - pulse));
    // It waits at the edge of the view, pointing outward, for something that is out of sight.
    let view = lens.rect().inset(0.4 * lens.zoom());
    let seen = lens.to_floor(lens.to_screen(at).max(view.min()).min(view.max()));
    let (tip, way) = match seen.distance(at) > 0.5 {
        true => (seen, (at - seen).normalize()),
        false => {
            let down = Vec2::from_angle(-lens.angle()).rotate(Vec2::Y);
            (at - down * (0.72 + 0.07 * (4.0 * seconds).sin()), down)
        }
    };
    let pointer = [Vec2::ZERO, vec2(-0.32, 0.22), vec2(-0.32, -0.22)];
    painter.polygon(&pointer.map(|point| tip + way.rotate(point)), theme::TEAL);
}

/// A line of dots that march along a route.
pub fn trail(painter: &mut Painter, route: &[Vec2], seconds: f32) {
    let width = 0.09_f32.max(2.0 * painter.pixel());
    painter.dashed(route, width, (0.0, 2.6 * width, 0.5 * seconds), theme::TEAL);
}

/// A see-through diver that plays a second level beside the real one.
#[derive(Clone, Debug, Default)]
pub struct Ghost {
    body: SmoothedPose,
    figure: Figure,
}

impl Ghost {
    /// Takes the pose of the level's first diver, `seconds` after the last call.
    pub fn follow(&mut self, level: &Level, seconds: f32) {
        if let Some(diver) = DiverReading::of(&BetweenTicks::at(level), 0) {
            self.body.follow(&diver, seconds, false);
        }
    }

    pub fn draw(&self, painter: &mut Painter) {
        let mut body = self.body.clone();
        body.pose.body = Some(theme::TEAL.mix(colours::cell(body.pose.within), 0.25));
        painter.glow(body.at, 0.85, theme::TEAL.alpha(0.3 * body.presence));
        painter.faded(0.85, |painter| body.draw(painter, &self.figure));
    }
}
