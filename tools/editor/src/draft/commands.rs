//! The commands that change a draft. Each is a swap, so undo gives back exactly what was there.

use engine::{Cell, CellRect};
use rules::{Colour, Floor, Grid, Thing};

use super::{Draft, ThingId};
use crate::Phrase;
use crate::history::Command;

/// Sets plain cells, no two the same.
pub struct SetCells(pub Vec<(Cell, Colour)>);

impl Command<Draft> for SetCells {
    fn apply(&mut self, draft: &mut Draft) -> Result<(), Phrase> {
        self.undo(draft);
        Ok(())
    }

    fn undo(&mut self, draft: &mut Draft) {
        for (cell, colour) in &mut self.0 {
            *colour = draft.set_cell(*cell, *colour);
        }
    }
}

/// Puts a new thing on the floor. Redo gives it the id that it had.
pub struct AddThing {
    id: Option<ThingId>,
    thing: Option<Thing>,
}

impl AddThing {
    pub fn new(thing: Thing) -> Self {
        let thing = Some(thing);
        Self { id: None, thing }
    }
}

impl Command<Draft> for AddThing {
    fn apply(&mut self, draft: &mut Draft) -> Result<(), Phrase> {
        if draft.things.count() >= Floor::MAX_THINGS {
            return Err(Phrase::new("editor.refused.full").counting(Floor::MAX_THINGS));
        }
        let id = *self.id.get_or_insert_with(|| draft.things.reserve());
        draft.exchange(id, &mut self.thing);
        Ok(())
    }

    fn undo(&mut self, draft: &mut Draft) {
        if let Some(id) = self.id {
            draft.exchange(id, &mut self.thing);
        }
    }

    fn finalize(&mut self, draft: &mut Draft) {
        if let Some(id) = self.id.take() {
            draft.things.release(id);
        }
    }
}

/// Changes a thing, or with `None` removes it.
pub struct SetThing(pub ThingId, pub Option<Thing>);

impl Command<Draft> for SetThing {
    fn apply(&mut self, draft: &mut Draft) -> Result<(), Phrase> {
        self.undo(draft);
        Ok(())
    }

    fn undo(&mut self, draft: &mut Draft) {
        draft.exchange(self.0, &mut self.1);
    }
}

/// Moves the floor's edges. It holds only the cells that come or go, never a whole grid.
pub struct Reframe {
    /// The new floor, in the cells of the present one.
    pub frame: CellRect,
    /// The cells of `frame` that lie off the present grid, row by row.
    pub incoming: Vec<Colour>,
}

impl Command<Draft> for Reframe {
    fn apply(&mut self, draft: &mut Draft) -> Result<(), Phrase> {
        self.undo(draft);
        Ok(())
    }

    fn undo(&mut self, draft: &mut Draft) {
        let old = draft.grid();
        let frame = self.frame;
        let cropped = old.bounds().cells().filter(|cell| !frame.contains(*cell));
        let outgoing = cropped.map(|cell| old.get(cell)).collect();
        let mut incoming = std::mem::replace(&mut self.incoming, outgoing).into_iter();
        let grid = Grid::from_fn(frame.width(), frame.height(), |cell| {
            let was = cell.offset(frame.min.x, frame.min.y);
            match old.index(was) {
                Some(_) => old.get(was),
                None => incoming.next().unwrap_or_default(),
            }
        });
        let shift = Cell::new(-frame.min.x, -frame.min.y);
        self.frame = CellRect::sized(shift, old.width(), old.height());
        draft.reframe(grid, shift);
    }
}
