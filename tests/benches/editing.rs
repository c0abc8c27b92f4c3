//! What one edit and its undo cost on a large floor beside a small one, and what a history holds.
//!
//! `cargo bench -p editor --bench editing`

use std::alloc::System;
use std::hint::black_box;
use std::time::Instant;

use editor::generate::{flip, place, shapes};
use editor::{Draft, Generated, History, Palette, Timeline};
use engine::{Cell, CellRect};
use rules::{Colour, Floor, Grid, Setup, Thing};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const EDITS: u32 = 20_000;
const ROUNDS: usize = 9;

/// A floor with a fish in every twelfth cell: 87,000 things at the largest size.
fn history(width: i32, height: i32) -> History<Draft> {
    let grid = Grid::from_fn(width, height, |_| Colour::White);
    let cells = grid.bounds().cells().step_by(12);
    let things = cells.map(|cell| Thing::new("base:fish", cell)).collect();
    let floor = Floor {
        grid,
        things,
        ..Floor::default()
    };
    History::new(Draft::new(floor, Setup::default()))
}

/// Nanoseconds for an edit and its undo, as the cursor moves about a screenful mid-floor.
fn round(history: &mut History<Draft>, edit: &dyn Fn(&Draft, Cell) -> Generated<Draft>) -> f64 {
    let grid = history.document().grid();
    let corner = Cell::new(grid.width() / 2 - 15, grid.height() / 2 - 8);
    let cells = CellRect::sized(corner, 30, 16).cells().cycle();
    let began = Instant::now();
    for cell in cells.take(EDITS as usize) {
        black_box(history.perform(|draft| edit(draft, cell))).expect("the edit is allowed");
        history.undo();
    }
    began.elapsed().as_nanos() as f64 / f64::from(EDITS)
}

fn main() {
    let palette = Palette::default();
    let entry = |name: &str| {
        palette
            .entries()
            .find(|entry| entry.id == name)
            .expect("an entry")
    };
    let mut small = history(32, 18);
    let mut large = history(1024, 1024);
    println!(
        "{:<22}{:>10}{:>14}{:>8}",
        "edit and undo, ns", "32x18", "1024x1024", "ratio"
    );
    let mut compare = |name: &str, edit: &dyn Fn(&Draft, Cell) -> Generated<Draft>| {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            best[0] = best[0].min(round(&mut small, edit));
            best[1] = best[1].min(round(&mut large, edit));
        }
        println!(
            "{name:<22}{:>10.0}{:>14.0}{:>8.2}",
            best[0],
            best[1],
            best[1] / best[0]
        );
    };
    compare("flip", &|draft, cell| flip(draft, &[cell]));
    for name in ["black", "stone", "spikes", "big_crate"] {
        let entry = entry(&format!("base:place_{name}"));
        compare(&format!("place {name}"), &|draft, cell| {
            place(draft, &palette, entry, &[cell])
        });
    }

    println!(
        "\n{:<22}{:>10}{:>14}",
        "cells in one step", "bytes", "bytes a cell"
    );
    for side in [1, 10, 100, 1000] {
        let mut history = history(1024, 1024);
        let cells = shapes::filled(CellRect::sized(Cell::default(), side, side));
        let region = Region::new(ALLOCATOR);
        history
            .perform(|draft| flip(draft, &cells))
            .expect("the cells are white");
        let change = region.change();
        let held = change.bytes_allocated - change.bytes_deallocated;
        println!(
            "{:<22}{held:>10}{:>14.1}",
            cells.len(),
            held as f64 / cells.len() as f64
        );
    }
}
