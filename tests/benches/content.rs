//! How loading grows with the mods, and what counting a tracked step costs.
//!
//! Run with `cargo bench -p store --bench content`. Each time is the best of several.

use std::alloc::System;
use std::hint::black_box;
use std::time::{Duration, Instant};

use rules::{Control, Input, Level, TrackerCounts};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use store::{Home, Location, Mods, write_file};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const ITEMS_PER_MOD: usize = 100;

fn main() {
    let [few, many] = [20, 200].map(installed);
    let load = |(folder, count): &(tempfile::TempDir, usize)| {
        let mods = Mods::load(&Home::at(folder.path()), &[], &[], None);
        assert_eq!(mods.loaded().count(), count + 1);
    };
    compare(
        "20 mods with 2,000 items, then 200 with 20,000",
        || load(&few),
        || load(&many),
    );
    tracked_steps();
}

/// The two take turns, so that a busy machine slows both alike.
fn compare(what: &str, small: impl Fn(), large: impl Fn()) {
    let mut best = [(Duration::MAX, 0); 2];
    for _ in 0..15 {
        for (best, work) in best.iter_mut().zip([&small as &dyn Fn(), &large]) {
            let region = Region::new(ALLOCATOR);
            let start = Instant::now();
            work();
            *best = (best.0.min(start.elapsed()), region.change().bytes_allocated);
        }
    }
    let [(small, small_bytes), (large, large_bytes)] = best;
    let time = large.div_duration_f64(small);
    let bytes = large_bytes as f64 / small_bytes as f64;
    println!(
        "{what}:\n  {small:.1?}, then {large:.1?}: {time:.1} times the time, {bytes:.1} times the bytes allocated"
    );
}

/// Each mod needs the one before it, changes one of its items, and has things, parts and sounds.
fn installed(count: usize) -> (tempfile::TempDir, usize) {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..count {
        let before = index.checked_sub(1).map(|before| format!("m{before}"));
        let depends = before.as_deref().unwrap_or("base");
        let manifest =
            format!("name = 'm{index}'\nversion = '1.0.0'\ndepends = {{ {depends} = '1' }}");
        let item = |number: usize| {
            let (parent, more) = match number % 10 {
                0 => ("base:gate", "defaults.count = 2"),
                1..=5 => (
                    "base:body_part",
                    "insert_into = ['base:torso']\ninsertions = ['base:accent']",
                ),
                _ => ("base:sound", "tones = [{ pitch = 440, length = 0.1 }]"),
            };
            format!(
                "[[content]]\nid = 'i{number}'\nparent = '{parent}'\nname = 'Item {number}'\n{more}\n"
            )
        };
        let change =
            before.map(|before| format!("[[change]]\nid = '{before}:i1'\nname = 'Changed'\n"));
        let content: String = (0..ITEMS_PER_MOD).map(item).chain(change).collect();
        let root = folder.path().join(format!("mods/m{index}"));
        write_file(&root.join("mod.toml"), manifest.as_bytes()).unwrap();
        write_file(&root.join("content/all.toml"), content.as_bytes()).unwrap();
    }
    (folder, count)
}

fn tracked_steps() {
    const STEPS: u32 = 100_000;
    let setup = Mods::default().setup();
    let floor = Location::asset("games/pools/breakwater.floor")
        .floor()
        .unwrap();
    let mut level = Level::load(&floor, &setup).unwrap();
    let mut tally = TrackerCounts::new(&setup.content);
    let controls = [
        Control::Right,
        Control::Jump,
        Control::Shift,
        Control::Left,
        Control::Shift,
    ];
    let mut allocations = 0;
    for step in 0..STEPS {
        level.tick(&[Input::NONE.with(controls[step as usize / 40 % controls.len()])]);
        let region = Region::new(ALLOCATOR);
        black_box(&mut tally).count(&level);
        allocations += region.change().allocations + region.change().reallocations;
    }
    println!("{STEPS} tracked steps: {allocations} allocations");
}
