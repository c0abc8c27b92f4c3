//! A species' animations. Each moves the parts by the names of their joints.

use std::f32::consts::TAU;

use engine::content::Content;
use engine::{Problem, Text};
use glam::Affine2;
use rules::ids;
use ui::paint::vec2;

use super::Pose;
use crate::art::Fields;

/// One joint's share of an animation. Angles are in radians clockwise, and lengths in cells.
#[derive(Clone, Debug)]
struct Track {
    joint: Text,
    /// Held throughout; `spread` goes the other way on an opposite part.
    lean: f32,
    spread: f32,
    rise: f32,
    /// To and fro once a cycle, save that `bounce` leaves the ground twice.
    swing: f32,
    swell: f32,
    bounce: f32,
    /// In cycles.
    phase: f32,
}

#[derive(Clone, Debug, Default)]
struct Animation {
    /// Cycles for each cell walked, or each second.
    rate: f32,
    tracks: Vec<Track>,
}

impl Animation {
    fn read(item: Content) -> Result<Self, Problem> {
        let track = |fields: Fields| {
            let number = |key| fields.number(key, 0.0);
            Ok(Track {
                joint: fields
                    .text("joint")
                    .ok_or_else(|| fields.problem("joint", "a name"))?
                    .into(),
                lean: number("lean")?.to_radians(),
                spread: number("spread")?.to_radians(),
                rise: number("rise")?,
                swing: number("swing")?.to_radians(),
                swell: number("swell")?,
                bounce: number("bounce")?,
                phase: number("phase")?,
            })
        };
        let fields = Fields::of(item);
        match fields.number("cycle", 1.0)? {
            ..=0.0 => Err(fields.problem("cycle", "more than 0")),
            cycle => Ok(Self {
                rate: 1.0 / cycle,
                tracks: fields.each("tracks", track)?,
            }),
        }
    }
}

/// The walk, the idle and the jump.
#[derive(Clone, Debug, Default)]
pub(super) struct Gait([Animation; 3]);

impl Gait {
    pub fn read(species: Content) -> Result<Self, Problem> {
        let first = |kind| {
            let found = species.lineage().find_map(|each| each.first(kind));
            found.map_or(Ok(Animation::default()), Animation::read)
        };
        Ok(Self([
            first(ids::WALK_ANIMATION)?,
            first(ids::IDLE_ANIMATION)?,
            first(ids::JUMP_ANIMATION)?,
        ]))
    }

    /// How a joint is moved from rest, with the three animations blended as the pose says.
    pub fn motion(&self, joint: &str, is_opposite: bool, pose: &Pose) -> Affine2 {
        let ground = 1.0 - pose.air;
        let weights = [ground * pose.pace, ground * (1.0 - pose.pace), pose.air];
        let clocks = [pose.stride, pose.seconds, pose.seconds];
        let side = if is_opposite { -1.0 } else { 1.0 };
        let mut angle = 0.0;
        let mut height = 0.0;
        let mut swell = 0.0;
        for ((animation, weight), clock) in self.0.iter().zip(weights).zip(clocks) {
            for track in animation.tracks.iter().filter(|track| track.joint == joint) {
                let wave = (TAU * (clock * animation.rate + track.phase)).sin();
                angle += weight * (track.lean + side * (track.spread + track.swing * wave));
                height += weight * (track.rise + track.bounce * wave.abs());
                swell += weight * track.swell * wave;
            }
        }
        Affine2::from_scale_angle_translation(
            vec2(1.0 - swell, 1.0 + swell),
            angle,
            vec2(0.0, -height),
        )
    }
}
