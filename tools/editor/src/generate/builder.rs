//! What every generator shares: collecting decisions, and making room for them.
//!
//! A plan keeps the two promises of the floor: no two blocks overlap, and no thing is in stone.
//! Plain cells stay behind a block, so removing one whole uncovers plain blocks and leaves no hole.

use std::collections::BTreeMap;

use engine::{Cell, Direction, Value};
use rules::{Animation, Colour, Thing};
use rustc_hash::FxHashMap;

use super::animation::{self, AnimationChanges};
use crate::draft::{AddThing, Draft, FACING, SetCells, SetThing, ThingId};
use crate::history::Edit;
use crate::{Palette, Phrase};

pub(super) struct EditBuilder<'a> {
    draft: &'a Draft,
    cells: FxHashMap<Cell, Colour>,
    changed: BTreeMap<ThingId, Option<Thing>>,
    added: Vec<Thing>,
    animations: AnimationChanges,
}

impl<'a> EditBuilder<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        Self {
            draft,
            cells: FxHashMap::default(),
            changed: BTreeMap::new(),
            added: Vec::new(),
            animations: AnimationChanges::default(),
        }
    }

    pub fn draft(&self) -> &'a Draft {
        self.draft
    }

    /// The colour that `cell` will have.
    pub fn colour(&self, cell: Cell) -> Colour {
        let planned = self.cells.get(&cell).copied();
        planned.unwrap_or_else(|| self.draft.grid().get(cell))
    }

    /// Changes a cell's colour, and keeps what is in it unless it becomes stone.
    pub fn tint(&mut self, cell: Cell, colour: Colour) {
        let grid = self.draft.grid();
        if grid.index(cell).is_none() {
            return;
        }
        if grid.get(cell) == colour {
            self.cells.remove(&cell);
        } else {
            self.cells.insert(cell, colour);
        }
        if colour == Colour::Stone {
            self.empty(cell);
        }
    }

    /// Places a plain block, which replaces any other block that fills the cell.
    pub fn paint(&mut self, cell: Cell, colour: Colour) {
        self.tint(cell, colour);
        for block in self.draft.things().at(cell).filter(|each| each.is_block) {
            self.remove(block.id);
        }
    }

    pub fn empty(&mut self, cell: Cell) {
        for placed in self.draft.things().at(cell) {
            self.remove(placed.id);
        }
    }

    /// Does nothing to a thing whose fate is already decided.
    pub fn remove(&mut self, id: ThingId) {
        self.changed.entry(id).or_insert(None);
    }

    /// Whether `thing` would lie wholly on the floor and out of stone.
    pub fn check(&self, thing: &Thing) -> Result<(), Phrase> {
        for cell in self.draft.cells_of(thing).cells() {
            if self.draft.grid().index(cell).is_none() {
                return Err(Phrase::new("editor.refused.edge"));
            }
            if self.colour(cell) == Colour::Stone {
                return Err(Phrase::new("editor.refused.stone"));
            }
        }
        Ok(())
    }

    /// Removes, whole, each block that `thing` would overlap and each thing on its layer.
    pub fn make_room(&mut self, palette: &Palette, thing: &Thing) {
        let is_block = self.draft.block_of(thing).is_some();
        let layer = palette.layer_of(&thing.kind);
        for other in self.draft.things().touching(self.draft.cells_of(thing)) {
            if (is_block && other.is_block) || palette.layer_of(&other.thing.kind) == layer {
                self.remove(other.id);
            }
        }
    }

    /// Changes the thing `id`, or with `None` adds one.
    pub fn put(&mut self, id: Option<ThingId>, thing: Thing) {
        match id {
            Some(id) => drop(self.changed.insert(id, Some(thing))),
            None => self.added.push(thing),
        }
    }

    pub fn animate(&mut self, animation: Animation) {
        self.animations.added.push(animation);
    }

    /// Replaces an animation of a thing that this plan puts. It then follows that thing as usual.
    pub fn reanimate(&mut self, index: usize, animation: Animation) {
        self.animations.replaced.push((index, animation));
    }

    /// Points the top of `thing`, and leaves the field out where it would say the obvious.
    pub fn face(&self, thing: &mut Thing, facing: Direction) {
        if facing == self.colour(thing.at).first_down().opposite() {
            thing.fields.retain(|(path, _)| path != FACING);
        } else {
            thing.set(FACING, Value::text(facing.name()));
        }
    }

    /// How many cells and things it changes.
    pub fn size(&self) -> usize {
        self.cells.len() + self.changed.len() + self.added.len()
    }

    pub fn into_edit(self, name: Phrase) -> Edit<Draft> {
        self.into_shifted_edit(name, Cell::default())
    }

    /// For an edit after which every thing's cell will have moved `by`.
    pub fn into_shifted_edit(self, name: Phrase, by: Cell) -> Edit<Draft> {
        let things = self.draft.things();
        let changes = self.changed.iter();
        let changes = changes.filter_map(|(id, new)| Some((&things.get(*id)?.thing, new.as_ref())));
        let changes: Vec<_> = changes.collect();
        let mut edit =
            animation::follow(Edit::new(name), self.draft, &changes, by, self.animations);
        if !self.cells.is_empty() {
            edit = edit.then(SetCells(self.cells.into_iter().collect()));
        }
        for (id, thing) in self.changed {
            if thing.as_ref() != self.draft.things().get(id).map(|placed| &placed.thing) {
                edit = edit.then(SetThing(id, thing));
            }
        }
        let added = self.added.into_iter().map(AddThing::new);
        added.fold(edit, Edit::then)
    }
}
