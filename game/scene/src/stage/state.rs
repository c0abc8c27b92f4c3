//! What the stage's entities share: this frame's reading of the level, and what they draw on.

use engine::Shared;
use rules::{Colour, MOST_DIVERS};
use smallvec::SmallVec;
use ui::paint::{Painter, Vec2};

use super::Options;
use super::reading::DiverReading;
use super::wake::Wake;
use crate::board::{DrawPass, Lens};
use crate::scatter::scatter;

/// The area event that the camera calls on what it can see.
pub(super) const SEEN: &str = "seen";

#[derive(Clone, Debug, Default)]
pub(super) struct StageState {
    pub options: Options,
    /// The length of this frame, and the time since the stage was made.
    pub step: f32,
    pub seconds: f32,
    /// From 0, as time runs forward, to 1 in a rewind.
    pub rewinding: f32,
    pub divers: SmallVec<[DiverReading; 4]>,
    /// Each diver's, as its figure has just left it.
    pub wakes: [Wake; MOST_DIVERS],
    /// The diver that the camera belongs to.
    pub player: usize,
    /// Where the entity named `camera` is, which the view follows in place of the diver.
    pub camera_target: Option<Vec2>,
    /// The colour that is recessed.
    pub open: Colour,
    /// As of the last frame drawn.
    pub lens: Option<Lens>,
    rolls: u32,
}

impl StageState {
    /// Fresh numbers from 0 up to 1.
    pub fn roll<const N: usize>(&mut self) -> [f32; N] {
        self.rolls = self.rolls.wrapping_add(1);
        scatter(self.rolls)
    }

    /// The way that is up on screen, in the floor's frame.
    pub fn up(&self) -> Vec2 {
        let angle = self.lens.map_or(0.0, |lens| lens.angle());
        Vec2::from_angle(-angle).rotate(Vec2::NEG_Y)
    }
}

impl Shared for StageState {
    type Canvas<'a> = Canvas<'a>;
}

/// The painter is in cells, at the depth of this pass.
pub(super) struct Canvas<'a> {
    pub painter: &'a mut Painter,
    pub pass: DrawPass,
    pub lens: &'a Lens,
}
