//! Seeded floors with as many fish, crates and lifts as a designer puts down.

use std::path::{Path, PathBuf};

use engine::{Cell, CellRect, Fixed, Random, Value};
use rules::things::{Crate, Fish, Gate, Lift, Start};
use rules::{Animation, BuiltIn, Colour, Floor, Grid, Key, Repeat, Setup, Thing};
use solver::{Options, Verdict};

/// How many fish, crates and lifts.
const CROWDS: [[usize; 3]; 6] = [
    [16, 0, 0],
    [24, 0, 0],
    [30, 0, 0],
    [10, 8, 0],
    [5, 0, 2],
    [16, 4, 1],
];

/// Rolling ground, with walls that are passed underneath and on top in turn.
fn landscape(random: &mut Random) -> Grid {
    let width = random.between(24, 32);
    let height = width / 2;
    let mut ground = Vec::new();
    while ground.len() < width as usize {
        let top = height / 2 + random.between(-2, 1);
        ground.extend(vec![top; random.below(4) + 2]);
    }
    let colour = |cell: Cell| Colour::ALL[usize::from(cell.y >= ground[cell.x as usize])];
    let mut grid = Grid::from_fn(width, height, colour);
    for _ in 0..6 {
        let corner = Cell::new(random.between(0, width - 3), random.between(1, height - 3));
        let colour = Colour::ALL[random.below(3)];
        CellRect::sized(corner, 3, 1)
            .cells()
            .for_each(|cell| grid.set(cell, colour));
    }
    for (wall, x) in (4..width - 4).step_by(5).enumerate() {
        let top = ground[x as usize];
        let rows = if wall % 2 == 0 { 0..top } else { top..height };
        rows.for_each(|y| grid.set(Cell::new(x, y), Colour::Stone));
    }
    grid
}

fn footings(grid: &Grid) -> Vec<Cell> {
    let has_ground = |cell: &Cell| {
        let colour = grid.get(*cell);
        colour != Colour::Stone && grid.get(cell.step(colour.first_down())) == colour.flipped()
    };
    let mut cells: Vec<_> = grid.bounds().cells().filter(has_ground).collect();
    cells.sort();
    cells
}

fn ferry(name: &str, from: Cell, random: &mut Random) -> Animation {
    let key = |tenths, x| Key {
        time: Fixed::ratio(tenths, 10),
        value: Fixed::from_int(x),
        ..Key::default()
    };
    Animation {
        thing: name.into(),
        path: "transform.position.x".into(),
        keys: vec![key(0, from.x), key(random.between(15, 30), from.x + 4)],
        repeat: Repeat::PingPong,
        ..Animation::default()
    }
}

/// `None` unless its gate can be got to while the floor is empty. Whether it can be won is not asked.
fn busy_floor(seed: u64, [fish, crates, lifts]: [usize; 3]) -> Option<Floor> {
    let random = &mut Random::new(seed);
    let grid = landscape(random);
    let mut free = footings(&grid);
    let start = Thing::new(Start::ID, free.remove(0));
    let gate = Thing::new(Gate::ID, free.pop()?).with("count", Value::Int(0));
    let mut floor = Floor {
        grid,
        things: vec![start, gate],
        ..Floor::default()
    };
    let forgiving = Options {
        allow_tight: false,
        ..Options::default()
    };
    let empty = solver::solve(&floor, &Setup::default(), &forgiving).ok()?;
    (empty.verdict == Verdict::Solved).then_some(())?;
    floor.things[1].set(
        "count",
        Value::Int(random.between(1, fish as i32 / 5).into()),
    );
    for kind in [vec![Fish::ID; fish], vec![Crate::ID; crates]].concat() {
        let at = free.swap_remove(random.below(free.len()));
        floor.things.push(Thing::new(kind, at));
    }
    for number in 0..lifts {
        let name = format!("lift{number}");
        let at = Cell::new(5 + 10 * number as i32, random.between(1, 3));
        floor
            .things
            .push(Thing::new(Lift::ID, at).with("name", Value::text(&name)));
        floor.animations.push(ferry(&name, at, random));
    }
    Some(floor)
}

pub fn write_floors(folder: &Path, count: usize) -> Vec<PathBuf> {
    let mut seeds = 0..;
    let write = |number: usize| {
        let crowd = CROWDS[number % CROWDS.len()];
        let floor = seeds.find_map(|seed| busy_floor(seed, crowd)).unwrap();
        let [fish, crates, lifts] = crowd;
        let file = folder.join(format!("{number}-f{fish}-c{crates}-l{lifts}.floor"));
        std::fs::write(&file, floor.to_text().unwrap()).unwrap();
        file
    };
    (0..count).map(write).collect()
}
