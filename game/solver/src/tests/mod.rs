mod early_wins;
mod generated;
mod hints;
pub mod random_floors;
mod random_play;
mod verdicts;

use engine::{Cell, Value};
use rules::{Colour, Floor, Grid, Setup, Thing};

use crate::{Options, Report, solve};

/// A floor from rows such as `"S.f.G"`. A letter is a thing in a white cell: see [`thing`].
/// The gate counts `count`.
fn floor(rows: &[&str], count: i64) -> Floor {
    let symbol = |cell: Cell| char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]);
    let colour = |cell| Colour::from_symbol(symbol(cell)).unwrap_or_default();
    let grid = Grid::from_fn(rows[0].len() as i32, rows.len() as i32, colour);
    let things = grid
        .bounds()
        .cells()
        .filter_map(|cell| thing(symbol(cell), cell, count))
        .collect();
    Floor {
        grid,
        things,
        ..Floor::default()
    }
}

fn thing(symbol: char, at: Cell, count: i64) -> Option<Thing> {
    let kind = match symbol {
        'S' => "base:start",
        'G' => return Some(Thing::new("base:gate", at).with("count", Value::Int(count))),
        'f' => "base:fish",
        '^' => "base:spikes",
        'c' => "base:crate",
        's' => "base:switch",
        '_' => "base:plate",
        'D' => "base:door",
        'o' => "base:pearl",
        'n' => "base:net",
        'p' => "base:pike",
        'b' => "base:bell",
        'F' => "base:fan",
        'L' => return Some(Thing::new("base:lift", at).with("name", Value::text("lift"))),
        '/' => "base:ramp",
        _ => return None,
    };
    Some(Thing::new(kind, at))
}

fn solved(floor: &Floor, options: &Options) -> Report {
    solve(floor, &Setup::default(), options).unwrap()
}
