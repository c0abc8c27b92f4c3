//! Bubbles, dust, sparks and ripples, which come from the pool and go back to it.

use std::f32::consts::{PI, TAU};

use engine::{Batch, Behaviour, Fate, Group, Groups, Node, Point, Reflect, World};
use ui::paint::{Painter, Rgba, Vec2};
use ui::{ease, theme};

use super::state::{Canvas, StageState};
use crate::board::{DrawPass, Lens, THING_DEPTH};

pub(super) const KIND: &str = "stage:particle";
/// However many cues a script sends, no more than this many live at once.
const MOST: usize = 300;
/// How fast a bubble ends up rising, in cells a second.
const RISE_SPEED: f32 = 0.8;
/// How soon the water takes a particle's own speed away.
const DRAG_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shape {
    #[default]
    Bubble,
    Dust,
    Spark,
    Ripple,
}

/// A recipe for particles that start together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Burst {
    shape: Shape,
    count: usize,
    colour: Rgba,
    /// In cells, cells a second and seconds.
    radius: f32,
    speed: f32,
    life: f32,
}

impl Burst {
    pub const BREATH: Self = Self::bubbles(2, 0.25);

    pub const fn bubbles(count: usize, speed: f32) -> Self {
        Self::new(Shape::Bubble, count, theme::TEAL, (0.06, speed, 1.2))
    }

    pub const fn dust(count: usize) -> Self {
        Self::new(
            Shape::Dust,
            count,
            theme::STONE.alpha(0.6),
            (0.1, 1.9, 0.45),
        )
    }

    pub const fn sparks(count: usize, colour: Rgba, speed: f32) -> Self {
        Self::new(Shape::Spark, count, colour, (0.13, speed, 0.75))
    }

    pub const fn ripple(colour: Rgba, radius: f32) -> Self {
        Self::new(Shape::Ripple, 1, colour, (radius, 0.0, 0.55))
    }

    const fn new(
        shape: Shape,
        count: usize,
        colour: Rgba,
        (radius, speed, life): (f32, f32, f32),
    ) -> Self {
        Self {
            shape,
            count,
            colour,
            radius,
            speed,
            life,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Particle {
    burst: Burst,
    at: Vec2,
    velocity: Vec2,
    /// From 0 to 1 over its life.
    age: f32,
}

/// Sends a burst every way from `at`, or over the half circle toward `away` if that is not zero.
pub(super) fn emit(world: &mut World<StageState>, burst: &Burst, at: Vec2, away: Vec2) {
    let Some(kind) = world.registry().kind(KIND) else {
        return;
    };
    let room = MOST.saturating_sub(world.all::<Particle>().count());
    let count = if world.state.options.reduced_motion {
        1
    } else {
        burst.count
    };
    for n in 0..count.min(room) {
        let [turn, vigour, size] = world.state.roll();
        let share = (n as f32 + turn) / count as f32;
        let way = match away == Vec2::ZERO {
            true => Vec2::from_angle(TAU * share),
            false => {
                Vec2::from_angle(PI * (share - 0.5)).rotate(away) - away * 0.5 * (PI * share).sin()
            }
        };
        let mut particle = Particle {
            burst: *burst,
            at,
            velocity: way * burst.speed * (0.5 + 0.5 * vigour),
            age: 0.0,
        };
        if burst.shape != Shape::Ripple {
            particle.burst.radius *= 0.55 + 0.7 * size;
            particle.burst.life *= 0.7 + 0.5 * vigour;
        }
        let made = world.create_from(kind, Point::ZERO, particle);
        made.expect("a stage is far below the limit");
    }
}

impl Reflect for Particle {}

impl Behaviour<StageState> for Particle {
    const GROUPS: Groups = Groups::UPDATEABLE.with(Group::Renderable);
    const ORDER: u8 = 3;
    const BATCHED: bool = true;
    const INDEXED: bool = false;

    fn advance(particles: Batch<Self>, state: &StageState) {
        let rise = state.up() * RISE_SPEED;
        let drag = ease::follow(0.0, 1.0, DRAG_SECONDS, state.step);
        particles.for_each(|this, _| {
            let drift = match this.burst.shape {
                Shape::Bubble => rise,
                _ => Vec2::ZERO,
            };
            this.velocity = this.velocity.lerp(drift, drag);
            this.at += this.velocity * state.step;
            this.age += state.step / this.burst.life;
            if this.age < 1.0 {
                Fate::Stay
            } else {
                Fate::Pool
            }
        });
    }

    fn render_batch(particles: &[Self], _: &[Node], state: &StageState, canvas: &mut Canvas) {
        if let (Canvas::Paint(painter, pass), Some(lens)) = (canvas, &state.lens) {
            particles
                .iter()
                .for_each(|it| it.draw(painter, *pass, lens));
        }
    }
}

impl Particle {
    fn draw(&self, painter: &mut Painter, pass: DrawPass, lens: &Lens) {
        let Burst {
            shape,
            radius,
            colour,
            ..
        } = self.burst;
        let left = 1.0 - self.age;
        let in_front = lens.recession(THING_DEPTH).transform_point2(self.at);
        match (shape, pass) {
            (Shape::Bubble, DrawPass::Open) => {
                painter.ring(
                    self.at,
                    radius * ease::out(4.0 * self.age),
                    0.02,
                    colour.alpha(ease::out(left)),
                );
            }
            (Shape::Dust, DrawPass::Open) => {
                painter.circle(self.at, radius * (0.6 + self.age), colour.alpha(left))
            }
            (Shape::Spark, DrawPass::Front) => {
                let point = |n: usize| {
                    let out = if n.is_multiple_of(2) { 1.0 } else { 0.35 };
                    in_front
                        + Vec2::from_angle(n as f32 * TAU / 8.0) * out * radius * ease::out(left)
                };
                painter.polygon(&std::array::from_fn::<_, 8, _>(point), colour);
            }
            (Shape::Ripple, DrawPass::Front) => {
                painter.ring(
                    in_front,
                    radius * ease::out(self.age),
                    0.1 * left,
                    colour.alpha(left),
                );
            }
            _ => {}
        }
    }
}
