//! A process that is killed while it saves leaves every file whole.
//!
//! The victim is this test binary, saving through the same calls as the window, with no pause.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use engine::{Random, Value};
use rules::Floor;
use store::{Config, Home, Location, OpenFile, SaveFile};

use crate::sandbox::{ONE_FLOOR, Sandbox};

const KILLS: usize = 500;
const NAME: &str = "kills::five_hundred_kills_leave_each_file_the_old_or_the_new";
/// Set only for the victim, to its home.
const VICTIM: &str = "SHOALSHIFT_TEST_VICTIM";
const SAVED: &str = "saved round ";

/// The round in which the progress, the floor and the config were each last saved.
fn rounds(home: &Home) -> [usize; 3] {
    let (_, progress, trouble) = SaveFile::open(home);
    assert_eq!(trouble, None);
    let round = progress.choices.get("round").and_then(Value::as_int);
    let floor = floor_file(home).floor().unwrap();
    assert_eq!(floor.things.len(), 3);
    let config = Config::load(home, None, &editor::SCOPES).unwrap();
    assert!(!config.cheats, "the config has lost its last line");
    [
        round.unwrap_or(0) as usize,
        floor.par.unwrap_or(0) as usize,
        config.game_level.unwrap_or(0),
    ]
}

fn floor_file(home: &Home) -> Location {
    Location::disk(home.path().join("one.floor"))
}

fn save_until_killed(home: &Home) {
    let (mut save, mut progress, _) = SaveFile::open(home);
    let (mut file, mut floor) = OpenFile::open::<Floor>(floor_file(home)).unwrap();
    let mut config = Config::load(home, None, &editor::SCOPES).unwrap();
    for round in rounds(home)[0] + 1.. {
        progress
            .choices
            .insert("round".into(), Value::Int(round as i64));
        save.save(&mut progress).unwrap();
        floor.par = Some(round as u32);
        file.save(&floor).unwrap();
        let before = config.clone();
        config.game_level = Some(round);
        home.save_config(&before, &config).unwrap();
        println!("\n{SAVED}{round}");
    }
}

#[test]
fn five_hundred_kills_leave_each_file_the_old_or_the_new() {
    if let Some(home) = std::env::var_os(VICTIM) {
        return save_until_killed(&Home::at(home));
    }
    let sandbox = Sandbox::new();
    sandbox.write("one.floor", ONE_FLOOR);
    sandbox.write("config.toml", "game_level = 0\ncheats = false\n");
    let home = Home::at(sandbox.path(""));
    let mut random = Random::new(9);
    let mut between_files = 0;
    for _ in 0..KILLS {
        let mut victim = Command::new(std::env::current_exe().unwrap());
        victim
            .args(["--exact", NAME, "--nocapture"])
            .env(VICTIM, home.path());
        let mut victim = victim.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        let mut saved = lines.filter_map(|line| line.unwrap().strip_prefix(SAVED)?.parse().ok());
        // The first round is timed, so that the kill can fall anywhere in the next on any disk.
        let began = Instant::now();
        let timed: usize = saved.next().expect("the victim saves");
        let share = (random.bits() % 1000) as f32 / 1000.0;
        std::thread::sleep(began.elapsed().mul_f32(share));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let last = saved.last().unwrap_or(timed);
        let found = rounds(&home);
        assert!(
            found.iter().all(|round| [last, last + 1].contains(round)),
            "{found:?} after {last}"
        );
        between_files += usize::from(found[0] != found[2]);
    }
    assert!(between_files > 0, "no kill fell within a round");
}
