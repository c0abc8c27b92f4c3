//! Weed on the ledges. It sleeps, costing nothing, until the camera's frustum wakes it.

use engine::{
    Batch, Behaviour, Callback, Cell, Fate, Group, Groups, Handle, Method, Node, Reflect, Value,
    World,
};
use glam::{Affine3A, Quat, Vec3, vec3};
use rules::{Colour, Grid};
use ui::ease;
use ui::paint::{Outline, Painter, Vec2, vec2};

use super::reading::DiverReading;
use super::state::{Canvas, SEEN, StageState};
use crate::board::{DrawPass, angle_of, centre_of};
use crate::colours;
use crate::diorama::DEPTH;
use crate::model::{Material, Modeller};
use crate::scatter::scatter;

/// The share of ledges that have weed, and about the most tufts on one floor.
const DENSITY: f32 = 0.3;
const MOST: f32 = 3000.0;
/// How long it stays awake out of sight, in seconds.
const VIGIL: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Weed {
    pub colour: Colour,
    last_seen: f32,
    /// How far it has grown since its colour opened, and how far a passing diver has bent it.
    growth: f32,
    bend: f32,
}

/// Where weed grows: on some of the ledges that a diver would first stand on, in each colour.
pub(super) fn beds(grid: &Grid) -> impl Iterator<Item = (Cell, Colour)> {
    let cells = (grid.width() * grid.height()) as f32;
    let density = DENSITY.min(4.0 * MOST / cells);
    let coloured = grid.bounds().cells().map(|cell| (cell, grid.get(cell)));
    coloured.filter(move |&(cell, colour)| {
        let on_ledge =
            colour != Colour::Stone && grid.get(cell.step(colour.first_down())) != colour;
        on_ledge && scatter::<1>(seed(cell))[0] < density
    })
}

fn seed(cell: Cell) -> u32 {
    (cell.y * Grid::MAX_SIDE + cell.x) as u32
}

impl Weed {
    fn wake(world: &mut World<StageState>, me: Handle, _: &[Value]) {
        if let Some((this, state)) = world.with_state::<Self>(me) {
            this.last_seen = state.seconds;
        }
        world.set_group(me, Group::Updateable, true);
        world.set_group(me, Group::Renderable, true);
    }

    fn grow(&mut self, cell: Cell, diver: &DiverReading, state: &StageState) {
        let is_open = state.open == self.colour;
        let is_brushed = is_open && diver.at.distance(centre_of(cell)) < 0.7;
        let (push, lag) = match is_brushed {
            true => (0.12 * diver.velocity.x, 0.06),
            false => (0.0, 0.5),
        };
        self.bend = ease::follow(self.bend, push, lag, state.step);
        let pace = if is_open { 1.5 } else { 8.0 };
        self.growth = ease::approach(self.growth, f32::from(is_open), state.step * pace);
    }

    /// One of the world's growths. It keeps to the back wall, behind anything that matters.
    fn model(&self, cell: Cell, state: &StageState, modeller: &mut Modeller) {
        let [_, x, tall, phase, choice] = scatter(seed(cell));
        let all = state
            .world
            .as_ref()
            .map_or(&[][..], |world| &world.dressing);
        let Some(growth) = all.get((choice * all.len() as f32) as usize) else {
            return;
        };
        let size = growth.size * (0.7 + 0.3 * tall) * ease::out(self.growth);
        let root = vec3(0.5 * x - 0.25, 0.5, DEPTH - 0.22 - 0.25 * phase);
        let turn = Quat::from_rotation_z(0.5 * self.bend * growth.shape.sway.x.ceil());
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, root);
        let sway = growth.shape.sway * 2.5 * f32::from(!state.options.reduced_motion);
        let material = Material {
            colour: growth.colour,
            glow: growth.glow.max(0.4),
            gloss: growth.shape.gloss,
        };
        let upright = -angle_of(self.colour.first_down());
        modeller.placed(centre_of(cell).extend(0.0), upright, |modeller| {
            let phase = 1.6 * state.seconds + 6.0 * phase;
            modeller.put_swaying(&growth.shape.model, place, material, (sway, phase));
        });
    }

    fn draw(&self, cell: Cell, state: &StageState, painter: &mut Painter) {
        let upright = -angle_of(self.colour.first_down());
        let [_, x, tall, phase] = scatter(seed(cell));
        let sway = f32::from(!state.options.reduced_motion) * 0.13;
        let colour = colours::WEED.mix(colours::cell(self.colour), 0.5);
        painter.placed(centre_of(cell), upright, Vec2::ONE, |painter| {
            for (side, height) in [(-1.0, 0.65), (0.0, 1.0), (1.0, 0.8)] {
                let height = height * (0.3 + 0.3 * tall) * ease::out(self.growth);
                let blade = |n: u8| {
                    let up = f32::from(n) / 4.0;
                    let wave = sway * (1.6 * state.seconds + 6.0 * phase + side - 3.5 * up).sin();
                    let lean = height * up * (0.25 * side + wave + self.bend * up);
                    vec2(0.5 * x - 0.25 + 0.06 * side + lean, 0.5 - height * up)
                };
                let spine: Outline = (0..=4).map(blade).collect();
                painter.tapered(&spine, (0.055, 0.015), colour);
            }
        });
    }
}

impl Reflect for Weed {}

impl Behaviour<StageState> for Weed {
    const GROUPS: Groups = Groups::NONE;
    const BATCHED: bool = true;
    const METHODS: &[(&str, Method<StageState>)] = &[("wake", Self::wake)];

    fn init(world: &mut World<StageState>, me: Handle) {
        world.create_event(SEEN);
        let subscribed = world.subscribe(SEEN, Callback::method(me, "wake"));
        subscribed.expect("weed has this method");
    }

    fn advance(tufts: Batch<Self>, state: &StageState) {
        let Some(diver) = state.divers.get(state.player) else {
            return;
        };
        tufts.for_each(|tuft, node| {
            tuft.grow(node.transform.position.cell(), diver, state);
            match state.seconds - tuft.last_seen > VIGIL {
                true => Fate::Sleep,
                false => Fate::Stay,
            }
        });
    }

    fn render_batch(tufts: &[Self], nodes: &[Node], state: &StageState, canvas: &mut Canvas) {
        for (tuft, node) in tufts.iter().zip(nodes).filter(|(it, _)| it.growth > 0.0) {
            let cell = node.transform.position.cell();
            match canvas {
                Canvas::Models(modeller) => tuft.model(cell, state, modeller),
                Canvas::Paint(painter, DrawPass::Back) if !state.is_modelled => {
                    tuft.draw(cell, state, painter);
                }
                Canvas::Paint(..) => {}
            }
        }
    }
}
