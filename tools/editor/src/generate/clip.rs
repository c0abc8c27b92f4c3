//! A rectangle lifted from a floor: copied, then turned, mirrored or recoloured.

use std::collections::BTreeSet;

use engine::{Cell, CellRect, Direction, Value};
use rules::{Animation, Colour, Grid, Role, Thing};

use super::animation;
use super::relink::{ChannelUse, uses_outside};
use crate::draft::{Draft, Placed, ThingId, faced};

/// Belongs to no floor, so it can be pasted into any. Its top left cell is `[0, 0]`.
#[derive(Clone, Debug)]
pub struct Clip {
    grid: Grid,
    pub(super) pieces: Vec<ClipThing>,
    /// What used channels outside it when it was copied.
    pub(super) left_behind: BTreeSet<ChannelUse>,
}

#[derive(Clone, Debug)]
pub(super) struct ClipThing {
    /// What it was lifted from, which a move changes in place so as to keep the author's comments.
    pub source: ThingId,
    /// Still in the cell that it was lifted from, about which its keyframes are turned.
    pub thing: Thing,
    pub cells: CellRect,
    pub facing: Direction,
    /// It fills one corner of its cell, as a ramp does, so its mirror image is a quarter turn away.
    is_diagonal: bool,
    /// The field that its mirror image has otherwise, with the value that it has there.
    mirror_image: Option<(&'static str, Value)>,
    /// The columns and rows by which a thing such as a lift reaches past the cells that it takes up.
    overhang: [i32; 2],
    /// Each with its place in the list of the floor that it was lifted from.
    pub animations: Vec<(usize, Animation)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// A quarter turn clockwise.
    Rotate,
    /// Left for right, as seen by someone with this down.
    Mirror(Direction),
    SwapColours,
}

impl Clip {
    /// Takes the cells of `area`, and the things that lie wholly in it.
    pub fn copy(draft: &Draft, area: CellRect) -> Self {
        Self {
            left_behind: uses_outside(draft, area),
            ..Self::lift(draft, area)
        }
    }

    /// A [`Self::copy`] that is not for pasting, and so costs nothing for the rest of the floor.
    pub(super) fn lift(draft: &Draft, area: CellRect) -> Self {
        let things = draft.things().touching(area).into_iter();
        let pieces = things
            .filter(|placed| area.contains(placed.cells.min) && area.contains(placed.cells.max))
            .map(|placed| ClipThing::of(draft, placed, area.min));
        let colour = |cell: Cell| draft.grid().get(cell.offset(area.min.x, area.min.y));
        Self {
            grid: Grid::from_fn(area.width(), area.height(), colour),
            pieces: pieces.collect(),
            left_behind: BTreeSet::new(),
        }
    }

    /// The cells that it covers with its top left in `at`.
    pub fn area(&self, at: Cell) -> CellRect {
        CellRect::sized(at, self.grid.width(), self.grid.height())
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its things as they lie in it, each with its facing spelled out.
    pub fn things(&self) -> impl Iterator<Item = (Thing, CellRect)> {
        let pieces = self.pieces.iter();
        pieces.map(|piece| (faced(piece.thing.clone(), piece.facing), piece.cells))
    }

    pub fn transform(&mut self, transform: Transform) {
        let last = self.grid.bounds().max;
        match transform {
            Transform::Rotate => {
                self.remap(
                    |cell| Cell::new(last.y - cell.y, cell.x),
                    |piece| piece.facing.turned(1),
                );
            }
            Transform::Mirror(down) => {
                for piece in &mut self.pieces {
                    if let Some((field, image)) = &mut piece.mirror_image {
                        piece.thing.set(field, image.clone());
                        *image = Value::Bool(*image != Value::Bool(true));
                    }
                }
                // Mirroring about an axis negates the turns from it; a corner is half a step round.
                let facing = |piece: &ClipThing| {
                    let axis = 2 * down as i32 + i32::from(piece.is_diagonal);
                    Direction::North.turned(axis - piece.facing as i32)
                };
                match down {
                    Direction::North | Direction::South => {
                        self.remap(|cell| Cell::new(last.x - cell.x, cell.y), facing);
                    }
                    Direction::East | Direction::West => {
                        self.remap(|cell| Cell::new(cell.x, last.y - cell.y), facing);
                    }
                }
            }
            Transform::SwapColours => self.swap_colours(),
        }
    }

    fn remap(&mut self, to: impl Fn(Cell) -> Cell, facing: impl Fn(&ClipThing) -> Direction) {
        let bounds = self.grid.bounds();
        let new = CellRect::between(to(bounds.min), to(bounds.max));
        let mut grid = Grid::from_fn(new.width(), new.height(), |_| Colour::White);
        for cell in bounds.cells() {
            grid.set(to(cell), self.grid.get(cell));
        }
        self.grid = grid;
        for piece in &mut self.pieces {
            let [own, whole] = [piece.cells.max, piece.far_end()]
                .map(|end| CellRect::between(to(piece.cells.min), to(end)));
            // A lift hangs from its first cell, unless that would now be in stone or off the clip.
            let first = match self.grid.get(whole.min) {
                Colour::Stone => own.min,
                _ => whole.min,
            };
            piece.cells = CellRect::sized(first, own.width(), own.height());
            piece.overhang = [whole.width() - own.width(), whole.height() - own.height()];
            piece.facing = facing(piece);
            for (_, each) in &mut piece.animations {
                animation::turn(each, piece.thing.at, &to);
            }
        }
    }

    fn swap_colours(&mut self) {
        let grid = &self.grid;
        self.grid = Grid::from_fn(grid.width(), grid.height(), |cell| grid.get(cell).flipped());
        for ClipThing { thing, .. } in &mut self.pieces {
            let said = thing.get("colour").and_then(Value::as_text);
            if let Some(colour) = Colour::ALL.iter().find(|each| Some(each.name()) == said) {
                thing.set("colour", Value::text(colour.flipped().name()));
            }
        }
    }

    /// Whether putting it down in place of `other` would change nothing.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let mut pairs = self.pieces.iter().zip(&other.pieces);
        self.grid == other.grid
            && self.pieces.len() == other.pieces.len()
            && pairs.all(|(own, theirs)| own.is_like(theirs))
    }
}

impl ClipThing {
    fn of(draft: &Draft, placed: &Placed, corner: Cell) -> Self {
        let thing = &placed.thing;
        let cells = placed.cells;
        let declared = draft.declared(thing);
        let whole = declared.footprint();
        let animations = animation::driving(draft, placed).into_iter();
        Self {
            source: placed.id,
            thing: thing.clone(),
            cells: CellRect::sized(
                cells.min.offset(-corner.x, -corner.y),
                cells.width(),
                cells.height(),
            ),
            facing: draft.facing_of(thing),
            mirror_image: declared.mirror_image(),
            is_diagonal: declared.is(Role::Diagonal),
            overhang: [
                whole.width() - cells.width(),
                whole.height() - cells.height(),
            ],
            animations: animations.map(|(at, each)| (at, each.clone())).collect(),
        }
    }

    /// Its last cell, overhang and all.
    fn far_end(&self) -> Cell {
        let [columns, rows] = self.overhang;
        self.cells.max.offset(columns, rows)
    }

    fn is_like(&self, other: &Self) -> bool {
        let has_same_keys = |((_, own), (_, theirs)): (&(_, Animation), &(_, Animation))| {
            let mut own = Animation {
                origin: theirs.origin,
                ..own.clone()
            };
            own.retarget(&self.thing, &other.thing);
            own == *theirs
        };
        (&self.thing.kind, &self.thing.fields) == (&other.thing.kind, &other.thing.fields)
            && (self.cells, self.facing) == (other.cells, other.facing)
            && self.animations.len() == other.animations.len()
            && self
                .animations
                .iter()
                .zip(&other.animations)
                .all(has_same_keys)
    }
}
