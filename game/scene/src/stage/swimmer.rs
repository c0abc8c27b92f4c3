//! A fish as it is seen: idling in its cell, darting to a diver, and schooling in its wake.

use std::f32::consts::TAU;
use std::sync::Arc;

use engine::{Batch, Behaviour, Fate, Group, Groups, Handle, Node, Reflect, World};
use ui::paint::{Painter, Rect, Rgba, Texture, Vec2, vec2};
use ui::{ease, theme};

use super::reading::FishReading;
use super::state::{Canvas, StageState};
use crate::board::{DrawPass, Lens, THING_DEPTH, centre_of};
use crate::looks::{draw_fish, draw_tally};
use crate::scatter::scatter;

/// The turn between one fish and the next in a stack, which spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = 2.4;
/// How likely a fish is to move to another spot in its cell, in each second.
const WHIM_CHANCE: f32 = 0.4;
/// The springs that pull a fish to its place, in radians a second.
const IDLE_PULL: f32 = 5.0;
const SCHOOL_PULL: f32 = 11.0;
/// Where the first follower swims, and how the rest spread behind it, in cells.
const FIRST_GAP: f32 = 0.75;
const RANK_GAP: f32 = 0.55;
/// How far above the wake the followers swim, turn about.
const LANES: [f32; 2] = [0.03, 0.22];
/// Further than this from its place, a fish is there at once.
const MOST_LAG: f32 = 12.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Swimmer {
    /// `None` once the level has lost it, while it fades.
    pub reading: Option<FishReading>,
    pub image: Option<Arc<Texture>>,
    /// Sets it apart from the others in how it weaves and idles.
    number: u32,
    pub at: Vec2,
    velocity: Vec2,
    /// Where it has chosen to idle, from its place.
    whim: Vec2,
    /// How often it has had the choice, and the seconds since the last time.
    whims: u32,
    since_whim: f32,
    /// From -1, heading left on screen, to 1.
    heading: f32,
    goal_heading: f32,
    tail: f32,
    pub size: f32,
    ringed: f32,
    sunk: f32,
}

impl Swimmer {
    /// Once a second it may choose another spot to idle at. It keeps the time itself, so that a
    /// crowd costs the scheduler nothing.
    fn idle(&mut self, step: f32) {
        self.since_whim += step;
        if self.since_whim >= 1.0 {
            self.since_whim -= 1.0;
            self.whims += 1;
            let [chance, x, y] = scatter(self.number.rotate_left(16) ^ self.whims);
            if chance < WHIM_CHANCE {
                self.whim = vec2(0.24 * (x - 0.5), 0.18 * (y - 0.5));
            }
        }
    }

    fn place(&self, fish: &FishReading, state: &StageState) -> Vec2 {
        let rank = fish.rank as f32;
        match fish.leader.and_then(|leader| state.wakes.get(leader)) {
            Some(wake) => {
                let weave = (2.2 * state.seconds + self.number as f32 * GOLDEN_ANGLE).sin();
                let lane = LANES[fish.rank % LANES.len()];
                let gap = FIRST_GAP + RANK_GAP * rank.powf(0.75);
                wake.behind(gap) + wake.up * (lane + 0.06 * weave)
            }
            None if fish.company > 1 => {
                centre_of(fish.cell) + Vec2::from_angle(1.0 + rank * GOLDEN_ANGLE) * 0.2
            }
            None => centre_of(fish.cell),
        }
    }

    /// `right` is the way that is right on screen.
    fn swim(&mut self, fish: &FishReading, right: Vec2, state: &StageState) {
        let step = state.step;
        let place = self.place(fish, state);
        if self.size == 0.0 || self.at.distance(place) > MOST_LAG {
            self.at = place;
            self.sunk = f32::from(fish.is_in_recess);
        }
        let (goal, pull) = match fish.leader {
            Some(_) => (place, SCHOOL_PULL),
            None if state.options.reduced_motion => (place, IDLE_PULL),
            None => (place + self.whim, IDLE_PULL),
        };
        // A critically damped spring, solved exactly so that a long frame cannot overshoot.
        let offset = self.at - goal;
        let decay = (-pull * step).exp();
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

    fn draw(&self, painter: &mut Painter, lens: &Lens) {
        let recession = lens.recession(THING_DEPTH * self.sunk);
        let at = recession.transform_point2(self.at);
        let upright = -lens.angle();
        let climb = self.velocity.dot(Vec2::from_angle(upright).rotate(Vec2::Y));
        let pitch = (0.12 * climb).clamp(-0.7, 0.7) * self.heading;
        let turned = self.heading.signum() * self.heading.abs().max(0.25);
        let body = |painter: &mut Painter| match &self.image {
            Some(image) => painter.image(Rect::centred(Vec2::ZERO, Vec2::ONE), image, Rgba::WHITE),
            None => draw_fish(painter, self.tail.sin()),
        };
        painter.placed(at, upright, Vec2::splat(self.size), |painter| {
            painter.glow(Vec2::ZERO, 0.6, theme::CORAL.alpha(0.4 * self.size.powi(3)));
            painter.placed(Vec2::ZERO, pitch, vec2(turned, 1.0), body);
            let radius = 0.39 + 0.3 * (1.0 - ease::out(self.ringed));
            painter.ring(Vec2::ZERO, radius, 0.045, theme::GOLD.alpha(self.ringed));
        });
        if let Some(fish) = self.reading
            && fish.leader.is_none()
            && fish.is_last_of_stack()
        {
            let cell = recession.transform_point2(centre_of(fish.cell));
            painter.placed(cell, upright, Vec2::ONE, |painter| {
                draw_tally(painter, vec2(0.33, -0.33), fish.company);
            });
        }
    }
}

impl Reflect for Swimmer {}

impl Behaviour<StageState> for Swimmer {
    const GROUPS: Groups = Groups::UPDATEABLE.with(Group::Renderable);
    const ORDER: u8 = 2;
    const BATCHED: bool = true;
    const INDEXED: bool = false;

    fn init(world: &mut World<StageState>, me: Handle) {
        let [side, tail, since_whim] = world.state.roll();
        if let Some(this) = world.get_mut::<Self>(me) {
            this.number = me.index() as u32;
            this.since_whim = since_whim;
            this.goal_heading = (side - 0.5).signum();
            this.heading = this.goal_heading;
            this.tail = tail * TAU;
        }
    }

    fn advance(swimmers: Batch<Self>, state: &StageState) {
        let right = state.up().perp();
        let growth = (5.0 * state.step).max(0.01);
        swimmers.for_each(|this, _| {
            this.idle(state.step);
            let mut size = 0.0;
            if let Some(fish) = this.reading {
                this.swim(&fish, right, state);
                size = if fish.company > 1 { 0.82 } else { 1.0 };
            }
            this.size = ease::approach(this.size, size, growth);
            Fate::Stay
        });
    }

    fn render_batch(swimmers: &[Self], _: &[Node], _: &StageState, canvas: &mut Canvas) {
        if canvas.pass == DrawPass::Front {
            for swimmer in swimmers {
                swimmer.draw(canvas.painter, canvas.lens);
            }
        }
    }
}
