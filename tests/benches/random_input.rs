//! An hour of random input across every screen, with the heap's size after each ten minutes.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../e2e/headless.rs"]
mod headless;
#[path = "../e2e/monkey.rs"]
mod monkey;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../e2e/sandbox.rs"]
mod sandbox;
#[path = "../e2e/scenes.rs"]
mod scenes;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Each scene is visited this many times in ten minutes.
const TOURS: u32 = 2;

fn main() {
    let number = |name, usual| std::env::var(name).map_or(usual, |n| n.parse().expect(name));
    let seed = number("SEED", 1);
    let length = number("MINUTES", 60);
    let sandbox = sandbox::Sandbox::new();
    // The editor's file browser starts from the working folder.
    std::env::set_current_dir(sandbox.path("")).unwrap();
    let mut monkey = monkey::Monkey::new(sandbox, seed);
    let visits = TOURS * scenes::SCENES.len() as u32;
    let frames = ((600.0 / monkey::FRAME_SECONDS) as u32).div_ceil(visits);
    for minutes in (10..=length).step_by(10) {
        (0..TOURS).for_each(|_| monkey.tour(frames));
        let heap = HEAP.stats();
        let live = (heap.bytes_allocated - heap.bytes_deallocated) as f64 / 1e6;
        println!("after {minutes} minutes: {live:.1} MB on the heap");
    }
    println!("frames by screen: {:?}", monkey.visits);
}
