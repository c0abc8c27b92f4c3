//! The shapes of what swims and drifts in the distance.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec3};

use super::shapes::grey;
use crate::model::{Builder, Lazy, Spot};
use crate::scatter::scatter;

/// It banks toward the eye, so that both its wings show.
pub(super) static MANTA: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.sheet(2, 8, |back, across| {
            let out = 2.0 * across - 1.0;
            let chord = 0.6 * (1.0 - out.abs()).max(0.0).powf(1.4);
            let x = -0.15 * out.abs() + chord * (0.55 - back);
            Spot::from(vec3(x, 0.3 * out, 0.6 * out)).flexing(out.abs())
        });
        it.tube(3, 3, |along| {
            let spot = Spot::from(vec3(-0.25 - 0.5 * along, 0.0, 0.0));
            (spot.flexing(along), 0.015 * (1.0 - along))
        });
    })
});

pub(super) static WHALE: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.rings(14, 10, |along, out| {
            let along = along.max(0.0).powf(1.3);
            let swell = (PI * along.powf(0.5) * 0.96).sin().max(0.0).powf(1.1);
            let at = vec3(
                0.5 - 0.9 * along,
                (0.11 * out.x + 0.03) * swell,
                0.1 * out.y * swell,
            );
            Spot::from(at)
                .coloured(grey(0.7 + 0.3 * out.x))
                .flexing(0.9 * along)
        });
        it.sheet(2, 4, |back, across| {
            let out = 2.0 * across - 1.0;
            let x = -0.38 - 0.1 * out * out - back * 0.07 * (1.0 - out * out);
            Spot::from(vec3(x, 0.09 * out, 0.13 * out)).flexing(0.9 + 0.1 * back)
        });
        it.sheet(3, 1, |out, back| {
            let chord = 0.07 * (1.0 - out * out);
            let at = vec3(0.24 - 0.16 * out - chord * back, 0.08 + 0.15 * out, -0.09);
            Spot::from(at).flexing(0.5 * out)
        });
    })
});

pub(super) static JELLY: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.lathe(8, &[[0.2, 0.22], [0.25, 0.3], [0.18, 0.44], [0.0, 0.5]]);
        for n in 0..5 {
            let root = Vec2::from_angle(n as f32 * TAU / 5.0) * 0.15;
            it.sheet(4, 1, |down, across| {
                let x = root.x + 0.025 * across * (1.0 - down);
                let spot = Spot::from(vec3(x, -0.24 + 0.75 * down, root.y));
                spot.coloured(grey(0.8 - 0.4 * down)).flexing(down)
            });
        }
    })
});

pub(super) static MOTE: Lazy =
    LazyLock::new(|| Builder::build(|it| it.lathe(4, &[[0.0, -0.5], [0.5, 0.0], [0.0, 0.5]])));

/// A billow of smoke.
pub(super) static PUFF: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.set_round(true);
        for n in 0..3 {
            let [x, size, flex] = scatter(n + 70);
            it.brush.traits.flex = crate::model::byte(flex);
            let centre = vec3(0.4 * (x - 0.5), 0.3 * (n as f32 - 1.0), -0.1 * n as f32);
            it.ball(centre, Vec3::splat(0.22 + 0.14 * size), 8);
        }
    })
});
