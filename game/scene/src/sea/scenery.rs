//! What a world scatters in the distance, and what it grows on a floor's ledges.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use engine::Problem;
use engine::draw::{Blend, Instance, Model, Rgba, Scene};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::distance::{EYE_DISTANCE, VIEW_WIDTH};
use super::shapes::{self, Shape};
use crate::art::Fields;
use crate::scatter::scatter;

/// The most copies that a world's scenery may come to.
const MOST_COPIES: f32 = 2000.0;
/// Scenery reaches this far past the sides of the view, as a share, for when the camera swings.
const OVERHANG: f32 = 1.35;

/// One kind of thing in the distance, with every copy of it.
#[derive(Debug)]
pub(super) struct Scenery {
    model: Arc<Model>,
    copies: Vec<Copy>,
    /// How fast it sways, in radians a second.
    tempo: f32,
    /// In cells a second.
    velocity: Vec2,
    /// The y between which it wraps round as it drifts.
    levels: [f32; 2],
}

#[derive(Debug)]
struct Copy {
    instance: Instance,
    /// It wraps round when it is this far to either side.
    reach: f32,
    /// Its own share of the velocity.
    pace: f32,
}

/// A small growth on ledges.
#[derive(Debug)]
pub(crate) struct Dressing {
    pub shape: Shape,
    pub colour: Rgba,
    /// Its height, in cells.
    pub size: f32,
    pub glow: f32,
}

impl Dressing {
    /// Taller growth could be taken for a thing, or hide one.
    const TALLEST: f32 = 0.6;

    pub(super) fn read(fields: Fields) -> Result<Self, Problem> {
        Ok(Self {
            shape: shapes::named(fields)?,
            colour: fields.colour("colour")?,
            size: fields.number("size", 0.4)?.clamp(0.05, Self::TALLEST),
            glow: fields.number("glow", 0.0)?.clamp(0.0, 1.0),
        })
    }
}

impl Scenery {
    pub fn all_of(fields: Fields) -> Result<Vec<Self>, Problem> {
        let copies =
            |it: Fields| Ok(it.number("count", 1.0)?.max(0.0) * it.number("flock", 1.0)?.max(1.0));
        if fields.each("scenery", copies)?.iter().sum::<f32>() > MOST_COPIES {
            return Err(fields.problem("scenery", "at most 2,000 things in all"));
        }
        let seed = std::cell::Cell::new(0);
        fields.each("scenery", |it| {
            Self::read(it, seed.replace(seed.get() + 10_000))
        })
    }

    fn read(fields: Fields, seed: u32) -> Result<Self, Problem> {
        let shape = shapes::named(fields)?;
        let range = |key, unset: [f32; 2]| Ok::<_, Problem>(fields.array(key)?.unwrap_or(unset));
        let pick = |[least, most]: [f32; 2], chance: f32| least + (most - least) * chance;
        let count = fields.number("count", 1.0)?.max(0.0) as u32;
        let flock = fields.number("flock", 1.0)?.max(1.0) as u32;
        let sizes = range("size", [1.0; 2])?;
        let distances = range("distance", [10.0, 60.0])?;
        let levels = range("level", [16.0; 2])?;
        let across = range("across", [-1.0, 1.0])?;
        let velocity = Vec2::from(range("velocity", [0.0; 2])?);
        let width = fields.number("width", 1.0)?.max(0.01);
        let lean = fields.number("lean", 0.0)?.to_radians();
        let hang = [0.0, PI][fields.choice("stands", &["upright", "hanging"])?];
        let colour = fields.colour("colour")?;
        let second = fields
            .text("second_colour")
            .map(|_| fields.colour("second_colour"));
        let second = second.unwrap_or(Ok(colour))?;
        let glow = fields.number("glow", 0.0)?.clamp(0.0, 1.0);
        let mut copies = Vec::new();
        for n in 0..count {
            let [x, depth, level, pace] = scatter(seed + n);
            let z = pick(distances, depth).max(1.0);
            let half_view = VIEW_WIDTH / 2.0 * (1.0 + z / EYE_DISTANCE);
            // One to a column, so that they never clump.
            let x = pick(across, (n as f32 + x) / count as f32) * half_view * OVERHANG;
            for member in 0..flock {
                let [size, turn, tip, shade, dx, dy, dz] =
                    scatter(seed + 3000 + n * flock + member);
                let size = pick(sizes, size).max(0.01);
                let spread = (flock as f32 - 1.0).sqrt() * sizes[1] * vec3(1.5, 0.7, 1.0);
                let yaw = match shape.heads_forward {
                    true if velocity.x < 0.0 => PI,
                    true => 0.0,
                    false => 1.6 * (turn - 0.5),
                };
                let place = Affine3A::from_scale_rotation_translation(
                    vec3(width, 1.0, width) * size,
                    Quat::from_rotation_z(hang + lean * (2.0 * tip - 1.0))
                        * Quat::from_rotation_y(yaw),
                    vec3(x, pick(levels, level), z) + (vec3(dx, dy, dz) - 0.5) * spread,
                );
                copies.push(Copy {
                    instance: Instance {
                        sway: shape.sway.into(),
                        phase: TAU * turn,
                        glow,
                        gloss: shape.gloss,
                        ..Instance::new(place, colour.mix(second, shade))
                    },
                    reach: half_view * OVERHANG + spread.x + sizes[1] * width,
                    pace: 0.6 + 0.8 * pace + 0.02 * dz,
                });
            }
        }
        // Near ones first, so that what they hide is never shaded.
        copies.sort_by(|a, b| a.instance.position().z.total_cmp(&b.instance.position().z));
        Ok(Self {
            model: shape.model,
            copies,
            tempo: shape.tempo,
            velocity,
            levels,
        })
    }

    pub fn add_to(&self, scene: &mut Scene, seconds: f32) {
        let wrapped = |at: f32, [least, most]: [f32; 2]| match most > least {
            true => least + (at - least).rem_euclid(most - least),
            false => least,
        };
        for copy in &self.copies {
            let mut instance = copy.instance;
            let at = instance.position() + self.velocity.extend(0.0) * copy.pace * seconds;
            let at = Vec3 {
                x: wrapped(at.x, [-copy.reach, copy.reach]),
                y: if self.velocity.y == 0.0 {
                    at.y
                } else {
                    wrapped(at.y, self.levels)
                },
                z: at.z,
            };
            instance.rows[0][3] = at.x;
            instance.rows[1][3] = at.y;
            instance.phase = (instance.phase + self.tempo * seconds) % TAU;
            let blend = if instance.tint[3] < 1.0 {
                Blend::Soft
            } else {
                Blend::Opaque
            };
            scene.add(&self.model, blend, instance);
        }
    }
}
