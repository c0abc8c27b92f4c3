//! One floor, solved in a process of its own, so that neither side begins with warm memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use cpu_time::ProcessTime;
use rules::{Floor, Setup};
use serde_json::{Value as Json, json};
use solver::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Proof,
    FirstWin,
    FiveSeconds,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::Proof, Self::FirstWin, Self::FiveSeconds];

    /// What makes this benchmark solve one floor, and print the result.
    pub fn flag(self) -> &'static str {
        ["--prove", "--win", "--search"][self as usize]
    }

    fn seconds(self) -> u64 {
        if self == Self::FiveSeconds { 5 } else { 60 }
    }
}

pub struct Measured {
    pub verdict: String,
    /// The solution's tight moves and shifts.
    pub cost: Option<(u64, u64)>,
    pub optimal: bool,
    pub states: u64,
    /// Of CPU time.
    pub seconds: f64,
    state_bytes: u64,
    cache_bytes: u64,
}

impl Measured {
    fn read(output: &[u8]) -> Self {
        let json: Json = serde_json::from_slice(output).unwrap();
        let number = |name: &str| json[name].as_u64();
        Self {
            verdict: json["verdict"].as_str().unwrap().into(),
            cost: number("tight").zip(number("shifts")),
            optimal: json["optimal"] == true,
            states: number("states").unwrap(),
            seconds: json["seconds"].as_f64().unwrap_or_default(),
            state_bytes: number("state_bytes").unwrap_or_default(),
            cache_bytes: number("cache_bytes").unwrap_or_default(),
        }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mark = if self.optimal { "par" } else { "won" };
        let result = match self.cost {
            Some((0, shifts)) => format!("{mark} {shifts}"),
            Some((_, shifts)) => format!("{mark} {shifts} tight"),
            None => self.verdict.clone(),
        };
        write!(
            f,
            "{result:<12} {:>7.1} ms {:>7} states {:>6.1} µs {:>3} B each {:>6} KiB cached",
            1e3 * self.seconds,
            self.states,
            1e6 * self.seconds / self.states as f64,
            self.state_bytes / self.states,
            self.cache_bytes / 1024,
        )
    }
}

pub fn best_of_three(measure: impl Fn() -> Measured) -> Measured {
    let runs = [measure(), measure(), measure()].into_iter();
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// The time includes reading and loading the floor, and the replay that checks the solution.
pub fn solve_and_print(file: &Path, goal: Goal) {
    let setup = Setup::default();
    let options = Options {
        first: goal == Goal::FirstWin,
        time: Some(Duration::from_secs(goal.seconds())),
        ..Options::default()
    };
    let began = ProcessTime::now();
    let floor = Floor::parse(&std::fs::read_to_string(file).unwrap()).unwrap();
    let report = solver::solve(&floor, &setup, &options).unwrap();
    let way = report.solution.as_ref();
    let json = json!({
        "seconds": began.elapsed().as_secs_f64(),
        "verdict": report.verdict.name(),
        "tight": way.map(|way| way.tight_moves()),
        "shifts": way.map(|way| way.shifts),
        "optimal": report.optimal,
        "states": report.states,
        "state_bytes": report.state_bytes,
        "cache_bytes": report.cache_bytes,
    });
    println!("{json}");
}

pub fn ours(floor: &Path, goal: Goal) -> Measured {
    let mut child = Command::new(std::env::current_exe().unwrap());
    Measured::read(&child.arg(goal.flag()).arg(floor).output().unwrap().stdout)
}

/// An earlier release's executable.
pub struct Baseline {
    executable: PathBuf,
    home: tempfile::TempDir,
    /// What it takes over a floor that is won where it starts. That is not counted against it.
    start_up: f64,
}

impl Baseline {
    pub fn new(executable: PathBuf) -> Self {
        let mut baseline = Self {
            executable,
            home: tempfile::tempdir().unwrap(),
            start_up: 0.0,
        };
        let floor = baseline.home.path().join("least.floor");
        let text = "format = 1\ngrid = '.'\nthings = [{ type = 'base:start', at = [0, 0] },
                    { type = 'base:gate', at = [0, 0], count = 0 }]";
        std::fs::write(&floor, text).unwrap();
        baseline.start_up = best_of_three(|| baseline.solve(&floor, Goal::Proof)).seconds;
        baseline
    }

    /// The shell times it, since the standard library cannot ask for a child's CPU time.
    pub fn solve(&self, floor: &Path, goal: Goal) -> Measured {
        let output = Command::new("bash")
            .args([
                "-c",
                "TIMEFORMAT='%3U %3S'; time \"$@\" 2>/dev/null",
                "bash",
            ])
            .arg(&self.executable)
            .arg("--home")
            .arg(self.home.path())
            .args(["solve", "--json", "--seconds", &goal.seconds().to_string()])
            .arg(floor)
            .env("LC_ALL", "C")
            .output()
            .unwrap();
        let times = String::from_utf8(output.stderr).unwrap();
        let seconds = times
            .split_whitespace()
            .map(|it| it.parse::<f64>().unwrap());
        Measured {
            seconds: seconds.sum::<f64>() - self.start_up,
            ..Measured::read(&output.stdout)
        }
    }
}
