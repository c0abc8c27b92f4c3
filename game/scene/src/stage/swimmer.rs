//! A fish as it is seen: idling in its cell, darting to a diver, and schooling in its wake.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use engine::draw::Art;
use engine::{Batch, Behaviour, Cue, Fate, Group, Groups, Handle, Node, Reflect, World};
use glam::{Affine3A, Quat, Vec3};
use rules::Colour;
use rules::cues::trace;
use ui::paint::{Painter, Rgba, Vec2, vec2};
use ui::{ease, theme};

use super::reading::FishReading;
use super::state::{Canvas, StageState};
use super::thing::SWIM_SECONDS;
use crate::board::{DrawPass, Lens, centre_of};
use crate::looks::{FishLook, draw_company};
use crate::model::Modeller;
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
const RANK_GAP: f32 = 0.8;
/// How far above the wake the followers swim, turn about.
const LANES: [f32; 4] = [0.0, 0.3, -0.16, 0.48];
const LONGEST_SHOAL: f32 = 3.8;
/// How fast fish that share a cell circle in it, in radians a second.
const MILLING: f32 = 0.7;
/// How long a shoal takes to stream through the gate.
const STREAM_SECONDS: f32 = 0.7;
/// With more fish than this on the stage, each has few triangles.
const MOST_IN_DETAIL: usize = 120;
/// Further than this from its place, a fish is there at once.
const MOST_LAG: f32 = 12.0;
/// How long a fish takes to go down a whirlpool, and how fast it is spun, in radians a second.
const SINK_SECONDS: f32 = 0.55;
const SINK_SPIN: f32 = 14.0;
/// A shy fish ducks and peeks out again once in this many seconds.
const PEEK_SECONDS: f32 = 3.2;

#[derive(Clone, Debug, Default)]
pub(super) struct Swimmer {
    /// `None` once the level has lost it, while it fades.
    pub reading: Option<FishReading>,
    pub art: Option<Arc<Art>>,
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
    /// The colour that it is in.
    colour: Colour,
    look: FishLook,
    /// Where it is going down, and the seconds that that has left to take.
    sinking: Option<(Vec2, f32)>,
    /// The seconds for which it is still seen, though the level has lost it.
    reprieve: f32,
}

impl Swimmer {
    pub fn hear(&mut self, cue: &Cue, is_chased: bool) {
        if cue.name == trace::SUNK {
            self.sinking = Some((cue.at.to_vec2(), SINK_SECONDS));
        } else if is_chased {
            self.reprieve = SWIM_SECONDS - 0.1;
        }
    }

    /// Spirals in and shrinks away. With no size left, it comes up in its new place.
    fn sink(&mut self, step: f32) {
        let Some((drain, seconds)) = &mut self.sinking else {
            return;
        };
        let share = (1.0 - step / *seconds).max(0.0);
        self.at = *drain
            + Vec2::from_angle(SINK_SPIN * step * (1.0 - *seconds / SINK_SECONDS))
                .rotate(self.at - *drain)
                * share;
        self.size *= share.sqrt();
        *seconds -= step;
        self.sinking.take_if(|(_, seconds)| *seconds <= 0.0);
    }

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
        let company = fish.shown() as f32;
        if let Some(exit) = self.exit(fish, state) {
            return exit;
        }
        match fish.leader.and_then(|leader| state.wakes.get(leader)) {
            Some(wake) => {
                let weave = (2.2 * state.seconds + self.number as f32 * GOLDEN_ANGLE).sin();
                // A large shoal swims more abreast, and closes up, to stay within the wake.
                let lanes = &LANES[..if fish.company > 8 { LANES.len() } else { 2 }];
                let length = RANK_GAP * company.powf(0.75);
                let gap = RANK_GAP * rank.powf(0.75) * (LONGEST_SHOAL / length).min(1.0);
                let lane = lanes[fish.rank % lanes.len()];
                wake.behind(FIRST_GAP + gap) + wake.up * (lane + 0.06 * weave)
            }
            None if fish.company > 1 => {
                let milled = MILLING * state.seconds * f32::from(!state.options.reduced_motion);
                let out = 0.34 * ((rank + 0.5) / company).sqrt();
                centre_of(fish.cell) + Vec2::from_angle(1.0 + milled + rank * GOLDEN_ANGLE) * out
            }
            None => centre_of(fish.cell),
        }
    }

    /// Where the floor was won, once it is this fish's turn to stream through.
    fn exit(&self, fish: &FishReading, state: &StageState) -> Option<Vec2> {
        let (exit, seconds) = state.exit?;
        let turn = STREAM_SECONDS * (fish.rank as f32 + 1.0) / fish.shown().max(3) as f32;
        (fish.is_counted && seconds > turn).then_some(exit)
    }

    /// `right` is the way that is right on screen.
    fn swim(&mut self, fish: &FishReading, right: Vec2, state: &StageState) {
        let step = state.step;
        self.look = fish.look;
        let place = self.place(fish, state);
        let is_lost = self.at.distance(place) > MOST_LAG && !self.look.species.is_shy;
        if (self.size == 0.0 && state.exit.is_none()) || is_lost {
            self.at = place;
        }
        let (goal, pull) = match fish.leader {
            Some(_) => (place, SCHOOL_PULL),
            None if state.options.reduced_motion => (place, IDLE_PULL),
            None if self.look.species.is_shy => {
                let phase = (state.seconds / PEEK_SECONDS + 0.37 * self.number as f32).fract();
                let ducked = if phase < 0.3 { -0.24 } else { 0.06 };
                (place + self.whim + state.up() * ducked, SCHOOL_PULL)
            }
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
        self.ringed = ease::approach(
            self.ringed,
            f32::from(fish.is_counted && state.exit.is_none()),
            5.0 * step,
        );
        self.colour = fish.colour;
    }

    /// The turn that makes it upright on screen, and its pitch from there as it climbs or dives.
    fn attitude(&self, lens: &Lens) -> (f32, f32) {
        let upright = -lens.angle();
        let climb = self.velocity.dot(Vec2::from_angle(upright).rotate(Vec2::Y));
        (upright, (0.12 * climb).clamp(-0.7, 0.7) * self.heading)
    }

    fn depth(&self, state: &StageState) -> f32 {
        // Fish that overlap lie one behind another.
        let stagger = (self.number % 4) as f32 * 0.1 * state.wave.openness(self.colour, self.at);
        state.wave.depth_of_thing(self.colour, self.at) + stagger
    }

    fn model(&self, modeller: &mut Modeller, state: &StageState, lens: &Lens, is_crowd: bool) {
        let (upright, pitch) = self.attitude(lens);
        let yaw = FRAC_PI_2 * (1.0 - self.heading) + 0.14 * self.tail.sin();
        let turn = Quat::from_rotation_z(upright + pitch) * Quat::from_rotation_y(yaw);
        let at = self.at.extend(self.depth(state));
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(self.size), turn, at);
        modeller.within(place, |modeller| match &self.art {
            Some(art) => modeller.art(art, Vec2::ONE, Rgba::WHITE),
            None => self.look.model(modeller, self.tail, is_crowd),
        });
    }

    fn draw(&self, painter: &mut Painter, state: &StageState, lens: &Lens, is_crowd: bool) {
        // In a crowd, only what cannot be counted by eye has a number.
        let is_counted_by_eye = |it: FishReading| is_crowd && it.shown() == it.company;
        let reading = self.reading.filter(|it| !is_counted_by_eye(*it));
        let bears_total = reading.is_some_and(|it| it.bears_total());
        let is_stacked = self
            .reading
            .is_some_and(|it| it.leader.is_none() && it.company > 1);
        let bears_worth = self.look.worth != 1 && !is_stacked;
        if state.is_modelled && self.ringed == 0.0 && !bears_total && !bears_worth {
            return;
        }
        let recession = lens.recession(self.depth(state));
        let (upright, pitch) = self.attitude(lens);
        let turned = self.heading.signum() * self.heading.abs().max(0.25);
        let body = |painter: &mut Painter| match &self.art {
            Some(art) => painter.image(art.area(Vec2::ONE), &art.image, Rgba::WHITE),
            None => self.look.draw(painter, self.tail.sin()),
        };
        let at = recession.transform_point2(self.at);
        painter.placed(at, upright, Vec2::splat(self.size), |painter| {
            if !state.is_modelled {
                painter.glow(
                    Vec2::ZERO,
                    0.6,
                    self.look.skin().alpha(0.4 * self.size.powi(3)),
                );
                painter.placed(Vec2::ZERO, pitch, vec2(turned, 1.0), body);
            }
            let radius = 0.44 + 0.3 * (1.0 - ease::out(self.ringed));
            painter.ring(Vec2::ZERO, radius, 0.04, theme::GOLD.alpha(self.ringed));
            if bears_worth {
                self.look.draw_worth(painter);
            }
        });
        if let Some(fish) = self.reading.filter(|_| bears_total) {
            let (place, offset) = match fish.leader {
                Some(_) => (at, vec2(0.0, -0.62)),
                None => (
                    recession.transform_point2(centre_of(fish.cell)),
                    vec2(0.33, -0.33),
                ),
            };
            painter.placed(place, upright, Vec2::ONE, |painter| {
                draw_company(painter, offset, fish.company, fish.sum);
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
            if this.sinking.is_some() {
                this.sink(state.step);
                return Fate::Stay;
            }
            this.reprieve = (this.reprieve - state.step).max(0.0);
            let mut size = if this.reprieve > 0.0 { this.size } else { 0.0 };
            if let Some(fish) = this.reading {
                this.swim(&fish, right, state);
                let crowding = if fish.leader.is_some() { 0.12 } else { 0.26 };
                size = (fish.shown().max(1) as f32).powf(-crowding);
                if this
                    .exit(&fish, state)
                    .is_some_and(|exit| exit.distance(this.at) < 0.35)
                {
                    size = 0.0;
                }
            }
            this.size = ease::approach(this.size, size, growth);
            Fate::Stay
        });
    }

    fn render_batch(swimmers: &[Self], _: &[Node], state: &StageState, canvas: &mut Canvas) {
        let Some(lens) = &state.lens else {
            return;
        };
        let is_crowd = swimmers.len() > MOST_IN_DETAIL;
        for swimmer in swimmers.iter().filter(|swimmer| swimmer.size > 0.0) {
            match canvas {
                Canvas::Models(modeller) => swimmer.model(modeller, state, lens, is_crowd),
                Canvas::Paint(painter, DrawPass::Front) => {
                    swimmer.draw(painter, state, lens, is_crowd)
                }
                Canvas::Paint(..) => {}
            }
        }
    }
}
