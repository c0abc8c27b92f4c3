//! What the crate's tests build their cases from.

use engine::Cell;
use proptest::test_runner::{Config, RngSeed};
use rules::{Colour, Floor, Grid, Setup};

use crate::history::History;
use crate::palette::Entry;
use crate::{Draft, Palette};

/// A floor as an author would write it, with comments, odd spacing and an unknown key.
pub const WRITTEN: &str = r#"# The idea: over the crate.
format = 1
name   = "Written"   # for now
mood = "calm"
grid = """
........
........
.....#..
##XX####
########
"""
things = [
  # Where it begins.
  { type = "base:start", at = [0, 2] },
  { type = "base:fish",  at = [1, 2], name = "first" }, # easy
  { type = "base:crate", at = [2, 1], size = 2 },
  { type = "base:switch", at = [4, 2] },
  { type = "base:door", at = [6, 2] },
  { type = "base:gate", at = [7, 2], count = 1 },
]
"#;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    }
}

/// From rows with spaces between them.
pub fn grid(rows: &str) -> Grid {
    let rows: Vec<Vec<char>> = rows.split(' ').map(|row| row.chars().collect()).collect();
    let colour = |cell: Cell| Colour::from_symbol(rows[cell.y as usize][cell.x as usize]).unwrap();
    Grid::from_fn(rows[0].len() as i32, rows.len() as i32, colour)
}

pub fn history_of(text: &str) -> History<Draft> {
    History::new(Draft::new(Floor::parse(text).unwrap(), Setup::default()))
}

pub fn saved(history: &History<Draft>) -> String {
    history.document().floor().to_text().unwrap()
}

/// The entry `base:place_NAME`.
pub fn entry(name: &str) -> Entry {
    let id = format!("base:place_{name}");
    let palette = Palette::default();
    palette
        .entries()
        .find(|entry| entry.id == id)
        .unwrap()
        .clone()
}
