//! A floor as a deep, lit box of blocks in a stone frame.
//!
//! The blocks in sight are one model, built again when an announcement touches them and on each
//! frame of a shift. So neither a frame nor an edit costs more on a larger floor.

mod heights;
mod light_map;
mod masonry;
mod tiles;
mod wave;

use std::sync::{Arc, LazyLock};

use engine::draw::{Blend, Instance, Model, Rect, Relief, Rgba};
use engine::{Cell, CellRect, Direction};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use rules::{Announcement, GridModel, Subscriber};
use ui::paint::Painter;

use crate::board::{Lens, area_of};
use crate::model::{Builder, Lazy, Modeller, Spot};
use crate::scatter::{noise, scatter};
use crate::sea::{Blocks, World};
use heights::Heights;
use light_map::{Illumination, LightMap};
pub(crate) use masonry::FRAME;
use masonry::{BACK, Mason};
pub(crate) use wave::{DEPTH, Wave};

/// A floor of at most this many cells is built whole. Of a larger one, what is built reaches to a
/// multiple of the second, so that the camera can move a little before it is built again.
const MOST_BUILT_WHOLE: i32 = 1200;
const BUILD_STEP: i32 = 6;
/// From one pillar of the tower to the next, and the height of one of their drums.
const PILLAR_PITCH: f32 = 5.5;
const DRUM: f32 = 1.15;

/// A drum of a pillar, one unit high.
static PILLAR_DRUM: Lazy = LazyLock::new(|| {
    Builder::build(|it| {
        it.rings(5, 9, |along, out| {
            // Its rings are closest at the two ends, where it is rounded off.
            let up = ui::ease::smooth(along.clamp(0.0, 1.0));
            let worn = noise(out * 2.2 + Vec2::new(3.0 * up, 5.0));
            let round = out * (0.56 + 0.03 * worn - 0.14 * (2.0 * along - 1.0).powi(6));
            let shade = 0.7 + 0.3 * worn - 0.35 * (2.0 * along - 1.0).powi(6);
            Spot::from(vec3(round.x, -up, round.y)).coloured(Rgba::BLACK.mix(Rgba::WHITE, shade))
        });
    })
});

/// The pillars between a floor and the storey above or below it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pillars {
    /// In cells. There are none if it is 0.
    pub length: f32,
    /// They stand within a floor of this width, if that is narrower than their own.
    pub within: Option<f32>,
}

/// All that the blocks' model and shadows follow from, but the cells themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Recipe {
    cells: CellRect,
    wave: Wave,
    blocks: Blocks,
    tile_side: u32,
    up: Direction,
    sun: Vec3,
}

#[derive(Debug)]
struct Built {
    recipe: Recipe,
    model: Arc<Model>,
    standing: usize,
    light_map: LightMap,
}

#[derive(Debug)]
pub(crate) struct Diorama {
    subscriber: Subscriber,
    built: Option<Built>,
    is_stale: bool,
}

/// One frame's view of a floor.
pub(crate) struct Sight<'a> {
    pub model: &'a GridModel,
    pub lens: &'a Lens,
    pub world: &'a World,
    pub wave: Wave,
    /// Above and below.
    pub pillars: [Pillars; 2],
    /// The time by which the water moves.
    pub seconds: f32,
}

impl Diorama {
    pub fn new(model: &mut GridModel) -> Self {
        Self {
            subscriber: model.subscribe(),
            built: None,
            is_stale: false,
        }
    }

    pub fn listen(&mut self, model: &mut GridModel) {
        let seen = self.built.as_ref().map(|built| built.recipe.cells.grown(1));
        for news in model.read(self.subscriber) {
            self.is_stale |= match news {
                Announcement::Initialized | Announcement::DimensionsChanged => true,
                Announcement::BlockRegistered(cells) | Announcement::BlockUnregistered(cells) => {
                    seen.is_some_and(|seen| seen.overlaps(cells))
                }
                // These reach it through the wave and the lens.
                Announcement::RotationStarted { .. }
                | Announcement::RotationEnded(_)
                | Announcement::ColourChanged(_) => false,
            };
        }
    }

    /// Draws the blocks, with the models that `modeller` holds, lit by its lamps. That empties it.
    pub fn draw(&mut self, painter: &mut Painter, sight: &Sight, modeller: &mut Modeller) {
        let Sight { lens, world, .. } = sight;
        let night = sight.wave.night();
        let mut lighting = world.lighting(night, lens.angle());
        // The floor stands in clear water: the haze begins behind it.
        lighting.haze_start = BACK;
        add_pillars(modeller, sight);
        let cells = cells_to_build(lens, sight.model.grid().bounds());
        let relief = cells.map(|cells| {
            let recipe = Recipe {
                cells,
                wave: sight.wave,
                blocks: world.blocks,
                tile_side: tiles::side_for(lens.zoom() / painter.pixel()),
                up: lens.up(),
                sun: lighting.sun,
            };
            let built = self.build(sight.model, recipe);
            built.light_map.update(&Illumination {
                lamps: &modeller.lamps,
                casters: &modeller.casters,
                night,
                caustics: world.caustics(night),
                seconds: sight.seconds,
            });
            Relief {
                model: built.model.clone(),
                standing: built.standing,
                light_map: built.light_map.texture.clone(),
                mapped: built.light_map.area,
            }
        });
        let mut scene = modeller.finish();
        scene.projection = lens.projection();
        scene.eye = lens.eye();
        scene.lighting = lighting;
        scene.relief = relief;
        scene.hides = cells.map_or_else(Rect::default, |cells| hidden_by(lens, cells));
        painter.scene(scene);
    }

    fn build(&mut self, model: &GridModel, recipe: Recipe) -> &mut Built {
        let is_stale = std::mem::take(&mut self.is_stale);
        let old = self.built.take_if(|it| is_stale || it.recipe != recipe);
        self.built.get_or_insert_with(|| {
            let heights = Heights::of(model, recipe.cells, &recipe.wave);
            let tiles = tiles::texture(recipe.blocks, recipe.tile_side);
            let mason = Mason::new(recipe.tile_side, recipe.up);
            let (model, standing) = mason.build(&heights, model.grid().bounds(), tiles);
            Built {
                recipe,
                model,
                standing,
                light_map: LightMap::new(
                    &heights,
                    recipe.sun,
                    recipe.tile_side,
                    old.map(|it| it.light_map),
                ),
            }
        })
    }
}

/// What the blocks and most of their frame cover on screen, unless they are seen askew. Where they
/// are built only in part they fall short of this, but that is out of sight.
fn hidden_by(lens: &Lens, cells: CellRect) -> Rect {
    let covered = area_of(cells).inset(0.2 - FRAME);
    let [a, b, c, _] = covered.corners().map(|at| lens.to_screen(at));
    let is_square = lens.tilt() == Vec2::ZERO && (a - b).abs().min_element() < 0.1;
    match is_square {
        true => Rect::around([a, c]),
        false => Rect::default(),
    }
}

/// `None` if none of the floor is in sight.
fn cells_to_build(lens: &Lens, floor: CellRect) -> Option<CellRect> {
    let seen = lens.visible();
    if seen.min.x > seen.max.x || seen.min.y > seen.max.y {
        return None;
    } else if floor.width() * floor.height() <= MOST_BUILT_WHOLE {
        return Some(floor);
    }
    let down = |n: i32| n / BUILD_STEP * BUILD_STEP;
    let up = |n: i32, most: i32| (down(n) + BUILD_STEP - 1).min(most);
    Some(CellRect {
        min: Cell::new(down(seen.min.x), down(seen.min.y)),
        max: Cell::new(up(seen.max.x, floor.max.x), up(seen.max.y, floor.max.y)),
    })
}

fn add_pillars(modeller: &mut Modeller, sight: &Sight) {
    let floor = area_of(sight.model.grid().bounds());
    let seen = sight.lens.seen_area().inset(-2.0);
    let ends = [(floor.y - FRAME, -1.0), (floor.bottom() + FRAME, 1.0)];
    for (pillars, (foot, way)) in sight.pillars.into_iter().zip(ends) {
        let width = pillars.within.map_or(floor.w, |it| it.min(floor.w));
        let pairs = ((width / PILLAR_PITCH + 1.0) / 2.0).max(1.0) as i32;
        let drums = (pillars.length / DRUM).round();
        let height = pillars.length / drums;
        for n in -pairs..pairs {
            let x = floor.centre().x + (n as f32 + 0.5) * PILLAR_PITCH.min(width);
            for drum in 0..drums as i32 {
                let at = vec3(x, foot + way * (drum as f32 + 0.5) * height, 0.7);
                if seen.contains(at.truncate()) {
                    let [shade, girth, turn] = scatter((n * 97 + drum) as u32);
                    let girth = 0.95 + 0.1 * girth;
                    let place = Affine3A::from_scale_rotation_translation(
                        vec3(girth, 1.06 * height, girth),
                        Quat::from_rotation_y(6.0 * turn),
                        at + Vec3::Y * height / 2.0,
                    );
                    let colour = sight.world.blocks.stone.mix(Rgba::BLACK, 0.2 * shade);
                    let instance = Instance {
                        haze: 0.12,
                        ..Instance::new(place, colour)
                    };
                    modeller.scene.add(&PILLAR_DRUM, Blend::Opaque, instance);
                }
            }
        }
    }
}
