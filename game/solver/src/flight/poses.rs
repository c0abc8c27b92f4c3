//! A body less its cell, its colour and its down: all that it takes from one place to another.

use engine::{Direction, Point, StateKey};
use rules::feel::JUMP_CUT;
use rules::{Colour, Control, Controls, Diver, DiverState, Input};
use rustc_hash::FxHashMap;

use super::Body;
use super::nearby::Standpoint;
use crate::pilot;

pub(super) type PoseId = u32;

pub(super) struct Pose {
    /// As it would be in the white, with its feet to the south.
    pub diver: Diver,
    /// From the middle of its cell, in its own frame.
    pub offset: Point,
    pub held: Input,
    /// Equal for poses that go on alike, whatever is held next.
    pub future: u64,
    /// Equal for poses that come to the same once they have stopped.
    pub footing: u64,
}

/// Whether to press jump, or to let go of it, could make a difference.
#[inline]
pub(super) fn heeds_jump(diver: &Diver, held: Input) -> bool {
    let is_rising = diver.state == DiverState::Jumping && diver.velocity.y < -JUMP_CUT;
    diver.grounded || (is_rising && held.holds(Control::Jump))
}

impl Pose {
    pub fn body(&self, at: Standpoint, ticks: u16) -> Body {
        let mut diver = self.diver;
        diver.down = at.down;
        diver.open = at.open;
        Body {
            diver,
            at: at.cell.centre() + self.offset.out_of_frame(at.down),
            controls: Controls::default().then(self.held),
            ticks,
        }
    }
}

#[derive(Default)]
pub(super) struct Poses {
    all: Vec<Pose>,
    by_key: FxHashMap<u64, PoseId>,
}

impl Poses {
    pub fn of(&mut self, body: &Body, has_edited_machine: bool) -> PoseId {
        let mut upright = *body;
        upright.at = (body.at - body.at.cell().centre()).into_frame(body.diver.down);
        upright.diver.down = Direction::South;
        upright.diver.open = Colour::White;
        let diver_key = upright.diver_key();
        let key = |offset: Point, held: Input| {
            let mut key = StateKey::default();
            key.add((offset.x.raw() as u64) << 32 | u64::from(offset.y.raw() as u32));
            key.add(held.bits().into());
            key.add(diver_key);
            key.finish()
        };
        let Body { diver, at, .. } = upright;
        let held = body.controls.held;
        *self.by_key.entry(key(at, held)).or_insert_with(|| {
            let heeded = match has_edited_machine || heeds_jump(&diver, held) {
                true => held,
                false => held.without(Control::Jump),
            };
            let pose = Pose {
                diver,
                offset: at,
                held,
                future: key(at, heeded),
                footing: key(Point::new(pilot::roughly(at.x), at.y), Input::NONE),
            };
            self.all.push(pose);
            self.all.len() as PoseId - 1
        })
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> usize {
        self.all.capacity() * size_of::<Pose>()
            + self.by_key.capacity() * size_of::<(u64, PoseId)>()
    }
}

impl std::ops::Index<PoseId> for Poses {
    type Output = Pose;

    #[inline]
    fn index(&self, pose: PoseId) -> &Pose {
        &self.all[pose as usize]
    }
}
