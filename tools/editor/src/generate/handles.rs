//! Handles: the cell by which a thing's reach or patch is dragged to size.

use engine::{Cell, CellRect, Direction, Fixed, Value};
use rules::Thing;

use super::builder::EditBuilder;
use super::fields::find;
use crate::draft::{Draft, Placed, ThingId};
use crate::history::Generated;
use crate::palette::Handle;
use crate::{Palette, Phrase};

/// Where the thing's handle is: on the floor, and never in a cell that the thing itself takes up.
pub fn handle_of(draft: &Draft, palette: &Palette, placed: &Placed) -> Option<Cell> {
    let thing = &placed.thing;
    let declared = draft.declared(thing);
    let places = match palette.handle_of(&thing.kind)? {
        Handle::Reach(path) => {
            let cells = draft.value_of(thing, path).as_number()?.to_f64().max(1.0) as i32;
            [(cells, 0), (-cells, 0), (0, cells), (0, -cells)].map(|(x, y)| thing.at.offset(x, y))
        }
        Handle::Patch(..) => {
            [(0, 0), (1, 1), (1, 0), (0, 1)].map(|(x, y)| declared.footprint().max.offset(x, y))
        }
    };
    let is_free =
        |cell: &Cell| draft.grid().index(*cell).is_some() && !placed.cells.contains(*cell);
    places.into_iter().find(is_free)
}

/// Has the reach take in `to` and no more than it must, or the patch end there.
pub fn drag_handle(draft: &Draft, palette: &Palette, id: ThingId, to: Cell) -> Generated<Draft> {
    let old = &find(draft, id)?.thing;
    let changes = match palette.handle_of(&old.kind) {
        Some(Handle::Reach(path)) => {
            let apart = (to.centre() - draft.declared(old).middle()).to_vec2();
            let halves = (2.0 * apart.length()).ceil() as i32;
            vec![(path, Value::Number(Fixed::HALF * halves))]
        }
        Some(Handle::Patch(across, along)) => {
            let patch =
                CellRect::between(old.at, Cell::new(to.x.max(old.at.x), to.y.max(old.at.y)));
            let mut sides = [patch.width(), patch.height()].map(|it| Value::Int(it.into()));
            if matches!(draft.facing_of(old), Direction::East | Direction::West) {
                sides.reverse();
            }
            [across, along].into_iter().zip(sides).collect()
        }
        None => Vec::new(),
    };
    let mut thing = Thing::clone(old);
    for (path, value) in changes {
        draft.check_field(&thing, path, &value)?;
        thing.set(path, value);
    }
    let mut plan = EditBuilder::new(draft);
    plan.put(Some(id), thing);
    Ok(plan.into_edit(Phrase::new("editor.step.size").naming(&old.kind)))
}
