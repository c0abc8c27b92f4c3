//! A fish as it is seen: idling in its cell, darting to a diver, and schooling in its wake.

use std::f32::consts::TAU;
use std::sync::Arc;

use engine::{Behaviour, Callback, Group, Groups, Handle, Method, Reflect, Value, World};
use ui::paint::{Rect, Rgba, Texture, Vec2, vec2};
use ui::{ease, theme};

use super::diver::DiverFigure;
use super::reading::FishSight;
use super::scene::{Canvas, Scene};
use crate::board::{Stratum, THING_DEPTH, centre_of};
use crate::looks::{draw_fish, draw_tally};

/// The turn between one fish and the next in a stack, which spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = 2.4;
/// The springs that pull a fish to its place, in radians a second.
const IDLE_PULL: f32 = 5.0;
const SCHOOL_PULL: f32 = 11.0;
/// Where the first follower swims, and how the rest spread behind it, in cells.
const FIRST_GAP: f32 = 0.75;
const RANK_GAP: f32 = 0.55;
/// Further than this from its place, a fish is there at once.
const MOST_LAG: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Swimmer {
    /// `None` once the level has lost it, while it fades.
    pub sight: Option<FishSight>,
    pub image: Option<Arc<Texture>>,
    at: Vec2,
    velocity: Vec2,
    /// Where it has chosen to idle, from its place.
    whim: Vec2,
    /// From -1, heading left on screen, to 1.
    heading: f32,
    goal_heading: f32,
    tail: f32,
    pub size: f32,
    ringed: f32,
    sunk: f32,
}

impl Swimmer {
    fn idle(world: &mut World<Scene>, me: Handle, _: &[Value]) {
        let [chance, x, y] = world.state.roll();
        if let Some(this) = world.get_mut::<Self>(me).filter(|_| chance < 0.4) {
            this.whim = vec2(0.24 * (x - 0.5), 0.18 * (y - 0.5));
        }
    }

    fn place(world: &World<Scene>, me: Handle, fish: &FishSight) -> Vec2 {
        let mut figures = world.all::<DiverFigure>().map(|(_, _, figure)| figure);
        let rank = fish.rank as f32;
        match fish
            .leader
            .and_then(|leader| figures.find(|figure| figure.number == leader))
        {
            Some(leader) => {
                let up = Vec2::from_angle(leader.actor.angle).rotate(Vec2::NEG_Y);
                let weave = (2.2 * world.state.seconds + me.index() as f32 * GOLDEN_ANGLE).sin();
                let lane = if fish.rank.is_multiple_of(2) {
                    0.03
                } else {
                    0.22
                };
                leader.behind(FIRST_GAP + RANK_GAP * rank.powf(0.75)) + up * (lane + 0.06 * weave)
            }
            None if fish.company > 1 => {
                centre_of(fish.cell) + Vec2::from_angle(1.0 + rank * GOLDEN_ANGLE) * 0.2
            }
            None => centre_of(fish.cell),
        }
    }

    fn swim(&mut self, place: Vec2, fish: &FishSight, scene: &Scene) {
        let (step, right) = (scene.step, scene.up().perp());
        if self.size == 0.0 || self.at.distance(place) > MOST_LAG {
            (self.at, self.sunk) = (place, f32::from(fish.is_in_recess));
        }
        let (goal, pull) = match fish.leader {
            Some(_) => (place, SCHOOL_PULL),
            None if scene.options.reduced_motion => (place, IDLE_PULL),
            None => (place + self.whim, IDLE_PULL),
        };
        // A critically damped spring, solved exactly so that a long frame cannot overshoot.
        let (offset, decay) = (self.at - goal, (-pull * step).exp());
        let slope = self.velocity + offset * pull;
        self.at = goal + (offset + slope * step) * decay;
        self.velocity = (self.velocity - slope * pull * step) * decay;
        if self.velocity.dot(right).abs() > 0.15 {
            self.goal_heading = self.velocity.dot(right).signum();
        }
        self.heading = ease::approach(self.heading, self.goal_heading, 9.0 * step);
        self.tail = (self.tail + step * (5.0 + 5.0 * self.velocity.length().min(4.0))) % TAU;
        self.ringed = ease::approach(self.ringed, f32::from(fish.is_counted), 5.0 * step);
        self.sunk = ease::approach(self.sunk, f32::from(fish.is_in_recess), 3.0 * step);
    }
}

impl Reflect for Swimmer {}

impl Behaviour<Scene> for Swimmer {
    const GROUPS: Groups = Groups::UPDATEABLE.with(Group::Renderable);
    const ORDER: u8 = 2;
    const METHODS: &[(&str, Method<Scene>)] = &[("idle", Self::idle)];

    fn init(world: &mut World<Scene>, me: Handle) {
        let set = world.set_periodic(Callback::method(me, "idle"), 1, 0);
        set.expect("a swimmer has this method");
        let [side, tail] = world.state.roll();
        if let Some(this) = world.get_mut::<Self>(me) {
            this.goal_heading = (side - 0.5).signum();
            (this.heading, this.tail) = (this.goal_heading, tail * TAU);
        }
    }

    fn update(world: &mut World<Scene>, me: Handle) {
        let sight = world.get::<Self>(me).and_then(|this| this.sight);
        let sighted = sight.map(|fish| (Self::place(world, me, &fish), fish));
        let Some((this, scene)) = world.with_state::<Self>(me) else {
            return;
        };
        if let Some((place, fish)) = sighted {
            this.swim(place, &fish, scene);
        }
        let size = sight.map_or(0.0, |fish| if fish.company > 1 { 0.82 } else { 1.0 });
        this.size = ease::approach(this.size, size, (5.0 * scene.step).max(0.01));
    }

    fn render(world: &World<Scene>, me: Handle, canvas: &mut Canvas) {
        let (Some(this), Stratum::Front) = (world.get::<Self>(me), canvas.stratum) else {
            return;
        };
        let at = canvas
            .lens
            .recession(THING_DEPTH * this.sunk)
            .transform_point2(this.at);
        let upright = -canvas.lens.angle();
        let climb = this.velocity.dot(Vec2::from_angle(upright).rotate(Vec2::Y));
        let pitch = (0.12 * climb).clamp(-0.7, 0.7) * this.heading;
        let turned = this.heading.signum() * this.heading.abs().max(0.25);
        canvas
            .painter
            .placed(at, upright, Vec2::splat(this.size), |painter| {
                painter.glow(Vec2::ZERO, 0.6, theme::CORAL.alpha(0.4 * this.size.powi(3)));
                painter.placed(
                    Vec2::ZERO,
                    pitch,
                    vec2(turned, 1.0),
                    |painter| match &this.image {
                        Some(image) => {
                            painter.image(Rect::centred(Vec2::ZERO, Vec2::ONE), image, Rgba::WHITE)
                        }
                        None => draw_fish(painter, this.tail.sin()),
                    },
                );
                let radius = 0.39 + 0.3 * (1.0 - ease::out(this.ringed));
                painter.ring(Vec2::ZERO, radius, 0.045, theme::GOLD.alpha(this.ringed));
            });
        if let Some(fish) = this
            .sight
            .filter(|fish| fish.leader.is_none() && fish.is_last_of_stack())
        {
            let cell = canvas
                .lens
                .recession(THING_DEPTH * this.sunk)
                .transform_point2(centre_of(fish.cell));
            canvas.painter.placed(cell, upright, Vec2::ONE, |painter| {
                draw_tally(painter, vec2(0.33, -0.33), fish.company);
            });
        }
    }
}
