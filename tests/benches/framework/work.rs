//! The component and the arithmetic that every rival is given: those of the stage's particles.

use glam::{Vec2, vec2};

/// As large as a particle of the stage.
#[derive(Clone, Default)]
#[cfg_attr(feature = "peers", derive(bevy_ecs::component::Component))]
pub struct Particle {
    /// Colour, radius and the like, which only drawing reads.
    _look: [f32; 5],
    rises: bool,
    /// In seconds.
    life: f32,
    pub at: Vec2,
    velocity: Vec2,
    /// From 0 to 1 over its life.
    age: f32,
}

/// What all particles share in one frame.
#[derive(Clone, Copy)]
pub struct Water {
    step: f32,
    drag: f32,
    /// Neither is zero, so that no velocity dwindles into the slow, subnormal numbers.
    rise: Vec2,
    current: Vec2,
}

pub const WATER: Water = Water {
    step: 1.0 / 60.0,
    drag: 0.06,
    rise: vec2(0.01, -0.8),
    current: vec2(0.01, 0.01),
};

impl Particle {
    /// One that outlives the benchmark. They come in bursts of ten that are alike.
    pub fn lasting(number: usize) -> Self {
        Self {
            rises: (number / 10).is_multiple_of(2),
            life: 1e9,
            at: Vec2::splat(number as f32),
            velocity: Vec2::ONE,
            ..Self::default()
        }
    }

    /// One that lives for half a second to a second.
    pub fn brief(number: usize) -> Self {
        Self {
            life: 0.5 + (number * 7 % 31) as f32 / 60.0,
            ..Self::lasting(number)
        }
    }

    /// Moves on by a frame, and gives whether its life is over.
    #[inline]
    pub fn drift(&mut self, water: &Water) -> bool {
        let drift = if self.rises {
            water.rise
        } else {
            water.current
        };
        self.velocity = self.velocity.lerp(drift, water.drag);
        self.at += self.velocity * water.step;
        self.age += water.step / self.life;
        self.age >= 1.0
    }
}
