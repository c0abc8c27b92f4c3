//! A diver's figure. It breathes, and leaves the wake that its shoal swims along.

use engine::{Behaviour, Callback, Group, Groups, Handle, Method, Reflect, Value, World};
use ui::ease;
use ui::paint::{Vec2, vec2};

use super::particle::{Burst, emit};
use super::pose::SmoothedPose;
use super::state::{Canvas, StageState};
use crate::board::{DrawPass, THING_DEPTH};
use crate::figure::Figure;

/// In a rewind, a fading copy of the diver is left every so many cells along its wake.
const ECHO_GAP: f32 = 0.6;
const ECHOES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct DiverFigure {
    pub number: usize,
    pub figure: Figure,
    pub body: SmoothedPose,
    /// From 0 on the front plane to 1 in the recess.
    sunk: f32,
}

impl DiverFigure {
    fn breathe(world: &mut World<StageState>, me: Handle, _: &[Value]) {
        let [chance] = world.state.roll();
        if let Some(Self { body, .. }) = world.get(me).filter(|_| chance < 0.45) {
            let mouth = Vec2::from_angle(body.angle).rotate(vec2(0.2 * body.pose.heading, -0.3));
            let at = body.at + mouth;
            emit(world, &Burst::BREATH, at, Vec2::ZERO);
        }
    }
}

impl Reflect for DiverFigure {}

impl Behaviour<StageState> for DiverFigure {
    const GROUPS: Groups = Groups::UPDATEABLE.with(Group::Renderable);
    const ORDER: u8 = 1;
    const METHODS: &[(&str, Method<StageState>)] = &[("breathe", Self::breathe)];

    fn init(world: &mut World<StageState>, me: Handle) {
        let set = world.set_periodic(Callback::method(me, "breathe"), 1, 0);
        set.expect("a figure has this method");
    }

    fn update(world: &mut World<StageState>, me: Handle) {
        let Some((this, state)) = world.with_state::<Self>(me) else {
            return;
        };
        let Some(diver) = state.divers.get(this.number) else {
            return;
        };
        this.body
            .follow(diver, state.step, state.options.reduced_motion);
        let in_recess = diver.within == state.open;
        this.sunk = ease::approach(this.sunk, f32::from(in_recess), 5.0 * state.step);
        state.wakes[this.number].extend(this.body.at, this.body.angle);
    }

    fn render(world: &World<StageState>, me: Handle, canvas: &mut Canvas) {
        let (Some(this), DrawPass::Front) = (world.get::<Self>(me), canvas.pass) else {
            return;
        };
        let body = &this.body;
        let state = &world.state;
        canvas
            .painter
            .transformed(canvas.lens.recession(THING_DEPTH * this.sunk), |painter| {
                for echo in (1..=ECHOES).rev().filter(|_| state.rewinding > 0.0) {
                    let offset = state.wakes[this.number].behind(echo as f32 * ECHO_GAP) - body.at;
                    painter.faded(0.3 * state.rewinding / echo as f32, |painter| {
                        painter.moved(offset, |painter| body.draw(painter, &this.figure));
                    });
                }
                body.draw(painter, &this.figure);
            });
    }
}
