//! Seeded floors with every kind of thing, and seeded changes to the diver's machine.

use std::sync::Arc;

use engine::machine::Machine;
use engine::{Cell, CellRect, Direction, Fixed, Random, Value};
use rules::{Animation, Colour, DiverMachine, Floor, Grid, Key, Repeat, Setup, Thing};

/// Things that go together. Every kind that the rules have is here, or in [`NEVER_PLACED`].
pub const SETS: &[&[&str]] = &[
    &["base:spikes", "base:spikes", "base:spikes"],
    &["base:crate"],
    &["base:switch", "base:door", "base:door"],
    &["base:plate", "base:door"],
    &["base:sluice"],
    &["base:arrow", "base:arrow"],
    &["base:gravity_floor", "base:gravity_floor"],
    &["base:net", "base:net"],
    &["base:pike"],
    &["base:bell"],
    &["base:fan", "base:fan", "base:spikes"],
    &["base:switch", "base:fan"],
    &["base:lift"],
    &["base:ramp", "base:ramp"],
    &["base:flounder", "base:net"],
    &["base:goby"],
    &["base:sieve", "base:fish"],
    &["base:hunter"],
    &["base:whirlpool", "base:whirlpool"],
    &["base:moon", "base:ink", "base:door"],
    &["base:tally", "base:ink"],
    &["base:eel"],
    &["base:pearl", "base:sign", "base:portal", "base:checkpoint"],
];
pub const NEVER_PLACED: &[&str] = &["base:entity", "base:diver", "base:placeholder"];

/// Each is a state and the transitions to and from it, added to the built-in machine.
const MACHINE_EDITS: [(&str, &str); 3] = [
    (
        r#"{ name = "again", acts_as = "jumping", enter = ["jump"] },"#,
        r#"{ from = "falling", to = "again", when = "jump_pressed" },
           { from = "again", to = "standing", when = "grounded" },"#,
    ),
    (
        r#"{ name = "flap", acts_as = "falling", enter = ["hop"] },"#,
        r#"{ from = "falling", to = "flap", when = "enter_pressed" },
           { from = "flap", to = "standing", when = "grounded" },"#,
    ),
    (
        r#"{ name = "brake", acts_as = "falling", enter = ["stop"] },"#,
        r#"{ from = "falling", to = "brake", when = "enter_pressed" },
           { from = "brake", to = "standing", when = "grounded" },"#,
    ),
];

pub fn edited_machine(number: usize) -> Setup {
    let (state, transitions) = MACHINE_EDITS[number % MACHINE_EDITS.len()];
    let text = include_str!("../../../../assets/machines/diver.machine")
        .replace("\nstates = [", &format!("\nstates = [{state}"))
        .replace(
            "\ntransitions = [",
            &format!("\ntransitions = [{transitions}"),
        );
    let machine = DiverMachine::new(Machine::parse(&text).unwrap()).unwrap();
    Setup {
        machine: Some(Arc::new(machine)),
        ..Setup::default()
    }
}

/// One floor in seven has a changed machine.
pub fn random_setup(seed: u64) -> Setup {
    match seed % 7 {
        6 => edited_machine(seed as usize / 7),
        _ => Setup::default(),
    }
}

fn anywhere(grid: &Grid, random: &mut Random) -> Cell {
    let x = random.between(0, grid.width() - 1);
    Cell::new(x, random.between(0, grid.height() - 1))
}

/// White over black, with patches of every colour.
pub fn random_grid(random: &mut Random) -> Grid {
    let width = random.between(8, 14);
    let height = random.between(6, 9);
    let half = |cell: Cell| Colour::ALL[usize::from(cell.y >= height / 2)];
    let mut grid = Grid::from_fn(width, height, half);
    for _ in 0..random.between(10, 30) {
        let corner = anywhere(&grid, random);
        let patch = CellRect::sized(corner, random.between(1, 3), random.between(1, 2));
        let colour = Colour::ALL[random.below(5) % 3];
        patch.cells().for_each(|cell| grid.set(cell, colour));
    }
    grid
}

/// Puts each in a cell of its own that is not stone.
pub fn scatter(kinds: &[&str], grid: &Grid, random: &mut Random) -> Vec<Thing> {
    let mut things: Vec<Thing> = Vec::new();
    for kind in kinds {
        let is_free = |cell: &Cell| {
            grid.get(*cell) != Colour::Stone && things.iter().all(|thing| thing.at != *cell)
        };
        let at = std::iter::repeat_with(|| anywhere(grid, random)).find(is_free);
        things.push(Thing::new(kind, at.unwrap()));
    }
    things
}

/// Up to two fish, and two of [`SETS`]: the seed's own and another. The gate may be in mid-air.
pub fn random_floor(seed: u64) -> Floor {
    let random = &mut Random::new(seed);
    let grid = random_grid(random);
    let fish = random.below(3);
    let own = seed as usize % SETS.len();
    let other = (own + 1 + random.below(SETS.len() - 1)) % SETS.len();
    let shoal = vec!["base:fish"; fish];
    let kinds = [
        &["base:start", "base:gate"],
        &*shoal,
        SETS[own],
        SETS[other],
    ]
    .concat();
    let mut floor = Floor {
        things: scatter(&kinds, &grid, random),
        grid,
        ..Floor::default()
    };
    floor.things[1].set("count", Value::Int(random.below(fish + 1) as i64));
    let has_switch = kinds.contains(&"base:switch");
    for thing in &mut floor.things[2 + fish..] {
        let facing = Direction::ALL[random.below(4)];
        thing.set("facing", Value::text(facing.name()));
        match thing.kind.as_str() {
            "base:door" => thing.set("inverted", Value::Bool(random.one_in(3))),
            "base:fan" if has_switch => thing.set("channel", Value::Int(1)),
            "base:fish" => thing.set("counts_as", Value::Int(random.between(-2, 3).into())),
            "base:ink" => {
                thing.set("width", Value::Int(random.between(1, 3).into()));
                thing.set("height", Value::Int(random.between(1, 3).into()));
            }
            "base:whirlpool" => {
                thing.set("name", Value::text("whirlpool"));
                thing.set("to", Value::text("whirlpool"));
            }
            "base:lift" => {
                thing.set("name", Value::text("lift"));
                floor.animations.push(to_and_fro(thing.at, random));
            }
            _ => {}
        }
    }
    floor
}

fn to_and_fro(from: Cell, random: &mut Random) -> Animation {
    let (axis, first) = [("x", from.x), ("y", from.y)][random.below(2)];
    let key = |time, value| Key {
        time: Fixed::from_int(time),
        value: Fixed::from_int(value),
        ..Key::default()
    };
    Animation {
        thing: "lift".into(),
        path: format!("transform.position.{axis}").into(),
        keys: vec![key(0, first), key(1, first + random.between(-3, 3))],
        repeat: Repeat::PingPong,
        ..Animation::default()
    }
}
