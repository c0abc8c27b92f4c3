//! A game's floors as the storeys of one tower, and the great shoal that circles it.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use engine::{Cell, CellRect, Direction};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use rules::{Colour, Floor, Grid, GridModel, Setup, Thing};
use ui::ease;
use ui::paint::{Painter, Rect};

use crate::board::{Board, Camera, Lens, Mode, Pillars, area_of};
use crate::diorama::FRAME;
use crate::looks::{DrawnThing, FishLook};
use crate::model::Modeller;
use crate::scatter::scatter;
use crate::sea::{SeaView, World};

/// The water between two storeys, in cells.
const GAP: f32 = 2.3;
/// How many storeys are kept above and below the one that is looked at.
const NEAR: usize = 3;
/// Of a larger floor only this much is built.
const LARGEST: CellRect = CellRect::sized(Cell::new(0, 0), 40, 24);
/// The least width, in cells, that the camera makes room for.
const NARROWEST: f32 = 27.0;
/// How far a side floor stands out, in cells.
const ASIDE: f32 = 5.0;
const TILT: Vec2 = vec2(-0.56, -0.1);
/// Seconds by which the camera trails the storey that is chosen.
const LAG: f32 = 0.16;
const MOST_FISH: u32 = 2000;
const MOST_IN_DETAIL: u32 = 150;

/// What a tower is told of one floor.
pub struct StoreyPlan {
    pub floor: Floor,
    pub world: Arc<World>,
    /// It is shown walled up, so as to give nothing away.
    pub is_locked: bool,
    /// It is off the main path, and so stands out to one side.
    pub is_aside: bool,
}

struct Storey {
    model: GridModel,
    board: Board,
    things: Vec<Thing>,
    /// How far its middle is from the tower's axis.
    offset: f32,
}

#[derive(Clone, Copy)]
pub struct TowerView {
    /// Where the tower stands. It runs on past the top and the bottom.
    pub rect: Rect,
    pub mode: Mode,
    /// How many fish the great shoal has.
    pub fish: u32,
    /// The time by which everything swims.
    pub seconds: f32,
}

#[derive(Default)]
pub struct Tower {
    storeys: BTreeMap<usize, Storey>,
    /// The storey that is looked at, with a fraction on the way to the next.
    position: Option<f32>,
    /// The width that the camera makes room for.
    width: f32,
}

impl Storey {
    fn new(plan: StoreyPlan) -> Self {
        let Floor { grid, things, .. } = plan.floor;
        let is_whole = LARGEST.contains(grid.bounds().max);
        let colour = |cell| {
            if plan.is_locked {
                Colour::Stone
            } else {
                grid.get(cell)
            }
        };
        let width = grid.width().min(LARGEST.width());
        let shown = Grid::from_fn(width, grid.height().min(LARGEST.height()), colour);
        let mut model = GridModel::default();
        model.initialize(shown, Vec::new(), Colour::White, Direction::South);
        let mut board = Board::new(&mut model, Mode::Diorama);
        board.world = plan.world;
        Self {
            things: if is_whole && !plan.is_locked {
                things
            } else {
                Vec::new()
            },
            offset: ASIDE * f32::from(plan.is_aside),
            model,
            board,
        }
    }

    fn area(&self) -> Rect {
        area_of(self.model.grid().bounds())
    }
}

impl Tower {
    /// Moves on by `seconds` toward the storey `goal` of `count`, or with `None` jumps to it.
    /// `plan` is asked for each storey as it comes near.
    pub fn approach(
        &mut self,
        (goal, count): (usize, usize),
        seconds: Option<f32>,
        mut plan: impl FnMut(usize) -> StoreyPlan,
    ) {
        let goal = goal as f32;
        let from = self.position.filter(|_| seconds.is_some()).unwrap_or(goal);
        // From far off it sets out from near, so that the storeys between need not be built.
        let from = from.clamp(goal - NEAR as f32, goal + NEAR as f32);
        let seconds = seconds.unwrap_or_default();
        let position = *self.position.insert(ease::follow(from, goal, LAG, seconds));
        let middle = position.round() as usize;
        let near = middle.saturating_sub(NEAR)..count.min(middle + NEAR + 1);
        self.storeys.retain(|index, _| near.contains(index));
        for index in near {
            let storey = (self.storeys.entry(index)).or_insert_with(|| Storey::new(plan(index)));
            storey
                .board
                .update(&mut storey.model, Mode::Diorama, seconds);
        }
        let width = self
            .storeys
            .get(&middle)
            .map_or(0.0, |it| it.area().w + 6.0)
            .max(NARROWEST);
        let is_jump = from == goal && seconds == 0.0 || self.width == 0.0;
        self.width = if is_jump {
            width
        } else {
            ease::follow(self.width, width, 2.0 * LAG, seconds)
        };
    }

    /// Fills the painter's clip with the sea, and draws the tower in it.
    pub fn draw(&mut self, painter: &mut Painter, setup: &Setup, view: TowerView) {
        let position = self.position.unwrap_or_default();
        let nearest = self.storeys.get(&(position.round() as usize));
        let world = nearest.map_or_else(World::usual, |it| it.board.world.clone());
        let tilt = TILT + vec2(0.05 * (0.25 * view.seconds).sin(), 0.0);
        let sea = SeaView {
            tilt: 0.3 * tilt,
            seconds: view.seconds,
            ..SeaView::default()
        };
        world.draw(painter, painter.clip(), sea);

        let middles = self.middles();
        let middle_of = |index: usize| middles.iter().find(|it| it.0 == index).map(|it| it.1);
        let above = middle_of(position as usize).unwrap_or_default();
        let below = middle_of(position as usize + 1).unwrap_or(above);
        let camera = Camera {
            centre: Vec2::Y * (above + (below - above) * position.fract()),
            zoom: (view.rect.w / self.width.max(NARROWEST)).max(0.01),
        };
        let lens = Lens::new(view.rect, camera, LARGEST, 0.0).in_mode(view.mode);
        // As far off as it would be if the tower filled the window.
        let lens = lens.showing(painter.clip()).drawn_back(1.9).tilted(tilt);
        let seen = lens.seen_area().inset(-GAP - FRAME);
        for (index, y) in middles {
            let next = self.storeys.get(&(index + 1)).map(|it| it.area().w);
            let Some(storey) = self.storeys.get_mut(&index) else {
                continue;
            };
            let origin = vec2(storey.offset, y) - storey.area().centre();
            if !storey.area().moved(origin).intersection(seen).is_empty() {
                storey.board.pillars[1] = Pillars {
                    length: if next.is_some() { GAP } else { 12.0 * GAP },
                    within: next,
                };
                let lens = lens.of_neighbour(origin, storey.model.grid().bounds());
                let things = DrawnThing::of_document(storey.model.grid(), setup, &storey.things);
                storey.board.draw(painter, (&storey.model, &lens), &things);
            }
        }
        draw_shoal(painter, &lens, &world, view, 0.56 * self.width);
    }

    /// Each storey's number, and the y of its middle.
    fn middles(&self) -> Vec<(usize, f32)> {
        let mut top = 0.0;
        let middle = |(index, storey): (&usize, &Storey)| {
            let height = storey.area().h;
            top += height + GAP + 2.0 * FRAME;
            (*index, top - height / 2.0)
        };
        self.storeys.iter().map(middle).collect()
    }
}

/// A band of fish that winds round the tower, `radius` from its axis, and grows longer and thicker
/// with each that joins it.
fn draw_shoal(painter: &mut Painter, lens: &Lens, world: &World, view: TowerView, radius: f32) {
    let count = view.fish.min(MOST_FISH);
    let length = (0.32 * (count as f32).sqrt()).min(TAU);
    let thickness = 0.9 * (count as f32).cbrt();
    let mut modeller = Modeller::default();
    modeller.scene = painter.blank_scene();
    for n in 0..count {
        let [along, out, up, phase] = scatter(n + 77);
        let turn = 0.9 + 0.22 * view.seconds - length * along;
        let weave = 0.3 * (0.9 * view.seconds + TAU * phase).sin();
        let radius = radius + thickness * (out - 0.5);
        let y = 3.0 * (1.5 * turn).sin() + thickness * (up - 0.5) + weave + 4.0;
        let at = vec3(radius * turn.sin(), y, -0.45 * radius * turn.cos());
        let heading = Quat::from_rotation_y(-(0.45 * turn.sin()).atan2(turn.cos()));
        let size = Vec3::splat(1.15 + 0.4 * phase);
        let place = Affine3A::from_scale_rotation_translation(
            size,
            heading,
            at + lens.camera().centre.extend(0.5),
        );
        modeller.within(place, |modeller| {
            FishLook::default().model(
                modeller,
                8.0 * view.seconds + TAU * phase,
                count > MOST_IN_DETAIL,
            );
        });
    }
    let mut scene = modeller.scene;
    scene.projection = lens.projection();
    scene.eye = lens.eye();
    scene.lighting = world.lighting(0.0, 0.0);
    painter.scene(scene);
}
