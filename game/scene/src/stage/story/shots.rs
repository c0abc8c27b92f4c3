//! Where everything is at each moment of each scene. Lengths are in cells, from the middle of the
//! view, and times in seconds.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use ui::ease;

use super::{HEIGHT, Plot};

/// How long a still takes to come out of the dark.
const FADE_SECONDS: f32 = 0.5;

#[derive(Default)]
pub(super) struct Shot {
    /// Whether the sea is that of the new Reality.
    pub has_arrived: bool,
    /// How far the sea is turned, and how far down in it the eye is.
    pub roll: f32,
    pub depth: f32,
    pub night: f32,
    /// How much of the sea the water hides, from 0 to 1.
    pub murk: f32,
    pub diver: Vec2,
    pub lean: f32,
    /// The shoal lies below the diver at 1, and above at -1.
    pub trail: f32,
    /// How wide its spiral is, as a share of the usual, and how far that is turned.
    pub spread: f32,
    pub spiral: f32,
    pub sun: Vec2,
    pub sunlight: f32,
    /// How far the shoal has become the whale, from 0 to 1.
    pub formed: f32,
    pub whale: Vec2,
    /// How far its nose is below the level, in radians.
    pub pitch: f32,
    pub surface: f32,
}

pub(super) fn at(plot: Plot, seconds: f32, whale_length: f32) -> Shot {
    let during = |from: f32, to: f32| ease::smooth((seconds - from) / (to - from));
    let sway = 0.5 * (0.9 * seconds).sin();
    let calm = Shot {
        has_arrived: true,
        lean: 0.3 * sway,
        spread: 1.0,
        sun: vec2(4.0, -4.0),
        surface: -10.0 * HEIGHT,
        ..Shot::default()
    };
    match plot {
        Plot::Descent | Plot::Climb => {
            let down = if plot == Plot::Descent { 1.0 } else { -1.0 };
            let short = 1.0 - ease::out(seconds / plot.length());
            Shot {
                depth: -6.0 * down * short,
                murk: 1.0 - during(0.0, 1.6),
                diver: vec2(3.0 + sway, down * (2.0 - 9.0 * short)),
                trail: -down,
                sun: vec2(6.5, -4.2),
                sunlight: f32::from(plot == Plot::Climb) * during(0.3, 2.0),
                ..calm
            }
        }
        Plot::Turning => {
            let turned = during(2.0, 7.0);
            let midway = (PI * turned).sin().max(0.0);
            let has_arrived = turned > 0.5;
            Shot {
                has_arrived,
                roll: PI * (turned - f32::from(has_arrived)),
                night: midway.sqrt(),
                murk: midway.powi(8),
                diver: vec2(
                    3.0 * during(6.0, 9.0) + sway,
                    -3.0 + 4.0 * during(0.0, 3.0) - 2.5 * during(6.0, 10.0),
                ),
                lean: 2.0 * PI * turned,
                trail: -1.0,
                spread: 1.0 + 1.3 * midway,
                spiral: PI * turned,
                // It lay under the floor of the sea all along.
                sun: Vec2::from_angle(PI * (turned - 1.0)).rotate(vec2(6.5, -4.2)),
                sunlight: during(1.0, 3.5),
                ..calm
            }
        }
        Plot::Whale => {
            let risen = during(7.5, 12.5);
            let leap = (PI * during(10.5, 16.0)).sin();
            // It ends up toward the right, clear of the credits, with its back out of the water.
            let settled = during(13.0, 17.0);
            let bob = 0.15 * (0.7 * seconds).sin();
            Shot {
                depth: -8.0 * risen,
                murk: 0.35 + 0.65 * risen.max(1.0 - during(0.0, 1.5)),
                night: 0.5,
                diver: vec2(sway, 5.0 - 7.0 * during(0.0, 4.0)),
                trail: 0.6,
                spread: 1.0 + 0.9 * during(1.0, 4.0),
                sun: vec2(8.0, -4.0),
                sunlight: 1.0,
                formed: during(3.5, 7.5),
                whale: vec2(
                    (11.5 - 0.52 * whale_length) * settled,
                    1.0 - 2.6 * leap + 2.2 * settled + bob,
                ),
                pitch: -0.5 * during(7.0, 10.0) + 0.72 * during(11.5, 14.5)
                    - 0.22 * during(14.5, 17.0),
                surface: -HEIGHT + 17.6 * risen,
                ..calm
            }
        }
    }
}

/// The moment that stands for this one with reduced motion, and how far it is veiled.
pub(super) fn still(plot: Plot, seconds: f32) -> (f32, f32) {
    let stills: &[f32] = match plot {
        Plot::Descent | Plot::Climb => &[4.0],
        Plot::Turning => &[2.0, 9.5],
        Plot::Whale => &[3.0, 7.6, 13.0, 18.0],
    };
    let each = plot.length() / stills.len() as f32;
    let number = ((seconds / each) as usize).min(stills.len() - 1);
    let shown = seconds - number as f32 * each;
    let left = if number + 1 < stills.len() {
        each - shown
    } else {
        FADE_SECONDS
    };
    (
        stills[number],
        (1.0 - shown.min(left) / FADE_SECONDS).max(0.0),
    )
}
