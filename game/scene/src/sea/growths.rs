//! The shapes of weed and coral.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::shapes::grey;
use crate::model::{Builder, Lazy, Spot, sized};
use crate::scatter::{noise, scatter};

/// A stand of three tall blades.
pub(super) static KELP: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        for (lean, height) in [(-0.07, 0.78), (0.01, 1.0), (0.09, 0.62)] {
            blade(it, 7, lean, height, 0.017);
        }
    })
});

pub(super) static GRASS: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        for (lean, height) in [(-0.36, 0.62), (-0.06, 1.0), (0.26, 0.8)] {
            blade(it, 5, lean, height, 0.065);
        }
    })
});

/// Staghorn coral.
pub(super) static BRANCH: Lazy =
    LazyLock::new(|| Builder::build(|it| fork(it, Vec3::ZERO, 0.0, 0.38, 1)));

/// A sea fan.
pub(super) static FAN: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.sheet(3, 12, |out, round| {
            let rib = (round * 6.0 * PI).sin().abs();
            let way = Vec2::from_angle(-PI / 2.0 + 1.9 * (round - 0.5) * (0.3 + 0.7 * out));
            let at = (way * out * (0.88 + 0.12 * rib)).extend(0.05 * rib * out);
            Spot::from(at)
                .coloured(grey(0.5 + 0.35 * out + 0.15 * rib))
                .flexing(out)
        });
    })
});

/// Plates of coral, one above another.
pub(super) static TABLE: Lazy = LazyLock::new(|| {
    let plate = [
        [0.08, 0.0],
        [0.1, 0.6],
        [0.3, 0.85],
        [0.62, 0.96],
        [0.5, 1.0],
        [0.0, 1.0],
    ];
    Builder::build(|it| {
        for (x, size) in [(0.0, 1.0), (0.42, 0.6), (-0.4, 0.42)] {
            let place = sized(vec3(x, 0.0, -x.abs()), vec3(0.3 + 0.6 * size, size, 0.7));
            it.placed(place, |it| it.lathe(8, &plate));
        }
    })
});

/// A clump of sponges, or of tube worms.
pub(super) static TUBES: Lazy = LazyLock::new(|| {
    let tube = [
        [0.1, 0.0],
        [0.16, 0.65],
        [0.17, 0.95],
        [0.12, 1.0],
        [0.05, 0.85],
    ];
    Builder::build(|it| {
        for (lean, height) in [(-0.42, 0.62), (-0.05, 1.0), (0.36, 0.78)] {
            let place = Affine3A::from_translation(vec3(0.4 * lean, 0.0, -0.2 * lean.abs()))
                * Affine3A::from_rotation_z(lean)
                * Affine3A::from_scale(vec3(1.0, height, 1.0));
            it.placed(place, |it| it.lathe(6, &tube));
        }
    })
});

/// Stalks that each end in a light.
pub(super) static BULBS: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        for (lean, height) in [(-0.25, 0.6), (0.02, 0.94), (0.22, 0.74)] {
            it.brush.traits.flex = 0;
            it.set_glow(0.0);
            it.tube(4, 3, |up| {
                let spot = Spot::from(vec3(lean * up * up, -height * up, 0.0));
                (spot.coloured(grey(0.25 + 0.4 * up)).flexing(up), 0.016)
            });
            it.brush.traits.flex = u8::MAX;
            it.set_glow(1.0);
            it.ball(vec3(lean, -height, 0.0), vec3(0.05, 0.065, 0.05), 6);
        }
    })
});

/// A ribbon that twists a little and comes to a point, lighter toward it.
fn blade(it: &mut Builder, rows: u32, lean: f32, height: f32, width: f32) {
    it.sheet(rows, 1, |up, across| {
        let side = (2.0 * across - 1.0) * width * (1.0 - up.powi(4)) * (0.6 + up.min(0.4));
        let twist = Vec2::from_angle(2.0 * noise(Vec2::new(up * 2.0, lean * 40.0)) - 1.0) * side;
        let x = lean * up * (0.5 + 0.5 * up) + 0.4 * width * (9.0 * up + 40.0 * lean).sin();
        let spot = Spot::from(vec3(x + twist.x, -height * up, 0.3 * lean + twist.y));
        spot.coloured(grey(0.5 + 0.5 * up)).flexing(up * height)
    });
}

/// A limb, and the two that grow from its end. `number` doubles at each fork.
fn fork(it: &mut Builder, from: Vec3, lean: f32, length: f32, number: u32) {
    let [bend, depth] = scatter(number);
    let to = from + vec3(lean.sin(), -lean.cos(), 0.5 * (depth - 0.5)) * length;
    let is_last = number >= 4;
    it.tube(if is_last { 2 } else { 1 }, 4, |along| {
        let at = from.lerp(to, along);
        let taper = if is_last {
            1.0 - along.powi(4)
        } else {
            1.0 - 0.15 * along
        };
        (
            Spot::from(at).coloured(grey(0.6 - 0.4 * at.y)),
            0.17 * length * taper,
        )
    });
    if !is_last {
        fork(it, to, lean - 0.35 - 0.25 * bend, length * 0.88, 2 * number);
        fork(
            it,
            to,
            lean + 0.55 - 0.25 * bend,
            length * 0.82,
            2 * number + 1,
        );
    }
}
