//! Where to try each kind of thing. A kind that is not named here, such as a mod's, is tried on
//! the route with its defaults.

use engine::{Cell, CellRect, Direction, Fixed, Random, Value};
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
        // These take the place of a plain fish, so that the gate's number still holds.
        "base:flounder" | "base:goby" => {
            let fish = floor.things.iter().position(|it| it.kind == "base:fish")?;
            let fish = floor.things.remove(fish);
            thing.at = fish.at;
            thing.fields = fish.fields;
        }
        "base:hunter" => thing.at = free_cell(&floor, footings, random)?,
        "base:whirlpool" => {
            let way_out = Thing::new(id, free_cell(&floor, footings, random)?);
            floor.things.push(way_out.with("name", Value::text("out")));
            thing.set("to", Value::text("out"));
        }
        "base:moon" | "base:tally" | "base:ink" => {
            let has = |kind: &str| floor.things.iter().any(|thing| thing.kind == kind);
            let needs_ink = !has("base:ink") && (id == "base:ink" || !has("base:door"));
            let source = if id == "base:tally" { id } else { "base:moon" };
            if needs_ink {
                floor.things.push(ink_near(at, &floor, random)?);
            }
            thing = Thing::new(source, free_cell(&floor, footings, random)?);
        }
        "base:eel" => {
            let length = random.between(2, 3);
            let last = floor.grid.width() - length;
            let first = at.step(*random.pick(&[up, up.opposite()])?);
            let body = CellRect::sized(Cell::new(first.x.min(last), first.y), length, 1);
            let is_free = |cell| free_cell(&floor, &[cell], random).is_some();
            thing.at = body.cells().all(is_free).then_some(body.min)?;
            thing.set("length", Value::Int(length.into()));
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

/// Has the fish count as different numbers, and gives those in the floor's order.
pub(super) fn vary_fish(floor: &mut Floor, random: &mut Random) -> Vec<i64> {
    let mut worths = vec![-2, -1, 1, 2, 3, 4];
    let mut vary = |fish: &mut Thing| {
        let worth = worths.swap_remove(random.below(worths.len()));
        fish.set("counts_as", Value::Int(worth));
        worth
    };
    let things = floor.things.iter_mut();
    things
        .filter(|it| it.kind == "base:fish")
        .map(&mut vary)
        .collect()
}

/// A small patch that takes in `cell`, or the ground beside it.
fn ink_near(cell: Cell, floor: &Floor, random: &mut Random) -> Option<Thing> {
    let corner = cell.offset(random.between(-1, 1), random.between(-1, 1));
    let patch = CellRect::sized(corner, random.between(1, 3), random.between(1, 2));
    let patch = patch.within(floor.grid.bounds());
    let ink = Thing::new("base:ink", free_cell(floor, &[corner], random)?);
    let ink = ink.with("width", Value::Int(patch.width().into()));
    Some(ink.with("height", Value::Int(patch.height().into())))
}

/// The floor less one of its things, and what named that thing.
pub(super) fn without(floor: &Floor, thing: usize) -> Floor {
    let mut floor = floor.clone();
    let gone = floor.things.remove(thing);
    crate::options::forget(&gone, &mut floor);
    floor
}
