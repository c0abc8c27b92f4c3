//! Where to try each kind of thing. A kind that is not named here, such as a mod's, is tried on
//! the route with its defaults.

use engine::{Cell, Direction, Fixed, Random, Value};
use rules::{Animation, Colour, Floor, Key, Repeat, Thing};

pub(super) const PEARL: &str = "base:pearl";
pub(super) const NEVER_MATTER: [&str; 4] =
    ["base:sign", "base:portal", "base:diver", "base:entity"];

/// One of `cells` with no thing in it.
pub(super) fn free_cell(floor: &Floor, cells: &[Cell], random: &mut Random) -> Option<Cell> {
    let is_free = |cell: &Cell| {
        floor.grid.get(*cell) != Colour::Stone && floor.things.iter().all(|thing| thing.at != *cell)
    };
    let free: Vec<_> = cells.iter().copied().filter(is_free).collect();
    random.pick(&free).copied()
}

/// The floor with one more thing, and whatever that needs to work. `route` is the footings of the
/// solution so far, and `footings` all that there are.
pub(super) fn with(
    id: &str,
    floor: &Floor,
    (route, footings): (&[Cell], &[Cell]),
    random: &mut Random,
) -> Option<Floor> {
    let mut floor = floor.clone();
    let at = free_cell(&floor, route, random)?;
    let up = floor.grid.get(at).first_down().opposite();
    let facing = |way: Direction| Value::text(way.name());
    let sideways = if random.one_in(2) {
        Direction::East
    } else {
        Direction::West
    };
    let mut thing = Thing::new(id, at);
    match id {
        "base:door" | "base:switch" | "base:plate" => {
            if floor.things.iter().all(|thing| thing.kind != "base:door") {
                floor.things.push(Thing::new("base:door", at));
            }
            let key = if id == "base:plate" {
                id
            } else {
                "base:switch"
            };
            thing = Thing::new(key, free_cell(&floor, footings, random)?);
        }
        "base:sluice" if up == Direction::North => {
            thing.at = free_cell(&floor, &[at.step(up)], random)?
        }
        "base:arrow" => thing.set("facing", facing(*random.pick(&[up, sideways])?)),
        "base:gravity_floor" => {
            let is_wall = floor.grid.get(at.step(sideways)) != floor.grid.get(at);
            thing.set("facing", facing(is_wall.then_some(sideways.opposite())?));
        }
        "base:lift" => {
            let key = |time, cell: Cell| Key {
                time: Fixed::from_int(time),
                value: Fixed::from_int(cell.y),
                ..Key::default()
            };
            let top = free_cell(&floor, &[at.step(up).step(up)], random)?;
            floor.animations.push(Animation {
                thing: "lift".into(),
                path: "transform.position.y".into(),
                keys: vec![key(0, at), key(1, top)],
                repeat: Repeat::PingPong,
                ..Animation::default()
            });
            thing = thing
                .with("name", Value::text("lift"))
                .with("width", Value::Int(1));
        }
        _ => {}
    }
    floor.things.push(thing);
    Some(floor)
}

/// The floor less one of its things, and that thing's animations.
pub(super) fn without(floor: &Floor, thing: usize) -> Floor {
    let mut floor = floor.clone();
    let gone = floor.things.remove(thing);
    crate::options::drop_animations_of(&gone, &mut floor.animations);
    floor
}
