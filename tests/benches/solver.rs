//! The solver's speed and memory: `cargo bench -p solver`. A word after `--` picks one part:
//! `known`, `campaign` or `generate`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use rules::{Floor, Setup};
use solver::{Options, Recipe, Report};

fn main() {
    let part = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(&str, fn()); 3] = [
        ("known", known),
        ("campaign", campaign),
        ("generate", generate),
    ];
    for (name, run) in parts {
        if part.as_deref().is_none_or(|part| part == name) {
            run();
        }
    }
}

/// The best of a few runs, in seconds, with the last one's result.
fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let mut timed = || {
        let began = Instant::now();
        let result = work();
        (began.elapsed().as_secs_f64(), result)
    };
    let best = (1..runs).map(|_| timed().0).fold(f64::INFINITY, f64::min);
    let (last, result) = timed();
    (best.min(last), result)
}

fn floors_in(folder: &Path) -> Vec<PathBuf> {
    let mut floors = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            floors.extend(floors_in(&path));
        } else if path
            .extension()
            .is_some_and(|extension| extension == "floor")
        {
            floors.push(path);
        }
    }
    floors.sort();
    floors
}

fn floors(folder: &str) -> impl Iterator<Item = (String, Floor)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    floors_in(&root.join(folder)).into_iter().map(|path| {
        let floor = Floor::parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
        (
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            floor,
        )
    })
}

fn solve(floor: &Floor, shortcuts: bool) -> Report {
    solver::solve(
        floor,
        &Setup::default(),
        &Options {
            shortcuts,
            ..Options::default()
        },
    )
    .unwrap()
}

fn line(name: &str, seconds: f64, report: &Report) -> String {
    format!(
        "{name:<22} {:<10} {seconds:>6.3} s {:>7} states {:>4} B/state {:>6} KiB of flights",
        report.verdict.name(),
        report.states,
        report.state_bytes / report.states,
        report.cache_bytes / 1024,
    )
}

fn known() {
    println!("Floors of known verdict, beside the same search with no caching or folding");
    for (name, floor) in floors("tests/fixtures/verdicts") {
        let (seconds, report) = time(3, || solve(&floor, true));
        let (plain_seconds, plain) = time(1, || solve(&floor, false));
        assert_eq!(report.verdict, plain.verdict);
        println!(
            "{}  {:>5.1}x",
            line(&name, seconds, &report),
            plain_seconds / seconds
        );
    }
}

fn campaign() {
    println!("The campaign");
    let (mut all, mut states, mut bytes) = (Vec::new(), 0, 0);
    for (name, floor) in floors("assets/games/shoalshift") {
        let (seconds, report) = time(3, || solve(&floor, true));
        println!("{}", line(&name, seconds, &report));
        all.push(seconds);
        (states, bytes) = (states + report.states, bytes + report.state_bytes);
    }
    all.sort_by(f64::total_cmp);
    let (median, slowest) = (all[all.len() / 2], all[all.len() - 1]);
    println!(
        "median {median:.3} s, slowest {slowest:.3} s, {} B/state over all",
        bytes / states
    );
}

fn generate() {
    let seeds: Vec<u64> = (0..24).collect();
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        time(2, || {
            pool.install(|| {
                solver::generate_many(&Recipe::default(), &Setup::default(), &seeds, || {})
            })
        })
    });
    assert_eq!(one.1, two.1);
    println!(
        "Generating {} floors: {:.2} s on one core, {:.2} s on two, {:.2}x",
        seeds.len(),
        one.0,
        two.0,
        one.0 / two.0
    );
}
