//! The camera as a script directs it, eased in over the usual one.

use engine::TICKS_PER_SECOND;
use rules::Level;
use ui::ease;
use ui::paint::{Vec2, vec2};

use crate::board::Camera;

/// How long it takes to settle on a new shot.
const GLIDE_SECONDS: f32 = 0.3;
/// In radians a second, across and down. Their ratio is no simple one, so a shake never repeats.
const SHAKE_RATES: Vec2 = vec2(47.0, 61.0);

#[derive(Default)]
pub(super) struct Direction {
    /// A centre and a zoom. It outlasts the script's shot, for the way back.
    shot: Option<(Vec2, f32)>,
    /// From 0, the usual camera, to 1.
    share: f32,
    jolt: Vec2,
    /// The tick on which the last shake began, and the seconds since it was first seen.
    shaken: (u32, f32),
    has_begun: bool,
}

impl Direction {
    /// Nothing shakes if it `is_calm`.
    pub fn follow(&mut self, level: &Level, step: f32, is_calm: bool) {
        let staging = level.staging();
        let glide = match std::mem::replace(&mut self.has_begun, true) {
            true => ease::follow(0.0, 1.0, GLIDE_SECONDS, step),
            false => 1.0,
        };
        if let Some(shot) = staging.shot {
            let wanted = (shot.centre.to_vec2(), shot.zoom.to_f32());
            let (centre, zoom) = self.shot.filter(|_| self.share > 0.01).unwrap_or(wanted);
            self.shot = Some((
                centre.lerp(wanted.0, glide),
                zoom + (wanted.1 - zoom) * glide,
            ));
        }
        self.share += (f32::from(staging.shot.is_some()) - self.share) * glide;
        let first = staging.shake.map_or(0, |shake| shake.first);
        let seconds = self.shaken.1 * f32::from(self.shaken.0 == first) + step;
        self.shaken = (first, seconds);
        // It dies away even while a menu holds the level still.
        let shown = first.saturating_add((seconds * TICKS_PER_SECOND as f32) as u32);
        let shake = staging.shake.filter(|_| !is_calm);
        let strength = shake.map_or(0.0, |it| it.on(shown.max(level.ticks())).to_f32());
        let phases = SHAKE_RATES * seconds;
        self.jolt = vec2(phases.x.sin(), phases.y.sin()) * strength;
    }

    pub fn camera(&self, usual: Camera) -> Camera {
        let (centre, zoom) = self.shot.unwrap_or((usual.centre, 1.0));
        Camera {
            centre: usual.centre.lerp(centre, self.share) + self.jolt,
            zoom: usual.zoom * (1.0 + (zoom - 1.0) * self.share),
        }
    }
}
