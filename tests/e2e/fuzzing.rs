//! What the fuzzer starts from is sound, and what it has found stays mended. A few blind
//! mutations of each seed also run here, where there is no fuzzer.

#[path = "../fuzz/readers/mod.rs"]
mod readers;

use std::fs;
use std::panic::catch_unwind;
use std::path::PathBuf;

use engine::Random;

use crate::sandbox::repository;

/// For each seed. The environment variable `MUTATIONS` asks for more.
const MUTATIONS: usize = 40;
/// The ends of numbers' ranges, and the signs that give text its structure.
const SPLINTERS: [&[u8]; 14] = [
    b"-",
    b"0",
    b"99999",
    b"2147483647",
    b"1e308",
    b"nan",
    b"[]",
    b"{}",
    b"\"\"",
    b".",
    b"\n",
    b"#",
    b"\xc3\xa9",
    b"\xff",
];

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository(folder)).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let span = |random: &mut Random| {
        let from = random.below(bytes.len() + 1);
        let most = if random.one_in(4) { 60 } else { 3 };
        from..bytes.len().min(from + random.below(most))
    };
    let gone = span(random);
    let copied = span(random);
    let new = match random.below(4) {
        0 => Vec::new(),
        1 => bytes[copied].to_vec(),
        2 => vec![random.bits() as u8],
        _ => random.pick(&SPLINTERS).unwrap().to_vec(),
    };
    bytes.splice(gone, new);
}

#[test]
fn each_reader_accepts_its_seeds_and_survives_their_mutations() {
    let count = std::env::var("MUTATIONS").map_or(MUTATIONS, |count| count.parse().unwrap());
    let mut failures = Vec::new();
    for (name, read) in readers::ALL {
        let mut seeds = files_in("tests/fuzz/seeds");
        seeds.retain(|seed| seed.file_stem().unwrap() == name);
        assert!(!seeds.is_empty(), "{name}");
        for path in seeds {
            let seed = fs::read(&path).unwrap();
            let mut random = Random::new(9);
            if read(&seed).is_none() {
                failures.push(format!("{path:?} is refused"));
            }
            let mut mutations = (0..count).map(|_| {
                let mut bytes = seed.clone();
                (0..=random.below(2)).for_each(|_| mutate(&mut bytes, &mut random));
                bytes
            });
            let fatal = mutations.find(|bytes| catch_unwind(|| read(bytes)).is_err());
            failures.extend(fatal.map(|bytes| format!("{name}: {}", bytes.escape_ascii())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn no_finding_panics() {
    for (name, read) in readers::ALL {
        for finding in files_in(&format!("tests/fuzz/findings/{name}")) {
            let bytes = fs::read(&finding).unwrap();
            assert!(catch_unwind(|| read(&bytes)).is_ok(), "{finding:?}");
        }
    }
}
