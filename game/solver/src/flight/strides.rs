//! What a few ticks do to a body, played once and then remembered.
//!
//! A stride is played on the rules' own movement, through a view that notes each cell that it asks
//! about. The same pose then comes to the same wherever those few cells are alike: in another part
//! of the floor, in the other colour, or after a crate has moved.

use engine::{Cell, CellRect, Direction, Fixed, Point};
use rules::{Colour, Control, Diver, DiverState, Input, TerrainView};

use super::nearby::{self, Felt, REACH, Reads, Standpoint, Surveyor};
use super::poses::{PoseId, Poses};
use super::repertoire::STRIDE;
use super::{Body, Scene};
use crate::pilot::{self, Pilotable};

const NONE: u32 = u32::MAX;
/// A pose has a list of strides for each way to steer and jump, one for settling, and one for the rest.
const LISTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// For so many ticks, or until the body is on the ground.
    Hold(Input, u16),
    /// Until it rests on a footing.
    Settle,
}

impl Action {
    #[inline]
    fn list(self) -> usize {
        match self {
            Self::Hold(input, STRIDE) => {
                (input.steer() + 1) as usize + 3 * usize::from(input.holds(Control::Jump))
            }
            Self::Settle => 6,
            Self::Hold(..) => 7,
        }
    }
}

/// Why a stride ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// Its ticks ran out.
    Flying,
    /// On the ground, or at rest in a current.
    Landed,
    /// On ground where a current lets nobody rest.
    Swept,
    OnTip,
    Pushed,
    Shifted,
    Lost,
}

/// The body's centre goes into another cell, which lies so far to its right and toward its feet.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub after_ticks: u16,
    pub x: i8,
    pub y: i8,
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub pose: PoseId,
    pub stop: Stop,
    pub ticks: u16,
    /// One bit for each down that it was turned to.
    pub downs: u8,
    /// The body's new down and colour, if it has either.
    pub turned: Option<(Direction, Colour)>,
    /// Whether it was turned, or a current took it or let it go.
    pub is_diverted: bool,
    first_step: u32,
    steps: u16,
}

#[derive(Clone, Copy)]
struct Known {
    action: Action,
    felt: Felt,
    /// Marks point one way on the floor, and a body on the very edge of two cells is in the eastern
    /// or the southern. A stride that met either holds only for one down and colour.
    only_for: Option<(Direction, Colour)>,
    /// What the terrain had anywhere: forces, and ramps.
    features: (bool, bool),
    stride: Stride,
    next: u32,
}

#[derive(Default)]
pub(super) struct Strides {
    pub poses: Poses,
    /// For each pose, the first of each of its lists.
    lists: Vec<[u32; LISTS]>,
    known: Vec<Known>,
    steps: Vec<Step>,
    /// The steps beyond these are of a stride that is not remembered.
    steps_kept: usize,
    surveyor: Surveyor,
    features: (bool, bool),
    /// How many strides were looked up, and ticks played.
    pub work: u64,
}

impl Strides {
    /// Returns the body's pose. Until the next call, every stride is on this scene's terrain.
    pub fn begin(&mut self, body: &Body, scene: Scene) -> PoseId {
        self.surveyor.turn_to(scene.terrain);
        self.features = (scene.terrain.has_forces(), scene.terrain.has_ramps());
        self.pose_of(body, scene)
    }

    fn pose_of(&mut self, body: &Body, scene: Scene) -> PoseId {
        let pose = self.poses.of(body, scene.has_edited_machine);
        self.lists.resize(self.poses.len(), [NONE; LISTS]);
        pose
    }

    pub fn bytes(&self) -> usize {
        self.poses.bytes()
            + self.lists.capacity() * size_of::<[u32; LISTS]>()
            + self.known.capacity() * size_of::<Known>()
            + self.steps.capacity() * size_of::<Step>()
    }

    /// Of the stride that was last taken.
    #[inline]
    pub fn steps(&self, stride: &Stride) -> &[Step] {
        &self.steps[stride.first_step as usize..][..stride.steps.into()]
    }

    /// `ticks` have passed since the flight began.
    #[inline]
    pub fn take(
        &mut self,
        (pose, from, ticks): (PoseId, Standpoint, u16),
        action: Action,
        scene: &Scene,
    ) -> Stride {
        self.work += 1;
        let may_meet_lift =
            scene.has_lifts() && scene.has_lifts_in(CellRect::sized(from.cell, 1, 1).grown(REACH));
        let nearby = self.surveyor.nearby(from);
        let mut next = self.lists[pose as usize][action.list()];
        while let Some(known) = self.known.get(next as usize).filter(|_| !may_meet_lift) {
            if known.felt.holds_in(nearby)
                && known.action == action
                && known.features == self.features
                && known.only_for.is_none_or(|it| it == (from.down, from.open))
            {
                return known.stride;
            }
            next = known.next;
        }
        self.play((pose, from, ticks), action, scene, !may_meet_lift)
    }

    #[inline(never)]
    fn play(
        &mut self,
        (pose, from, ticks): (PoseId, Standpoint, u16),
        action: Action,
        scene: &Scene,
        may_keep: bool,
    ) -> Stride {
        let reads = Reads::new(from);
        let mut scene = *scene;
        scene.reads = may_keep.then_some(&reads);
        self.steps.truncate(self.steps_kept);
        let body = self.poses[pose].body(from, ticks);
        let mut strider = Strider {
            scene,
            body,
            cell: from.cell,
            first_tick: ticks,
            first_down: from.down,
            steps: &mut self.steps,
            downs: 0,
            is_diverted: false,
            was_on_edge: is_on_edge(body.at),
            stop: None,
        };
        let stop = match action {
            Action::Hold(input, ticks) => strider.hold(input, ticks),
            Action::Settle => strider.settle(),
        };
        let Strider {
            body,
            downs,
            is_diverted,
            was_on_edge,
            ..
        } = strider;
        let turn = (from.down, from.open);
        let stride = Stride {
            pose: self.pose_of(&body, scene),
            stop,
            ticks: body.ticks - ticks,
            downs,
            turned: Some((body.diver.down, body.diver.open)).filter(|it| *it != turn),
            is_diverted,
            first_step: self.steps_kept as u32,
            steps: (self.steps.len() - self.steps_kept) as u16,
        };
        self.work += u64::from(stride.ticks);
        if let Some(felt) = reads.felt(self.surveyor.nearby(from)).filter(|_| may_keep) {
            let is_particular = felt.has_marks() || was_on_edge || scene.has_edited_machine;
            let first = &mut self.lists[pose as usize][action.list()];
            self.known.push(Known {
                action,
                felt,
                only_for: is_particular.then_some(turn),
                features: self.features,
                stride,
                next: std::mem::replace(first, self.known.len() as u32),
            });
            self.steps_kept = self.steps.len();
        }
        stride
    }
}

#[inline]
fn is_on_edge(at: Point) -> bool {
    (at.x + Fixed::HALF).is_whole() || (at.y + Fixed::HALF).is_whole()
}

/// A body in the course of one stride.
struct Strider<'a> {
    scene: Scene<'a>,
    body: Body,
    cell: Cell,
    first_tick: u16,
    first_down: Direction,
    steps: &'a mut Vec<Step>,
    downs: u8,
    is_diverted: bool,
    was_on_edge: bool,
    /// What the last tick ended it with.
    stop: Option<Stop>,
}

impl Strider<'_> {
    fn hold(&mut self, input: Input, ticks: u16) -> Stop {
        for _ in 0..ticks {
            self.tick(input);
            let Body { diver, at, .. } = &self.body;
            if let Some(stop) = self.stop {
                return stop;
            } else if diver.grounded {
                let is_moving = diver.velocity.x != Fixed::ZERO;
                let is_swept = is_moving && pilot::is_swept(diver, *at, self.terrain());
                return if is_swept { Stop::Swept } else { Stop::Landed };
            } else if diver.is_at_rest() && input.steer() == 0 {
                return Stop::Landed;
            }
        }
        Stop::Flying
    }

    fn settle(&mut self) -> Stop {
        match pilot::settle(self, None) {
            true if pilot::is_on_tip(&self.body.diver, self.body.at, self.terrain()) => Stop::OnTip,
            true => Stop::Landed,
            false => Stop::Lost,
        }
    }
}

impl Pilotable for Strider<'_> {
    #[inline]
    fn diver(&self) -> Option<(&Diver, Point)> {
        (self.stop != Some(Stop::Lost)).then_some((&self.body.diver, self.body.at))
    }

    #[inline]
    fn terrain(&self) -> impl TerrainView {
        self.scene.around(&self.body)
    }

    #[inline]
    fn tick(&mut self, input: Input) {
        let is_floating = |body: &Body| body.diver.state == DiverState::Floating;
        let was_floating = is_floating(&self.body);
        let deeds = self.scene.step(&mut self.body, input);
        let cell = self.body.at.cell();
        self.was_on_edge |= is_on_edge(self.body.at);
        if cell != self.cell {
            let from = std::mem::replace(&mut self.cell, cell);
            let (x, y) = nearby::into_frame(self.first_down, cell.x - from.x, cell.y - from.y);
            self.steps.push(Step {
                after_ticks: self.body.ticks - self.first_tick,
                x: x as i8,
                y: y as i8,
            });
        }
        let Some(deeds) = deeds else {
            self.stop = Some(Stop::Lost);
            return;
        };
        self.downs |= u8::from(deeds.turned) << self.body.diver.down as u8;
        self.is_diverted |= deeds.turned || was_floating != is_floating(&self.body);
        self.stop =
            (deeds.pushed.then_some(Stop::Pushed)).or(deeds.shifted.then_some(Stop::Shifted));
    }
}

#[cfg(test)]
mod tests {
    use engine::Random;
    use rules::{Level, Setup};

    use super::*;
    use crate::tests::random_floors::random_floor;

    fn ending(strides: &Strides, stride: &Stride) -> impl PartialEq + use<> {
        let steps = strides.steps(stride).iter();
        let steps: Vec<_> = steps.map(|it| (it.after_ticks, it.x, it.y)).collect();
        let pose = &strides.poses[stride.pose];
        (stride.stop, stride.ticks, stride.turned, pose.future, steps)
    }

    #[test]
    fn a_remembered_stride_is_what_playing_it_afresh_gives() {
        for seed in 0..45 {
            let Ok(level) = Level::load(&random_floor(seed), &Setup::default()) else {
                continue;
            };
            let scene = Scene::new(&level);
            let random = &mut Random::new(seed);
            let mut strides = Strides::default();
            let cells = level.terrain().grid().bounds().cells();
            for cell in cells.filter(|it| level.terrain().colour(*it) != Colour::Stone) {
                let mut body = Body::of(&level).unwrap();
                body.at = cell.centre();
                body.diver.state = DiverState::Falling;
                let mut pose = strides.begin(&body, scene);
                let mut from = Standpoint {
                    cell,
                    down: Direction::ALL[random.below(4)],
                    open: level.terrain().colour(cell),
                };
                for _ in 0..30 {
                    let input = Input::toward(random.between(-1, 1));
                    let inputs = [input, input.with(Control::Jump)];
                    let action = match random.below(5) {
                        4 => Action::Settle,
                        nth => Action::Hold(inputs[nth % 2], STRIDE),
                    };
                    let afresh = strides.play((pose, from, 0), action, &scene, false);
                    let expected = ending(&strides, &afresh);
                    let stride = strides.take((pose, from, 0), action, &scene);
                    assert!(
                        ending(&strides, &stride) == expected,
                        "floor {seed}, {cell}"
                    );
                    for step in strides.steps(&stride) {
                        let (x, y) = nearby::out_of_frame(from.down, step.x.into(), step.y.into());
                        from.cell = from.cell.offset(x, y);
                    }
                    (from.down, from.open) = stride.turned.unwrap_or((from.down, from.open));
                    pose = stride.pose;
                }
            }
        }
    }
}
