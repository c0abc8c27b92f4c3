//! The shapes of the sea bed, and of what has sunk to it.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::shapes::grey;
use crate::model::{Builder, Lazy, Spot, sized};
use crate::scatter::{noise, scatter};

/// Dunes, 80 units across and 45 deep for each unit of their height.
pub(super) static GROUND: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.sheet(14, 24, |away, across| {
            let at = vec2(80.0 * (across - 0.5), 45.0 * (away - 0.4));
            let height = 0.7 * noise(at * 0.17) + 0.3 * noise(at * 0.41);
            Spot::from(vec3(at.x, 0.5 - height, at.y)).coloured(grey(0.62 + 0.45 * height))
        });
    })
});

/// The underside of waves, as large as the ground. Hang it overhead.
pub(super) static SURFACE: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.sheet(20, 30, |away, across| {
            let at = vec2(80.0 * (across - 0.5), 45.0 * (away - 0.4));
            let crest = noise(at * vec2(0.37, 0.9));
            let spot = Spot::from(vec3(at.x, -0.15 * crest, at.y));
            spot.coloured(grey(0.74 + 0.5 * crest * crest)).flexing(1.0)
        });
    })
});

pub(super) static ROCK: Lazy =
    LazyLock::new(|| Builder::build(|it| crag(it, 4, |up| 0.75 * (1.0 - up * up).max(0.0).sqrt())));

/// A stack of weathered boulders.
pub(super) static SPIRE: Lazy = LazyLock::new(|| {
    let radius =
        |up: f32| (0.085 - 0.04 * up + 0.016 * (31.0 * up).sin()) * (9.0 - 9.0 * up).min(1.0);
    Builder::build(|it| crag(it, 14, radius))
});

/// Its mouth glows in its own colour.
pub(super) static CHIMNEY: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        crag(it, 7, |up| {
            0.05 + 0.24 * (1.0 - up).powi(3) + 0.012 * (19.0 * up).sin()
        });
        it.facet();
        it.paint(engine::draw::Rgba::hex(0xff7a2e));
        it.set_glow(1.0);
        it.ball(vec3(0.0, -1.0, 0.0), vec3(0.058, 0.03, 0.058), 8);
        it.tube(6, 4, |down| {
            let radius = 0.062 + 0.2 * (0.6 * down).powi(3);
            let at = vec3(0.02 * (11.0 * down).sin(), 0.6 * down - 1.0, -radius);
            (at.into(), 0.012 * (1.0 - down))
        });
    })
});

/// A cluster of points.
pub(super) static CRYSTAL: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        for (lean, height) in [(0.03, 1.0), (-0.33, 0.6), (0.38, 0.5)] {
            let place = Affine3A::from_rotation_z(lean) * Affine3A::from_scale(Vec3::splat(height));
            it.placed(place, |it| {
                it.lathe(5, &[[0.17, -0.1], [0.13, 0.55], [0.0, 1.0]])
            });
        }
        it.facet();
    })
});

pub(super) static COLUMN: Lazy = LazyLock::new(|| Builder::build(column));

/// A row of columns on steps, under a pediment.
pub(super) static TEMPLE: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        for n in [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5] {
            it.placed(sized(vec3(0.22 * n, -0.1, 0.0), Vec3::splat(0.62)), column);
        }
        block(it, vec3(0.0, -0.025, 0.1), vec3(1.5, 0.07, 0.6));
        block(it, vec3(0.0, -0.08, 0.1), vec3(1.36, 0.05, 0.5));
        block(it, vec3(0.0, -0.755, 0.1), vec3(1.3, 0.08, 0.4));
        let pediment = [vec2(-0.68, -0.8), vec2(0.0, -1.0), vec2(0.68, -0.8)];
        it.prism(&pediment, 0.2, 0.01);
    })
});

/// A tower with a round roof.
pub(super) static DOME: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        block(it, vec3(0.0, -0.3, 0.0), vec3(0.34, 0.6, 0.34));
        block(it, vec3(0.0, -0.62, 0.0), vec3(0.42, 0.04, 0.42));
        let roof = [
            [0.17, 0.64],
            [0.18, 0.74],
            [0.12, 0.85],
            [0.02, 0.91],
            [0.0, 1.0],
        ];
        it.lathe(8, &roof);
        it.brush.colour = grey(0.3);
        for x in [-0.08, 0.08] {
            block(it, vec3(x, -0.47, -0.17), vec3(0.06, 0.15, 0.02));
        }
    })
});

/// The keel, ribs and broken mast of a ship.
pub(super) static HULL: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.tube(10, 4, |along| {
            let x = 2.0 * along - 1.0;
            (vec3(1.05 * x, -0.04 - 0.62 * x.powi(6), 0.0).into(), 0.03)
        });
        for n in 0..9 {
            let x = (n as f32 - 4.0) * 0.2;
            let [broken] = scatter(n + 40);
            let turn = Quat::from_rotation_y(PI / 2.0 + 0.35);
            let size = Vec3::splat(1.0 - 0.35 * x * x);
            let place = Affine3A::from_scale_rotation_translation(size, turn, vec3(x, -0.04, 0.0));
            it.placed(place, |it| {
                it.tube(8, 4, |along| {
                    let round = PI * (along * (0.92 + 0.25 * broken) - 0.58);
                    let at = vec3(0.36 * round.sin(), 0.5 * (round.cos() - 1.0), 0.0);
                    (at.into(), 0.024)
                });
            });
        }
        it.tube(1, 5, |up| {
            (
                vec3(0.1 + 0.16 * up, -1.25 * up, 0.0).into(),
                0.028 - 0.012 * up,
            )
        });
        it.tube(1, 4, |along| {
            (
                vec3(0.7 * along - 0.12, -0.98 + 0.14 * along, 0.0).into(),
                0.014,
            )
        });
    })
});

/// A lamp at the end of a chain. Hang it.
pub(super) static LANTERN: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.brush.traits.flex = u8::MAX;
        it.set_glow(1.0);
        it.ball(vec3(0.0, -0.95, 0.0), vec3(0.036, 0.046, 0.036), 8);
        it.set_glow(0.0);
        it.paint(grey(0.16));
        it.lathe(6, &[[0.0, 0.875], [0.05, 0.915], [0.0, 0.92]]);
        it.lathe(6, &[[0.0, 0.985], [0.035, 0.99], [0.0, 1.01]]);
        it.brush.traits.flex = 0;
        it.tube(5, 3, |up| {
            (Spot::from(vec3(0.0, -0.89 * up, 0.0)).flexing(up), 0.005)
        });
    })
});

/// Rough stone about the y axis, darker toward its foot.
fn crag(it: &mut Builder, rows: u32, radius: impl Fn(f32) -> f32) {
    it.rings(rows, 7, |up, out| {
        let rough = noise(out * 1.4 + vec2(up * 7.0, 3.0));
        let round = out * radius(up) * (0.8 + 0.4 * rough);
        Spot::from(vec3(round.x, -up, round.y)).coloured(grey(0.55 + 0.3 * up + 0.15 * rough))
    });
}

fn column(it: &mut Builder) {
    it.lathe(
        8,
        &[[0.075, 0.04], [0.072, 0.4], [0.058, 0.9], [0.085, 0.95]],
    );
    for y in [-0.02, -0.975] {
        block(it, vec3(0.0, y, 0.0), vec3(0.2, 0.05, 0.2));
    }
}

fn block(it: &mut Builder, centre: Vec3, size: Vec3) {
    for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
        for out in [axis, -axis] {
            let first = vec3(axis.y, axis.z, axis.x);
            let second = axis.cross(first);
            let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(Vec2::from);
            let corner = |at: Vec2| centre + (out + first * at.x + second * at.y) * size / 2.0;
            it.polygon(&square.map(|at| (corner(at), out)));
        }
    }
}
