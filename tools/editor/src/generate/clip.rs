//! A rectangle lifted from a floor: copied, turned, mirrored or recoloured, then put down.

use engine::{Cell, CellRect, Direction, Text, Value};
use rules::things::Ramp;
use rules::{Animation, Colour, Grid, Thing};
use rustc_hash::{FxHashMap, FxHashSet};

use super::animation;
use super::plan::Plan;
use crate::draft::{Draft, FACING, NAME, ThingId, name_of};
use crate::history::{Edit, Generated};
use crate::{Palette, Phrase};

/// Belongs to no floor, so it can be pasted into any. Its top left cell is `[0, 0]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    grid: Grid,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
struct Piece {
    /// What it was lifted from, which a move changes in place so as to keep the author's comments.
    source: ThingId,
    thing: Thing,
    cells: CellRect,
    facing: Direction,
    /// It fills one corner of its cell, as a ramp does, so its mirror image is a quarter turn away.
    is_diagonal: bool,
    animations: Vec<Animation>,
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
        let local = |cell: Cell| cell.offset(-area.min.x, -area.min.y);
        let things = draft.things().touching(area).into_iter();
        let pieces = things
            .filter(|placed| area.contains(placed.cells.min) && area.contains(placed.cells.max))
            .map(|placed| Piece {
                source: placed.id,
                thing: placed.thing.clone(),
                cells: CellRect::between(local(placed.cells.min), local(placed.cells.max)),
                facing: draft.facing_of(&placed.thing),
                is_diagonal: is_ramp(draft, &placed.thing),
                animations: animation::driving(draft, placed)
                    .into_iter()
                    .map(|(_, each)| each.clone())
                    .collect(),
            });
        let colour = |cell: Cell| draft.grid().get(cell.offset(area.min.x, area.min.y));
        Self {
            grid: Grid::from_fn(area.width(), area.height(), colour),
            pieces: pieces.collect(),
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
        self.pieces.iter().map(|piece| {
            let facing = Value::text(piece.facing.name());
            (piece.thing.clone().with(FACING, facing), piece.cells)
        })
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
                // Mirroring about an axis negates the turns from it; a corner is half a step round.
                let facing = |piece: &Piece| {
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

    fn remap(&mut self, to: impl Fn(Cell) -> Cell, facing: impl Fn(&Piece) -> Direction) {
        let bounds = self.grid.bounds();
        let new = CellRect::between(to(bounds.min), to(bounds.max));
        let mut grid = Grid::from_fn(new.width(), new.height(), |_| Colour::White);
        for cell in bounds.cells() {
            grid.set(to(cell), self.grid.get(cell));
        }
        self.grid = grid;
        for piece in &mut self.pieces {
            piece.cells = CellRect::between(to(piece.cells.min), to(piece.cells.max));
            piece.facing = facing(piece);
        }
    }

    fn swap_colours(&mut self) {
        let grid = &self.grid;
        self.grid = Grid::from_fn(grid.width(), grid.height(), |cell| grid.get(cell).flipped());
        for Piece { thing, .. } in &mut self.pieces {
            let said = thing.get("colour").and_then(Value::as_text);
            if let Some(colour) = Colour::ALL.iter().find(|each| Some(each.name()) == said) {
                thing.set("colour", Value::text(colour.flipped().name()));
            }
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let look = |piece: &'_ Piece| {
            (
                piece.thing.kind.clone(),
                piece.thing.fields.clone(),
                piece.cells,
                piece.facing,
            )
        };
        self.grid == other.grid
            && self
                .pieces
                .iter()
                .map(look)
                .eq(other.pieces.iter().map(look))
    }

    /// Plans its cells, and returns those of its things that fit on the floor.
    fn lay(&self, draft: &Draft, plan: &mut Plan, at: Cell) -> Vec<(&Piece, Thing)> {
        for local in self.grid.bounds().cells() {
            let cell = local.offset(at.x, at.y);
            plan.empty(cell);
            plan.tint(cell, self.grid.get(local));
        }
        let laid = self.pieces.iter().filter_map(|piece| {
            let mut thing = piece.thing.clone();
            thing.at = piece.cells.min.offset(at.x, at.y);
            if draft.facing_of(&thing) != piece.facing
                || plan.colour(thing.at) != draft.grid().get(thing.at)
            {
                plan.face(&mut thing, piece.facing);
            }
            plan.check(&thing).ok().map(|()| (piece, thing))
        });
        laid.collect()
    }
}

/// Puts down a copy. It leaves out things that the floor has enough of, and renames any whose
/// name is taken, since of two with one name only the last can be found.
pub fn paste(draft: &Draft, palette: &Palette, clip: &Clip, at: Cell) -> Generated<Draft> {
    let area = clip.area(at);
    if clip.is_like(&Clip::copy(draft, area)) {
        return Ok(Edit::nothing());
    }
    let mut plan = Plan::new(draft);
    let mut counts = FxHashMap::<Text, usize>::default();
    for covered in draft.things().touching(area) {
        let kind = &covered.thing.kind;
        *counts
            .entry(kind.clone())
            .or_insert_with(|| draft.things().count_of(kind)) -= 1;
    }
    let mut names = None;
    for (piece, mut thing) in clip.lay(draft, &mut plan, at) {
        let count = counts.entry(thing.kind.clone());
        let count = count.or_insert_with(|| draft.things().count_of(&thing.kind));
        if palette
            .most_of(&thing.kind)
            .is_some_and(|most| *count >= most)
        {
            continue;
        }
        *count += 1;
        if let Some(name) = name_of(&thing) {
            let names = names.get_or_insert_with(|| names_outside(draft, area));
            let name = unused_name(name, |name| names.contains(name));
            names.insert(name.clone());
            thing.set(NAME, Value::Text(name));
        }
        for original in &piece.animations {
            let mut copy = Animation {
                origin: None,
                ..original.clone()
            };
            animation::retarget(&mut copy, &piece.thing, &thing);
            plan.animate(copy);
        }
        thing.origin = None;
        plan.put(None, thing);
    }
    Ok(plan.into_edit(Phrase::new("editor.step.paste")))
}

/// Lifts `area`, transforms it if asked, and puts it down with its top left in `to`. The things
/// stay the same things.
pub fn rearrange(
    draft: &Draft,
    area: CellRect,
    transform: Option<Transform>,
    to: Cell,
) -> Generated<Draft> {
    let mut clip = Clip::copy(draft, area);
    if let Some(transform) = transform {
        clip.transform(transform);
    } else if to == area.min {
        return Ok(Edit::nothing());
    }
    let (target, bounds) = (clip.area(to), draft.grid().bounds());
    if !(bounds.contains(target.min) && bounds.contains(target.max)) {
        return Err(Phrase::new("editor.refused.edge"));
    }
    let mut plan = Plan::new(draft);
    for cell in area.cells() {
        plan.tint(cell, draft.model().open());
    }
    for (piece, thing) in clip.lay(draft, &mut plan, to) {
        plan.put(Some(piece.source), thing);
    }
    Ok(plan.into_edit(Phrase::new(match transform {
        None => "editor.step.move",
        Some(Transform::Rotate) => "editor.step.rotate",
        Some(Transform::Mirror(_)) => "editor.step.mirror",
        Some(Transform::SwapColours) => "editor.step.swap",
    })))
}

fn is_ramp(draft: &Draft, thing: &Thing) -> bool {
    let kinds = &draft.setup().kinds;
    kinds
        .kind(&thing.kind)
        .is_some_and(|kind| kinds.prototype::<Ramp>(kind).is_some())
}

fn names_outside(draft: &Draft, area: CellRect) -> FxHashSet<Text> {
    let things = draft.things().all().into_iter();
    let kept = things.filter(|placed| !placed.cells.overlaps(area));
    let names = kept.filter_map(|placed| name_of(&placed.thing));
    names.map(Text::from).collect()
}

/// `wanted`, or failing that `wanted_2`, `wanted_3` and so on.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Text {
    let mut name = Text::from(wanted);
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}_{number}").into();
    }
    name
}
