//! A floor with east and west exchanged. The same inputs, with left for right, win it.

use std::collections::BTreeMap;

use engine::{Cell, CellRect, Direction, Fixed, Value};

use crate::{Floor, Grid, Kinds, Role, ThingRef};

pub(super) fn mirror(floor: &mut Floor, kinds: &Kinds) {
    let grid = floor.grid.clone();
    let last = floor.grid.width() - 1;
    let across = |cell: Cell| Cell::new(last - cell.x, cell.y);
    floor.grid = Grid::from_fn(grid.width(), grid.height(), |at| grid.get(across(at)));
    floor.intended = floor.intended.as_ref().map(crate::Recording::mirrored);

    // For each named thing, the column that its own and its mirror image's add up to.
    let mut sums = BTreeMap::new();
    for thing in &mut floor.things {
        let upright = grid.get(thing.at).first_down().opposite();
        let facing = thing.facing().unwrap_or(upright);
        let declared = ThingRef::of_entry(kinds, thing);
        let is_diagonal = declared.is(Role::Diagonal);
        let sum = last - (declared.footprint().width() - 1);
        if let Some((field, image)) = declared.mirror_image() {
            thing.set(field, image);
        }
        thing.at.x = sum - thing.at.x;
        if let Some(x) = thing.get("transform.position.x").and_then(Value::as_number) {
            thing.set(
                "transform.position.x",
                Value::Number(Fixed::from_int(sum) - x),
            );
        }
        let image = Direction::North.turned(i32::from(is_diagonal) - facing as i32);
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
