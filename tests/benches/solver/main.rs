//! The solver's speed and memory, beside an earlier release's in one run:
//!
//! ```sh
//! cargo bench -p solver -- --baseline OLD_EXECUTABLE --floors FOLDER --busy FOLDER
//! ```
//!
//! Every flag may be left out. A word picks one part: `campaign`, `known`, `busy` or `generate`.

mod busy;
mod measure;

use std::path::{Path, PathBuf};
use std::time::Instant;

use measure::{Baseline, Goal, Measured};
use rules::Setup;
use solver::Recipe;

const MADE_BUSY_FLOORS: usize = 24;

fn main() {
    let mut words: Vec<_> = std::env::args().skip(1).collect();
    let mut flag = |name: &str| {
        let place = words.iter().position(|word| word == name)?;
        words.drain(place..place + 2).nth(1).map(PathBuf::from)
    };
    for goal in Goal::ALL {
        if let Some(floor) = flag(goal.flag()) {
            return measure::solve_and_print(&floor, goal);
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let baseline = flag("--baseline").map(Baseline::new);
    let known = flag("--floors").unwrap_or(root.join("tests/fixtures/verdicts"));
    let given_busy = flag("--busy");
    let part = words.iter().find(|word| !word.starts_with('-'));
    let runs = |name| part.is_none_or(|part| part == name);
    if runs("campaign") {
        let floors = floors_in(&root.join("assets/games/shoalshift"), true);
        prove("The campaign", &floors, baseline.as_ref());
    }
    if runs("known") {
        prove(
            "Floors of known verdict",
            &floors_in(&known, false),
            baseline.as_ref(),
        );
    }
    if runs("busy") {
        if let Some(folder) = given_busy {
            let floors = floors_in(&folder, false);
            first_wins("Busy floors", &floors);
            long_searches(&floors, baseline.as_ref());
        }
        let folder = tempfile::tempdir().unwrap();
        let made = busy::write_floors(folder.path(), MADE_BUSY_FLOORS);
        first_wins("Busy floors from seeds", &made);
    }
    if runs("generate") {
        generate();
    }
}

fn floors_in(folder: &Path, with_subfolders: bool) -> Vec<PathBuf> {
    let mut floors = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && with_subfolders {
            floors.extend(floors_in(&path, true));
        } else if path.extension().is_some_and(|it| it == "floor") {
            floors.push(path);
        }
    }
    floors.sort();
    floors
}

fn name(floor: &Path) -> String {
    floor.file_stem().unwrap().to_string_lossy().into_owned()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn summarise(whose: &str, all: &[Measured]) -> f64 {
    let seconds = || all.iter().map(|it| it.seconds);
    let states: u64 = all.iter().map(|it| it.states).sum();
    println!(
        "{whose}: median {:.1} ms, slowest {:.0} ms, {:.1} µs a state",
        1e3 * median(seconds()),
        1e3 * seconds().fold(0.0, f64::max),
        1e6 * seconds().sum::<f64>() / states as f64,
    );
    median(seconds())
}

fn prove(title: &str, floors: &[PathBuf], baseline: Option<&Baseline>) {
    println!("{title}: CPU time to a proved verdict");
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for floor in floors {
        let new = measure::best_of_three(|| measure::ours(floor, Goal::Proof));
        print!("{:<16} {new}", name(floor));
        assert!(new.optimal || new.verdict != "solved");
        if let Some(baseline) = baseline {
            let old = measure::best_of_three(|| baseline.solve(floor, Goal::Proof));
            let change = match new.cost.cmp(&old.cost) {
                _ if new.verdict != old.verdict => "  ANOTHER VERDICT",
                std::cmp::Ordering::Greater => "  PAR ROSE",
                std::cmp::Ordering::Less => "  par fell",
                std::cmp::Ordering::Equal => "",
            };
            print!(
                " | {:>6.1} ms {:>5.1}x{change}",
                1e3 * old.seconds,
                old.seconds / new.seconds
            );
            theirs.push(old);
        }
        println!();
        ours.push(new);
    }
    let new = summarise("ours", &ours);
    if baseline.is_some() {
        let old = summarise("baseline", &theirs);
        let ratios = theirs
            .iter()
            .zip(&ours)
            .map(|(old, new)| old.seconds / new.seconds);
        println!(
            "{:.1}x by the medians; the median floor gains {:.1}x",
            old / new,
            median(ratios)
        );
    }
    println!();
}

fn first_wins(title: &str, floors: &[PathBuf]) {
    println!("{title}: CPU time to the first win");
    let measured = |floor: &PathBuf| {
        let measured = measure::ours(floor, Goal::FirstWin);
        println!("{:<16} {measured}", name(floor));
        measured
    };
    summarise("ours", &floors.iter().map(measured).collect::<Vec<_>>());
    println!();
}

fn long_searches(floors: &[PathBuf], baseline: Option<&Baseline>) {
    println!("The same floors, searched for the best win for up to 5 s");
    for floor in floors {
        print!(
            "{:<16} {}",
            name(floor),
            measure::ours(floor, Goal::FiveSeconds)
        );
        if let Some(old) = baseline.map(|it| it.solve(floor, Goal::FiveSeconds)) {
            print!(
                " | {}, {:.1} µs a state",
                old.verdict,
                1e6 * old.seconds / old.states as f64
            );
        }
        println!();
    }
    println!();
}

fn generate() {
    let seeds: Vec<u64> = (0..24).collect();
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let began = Instant::now();
        let make = || solver::generate_many(&Recipe::default(), &Setup::default(), &seeds, || {});
        let floors = pool.build().unwrap().install(make);
        (began.elapsed().as_secs_f64(), floors)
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
