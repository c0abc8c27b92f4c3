//! What playing costs: allocations in a tick, an hour of rewind, and how soon abuse is stopped.
//!
//! `cargo bench -p script --bench play`, with `-- abuse` for the last alone.

use std::alloc::System;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use engine::{Random, TICKS_PER_SECOND};
use rules::{Control, Input, Level, Outcome, Run, Setup};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use store::{Game, Location};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const HOUR: usize = 3600 * TICKS_PER_SECOND as usize;
const STEADY_TICKS: usize = 1200;
const MOMENTS_RESTORED: usize = 100;
/// Each runs in a loop, with a text, a list and a buffer of a million.
const LIBRARY_CALLS: [&str; 34] = [
    "s .. n",
    "n .. n",
    "n ^ 1.5",
    "math.sin(n)",
    "tonumber(s)",
    "s:sub(2)",
    "s:sub(n, n)",
    "s:rep(2)",
    "s:upper()",
    "s:byte(1, 1e5)",
    "s:split('1')",
    "s:find('12', 1, true)",
    "s:find('1')",
    "s:find('%a')",
    "s:match('^[%a%p%s%d]*')",
    "s:match('%b12')",
    "s:gsub('1', '%0%0')",
    "s:gsub('(1)', { 1 })",
    "s:gsub('1', type)",
    "string.format('%q', s)",
    "string.format('%.2f', n)",
    "string.pack('z', s)",
    "utf8.len(s)",
    "buffer.create(1e6)",
    "buffer.fill(b, 0, 1)",
    "table.concat(t)",
    "table.create(1e6, 1)",
    "table.clone(t)",
    "table.find(t, 2)",
    "table.insert(t, 1, table.remove(t, 1))",
    "table.move(t, 1, 1e6, 2)",
    "table.sort(t)",
    "unpack(t, 1, 1e5)",
    "s + 1",
];
const ABUSES: [(&str, &str); 7] = [
    ("endless loop", "while true do end"),
    (
        "in pcall",
        "while true do pcall(function() while true do end end) end",
    ),
    (
        "slow steps",
        "local s = ('x'):rep(2e5) while true do local _ = s .. s end",
    ),
    ("recursion", "local function f() return 1 + f() end f()"),
    (
        "memory bomb",
        "local t = {} while true do t[#t + 1] = {} end",
    ),
    (
        "entities",
        "while true do level:create('base:fish', 0, 0) end",
    ),
    (
        "events",
        "level:subscribe('e', 'hear') while true do level:call_event('e') end",
    ),
];

fn levels(game: &Game) -> impl Iterator<Item = (String, Level)> {
    (0..game.len()).map(|index| {
        let floor = game.floor(index).expect("a shipped floor reads");
        let level = script::prepare(&Setup::default(), game, index, &floor).load(&floor);
        (floor.name, level.expect("a shipped floor loads"))
    })
}

/// Counts them over ticks in which the diver stands and hops in its cell, and all else goes on.
fn steady_allocations(mut level: Level) -> usize {
    let mut play = || {
        for tick in 0..STEADY_TICKS {
            let hop = Some(Input::NONE.with(Control::Jump)).filter(|_| tick % 60 == 0);
            level.tick(&[hop.unwrap_or_default()]);
        }
    };
    play();
    let region = Region::new(ALLOCATOR);
    play();
    region.change().allocations + region.change().reallocations
}

/// An hour that survives, of seeded random play that never enters the gate. It restarts a floor
/// that it wins some other way, and now and then one on which it may be stuck.
fn hour(level: Level) -> Run {
    let mut run = Run::new(level);
    let mut random = Random::new(3);
    let mut input = Input::NONE;
    while run.moment() < HOUR {
        for control in [Control::Left, Control::Right, Control::Jump, Control::Shift] {
            if random.one_in(20) {
                input = [input.with(control), input.without(control)][random.below(2)];
            }
        }
        if run.level().outcome() == Outcome::Won || random.one_in(7200) {
            run.restart();
        }
        run.tick(input);
    }
    run
}

fn slowest_restore(run: &Run) -> Duration {
    let mut random = Random::new(5);
    let restore = |_| {
        let moment = random.below(HOUR);
        let once = |_| {
            let began = Instant::now();
            black_box(run.level_at(moment));
            began.elapsed()
        };
        (0..3).map(once).min().unwrap_or_default()
    };
    (0..MOMENTS_RESTORED).map(restore).max().unwrap_or_default()
}

fn measure(game: &Game) {
    let mut allocations = 0;
    let mut bytes = 0;
    let mut restore = Duration::ZERO;
    for (name, level) in levels(game) {
        let steady = steady_allocations(level.clone());
        if steady > 0 {
            println!("  {name}: {steady} allocations in {STEADY_TICKS} steady ticks");
        }
        let run = hour(level);
        allocations += steady;
        bytes = bytes.max(run.bytes());
        restore = restore.max(slowest_restore(&run));
    }
    let name = &game.name;
    let floors = game.len();
    let megabytes = bytes as f64 / 1e6;
    println!("{name}, {floors} floors: {allocations} allocations in steady ticks");
    println!("  at worst, an hour takes {megabytes:.2} MB and a moment of it {restore:.2?}");
}

fn abuse(folder: &std::path::Path) -> std::io::Result<()> {
    let floor = "format = 1\nscript = 'abuse.luau'\ngrid = '.'";
    std::fs::write(folder.join("abuse.floor"), floor)?;
    let game = Game::open(Location::disk(folder.join("abuse.floor"))).expect("it reads");
    let floor = game.floor(0).expect("it reads");
    let looped = LIBRARY_CALLS.map(|call| {
        let given = "('1'):rep(1e6), table.create(1e6, 1), buffer.create(1e6)";
        let body = format!("local s, t, b = {given} for n = 1, 1e9 do local _ = {call} end");
        (call, body)
    });
    let written_out = [("comparisons", "a < b"), ("conversions", "-a")].map(|(name, work)| {
        let given = "local a, c = ('1'):rep(3e7) local b = a .. 1";
        (
            name,
            format!("{given} {}", format!("c = {work} ").repeat(50_000)),
        )
    });
    let abuses = ABUSES.map(|(name, body)| (name, body.to_owned()));
    for (name, body) in abuses.into_iter().chain(looped).chain(written_out) {
        let source = format!("return {{ hear = print, on_init = function() {body} end }}");
        std::fs::write(folder.join("abuse.luau"), source)?;
        let prepared = script::prepare(&Setup::default(), &game, 0, &floor);
        let began = ThreadTime::now();
        let problems = prepared.load(&floor).err().expect("abuse is stopped");
        let seconds = began.elapsed().as_secs_f32();
        println!("{name:<40}{seconds:>6.2} s  {}", problems[0].cause);
    }
    Ok(())
}

fn main() -> std::io::Result<()> {
    let only_abuse = std::env::args().any(|argument| argument == "abuse");
    for name in ["shoalshift", "bricks"].into_iter().filter(|_| !only_abuse) {
        let file = Location::asset(&format!("games/{name}/{name}.game"));
        measure(&Game::open(file).expect("a shipped game reads"));
    }
    abuse(tempfile::tempdir()?.path())
}
