//! A floor with east and west exchanged. The same inputs, with left for right, win it.

use std::collections::BTreeMap;

use engine::{Cell, CellRect, Direction, Fixed, Value};

use crate::things::{Lift, Ramp};
use crate::{Floor, Grid, Kinds, Thing, footprint};

pub(super) fn mirror(floor: &mut Floor, kinds: &Kinds) {
    let grid = floor.grid.clone();
    let last = floor.grid.width() - 1;
    let across = |cell: Cell| Cell::new(last - cell.x, cell.y);
    floor.grid = Grid::from_fn(grid.width(), grid.height(), |at| grid.get(across(at)));

    // For each named thing, the column that its own and its mirror image's add up to.
    let mut sums = BTreeMap::new();
    for thing in &mut floor.things {
        let set = thing
            .get("facing")
            .and_then(Value::as_text)
            .and_then(Direction::from_name);
        let facing = set.unwrap_or(grid.get(thing.at).first_down().opposite());
        let sum = last - (width(kinds, thing, facing) - 1);
        thing.at.x = sum - thing.at.x;
        if let Some(x) = thing.get("transform.position.x").and_then(Value::as_number) {
            thing.set(
                "transform.position.x",
                Value::Number(Fixed::from_int(sum) - x),
            );
        }
        // A ramp fills one corner of its cell, so its image is a quarter turn away.
        let is_ramp = kinds
            .kind(&thing.kind)
            .is_some_and(|kind| kinds.prototype::<Ramp>(kind).is_some());
        let image = Direction::North.turned(i32::from(is_ramp) - facing as i32);
        if image != facing {
            thing.set("facing", Value::text(image.name()));
        }
        sums.extend(thing.get("name").map(|name| (name.to_string(), sum)));
    }
    for animation in floor
        .animations
        .iter_mut()
        .filter(|each| each.path == "transform.position.x")
    {
        let sum = Fixed::from_int(*sums.get(animation.thing.as_str()).unwrap_or(&last));
        animation
            .keys
            .iter_mut()
            .for_each(|key| key.value = sum - key.value);
    }
    for region in &mut floor.minimap.regions {
        region.cells = CellRect::between(across(region.cells.min), across(region.cells.max));
    }
    floor
        .minimap
        .labels
        .iter_mut()
        .for_each(|label| label.at = across(label.at));
}

/// In columns.
fn width(kinds: &Kinds, thing: &Thing, facing: Direction) -> i32 {
    let lift = kinds
        .kind(&thing.kind)
        .and_then(|kind| kinds.prototype::<Lift>(kind));
    match lift.filter(|_| matches!(facing, Direction::North | Direction::South)) {
        Some(lift) => {
            let set = thing.get("width").and_then(Value::as_int);
            set.map_or(lift.width.into(), |width| width.clamp(1, 16) as i32)
        }
        None => footprint(kinds, thing).map_or(1, CellRect::width),
    }
}
