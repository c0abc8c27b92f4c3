//! Weed on the ledges. It sleeps, costing nothing, until the camera's frustum wakes it.

use engine::{
    Behaviour, Callback, Cell, Direction, Group, Groups, Handle, Method, Reflect, Value, World,
};
use rules::{Colour, Grid};
use ui::ease;
use ui::paint::{Outline, Vec2, vec2};

use super::scene::{Canvas, SEEN, Scene};
use crate::board::{Stratum, angle_of, centre_of};
use crate::colours;
use crate::scatter::scatter;

/// The share of ledges that have weed, and about the most tufts on one floor.
const DENSITY: f32 = 0.22;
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
    fn wake(world: &mut World<Scene>, me: Handle, _: &[Value]) {
        if let Some((this, scene)) = world.with_state::<Self>(me) {
            this.last_seen = scene.seconds;
        }
        Self::set_awake(world, me, true);
    }

    fn set_awake(world: &mut World<Scene>, me: Handle, awake: bool) {
        world.set_group(me, Group::Updateable, awake);
        world.set_group(me, Group::Renderable, awake);
    }
}

impl Reflect for Weed {}

impl Behaviour<Scene> for Weed {
    const GROUPS: Groups = Groups::NONE;
    const METHODS: &[(&str, Method<Scene>)] = &[("wake", Self::wake)];

    fn init(world: &mut World<Scene>, me: Handle) {
        world.create_event(SEEN);
        let subscribed = world.subscribe(SEEN, Callback::method(me, "wake"));
        subscribed.expect("weed has this method");
    }

    fn update(world: &mut World<Scene>, me: Handle) {
        let at = centre_of(world.cell(me).unwrap_or_default());
        let Some((this, scene)) = world.with_state::<Self>(me) else {
            return;
        };
        let Some(diver) = scene.divers.get(scene.star) else {
            return;
        };
        let is_open = scene.open == this.colour;
        let brushed = is_open && diver.at.distance(at) < 0.7;
        let push = if brushed {
            0.12 * diver.velocity.x
        } else {
            0.0
        };
        this.bend = ease::follow(
            this.bend,
            push,
            if brushed { 0.06 } else { 0.5 },
            scene.step,
        );
        this.growth = ease::approach(
            this.growth,
            f32::from(is_open),
            scene.step * if is_open { 1.5 } else { 8.0 },
        );
        if scene.seconds - this.last_seen > VIGIL {
            Self::set_awake(world, me, false);
        }
    }

    fn render(world: &World<Scene>, me: Handle, canvas: &mut Canvas) {
        let (Some(this), Some(cell)) = (world.get::<Self>(me), world.cell(me)) else {
            return;
        };
        if canvas.stratum != Stratum::Back || this.growth == 0.0 {
            return;
        }
        let down: Direction = this.colour.first_down();
        let [_, x, tall, phase] = scatter(seed(cell));
        let sway = f32::from(!world.state.options.reduced_motion) * 0.13;
        let colour = colours::WEED.mix(colours::cell(this.colour), 0.5);
        canvas
            .painter
            .placed(centre_of(cell), -angle_of(down), Vec2::ONE, |painter| {
                for (side, height) in [(-1.0, 0.65), (0.0, 1.0), (1.0, 0.8)] {
                    let height = height * (0.3 + 0.3 * tall) * ease::out(this.growth);
                    let blade = |n: u8| {
                        let up = f32::from(n) / 4.0;
                        let wave = sway
                            * (1.6 * world.state.seconds + 6.0 * phase + side - 3.5 * up).sin();
                        let lean = height * up * (0.25 * side + wave + this.bend * up);
                        vec2(0.5 * x - 0.25 + 0.06 * side + lean, 0.5 - height * up)
                    };
                    painter.tapered(
                        &(0..=4).map(blade).collect::<Outline>(),
                        (0.055, 0.015),
                        colour,
                    );
                }
            });
    }
}
