//! What the stage's entities share: this frame's reading of the level, and what they draw on.

use std::sync::Arc;

use engine::Shared;
use rules::{Colour, MOST_DIVERS};
use smallvec::SmallVec;
use ui::paint::Vec2;

use super::Options;
use super::reading::DiverReading;
use super::wake::Wake;
pub(super) use crate::board::Canvas;
use crate::board::Lens;
use crate::diorama::Wave;
use crate::scatter::scatter;
use crate::sea::World;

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
    pub wave: Wave,
    pub world: Option<Arc<World>>,
    /// Where the level was left by, once it is won, and the seconds since.
    pub exit: Option<(Vec2, f32)>,
    /// As of the frame being drawn, or else the last.
    pub lens: Option<Lens>,
    /// Whether this frame has had models, so that what has one need not be painted.
    pub is_modelled: bool,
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
