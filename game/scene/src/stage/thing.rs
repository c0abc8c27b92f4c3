//! What makes a thing move smoothly when the rules change it at a stroke.

use std::collections::VecDeque;

use engine::{Behaviour, Cue, Groups, Handle, Reflect, World};
use rules::cues::trace;
use ui::ease;
use ui::paint::Vec2;

use super::state::StageState;
use crate::looks::DrawnThing;

const LIGHT_SECONDS: f32 = 0.3;
const JOLT_SECONDS: f32 = 0.9;
/// A move of about a cell, such as a crate's, is slid through. A longer one is not.
const SLID: std::ops::Range<f32> = 0.75..3.0;
/// A way that the rules have traced is swum in this many seconds, however long it is.
pub(super) const SWIM_SECONDS: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub(super) struct ThingAnimation {
    /// Where the level has it and whether it is lit there; `None` until it is first seen.
    goal: Option<(Vec2, f32)>,
    /// From there back to where it is drawn: for a jump, and for the part of a tick to come.
    slide: Vec2,
    lag: Vec2,
    /// The points that it has yet to swim through, and the seconds left for them.
    way: VecDeque<Vec2>,
    way_seconds: f32,
    swimming: Vec2,
    pub lit: f32,
    pub jolt: f32,
}

impl ThingAnimation {
    pub fn hear(&mut self, cue: &Cue) {
        if cue.name == trace::WAY {
            self.way.push_back(cue.at.to_vec2());
            self.way_seconds = SWIM_SECONDS;
        } else if !trace::ALL.contains(&cue.name.as_str()) {
            self.jolt = 1.0;
        }
    }

    pub fn is_swimming(&self) -> bool {
        !self.way.is_empty()
    }

    pub fn aim(&mut self, thing: &DrawnThing, lag: Vec2) {
        // A rewind has put it somewhere else.
        if self.way.back().is_some_and(|end| *end != thing.at) {
            self.way.clear();
        }
        match self.goal.replace((thing.at, thing.lit)) {
            None => self.lit = thing.lit,
            Some((was, _)) if self.is_swimming() || SLID.contains(&was.distance(thing.at)) => {
                self.slide += was - thing.at
            }
            Some(_) => {}
        }
        self.lag = lag;
    }

    pub fn dress(&self, thing: &mut DrawnThing) {
        thing.at += self.slide + self.lag;
        thing.lit = self.lit;
        thing.jolt = self.jolt;
        thing.swimming = self.swimming;
    }

    /// Gives the way that it heads.
    fn swim(&mut self, goal: Vec2, step: f32) -> Vec2 {
        let from = goal + self.slide;
        let mut at = from;
        let length =
            self.way.front().map_or(0.0, |next| next.distance(at)) + self.way.len() as f32 - 1.0;
        let mut stride = length * step / self.way_seconds.max(step).max(f32::EPSILON);
        self.way_seconds -= step;
        while let Some(&next) = self.way.front() {
            let apart = at.distance(next);
            at = at.move_towards(next, stride);
            if apart > stride + 1e-3 {
                break;
            }
            stride -= apart;
            self.way.pop_front();
        }
        self.slide = at - goal;
        (at - from).normalize_or_zero()
    }
}

impl Reflect for ThingAnimation {}

impl Behaviour<StageState> for ThingAnimation {
    const GROUPS: Groups = Groups::UPDATEABLE;

    fn update(world: &mut World<StageState>, me: Handle) {
        let Some((this, state)) = world.with_state::<Self>(me) else {
            return;
        };
        let (goal, lit) = this.goal.unwrap_or_default();
        this.lit = ease::approach(this.lit, lit, state.step / LIGHT_SECONDS);
        let mut heading = Vec2::ZERO;
        if this.is_swimming() {
            heading = this.swim(goal, state.step);
        } else {
            // What struck it on the way shows once it has arrived.
            this.jolt = ease::approach(this.jolt, 0.0, state.step / JOLT_SECONDS);
            this.slide *= ease::follow(1.0, 0.0, 0.07, state.step);
        }
        let turning = ease::follow(
            0.0,
            1.0,
            if heading == Vec2::ZERO { 0.4 } else { 0.08 },
            state.step,
        );
        this.swimming = this.swimming.lerp(heading, turning);
    }
}
