//! An hour of random input across every screen, with the heap's size after each ten minutes.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use store::{Config, Home, Mods};
use view::screen::{Launch, Shell, Start, Transition};
use view::session::Pacing;

#[path = "../e2e/monkey.rs"]
mod monkey;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"));
    let folder = tempfile::tempdir().unwrap();
    // The editor's file browser starts from the working folder.
    std::env::set_current_dir(folder.path()).unwrap();
    let launch = || {
        let config = Config::default();
        let launch = Launch {
            home: Home::at(folder.path()),
            game: config.open_game().unwrap(),
            mods: Mods::default(),
            config,
            start: Start::Title,
        };
        Shell::launch(launch, Pacing::ByFrame, editor::open).unwrap()
    };
    let (mut monkey, mut shell) = (monkey::Monkey::new(seed), launch());
    for minutes in (10..=60).step_by(10) {
        monkey.play(&mut shell, 600, launch);
        shell.apply(Transition::ToTitle);
        let heap = HEAP.stats();
        let live = heap.bytes_allocated - heap.bytes_deallocated;
        println!(
            "after {minutes} minutes: {:.1} MB on the heap",
            live as f64 / 1e6
        );
    }
    println!("frames by screen: {:?}", monkey.visits);
}
