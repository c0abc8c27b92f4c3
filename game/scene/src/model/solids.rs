//! The plain solids that looks are assembled from. Each is white, and of unit size.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use engine::draw::Model;
use glam::{Vec2, Vec3, vec2, vec3};

use super::Builder;

/// A model that is built when it is first drawn.
pub(crate) type Lazy = LazyLock<Arc<Model>>;

/// The radius of a ring's tube, as a share of the ring's own.
pub(super) const RING_TUBE: f32 = 0.11;

/// Of radius 1.
pub(super) static BALL: Lazy = LazyLock::new(|| ball(16));
/// A ball of few triangles, for one that is a few pixels across.
pub(super) static BEAD: Lazy = LazyLock::new(|| ball(8));

/// Of radius 1, from the origin up to a height of 1.
pub(super) static ROD: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.lathe(8, &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.001]]);
        it.lathe(8, &[[1.0, 0.999], [1.0, 1.0], [0.0, 1.0]]);
        it.set_round(true);
        it.lathe(8, &[[1.0, 0.0], [1.0, 1.0]]);
    })
});

/// As a rod, but coming to a point.
pub(super) static CONE: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.set_round(true);
        it.lathe(10, &[[1.0, 0.0], [0.5, 0.5], [0.0, 1.0]]);
    })
});

/// A cube about the origin, with rounded edges.
pub(super) static SLAB: Lazy = LazyLock::new(|| {
    let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    Builder::build(|it| it.prism(&square.map(Vec2::from), 1.0, 0.05))
});

/// Of radius 1, facing the eye.
pub(super) static RING: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.set_round(true);
        it.tube(24, 8, |along| {
            (Vec2::from_angle(along * TAU).extend(0.0).into(), RING_TUBE)
        });
    })
});

/// Half a ring of radius 1 over the origin, with a tube twice as thick.
pub(super) static ARCH: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.set_round(true);
        it.tube(12, 8, |along| {
            let way = Vec2::from_angle(along * TAU / 2.0) * vec2(1.0, -1.0);
            (vec3(way.x, way.y, 0.0).into(), 2.0 * RING_TUBE)
        });
    })
});

fn ball(sides: u32) -> Arc<Model> {
    Builder::build(|it| {
        it.set_round(true);
        it.ball(Vec3::ZERO, Vec3::ONE, sides);
    })
}
