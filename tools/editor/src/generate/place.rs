//! Placing, erasing and flipping.

use engine::{Cell, CellRect, Direction};
use rules::{Colour, Thing};
use rustc_hash::FxHashSet;

use super::builder::EditBuilder;
use crate::draft::{Draft, Placed};
use crate::history::Generated;
use crate::palette::{Entry, Placeable};
use crate::{Palette, Phrase};

/// Places `entry` in each of `cells` where it can go; refuses only if it can go in none.
pub fn place(draft: &Draft, palette: &Palette, entry: &Entry, cells: &[Cell]) -> Generated<Draft> {
    let mut plan = EditBuilder::new(draft);
    let template = match &entry.makes {
        Placeable::Cell(colour) => {
            cells.iter().for_each(|cell| plan.paint(*cell, *colour));
            let name = Phrase::new("editor.step.paint").counting(plan.size());
            return Ok(plan.into_edit(name));
        }
        Placeable::Thing(template) => template,
    };
    let present = draft.things().count_of(&template.kind);
    let room = entry.most.map(|most| most.saturating_sub(present));
    let only = the_only(draft, entry);
    let cells = match entry.most {
        Some(1) => &cells[cells.len().saturating_sub(1)..],
        _ => cells,
    };
    let mut placed = 0;
    let mut refusal = None;
    let mut taken = FxHashSet::default();
    for &cell in cells {
        let source = only.map_or(template, |only| &only.thing);
        let thing = turned_with_cursor(draft, source, cell);
        let filled = draft.cells_of(&thing);
        if is_there(draft, &thing) || filled.cells().any(|cell| taken.contains(&cell)) {
            continue;
        }
        let allowed = match entry.most {
            Some(most) if only.is_none() && room == Some(placed) => {
                let reason = Phrase::new("editor.refused.most").counting(most);
                Err(reason.naming(&template.kind))
            }
            _ => plan.check(&thing),
        };
        if let Err(reason) = allowed {
            refusal = Some(reason);
            continue;
        }
        taken.extend(filled.cells());
        plan.make_room(palette, &thing);
        plan.put(only.map(|only| only.id), thing);
        placed += 1;
    }
    let name = match (refusal, only) {
        (Some(reason), _) if placed == 0 => return Err(reason),
        (_, Some(_)) => Phrase::new("editor.step.move_thing"),
        (_, None) => Phrase::new("editor.step.place").counting(placed),
    };
    Ok(plan.into_edit(name.naming(&template.kind)))
}

/// The thing that placing `entry` moves. There is no use in refusing a second start: whoever
/// places one means to move the first.
pub fn the_only<'a>(draft: &'a Draft, entry: &Entry) -> Option<&'a Placed> {
    let kind = entry
        .kind()
        .filter(|kind| entry.most == Some(1) && draft.things().count_of(kind) == 1)?;
    draft.things().of_kind(kind).pop()
}

/// `template` as it would be placed in `cell`: upright there, then turned as the cursor is.
pub fn turned_with_cursor(draft: &Draft, template: &Thing, cell: Cell) -> Thing {
    let mut thing = Thing {
        at: cell,
        ..template.clone()
    };
    let upright = draft.grid().get(cell).first_down().opposite();
    let quarters = draft.model().cursor_facing as i32 - Direction::North as i32;
    EditBuilder::new(draft).face(&mut thing, upright.turned(quarters));
    thing
}

/// Whether one like it is in its place, whatever else the author has set on that one since.
fn is_there(draft: &Draft, thing: &Thing) -> bool {
    let cells = draft.cells_of(thing);
    let mut alike = draft.things().at(thing.at);
    alike.any(|other| {
        let same =
            |(path, value): &(_, _)| other.thing.get(engine::Text::as_str(path)) == Some(value);
        (&other.thing.kind, other.cells) == (&thing.kind, cells)
            && draft.facing_of(&other.thing) == draft.facing_of(thing)
            && thing.fields.iter().all(same)
    })
}

/// What erasing takes away. A stroke keeps to what it began on, so that sweeping up fish does
/// not also dig out the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erasing {
    Things,
    /// Cells become the open colour.
    Cells,
}

impl Erasing {
    pub fn starting_at(draft: &Draft, cell: Cell) -> Self {
        match draft.things().at(cell).next() {
            Some(_) => Self::Things,
            None => Self::Cells,
        }
    }
}

pub fn erase(draft: &Draft, what: Erasing, cells: &[Cell]) -> Generated<Draft> {
    let mut plan = EditBuilder::new(draft);
    for &cell in cells {
        match what {
            Erasing::Things => plan.empty(cell),
            Erasing::Cells => plan.paint(cell, draft.model().open()),
        }
    }
    let key = match what {
        Erasing::Things => "editor.step.erase_things",
        Erasing::Cells => "editor.step.erase_cells",
    };
    let name = Phrase::new(key).counting(plan.size());
    Ok(plan.into_edit(name))
}

/// Erases both the things and the cells of an area.
pub fn clear(draft: &Draft, area: CellRect) -> Generated<Draft> {
    let mut plan = EditBuilder::new(draft);
    for cell in area.cells() {
        plan.empty(cell);
        plan.tint(cell, draft.model().open());
    }
    Ok(plan.into_edit(Phrase::new("editor.step.clear")))
}

/// Makes black cells white and white cells black. What is in them stays.
pub fn flip(draft: &Draft, cells: &[Cell]) -> Generated<Draft> {
    let mut plan = EditBuilder::new(draft);
    for &cell in cells {
        match draft.grid().get(cell) {
            Colour::Stone => {}
            colour => plan.tint(cell, colour.flipped()),
        }
    }
    match plan.size() {
        0 => Err(Phrase::new("editor.refused.flip_stone")),
        count => Ok(plan.into_edit(Phrase::new("editor.step.flip").counting(count))),
    }
}
