//! The shape of a whale, as places for fish. It is one unit long, and heads toward positive x.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use crate::scatter::scatter;

/// Its back and its belly, from the root of the tail to the nose.
const PROFILE: [[f32; 3]; 9] = [
    [-0.42, -0.035, -0.005],
    [-0.32, -0.04, 0.025],
    [-0.2, -0.07, 0.065],
    [-0.05, -0.105, 0.115],
    [0.1, -0.125, 0.14],
    [0.25, -0.125, 0.135],
    [0.38, -0.105, 0.1],
    [0.46, -0.07, 0.055],
    [0.5, -0.015, 0.0],
];
/// The two flukes and a flipper, each as a triangle.
const FINS: [[Vec2; 3]; 3] = [
    [vec2(-0.4, -0.02), vec2(-0.56, -0.16), vec2(-0.5, -0.02)],
    [vec2(-0.4, -0.02), vec2(-0.56, 0.1), vec2(-0.5, -0.02)],
    [vec2(0.24, 0.1), vec2(0.02, 0.27), vec2(0.1, 0.1)],
];
/// Of every ten fish, so many make up the fins.
const IN_FINS: u32 = 2;
pub(super) const EYE: Vec2 = vec2(0.36, 0.0);
/// Where a rider stands.
pub(super) const SADDLE: Vec2 = vec2(0.2, -0.14);

/// The body bends as it swims, most at the tail.
pub(super) fn swum(at: Vec2, seconds: f32) -> Vec2 {
    at + Vec2::Y * 0.05 * (0.5 - at.x).powi(2) * (1.6 * seconds + 4.0 * at.x).sin()
}

/// The x, the back and the belly, at a share of the way from its tail.
fn section(along: f32) -> Vec3 {
    let place = along.clamp(0.0, 0.999) * (PROFILE.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| Vec3::from(PROFILE[place as usize + next]));
    from.lerp(to, place.fract())
}

/// Any number of fish, from the first on, are spread evenly over it.
pub(super) fn place(fish: u32) -> Vec3 {
    let [along, across] = [0.754_877_7, 0.569_840_3].map(|step: f32| (step * fish as f32).fract());
    if fish % 10 < IN_FINS {
        let [root, tip, rear] = FINS[(fish / 10 * IN_FINS + fish % 10) as usize % FINS.len()];
        let [out, side] = scatter(fish);
        return root
            .lerp(tip.lerp(rear, side * side), out.sqrt())
            .extend(-0.1);
    }
    // More lie where it is thick, and most along its outline.
    let [x, back, belly] = section(along + 0.09 * (TAU * along).sin()).to_array();
    let round = Vec2::from_angle(PI * across);
    let half = (belly - back) / 2.0;
    vec3(x, back + half + half * round.x, -0.7 * half * round.y)
}

/// Quadrilaterals that together fill its outline.
pub(super) fn outline() -> impl Iterator<Item = [Vec2; 4]> {
    let body = PROFILE.array_windows().map(|[a, b]| {
        [
            vec2(a[0], a[1]),
            vec2(b[0], b[1]),
            vec2(b[0], b[2]),
            vec2(a[0], a[2]),
        ]
    });
    body.chain(FINS.map(|[root, tip, rear]| [root, tip, rear, root]))
}
