//! Moving the edges of a floor.

use engine::{Cell, CellRect, Direction};
use rules::Grid;

use super::builder::EditBuilder;
use crate::Phrase;
use crate::draft::{Draft, Reframe};
use crate::history::{Edit, Generated};

/// `frame` with one edge moved outward by `cells`, or inward if that is negative, as far as the
/// limits on a floor's size allow.
pub fn with_edge_moved(mut frame: CellRect, edge: Direction, cells: i32) -> CellRect {
    let allowed = |side: i32| cells.clamp(1 - side, Grid::MAX_SIDE - side);
    match edge {
        Direction::North => frame.min.y -= allowed(frame.height()),
        Direction::East => frame.max.x += allowed(frame.width()),
        Direction::South => frame.max.y += allowed(frame.height()),
        Direction::West => frame.min.x -= allowed(frame.width()),
    }
    frame
}

pub fn move_edge(draft: &Draft, edge: Direction, cells: i32) -> Generated<Draft> {
    let frame = with_edge_moved(draft.grid().bounds(), edge, cells);
    if frame == draft.grid().bounds() && cells != 0 {
        return Err(Phrase::new("editor.refused.size").with("most", Grid::MAX_SIDE));
    }
    reframe(draft, frame)
}

/// Takes a size as typed, such as `32x18`, and keeps the top left corner.
pub fn resize_to(draft: &Draft, typed: &str) -> Generated<Draft> {
    let numbers = typed
        .split(['x', 'X', '×', '*', ',', ' '])
        .filter(|part| !part.is_empty());
    let side = |number: &str| {
        number
            .parse()
            .ok()
            .filter(|side| (1..=Grid::MAX_SIDE).contains(side))
    };
    match numbers.map(side).collect::<Vec<_>>()[..] {
        [Some(width), Some(height)] => {
            reframe(draft, CellRect::sized(Cell::default(), width, height))
        }
        _ => Err(Phrase::new("editor.refused.size").with("most", Grid::MAX_SIDE)),
    }
}

/// Makes the floor the cells of `frame`. New cells continue the nearest edge, so ground stays
/// ground; a block that the new edge cuts is removed whole.
pub fn reframe(draft: &Draft, frame: CellRect) -> Generated<Draft> {
    let grid = draft.grid();
    if frame == grid.bounds() {
        return Ok(Edit::nothing());
    }
    let mut plan = EditBuilder::new(draft);
    for placed in draft.things().all() {
        if !(frame.contains(placed.cells.min) && frame.contains(placed.cells.max)) {
            plan.remove(placed.id);
        }
    }
    let new_cells = frame.cells().filter(|cell| grid.index(*cell).is_none());
    let incoming = new_cells
        .map(|cell| grid.get(draft.nearest(cell)))
        .collect();
    let name = Phrase::new("editor.step.resize")
        .with("width", frame.width())
        .with("height", frame.height());
    let edit = plan.into_shifted_edit(name, Cell::new(-frame.min.x, -frame.min.y));
    Ok(super::minimap::reframe(edit, draft, frame).then(Reframe { frame, incoming }))
}
