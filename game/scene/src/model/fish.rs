//! Fish, as models. Each heads toward positive x, and flexes more toward its tail.

use std::f32::consts::PI;
use std::sync::LazyLock;

use engine::draw::Rgba;
use glam::{Vec2, Vec3, vec2, vec3};
use ui::theme;

use super::{Builder, Lazy, Spot};
use crate::colours::SHADOW_FISH;

/// How far a fish's tail swings as it swims.
pub(crate) const BEAT: Vec3 = vec3(0.0, 0.035, 0.16);

/// The proportions and colours of a fish.
pub(crate) struct Breed {
    /// The x of its nose, and of the root of its tail.
    pub nose: f32,
    pub root: f32,
    /// Half of its height, and of its thickness.
    pub girth: Vec2,
    /// The length and half the height of its tail.
    pub tail: Vec2,
    pub back: Rgba,
    pub belly: Rgba,
    pub fin: Rgba,
}

const CORAL: Breed = Breed {
    nose: 0.34,
    root: -0.2,
    girth: vec2(0.175, 0.11),
    tail: vec2(0.22, 0.19),
    back: Rgba::hex(0xf8482a),
    belly: Rgba::hex(0xffa070),
    fin: Rgba::hex(0xff8257),
};

/// The fish of a shoal, about 0.75 long.
pub(crate) static HERO: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        CORAL.body(it, 9, 12);
        CORAL.fins(it);
        eyes(it, vec3(0.2, -0.035, 0.066), 0.052, Rgba::WHITE);
    })
});

/// The same, for a fish that counts for less than nothing.
pub(crate) static SHADOW: Lazy = LazyLock::new(|| {
    let breed = Breed {
        back: SHADOW_FISH.mix(theme::INK, 0.5),
        belly: SHADOW_FISH,
        fin: SHADOW_FISH,
        ..CORAL
    };
    Builder::build(|it| {
        breed.body(it, 9, 12);
        breed.fins(it);
        eyes(it, vec3(0.2, -0.035, 0.066), 0.058, theme::TEAL);
    })
});

/// The first in a few triangles, for when there are hundreds.
pub(crate) static HERO_IN_A_CROWD: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        let body = [(0.34, 0.0), (0.1, -0.17), (-0.22, 0.0), (0.1, 0.17)];
        let tail = [(-0.14, 0.0), (-0.4, -0.18), (-0.4, 0.18)];
        for side in [1.0, -1.0] {
            // It is flat, and lit as if it were round.
            let corner = |(x, y)| (vec3(x, y, 0.0), vec3(0.0, 8.0 * y, side));
            it.paint(CORAL.back);
            it.polygon(&body.map(corner));
            it.paint(CORAL.fin);
            it.polygon(&tail.map(corner));
        }
    })
});

/// A small white fish, to be tinted, for the distance.
pub(crate) static MINNOW: Lazy = LazyLock::new(|| {
    let breed = Breed {
        girth: vec2(0.13, 0.07),
        back: Rgba::hex(0xd0d0d0),
        belly: Rgba::WHITE,
        fin: Rgba::hex(0xd0d0d0),
        ..CORAL
    };
    Builder::build(|it| {
        breed.body(it, 3, 4);
        breed.tail(it, 1);
    })
});

impl Breed {
    pub fn body(&self, it: &mut Builder, rows: u32, sides: u32) {
        it.set_round(sides > 4);
        it.rings(rows, sides, |along, out| {
            // More rings lie near the nose, where it curves most.
            let along = along.max(0.0).powf(if rows > 3 { 1.5 } else { 1.0 });
            let swell = (PI * along.powf(0.72) * 0.95).sin().max(0.0).powf(0.75);
            let x = self.nose + (self.root - self.nose) * along;
            let colour = self.back.mix(self.belly, (0.15 + 0.85 * out.x).max(0.0));
            let round = out * self.girth * swell;
            let spot = Spot::from(vec3(x, round.x, round.y));
            spot.coloured(colour).flexing(0.7 * along)
        });
        it.set_round(false);
    }

    pub fn tail(&self, it: &mut Builder, rows: u32) {
        it.sheet(rows, 2 * rows, |out, across| {
            let side = 2.0 * across - 1.0;
            let reach = out * self.tail.x * (0.62 + 0.38 * side.abs());
            let y = side * (0.02 + self.tail.y * out.max(0.0).powf(0.8));
            let spot = Spot::from(vec3(self.root + 0.03 - reach, y, 0.0));
            let colour = self.back.mix(self.fin, out);
            spot.coloured(colour).flexing(0.68 + 0.32 * out)
        });
    }

    /// The tail, a fin on the back, one on the belly and one on each side.
    pub fn fins(&self, it: &mut Builder) {
        self.tail(it, 2);
        let length = self.nose - self.root;
        let mut fin = |root: Vec3, span: f32, out: Vec3| {
            it.sheet(1, 2, |up, back| {
                let at = root - Vec3::X * span * back + out * up * (1.0 - 0.55 * back);
                let colour = self.back.mix(self.fin, up);
                let flex = 0.7 * (self.nose - at.x) / length;
                Spot::from(at).coloured(colour).flexing(flex)
            });
        };
        let at = |along: f32, y: f32, z: f32| {
            vec3(
                self.nose - along * length,
                y * self.girth.x,
                z * self.girth.y,
            )
        };
        fin(at(0.35, -0.7, 0.0), 0.4 * length, vec3(-0.1, -0.16, 0.0));
        fin(at(0.58, 0.5, 0.0), 0.2 * length, vec3(-0.08, 0.13, 0.0));
        for side in [-1.0, 1.0] {
            let out = vec3(-0.1, 0.09, 0.07 * side);
            fin(at(0.4, 0.2, 0.9 * side), 0.12 * length, out);
        }
    }
}

/// One on each side, `at.z` from the middle.
pub(crate) fn eyes(it: &mut Builder, at: Vec3, radius: f32, iris: Rgba) {
    it.set_round(true);
    for side in [-1.0, 1.0] {
        let centre = at * vec3(1.0, 1.0, side);
        it.paint(iris);
        it.ball(centre, vec3(1.0, 1.0, 0.7) * radius, 8);
        it.paint(theme::INK);
        let pupil = centre + vec3(0.2, 0.0, 0.5 * side) * radius;
        it.ball(pupil, vec3(0.58, 0.58, 0.4) * radius, 8);
    }
    it.set_round(false);
}
