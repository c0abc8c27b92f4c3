//! A diver's figure. It breathes, and leaves the wake that its shoal swims along.

use engine::{Behaviour, Callback, Group, Groups, Handle, Method, Reflect, Value, World};
use ui::ease;
use ui::paint::{Vec2, vec2};

use super::actor::Actor;
use super::particle::{Burst, emit};
use super::scene::{Canvas, Scene};
use crate::board::{Stratum, THING_DEPTH};
use crate::figure::Figure;

/// In a rewind, a fading copy of the diver is left every so many cells along its wake.
const ECHO_GAP: f32 = 0.6;
const ECHOES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct DiverFigure {
    pub number: usize,
    pub figure: Figure,
    pub actor: Actor,
    /// From 0 on the front plane to 1 in the recess.
    sunk: f32,
}

impl DiverFigure {
    fn breathe(world: &mut World<Scene>, me: Handle, _: &[Value]) {
        let [chance] = world.state.roll();
        if let Some(Self { actor, .. }) = world.get(me).filter(|_| chance < 0.45) {
            let mouth = Vec2::from_angle(actor.angle).rotate(vec2(0.2 * actor.pose.heading, -0.3));
            let at = actor.at + mouth;
            emit(world, &Burst::BREATH, at, Vec2::ZERO);
        }
    }
}

impl Reflect for DiverFigure {}

impl Behaviour<Scene> for DiverFigure {
    const GROUPS: Groups = Groups::UPDATEABLE.with(Group::Renderable);
    const ORDER: u8 = 1;
    const METHODS: &[(&str, Method<Scene>)] = &[("breathe", Self::breathe)];

    fn init(world: &mut World<Scene>, me: Handle) {
        let set = world.set_periodic(Callback::method(me, "breathe"), 1, 0);
        set.expect("a figure has this method");
    }

    fn update(world: &mut World<Scene>, me: Handle) {
        let Some((this, scene)) = world.with_state::<Self>(me) else {
            return;
        };
        let Some(diver) = scene.divers.get(this.number) else {
            return;
        };
        this.actor
            .follow(diver, scene.step, scene.options.reduced_motion);
        let in_recess = diver.within == scene.open;
        this.sunk = ease::approach(this.sunk, f32::from(in_recess), 5.0 * scene.step);
        scene.wakes[this.number].extend(this.actor.at, this.actor.angle);
    }

    fn render(world: &World<Scene>, me: Handle, canvas: &mut Canvas) {
        let (Some(this), Stratum::Front) = (world.get::<Self>(me), canvas.stratum) else {
            return;
        };
        let actor = &this.actor;
        let scene = &world.state;
        canvas
            .painter
            .transformed(canvas.lens.recession(THING_DEPTH * this.sunk), |painter| {
                for echo in (1..=ECHOES).rev().filter(|_| scene.rewinding > 0.0) {
                    let offset = scene.wakes[this.number].behind(echo as f32 * ECHO_GAP) - actor.at;
                    painter.faded(0.3 * scene.rewinding / echo as f32, |painter| {
                        painter.moved(offset, |painter| actor.draw(painter, &this.figure));
                    });
                }
                actor.draw(painter, &this.figure);
            });
    }
}
