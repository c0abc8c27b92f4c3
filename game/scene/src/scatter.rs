//! Repeatable disorder for scenery: the same number always gives the same scatter.

use glam::{Vec2, vec2};

/// Numbers from 0 up to 1 that look unrelated to each other and to those of any other `seed`.
pub(crate) fn scatter<const N: usize>(seed: u32) -> [f32; N] {
    std::array::from_fn(|n| {
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), n as u64);
        (bits >> 40) as f32 / (1 << 24) as f32
    })
}

/// Smooth disorder from 0 to 1, with about one hill to a unit square.
pub(crate) fn noise(at: Vec2) -> f32 {
    let corner = at.floor();
    let within = at - corner;
    let blend = within * within * (3.0 - 2.0 * within);
    let value = |dx: i32, dy: i32| {
        let x = (corner.x as i32 + dx) as u32;
        let y = (corner.y as i32 + dy) as u32;
        let bits = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
        ((bits ^ bits >> 12).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
    };
    let row = |dy| value(0, dy) + (value(1, dy) - value(0, dy)) * blend.x;
    row(0) + (row(1) - row(0)) * blend.y
}

/// How far a point is from the nearest border between scattered patches, about one to a unit
/// square. The pattern repeats after `period` units.
pub(crate) fn to_crack(at: Vec2, period: f32) -> f32 {
    let mut nearest = [f32::MAX; 2];
    for n in 0..9 {
        let square = at.floor() + vec2((n % 3 - 1) as f32, (n / 3 - 1) as f32);
        let name = square.rem_euclid(Vec2::splat(period));
        let seed = square + vec2(noise(name), noise(name + 57.0));
        let distance = seed.distance(at);
        nearest = [
            nearest[0].min(distance),
            nearest[1].min(nearest[0].max(distance)),
        ];
    }
    nearest[1] - nearest[0]
}
