//! A floor on screen, as a lit diorama or flat, and as a minimap.
//!
//! Each of the three subscribes to one [`GridModel`]. A board holds no camera: its owner makes a
//! [`Lens`] for each frame, so several can share a screen.

mod chunks;
mod finish;
mod grid_image;
mod lens;
mod mesh;
mod minimap;
mod shift;
#[cfg(test)]
mod tests;

use engine::Direction;
use rules::{Colour, GridModel, Setup, Thing};
use ui::paint::{Painter, Rect, vec2};
use ui::{ease, theme};

use crate::colours;
use crate::looks::{BoardView, DrawnThing, Layer};
use chunks::ChunkCache;
pub(crate) use finish::{hatching, light_on};
use grid_image::GridImage;
use lens::RIM;
pub(crate) use lens::turned_size;
pub use lens::{Camera, Lens, Mode, area_of, centre_of};
use mesh::ChunkPart;
pub(crate) use mesh::unit;
pub use minimap::Minimap;
pub(crate) use shift::{ShiftAnimation, angle_of};

/// With fewer pixels than this to a cell, the floor is drawn as one image.
const LEAST_MESH_PIXELS: f32 = 7.0;
/// How deep things stand in the open colour, where 1 is the back wall.
pub(crate) const THING_DEPTH: f32 = 0.2;
const FLATTEN_SECONDS: f32 = 0.3;

/// A moment in the drawing of a board at which its owner adds what moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawPass {
    /// On the back wall.
    Back,
    /// In the recess, where the solids that follow can hide it.
    Open,
    /// Over the whole floor.
    Front,
}

#[derive(Debug)]
pub struct Board {
    diorama: ChunkCache,
    flat: ChunkCache,
    grid_image: GridImage,
    shift: ShiftAnimation,
    /// From 0 in the flat view to 1 in the diorama.
    relief: f32,
    mode: Mode,
    seconds: f32,
}

impl Board {
    pub fn new(model: &mut GridModel, mode: Mode) -> Self {
        Self {
            diorama: ChunkCache::new(model, Mode::Diorama),
            flat: ChunkCache::new(model, Mode::Flat),
            grid_image: GridImage::new(model),
            shift: ShiftAnimation::new(model),
            relief: f32::from(mode == Mode::Diorama),
            mode,
            seconds: 0.0,
        }
    }

    /// Acts on the model's announcements, and moves on by `seconds`, easing toward `mode`. It ends
    /// the model's rotation once the roll has been shown.
    pub fn update(&mut self, model: &mut GridModel, mode: Mode, seconds: f32) {
        self.diorama.listen(model);
        self.flat.listen(model);
        self.grid_image.listen(model);
        self.shift.update(model, seconds);
        let relief = f32::from(mode == Mode::Diorama);
        self.relief = ease::approach(self.relief, relief, seconds / FLATTEN_SECONDS);
        self.mode = if self.relief > 0.0 {
            Mode::Diorama
        } else {
            mode
        };
        self.seconds += seconds;
    }

    /// Skips any roll, swap of depths or change of view.
    pub(crate) fn settle(&mut self, model: &mut GridModel, mode: Mode) {
        self.relief = f32::from(mode == Mode::Diorama);
        self.shift.skip(model);
    }

    /// Keeps south at the bottom, whatever rotation is announced.
    pub(crate) fn set_fixed(&mut self, is_fixed: bool) {
        self.shift.set_fixed(is_fixed);
    }

    pub(crate) fn shift(&self) -> &ShiftAnimation {
        &self.shift
    }

    pub fn lens(&self, model: &GridModel, rect: Rect, camera: Camera) -> Lens {
        self.lens_at(model, rect, camera, self.shift.angle())
    }

    pub(crate) fn lens_at(
        &self,
        model: &GridModel,
        rect: Rect,
        camera: Camera,
        angle: f32,
    ) -> Lens {
        let relief = ease::smooth(self.relief) * self.shift.depth();
        Lens::new(rect, camera, model.grid().bounds(), angle).with_relief(self.mode, relief)
    }

    /// Draws a floor as its author sees it: with these of its things, and a line round each cell.
    pub fn draw_document(
        &mut self,
        painter: &mut Painter,
        lens: &Lens,
        model: &GridModel,
        setup: &Setup,
        things: &[Thing],
    ) {
        let drawn = DrawnThing::of_document(model.grid(), setup, things);
        self.draw(painter, (model, lens), &drawn, |painter, pass| {
            if pass == DrawPass::Front && painter.pixel() * LEAST_MESH_PIXELS < 1.0 {
                let seen = area_of(lens.visible());
                let width = painter.pixel();
                for x in (1..seen.w as u32).map(|n| seen.x + n as f32) {
                    painter.path(
                        &[vec2(x, seen.y), vec2(x, seen.bottom())],
                        width,
                        colours::GRID,
                    );
                }
                for y in (1..seen.h as u32).map(|n| seen.y + n as f32) {
                    painter.path(
                        &[vec2(seen.x, y), vec2(seen.right(), y)],
                        width,
                        colours::GRID,
                    );
                }
            }
        });
    }

    /// Draws the floor and `drawn`, calling `extra` with the painter in cells at each pass.
    /// Nothing is clipped to the lens's rectangle.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        (model, lens): (&GridModel, &Lens),
        drawn: &[DrawnThing],
        mut extra: impl FnMut(&mut Painter, DrawPass),
    ) {
        let open = self.shift.recessed();
        let area = area_of(model.grid().bounds());
        let view = BoardView {
            lens,
            grid: model.grid(),
            open,
            seconds: self.seconds,
        };
        let things = |painter: &mut Painter, layers: &[Layer], in_recess: Option<bool>| {
            for &layer in layers {
                let wanted = |s: &&DrawnThing| in_recess.is_none_or(|r| r == s.is_in_recess(open));
                for thing in drawn.iter().filter(wanted) {
                    let depth = if thing.colour == open {
                        THING_DEPTH
                    } else {
                        0.0
                    };
                    thing.draw(painter, layer, &view, depth);
                }
            }
        };
        let is_far = lens.zoom() < LEAST_MESH_PIXELS * painter.pixel();
        let chunks = match lens.mode {
            Mode::Diorama => &mut self.diorama,
            Mode::Flat => &mut self.flat,
        };
        if is_far {
            painter.transformed(lens.plane(), |painter| {
                self.grid_image.draw(painter, model.grid())
            });
        } else {
            chunks.prepare(model, lens, open);
            chunks.draw(
                painter,
                lens,
                open,
                &[ChunkPart::Cells(open), ChunkPart::Shadows],
            );
        }
        painter.transformed(lens.plane() * lens.recession(0.8), |painter| {
            extra(painter, DrawPass::Back)
        });
        if !is_far {
            chunks.draw(painter, lens, open, &Direction::ALL.map(ChunkPart::Walls));
        }
        painter.transformed(lens.plane(), |painter| {
            things(painter, &[Layer::Sides], None);
            things(painter, &[Layer::Body], Some(true));
            painter.transformed(lens.recession(THING_DEPTH), |painter| {
                extra(painter, DrawPass::Open)
            });
        });
        if !is_far {
            let [solid, stone] = [open.flipped(), Colour::Stone].map(ChunkPart::Cells);
            chunks.draw(painter, lens, open, &[solid, stone, ChunkPart::Fringes]);
        }
        painter.transformed(lens.plane(), |painter| {
            let rim = RIM.max(2.0 * painter.pixel());
            // It overlaps the cells by a hair, which hides their hard outer edge.
            let width = rim + painter.pixel();
            let edge = painter.rounded_outline(area.inset(width / 2.0 - rim), width / 2.0);
            painter.outline(&edge, width, theme::STONE);
            things(painter, &[Layer::Block], None);
            things(painter, &[Layer::Body], Some(false));
            things(painter, &[Layer::Notes], None);
            extra(painter, DrawPass::Front);
        });
    }
}
