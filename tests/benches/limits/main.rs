//! How fast each reader refuses input past a limit, and how its cost grows below one.
//!
//! Each case is a process of its own with 1 GiB of address space. It needs `prlimit` and GNU `time`.
//! A word after `--` picks the cases whose names hold it.

mod samples;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use samples::{GROWING, Reader, TOO_LARGE};
use store::{Location, SaveFile};

const RUNS: usize = 5;

struct Cost {
    seconds: f64,
    megabytes: f64,
    code: Option<i32>,
    said: String,
}

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().filter(|arg| arg != "--bench").collect();
    if let [_, flag, file] = &args[..]
        && flag == "--read"
    {
        return read_here(&Location::disk(file));
    }
    let is_wanted = |name: &str| args.get(1).is_none_or(|word| name.contains(word));

    println!("Past a limit: the slowest of {RUNS} runs (target: refused within 1 s)");
    for (name, reader, bytes) in TOO_LARGE.iter().filter(|case| is_wanted(case.0)) {
        let runs = run(*reader, &bytes()).into_iter();
        let cost = runs.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
        assert_eq!(cost.code, Some(2), "{name}: {}", cost.said);
        let seconds = cost.seconds;
        let megabytes = cost.megabytes;
        let said = cost.said;
        println!("  {name:42} {seconds:5.2} s {megabytes:4.0} MB  {said:.110}");
    }

    println!("Ten times the size: the fastest of {RUNS} runs, less the least file's (target: 10)");
    for (name, reader, most, bytes) in GROWING.iter().filter(|case| is_wanted(case.0)) {
        let [least, small, large] = [1, most / 10, *most].map(|size| {
            let runs = run(*reader, &bytes(size)).into_iter();
            let cost = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
            assert!(matches!(cost.code, Some(0 | 1)), "{name}: {}", cost.said);
            cost
        });
        let growth = |of: fn(&Cost) -> f64| (of(&large) - of(&least)) / (of(&small) - of(&least));
        println!(
            "  {name:42} {:5.2} s {:4.0} MB  {:4.1} times the time, {:4.1} times the memory",
            large.seconds,
            large.megabytes,
            growth(|cost| cost.seconds),
            growth(|cost| cost.megabytes),
        );
    }
    ExitCode::SUCCESS
}

/// No command reads a save or a share code, so this program stands in for the executable.
fn read_here(file: &Location) -> ExitCode {
    let read = match file.has_extension("sav") {
        true => file
            .bytes()
            .and_then(|bytes| SaveFile::decode(&bytes).map(drop)),
        false => file.parse(store::from_share_code).map(drop),
    };
    read.inspect_err(|problem| eprintln!("{problem}"))
        .map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}

fn run(reader: Reader, bytes: &[u8]) -> Vec<Cost> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("room.floor", &samples::floor(1));
    write("tick.inputs", b"1");
    write(reader.file, bytes);
    (0..RUNS).map(|_| run_once(reader, folder.path())).collect()
}

fn run_once(reader: Reader, folder: &Path) -> Cost {
    let _ = std::fs::remove_dir_all(folder.join("out"));
    let program = match reader.line.starts_with("--read") {
        true => std::env::current_exe().unwrap(),
        false => PathBuf::from(env!("CARGO_BIN_EXE_shoalshift")),
    };
    let mut command = Command::new("time");
    command
        .args(["-q", "-o", "peak", "-f", "%M", "prlimit", "--as=1073741824"])
        .arg(program)
        .args(reader.line.split(' '))
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder);
    let began = Instant::now();
    let output = command.output().expect("GNU time is needed");
    let seconds = began.elapsed().as_secs_f64();
    let peak = std::fs::read_to_string(folder.join("peak")).unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    Cost {
        seconds,
        megabytes: peak.trim().parse::<f64>().unwrap() / 1000.0,
        code: output.status.code(),
        said: said.lines().next().unwrap_or_default().into(),
    }
}
