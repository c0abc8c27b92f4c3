//! A floor while it is edited: a [`GridModel`] for the views, and its things indexed by cell.
//!
//! A draft enforces nothing. Only commands change it, each in time proportional to what it
//! changes, and they keep the model's blocks in step with the things.

mod commands;
mod fields;
mod things;

use engine::{Cell, CellRect, Direction, Problem, Value};
use glam::Vec2;
use rules::{Colour, Floor, Grid, GridModel, Setup, Thing};
use store::{Game, Location};

pub use commands::{AddThing, Reframe, SetCells, SetThing};
pub use fields::{FACING, NAME, faced};
pub use things::{Placed, ThingId, Things};

use crate::history::Document;

/// Where the author is looking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub cursor: Cell,
    /// North is unturned: what is placed then stands on its cell's first down.
    pub facing: Direction,
    pub down: Direction,
    pub open: Colour,
    pub zoom: Zoom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Zoom {
    /// The whole floor, or as much as stays legible.
    #[default]
    Fit,
    /// `centre` is in cells, and `scale` in pixels a cell.
    Chosen { centre: Vec2, scale: f32 },
}

pub struct Draft {
    model: GridModel,
    things: Things,
    /// All of the floor but its grid and things.
    pub(crate) rest: Floor,
    setup: Setup,
    /// The scripts and machines that `setup` was made from.
    script_files: Vec<Location>,
    zoom: Zoom,
}

impl Draft {
    pub fn new(mut floor: Floor, setup: Setup) -> Self {
        let mut model = GridModel::default();
        let grid = std::mem::take(&mut floor.grid);
        model.initialize(grid, Vec::new(), Colour::White, Direction::South);
        let things = std::mem::take(&mut floor.things);
        let mut draft = Self {
            model,
            things: Things::default(),
            rest: floor,
            setup,
            script_files: Vec::new(),
            zoom: Zoom::Fit,
        };
        for thing in things {
            let id = draft.things.reserve();
            draft.exchange(id, &mut Some(thing));
        }
        draft
    }

    /// The document, to save, play or solve.
    pub fn floor(&self) -> Floor {
        let things = self.things.all();
        Floor {
            grid: self.grid().clone(),
            things: things.iter().map(|placed| placed.thing.clone()).collect(),
            ..self.rest.clone()
        }
    }

    pub fn grid(&self) -> &Grid {
        self.model.grid()
    }

    pub fn things(&self) -> &Things {
        &self.things
    }

    /// Call [`Self::read_scripts`] next, since `setup` has none of the game's.
    pub(crate) fn take_setup(&mut self, setup: &Setup) {
        self.setup = setup.clone();
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Reads the scripts of the game and of this floor, which is its file `location`, afresh.
    pub(crate) fn read_scripts(&mut self, game: &Game, location: &Location) -> Vec<Problem> {
        let index = game.index_of(location).unwrap_or(game.len());
        let prepared = script::prepare(&self.setup, game, index, &self.rest);
        self.setup = prepared.setup;
        self.script_files = prepared.files;
        self.refit_things();
        prepared.problems
    }

    pub(crate) fn script_files(&self) -> &[Location] {
        &self.script_files
    }

    /// Puts down again each thing whose kind has come to take up other cells.
    fn refit_things(&mut self) {
        let is_misfit = |placed: &&Placed| {
            placed.cells != self.cells_of(&placed.thing)
                || placed.is_block != self.block(&placed.thing).is_some()
        };
        let misfits = self.things.all().into_iter().filter(is_misfit);
        let misfits: Vec<_> = misfits.map(|it| (it.id, it.thing.clone())).collect();
        for (id, thing) in misfits {
            self.exchange(id, &mut Some(thing));
        }
    }

    pub fn model(&self) -> &GridModel {
        &self.model
    }

    /// For a view to read its announcements.
    pub(crate) fn model_mut(&mut self) -> &mut GridModel {
        &mut self.model
    }

    /// The part of `area` that is on the floor, if any is.
    pub fn within(&self, area: CellRect) -> Option<CellRect> {
        let overlaps = area.overlaps(self.grid().bounds());
        overlaps.then(|| CellRect::between(self.nearest(area.min), self.nearest(area.max)))
    }

    /// The cell of the floor that is nearest to `cell`.
    pub fn nearest(&self, cell: Cell) -> Cell {
        let last = self.grid().bounds().max;
        Cell::new(cell.x.min(last.x).max(0), cell.y.min(last.y).max(0))
    }

    /// What its kind says of `thing`.
    pub fn declared<'a>(&'a self, thing: &'a Thing) -> rules::ThingRef<'a> {
        rules::ThingRef::of_entry(&self.setup.kinds, thing)
    }

    /// The cells that `thing` would fill, if it is a block.
    pub fn block_of(&self, thing: &Thing) -> Option<CellRect> {
        self.declared(thing).filled_cells()
    }

    /// The cells that `thing` would take up.
    pub fn cells_of(&self, thing: &Thing) -> CellRect {
        let own = CellRect::sized(thing.at, 1, 1);
        self.block_of(thing).unwrap_or(own)
    }

    /// Where the top of `thing` points, whether or not the author has said.
    pub fn facing_of(&self, thing: &Thing) -> Direction {
        let said = thing.get(FACING).and_then(Value::as_text);
        let upright = self.grid().get(thing.at).first_down().opposite();
        said.and_then(Direction::from_name).unwrap_or(upright)
    }

    fn block(&self, thing: &Thing) -> Option<rules::Block> {
        let cells = self.block_of(thing)?;
        let behind = self.grid().get(thing.at);
        let cover = self.declared(thing).cover();
        let colour = cover.map_or(Colour::Stone, |cover| cover.material.over(behind));
        let kind = thing.kind.clone();
        Some(rules::Block {
            kind,
            cells,
            colour,
        })
    }

    /// Returns the colour that it had.
    fn set_cell(&mut self, cell: Cell, colour: Colour) -> Colour {
        let old = self.grid().get(cell);
        self.model.set_cell(cell, colour);
        // A block may take its colour from the cell behind it.
        if self.things.at(cell).any(|placed| placed.is_block) {
            self.announce_block(cell);
        }
        old
    }

    /// Swaps what is on the floor under `id` with `held`; either may be nothing.
    fn exchange(&mut self, id: ThingId, held: &mut Option<Thing>) {
        let old = self.things.lift(id);
        if let Some(thing) = held.take() {
            let block = self.block(&thing);
            self.things.put(Placed {
                id,
                cells: self.cells_of(&thing),
                is_block: block.is_some(),
                thing,
            });
            if let Some(block) = block {
                self.model.register(block);
            }
        }
        if let Some(old) = old.as_ref().filter(|old| old.is_block) {
            self.announce_block(old.cells.min);
        }
        *held = old.map(|placed| placed.thing);
    }

    /// Tells the model which block, if any, now has its top left in `cell`.
    fn announce_block(&mut self, cell: Cell) {
        self.model.unregister(cell);
        let here = self.things.at(cell).filter(|each| each.cells.min == cell);
        if let Some(block) = here.rev().find_map(|each| self.block(&each.thing)) {
            self.model.register(block);
        }
    }

    /// Takes a grid of another size, in which the old top left cell is at `shift`.
    fn reframe(&mut self, grid: Grid, shift: Cell) {
        self.model.resize(grid);
        if shift != Cell::default() {
            let ids: Vec<_> = self.things.all().iter().map(|each| each.id).collect();
            for id in ids {
                let thing = self.things.get(id).map(|placed| placed.thing.clone());
                let mut moved = thing.map(|thing| Thing {
                    at: thing.at.offset(shift.x, shift.y),
                    ..thing
                });
                self.exchange(id, &mut moved);
            }
        }
        let mut viewpoint = self.viewpoint();
        viewpoint.cursor = viewpoint.cursor.offset(shift.x, shift.y);
        if let Zoom::Chosen { centre, .. } = &mut viewpoint.zoom {
            *centre += shift.centre().to_vec2();
        }
        self.set_viewpoint(viewpoint);
    }
}

impl Document for Draft {
    type Viewpoint = Viewpoint;

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            cursor: self.model.cursor,
            facing: self.model.cursor_facing,
            down: self.model.down(),
            open: self.model.open(),
            zoom: self.zoom,
        }
    }

    fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        self.model.cursor = self.nearest(viewpoint.cursor);
        self.model.cursor_facing = viewpoint.facing;
        self.model.start_rotation(viewpoint.down);
        self.model.set_open(viewpoint.open);
        self.zoom = viewpoint.zoom;
    }
}
