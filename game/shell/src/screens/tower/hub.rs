//! The hub's floor, laid out afresh for each game: Gateways above, bonus rooms below.

use engine::content::Content;
use engine::{Cell, Value};
use rules::BuiltIn;
use rules::ids;
use rules::things::{Portal, Start};
use rules::{Colour, Floor, Grid, Thing};

use super::portal::REALITY;

/// Columns from one door to the next, which leaves room for their labels.
const PITCH: i32 = 4;
/// The row that the diver walks in while in white. The next is the first black one.
const WALK: i32 = 4;
const HEIGHT: i32 = 10;
const MOST_DOORS: usize = 100;

/// From the west: the rooms that are not `below`, the start, then a Gateway for each Reality.
pub(super) fn floor(hub: Content, realities: usize) -> Floor {
    let rooms = hub.all(ids::ROOM).take(MOST_DOORS);
    let (below, above): (Vec<_>, Vec<_>) = rooms.partition(|room| room.flag("below"));
    let door = |kind, slot: i32, row: i32, to: &str| {
        // The black half's doors stand between the white half's.
        let column = 2 + slot * PITCH - (row - WALK) * PITCH / 2;
        Thing::new(kind, Cell::new(column, row)).with("to", Value::text(to))
    };
    let start = above.len() as i32;
    let mut things = vec![Thing::new(Start::ID, Cell::new(1 + start * PITCH, WALK))];
    things.extend(
        above
            .iter()
            .zip(0..)
            .map(|(room, slot)| door(Portal::ID, slot, WALK, room.id())),
    );
    for (index, slot) in (0..realities.min(MOST_DOORS)).zip(start + 1..) {
        things.push(door(ids::GATEWAY, slot, WALK, &format!("{REALITY}{index}")));
    }
    let below = below.iter().zip(start + 1..);
    things.extend(below.map(|(room, slot)| door(Portal::ID, slot, WALK + 1, room.id())));

    let width = things.iter().map(|thing| thing.at.x).max().unwrap_or(0) + 4;
    let colour = |cell: Cell| match (
        cell.x.min(width - 1 - cell.x),
        cell.y.min(HEIGHT - 1 - cell.y),
    ) {
        (from_side, from_end) if from_side + from_end < 2 => Colour::Stone,
        _ if cell.y <= WALK => Colour::White,
        _ => Colour::Black,
    };
    Floor {
        name: hub.name().into(),
        grid: Grid::from_fn(width, HEIGHT, colour),
        things,
        ..Floor::default()
    }
}
