//! The renderer beside the first release's, and the executable beside an empty window.
//!
//! It needs a display, `xdotool` and Linux's `/proc`:
//! `xvfb-run -s "-screen 0 1280x720x24" cargo bench --bench renderer -- --baseline FILE`.
//! macroquad opens one window in a process's life, so each case is this program run again.

mod cases;
#[path = "../../../game/app/src/gpu/mod.rs"]
mod gpu;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use cases::{LAST_RELEASED, allocating_frames, open_window};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const GAME: &str = env!("CARGO_BIN_EXE_shoalshift");
const FIRST_FRAME: &str = "window: first frame";
/// Cases are run in turn this many times, so that a busy spell does not fall on one alone.
const ROUNDS: usize = 5;
/// What `/proc` counts processor time in.
const CLOCK_TICK_MS: f64 = 10.0;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    match &args[1..] {
        [case, renderer, floor] if case == "--case" => open_window(renderer.clone(), floor.clone()),
        _ => {
            for floor in ["shipped", "2000-fish", "1024"] {
                let count = allocating_frames(floor, 600);
                println!("{floor}: the stage allocates in {count} of 600 frames (target: 0)");
            }
            compare_frames(args.iter().skip_while(|it| *it != "--baseline").nth(1));
            compare_processes();
        }
    }
}

fn case(renderer: &str, floor: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--case", renderer, floor]);
    command
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of each of `N` figures for each case.
fn in_rounds<const CASES: usize, const N: usize>(
    measure: impl Fn(usize) -> [f64; N],
) -> [[f64; N]; CASES] {
    let rounds: Vec<[[f64; N]; CASES]> =
        (0..ROUNDS).map(|_| std::array::from_fn(&measure)).collect();
    std::array::from_fn(|case| {
        std::array::from_fn(|n| median(rounds.iter().map(|round| round[case][n]).collect()))
    })
}

/// `baseline` is this benchmark as the first release built it, which draws the same case.
fn compare_frames(baseline: Option<&String>) {
    let released = ("ours", "shipped");
    let comparisons = [
        (
            "low / the first release (target: 1.5)",
            [("low", "shipped"), released],
        ),
        (
            "medium / the first release (target: 2.5)",
            [("medium", "shipped"), released],
        ),
        (
            "high / medium",
            [("high", "shipped"), ("medium", "shipped")],
        ),
        (
            "2,000 fish / 20 (target: 1.3)",
            [("medium", "2000-fish"), ("medium", "20-fish")],
        ),
        (
            "1024x1024 / 64x64 (target: 1.5)",
            [("medium", "1024"), ("medium", "64")],
        ),
        (
            "drawn / kept from the last frame, as when idle",
            [("medium", "shipped"), ("still", "shipped")],
        ),
    ];
    for (title, cases) in comparisons {
        if cases.contains(&released) && baseline.is_none() {
            println!("{title}: needs --baseline");
            continue;
        }
        let [a, b] = in_rounds::<2, 2>(|n| {
            let ours = case(cases[n].0, cases[n].1);
            let theirs = baseline.filter(|_| cases[n] == released);
            let program = theirs.map_or(ours.get_program(), |path| path.as_ref());
            let output = Command::new(program)
                .args(ours.get_args())
                .output()
                .unwrap();
            serde_json::from_slice(&output.stdout).expect("is there a display?")
        });
        println!("{title}");
        for (n, clock) in ["elapsed", "processor"].into_iter().enumerate() {
            println!(
                "  {clock:9} {:7.2} / {:6.2} ms a frame = {:.2}",
                a[n],
                b[n],
                a[n] / b[n]
            );
        }
    }
}

fn compare_processes() {
    let home = tempfile::tempdir().unwrap();
    let game = || {
        let mut command = Command::new(GAME);
        let last = LAST_RELEASED.to_string();
        command
            .args(["--verbose", "--game-level", &last, "--home"])
            .arg(home.path());
        command
    };
    let [ours, empty] = in_rounds::<2, 3>(|n| {
        let (mut child, elapsed) = start(if n == 0 { game() } else { case("empty", "") });
        let processor = processor_ms(child.id());
        std::thread::sleep(Duration::from_secs(1));
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap();
        stop(&mut child);
        [
            elapsed,
            processor,
            peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1000.0,
        ]
    });
    println!("first frame: game / empty window (target: 3 or less)");
    for (n, clock) in ["elapsed", "processor"].into_iter().enumerate() {
        println!(
            "  {clock:9} {:7.0} / {:6.0} ms = {:.2}",
            ours[n],
            empty[n],
            ours[n] / empty[n]
        );
    }
    println!(
        "peak memory: {:.0} - {:.0} = {:.0} MB (target: under 64)",
        ours[2],
        empty[2],
        ours[2] - empty[2]
    );
    println!(
        "executable: {:.1} MB (target: under 20)",
        std::fs::metadata(GAME).unwrap().len() as f64 / 1e6
    );

    let (mut child, _) = start(game());
    for (state, input) in [
        ("playing", ["mousemove", "640", "360"]),
        ("paused", ["key", "--clearmodifiers", "Escape"]),
    ] {
        assert!(
            Command::new("xdotool")
                .args(input)
                .status()
                .unwrap()
                .success()
        );
        std::thread::sleep(Duration::from_secs(3));
        let before = processor_ms(child.id());
        std::thread::sleep(Duration::from_secs(4));
        println!(
            "{state}: {:.1}% of a core",
            (processor_ms(child.id()) - before) / 40.0
        );
    }
    stop(&mut child);
}

/// The running process, and the milliseconds until it had shown a frame.
fn start(mut command: Command) -> (Child, f64) {
    let began = Instant::now();
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(
        lines.any(|line| line.unwrap() == FIRST_FRAME),
        "no frame was drawn"
    );
    (child, began.elapsed().as_secs_f64() * 1e3)
}

fn stop(child: &mut Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// User and system time, over all of a process's threads.
fn processor_ms(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let times = stat
        .rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(11)
        .take(2);
    times
        .map(|ticks| ticks.parse::<f64>().unwrap() * CLOCK_TICK_MS)
        .sum()
}
