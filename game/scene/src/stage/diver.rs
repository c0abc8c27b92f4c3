//! A diver's figure. It breathes, and leaves the wake that its shoal swims along.

use engine::{Behaviour, Callback, Group, Groups, Handle, Method, Reflect, Value, World};
use rules::Colour;
use ui::paint::{Vec2, vec2};

use super::particle::{Burst, emit};
use super::pose::SmoothedPose;
use super::state::{Canvas, StageState};
use crate::board::DrawPass;
use crate::figure::Figure;

/// In a rewind, a fading copy of the diver is left every so many cells along its wake.
const ECHO_GAP: f32 = 0.6;
const ECHOES: usize = 4;
/// It stands this much nearer the eye than things do, so that none hides it.
const NEAREST: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub(super) struct DiverFigure {
    pub number: usize,
    pub figure: Figure,
    pub body: SmoothedPose,
    /// The colour that it is in.
    within: Colour,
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
        this.within = diver.within;
        state.wakes[this.number].extend(this.body.at, this.body.angle);
    }

    fn render(world: &World<StageState>, me: Handle, canvas: &mut Canvas) {
        let Some(this) = world.get::<Self>(me) else {
            return;
        };
        let body = &this.body;
        let state = &world.state;
        let echoes = (1..=ECHOES)
            .rev()
            .filter(|_| state.rewinding > 0.0)
            .map(|echo| {
                let offset = state.wakes[this.number].behind(echo as f32 * ECHO_GAP) - body.at;
                (offset, 0.3 * state.rewinding / echo as f32)
            });
        match canvas {
            Canvas::Models(modeller) => {
                let z = state.wave.depth_of_thing(this.within, body.at);
                body.model(modeller, &this.figure, z - NEAREST);
                let light = 0.22 * state.wave.night() * body.presence;
                modeller.lamp(body.at.extend(z), 1.1, ui::theme::TEAL.alpha(light));
            }
            Canvas::Paint(painter, DrawPass::Front) => {
                for (offset, opacity) in echoes {
                    painter.faded(opacity, |painter| {
                        painter.moved(offset, |painter| body.draw(painter, &this.figure));
                    });
                }
                if !state.is_modelled {
                    body.draw(painter, &this.figure);
                }
            }
            Canvas::Paint(..) => {}
        }
    }
}
