//! What makes a thing move smoothly when the rules change it at a stroke.

use engine::{Behaviour, Groups, Handle, Reflect, World};
use ui::ease;
use ui::paint::Vec2;

use super::state::StageState;
use crate::looks::DrawnThing;

const LIGHT_SECONDS: f32 = 0.3;
const JOLT_SECONDS: f32 = 0.9;
/// A move of about a cell, such as a crate's, is slid through. A longer one is not.
const SLID: std::ops::Range<f32> = 0.75..3.0;

#[derive(Clone, Debug, Default)]
pub(super) struct ThingAnimation {
    /// Where the level has it and whether it is lit there; `None` until it is first seen.
    goal: Option<(Vec2, f32)>,
    /// From there back to where it is drawn: for a jump, and for the part of a tick to come.
    slide: Vec2,
    lag: Vec2,
    pub lit: f32,
    pub jolt: f32,
}

impl ThingAnimation {
    pub fn aim(&mut self, thing: &DrawnThing, lag: Vec2) {
        match self.goal.replace((thing.at, thing.lit)) {
            None => self.lit = thing.lit,
            Some((was, _)) if SLID.contains(&was.distance(thing.at)) => {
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
    }
}

impl Reflect for ThingAnimation {}

impl Behaviour<StageState> for ThingAnimation {
    const GROUPS: Groups = Groups::UPDATEABLE;

    fn update(world: &mut World<StageState>, me: Handle) {
        let Some((this, state)) = world.with_state::<Self>(me) else {
            return;
        };
        let lit = this.goal.map_or(0.0, |(_, lit)| lit);
        this.lit = ease::approach(this.lit, lit, state.step / LIGHT_SECONDS);
        this.jolt = ease::approach(this.jolt, 0.0, state.step / JOLT_SECONDS);
        this.slide *= ease::follow(1.0, 0.0, 0.05, state.step);
    }
}
