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

use std::sync::Arc;

use rules::{Colour, GridModel, Setup, Thing};
use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::theme;

use crate::colours;
pub use crate::diorama::Pillars;
use crate::diorama::{Diorama, Sight};
use crate::looks::{BoardView, DrawnThing, Layer};
use crate::model::Modeller;
use crate::sea::{SeaView, World};
use chunks::ChunkCache;
pub(crate) use finish::hatching;
use grid_image::GridImage;
pub use lens::{Camera, Lens, MOST_TILT, Mode, area_of, centre_of};
pub(crate) use lens::{DISTANCE, turned_size};
use mesh::ChunkPart;
pub(crate) use mesh::unit;
pub use minimap::Minimap;
pub(crate) use shift::{ShiftAnimation, angle_of};

/// With fewer pixels than this to a cell, the floor is drawn as one image.
const LEAST_MESH_PIXELS: f32 = 7.0;
/// How deep what drifts through the open colour lies, in cells.
pub(crate) const THING_DEPTH: f32 = 0.3;

/// A moment in the painting of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DrawPass {
    /// On the open cells.
    Back,
    /// Among the things in the open cells, where the flat view's solids can hide it.
    Open,
    /// Over the whole floor.
    Front,
}

/// What a board's owner adds all that moves to.
pub(crate) enum Canvas<'a> {
    /// In the 3D view alone, before any painting.
    Models(&'a mut Modeller),
    /// The painter is in cells.
    Paint(&'a mut Painter, DrawPass),
}

#[derive(Debug)]
pub struct Board {
    pub world: Arc<World>,
    /// Above and below.
    pub pillars: [Pillars; 2],
    diorama: Diorama,
    modeller: Modeller,
    flat: ChunkCache,
    grid_image: GridImage,
    shift: ShiftAnimation,
    mode: Mode,
    seconds: f32,
}

impl Board {
    pub fn new(model: &mut GridModel, mode: Mode) -> Self {
        Self {
            world: World::usual(),
            pillars: Default::default(),
            diorama: Diorama::new(model),
            modeller: Modeller::default(),
            flat: ChunkCache::new(model),
            grid_image: GridImage::new(model),
            shift: ShiftAnimation::new(model),
            mode,
            seconds: 0.0,
        }
    }

    /// Acts on the model's announcements, and moves on by `seconds`. It ends the model's
    /// rotation once the roll has been shown.
    pub fn update(&mut self, model: &mut GridModel, mode: Mode, seconds: f32) {
        self.diorama.listen(model);
        self.flat.listen(model);
        self.grid_image.listen(model);
        self.shift.update(model, seconds);
        self.mode = mode;
        self.seconds += seconds;
    }

    /// Skips any roll or wave.
    pub(crate) fn settle(&mut self, model: &mut GridModel) {
        self.shift.skip(model);
    }

    /// Stills the water, and has a shift move all blocks together.
    pub(crate) fn set_calm(&mut self, is_calm: bool) {
        self.shift.is_calm = is_calm;
    }

    /// Keeps south at the bottom, whatever rotation is announced.
    pub(crate) fn set_fixed(&mut self, is_fixed: bool) {
        self.shift.set_fixed(is_fixed);
    }

    pub(crate) fn shift(&self) -> &ShiftAnimation {
        &self.shift
    }

    pub fn lens(&self, model: &GridModel, rect: Rect, camera: Camera) -> Lens {
        Lens::new(rect, camera, model.grid().bounds(), self.shift.angle()).in_mode(self.mode)
    }

    /// The time by which the water moves.
    fn drift(&self) -> f32 {
        self.seconds * f32::from(!self.shift.is_calm)
    }

    /// Fills the lens's rectangle with the floor's world, if the lens is one of the 3D view.
    pub fn draw_sea(&self, painter: &mut Painter, lens: &Lens) {
        let view = SeaView {
            angle: lens.angle(),
            tilt: 0.5 * lens.tilt(),
            shift: Vec2::ZERO,
            night: self.shift.wave().night(),
            seconds: self.drift(),
        };
        if lens.mode() == Mode::Diorama {
            self.world.draw(painter, lens.rect(), view);
        }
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
        self.draw(painter, (model, lens), &drawn);
        if !is_far(painter, lens) {
            lens.on_floor(painter, |painter| {
                draw_grid(painter, area_of(lens.visible()))
            });
        }
    }

    /// Draws the floor and `things`. Nothing is clipped to the lens's rectangle.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        floor: (&GridModel, &Lens),
        things: &[DrawnThing],
    ) {
        self.draw_with(painter, floor, things, |_| {});
    }

    /// The same, with whatever `extra` adds.
    pub(crate) fn draw_with(
        &mut self,
        painter: &mut Painter,
        (model, lens): (&GridModel, &Lens),
        things: &[DrawnThing],
        extra: impl FnMut(Canvas),
    ) {
        let view = BoardView {
            lens,
            grid: model.grid(),
            wave: self.shift.wave(),
            seconds: self.seconds,
        };
        match lens.mode() == Mode::Diorama && !is_far(painter, lens) {
            true => self.draw_diorama(painter, (model, &view), things, extra),
            false => self.draw_flat(painter, (model, &view), things, extra),
        }
    }

    /// Whatever has no model is painted over the rest, where its model would be.
    fn draw_diorama(
        &mut self,
        painter: &mut Painter,
        (model, view): (&GridModel, &BoardView),
        things: &[DrawnThing],
        mut extra: impl FnMut(Canvas),
    ) {
        let lens = view.lens;
        let seconds = self.drift();
        let modeller = &mut self.modeller;
        modeller.scene = painter.blank_scene();
        things.iter().for_each(|it| it.model(modeller, view));
        extra(Canvas::Models(modeller));
        let sight = Sight {
            model,
            lens,
            world: &self.world,
            wave: view.wave,
            pillars: self.pillars,
            seconds,
        };
        self.diorama.draw(painter, &sight, modeller);
        lens.on_floor(painter, |painter| {
            painter.transformed(lens.recession(THING_DEPTH), |painter| {
                extra(Canvas::Paint(painter, DrawPass::Open));
            });
            for layer in [Layer::Portrait, Layer::Captions, Layer::Notes] {
                things.iter().for_each(|it| it.draw(painter, layer, view));
            }
            extra(Canvas::Paint(painter, DrawPass::Front));
        });
    }

    fn draw_flat(
        &mut self,
        painter: &mut Painter,
        (model, view): (&GridModel, &BoardView),
        things: &[DrawnThing],
        mut extra: impl FnMut(Canvas),
    ) {
        let lens = view.lens;
        let open = view.wave.recessed();
        let draw_bodies = |painter: &mut Painter, in_recess: bool| {
            for thing in things
                .iter()
                .filter(|it| it.is_in_recess(open) == in_recess)
            {
                thing.draw(painter, Layer::Body, view);
                thing.draw(painter, Layer::Portrait, view);
            }
        };
        let is_far = is_far(painter, lens);
        if is_far {
            lens.on_floor(painter, |painter| {
                self.grid_image.draw(painter, model.grid())
            });
        } else {
            self.flat.prepare(model, lens, open);
            self.flat
                .draw(painter, lens, open, &[ChunkPart::Cells(open)]);
        }
        lens.on_floor(painter, |painter| {
            extra(Canvas::Paint(painter, DrawPass::Back));
            draw_bodies(painter, true);
            extra(Canvas::Paint(painter, DrawPass::Open));
        });
        if !is_far {
            let [solid, stone] = [open.flipped(), Colour::Stone].map(ChunkPart::Cells);
            self.flat
                .draw(painter, lens, open, &[solid, stone, ChunkPart::Fringes]);
        }
        lens.on_floor(painter, |painter| {
            draw_rim(painter, area_of(model.grid().bounds()));
            things
                .iter()
                .for_each(|it| it.draw(painter, Layer::Block, view));
            draw_bodies(painter, false);
            for layer in [Layer::Captions, Layer::Notes] {
                things.iter().for_each(|it| it.draw(painter, layer, view));
            }
            extra(Canvas::Paint(painter, DrawPass::Front));
        });
    }
}

fn is_far(painter: &Painter, lens: &Lens) -> bool {
    lens.zoom() < LEAST_MESH_PIXELS * painter.pixel()
}

fn draw_rim(painter: &mut Painter, floor: Rect) {
    let rim = Mode::Flat.rim().max(2.0 * painter.pixel());
    // It overlaps the cells by a hair, which hides their hard outer edge.
    let width = rim + painter.pixel();
    let edge = painter.rounded_outline(floor.inset(width / 2.0 - rim), width / 2.0);
    painter.outline(&edge, width, theme::STONE);
}

fn draw_grid(painter: &mut Painter, seen: Rect) {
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
