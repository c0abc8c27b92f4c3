//! A file of every format version that has been released, opened by this release. Never change a
//! fixture: add a folder for the new version.

use engine::Value;
use rules::{Record, Standing};
use store::{Location, SaveFile};

use crate::sandbox::{Ran, Sandbox, repository};

fn version_1(file: &str) -> Location {
    Location::disk(repository("tests/fixtures/format-1"))
        .join(file)
        .unwrap()
}

fn run_on_version_1(args: &str) -> Ran {
    let sandbox = Sandbox::new();
    for file in version_1("").walk() {
        sandbox.write(
            &file.relative_to(&version_1("")).unwrap(),
            file.bytes().unwrap(),
        );
    }
    let ran = sandbox.run(&format!("{args} --json --mod mod")).exits(0);
    assert_eq!(ran.stderr, "", "no key has become unknown");
    ran
}

#[test]
fn a_version_1_game_floor_mod_and_recording_still_play() {
    let ended =
        run_on_version_1("replay every-key.floor every-key.inputs --game every-key.game").json();
    assert_eq!(
        (&ended["shoal"], &ended["parameters"]["lives"]),
        (&1.into(), &3.into())
    );
    assert_eq!(
        (&ended["outcome"], &ended["ticks"], &ended["cell"]),
        (&"won".into(), &131.into(), &[5, 1].into())
    );
}

#[test]
fn both_forms_of_a_version_1_config_still_load() {
    for file in ["config.toml", "items.cfg"] {
        let settings = run_on_version_1(&format!("config --config {file}")).json();
        assert_eq!(
            (&settings["game_level"], &settings["audio"]["music"]),
            (&1.into(), &5.into())
        );
    }
}

#[test]
fn a_version_1_machine_still_gives_its_code() {
    let made = run_on_version_1("machine every-key.machine").json();
    let rust = made["rust"].as_str().unwrap();
    for part in ["Caught", "Pinch", "Cross", "age >= 30", "Just moulted."] {
        assert!(rust.contains(part), "{part}");
    }
}

#[test]
fn a_version_1_export_still_imports_as_the_floor_that_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", version_1("every-key.tmx").bytes().unwrap());
    let ran = sandbox.run("import a.tmx --out . --json").exits(0).json();
    assert_eq!(
        sandbox.read(ran["floors"][0].as_str().unwrap()),
        version_1("every-key.floor").text().unwrap()
    );
}

#[test]
fn a_version_1_save_still_opens() {
    let progress = SaveFile::decode(&version_1("progress.sav").bytes().unwrap()).unwrap();
    let game = progress.game("game");
    let on_the_path = |key: &str| rules::Stop {
        key: key.into(),
        branch: rules::Branch::Main,
    };
    let record = Record {
        ticks: 131,
        shifts: 2,
        pearl: true,
    };
    assert_eq!(
        progress.standings("game", &["a", "b"].map(on_the_path)),
        [Standing::Won(record), Standing::Skipped]
    );
    assert_eq!(game.parameters["half"], Value::Number(engine::Fixed::HALF));
    assert_eq!(
        progress.trackers["base:gates"][&vec!["base:kelp".into()]],
        7
    );
    assert_eq!(progress.outfit["base:horns"]["worn"], Value::Bool(true));
    assert_eq!(progress.choices["seen"], Value::Int(3));
    assert!(progress.unlocked.contains("base:first_gate"));
}

#[test]
fn the_first_game_with_a_pointer_and_its_replay_save_and_config_still_open() {
    let kept = Location::disk(repository("tests/fixtures/pointer-1"));
    let sandbox = Sandbox::new();
    for file in kept.list() {
        sandbox.write(&file.name(), file.bytes().unwrap());
    }
    let ran = sandbox.run("replay dots.floor dots.inputs --config config.toml --json");
    let ran = ran.exits(0);
    assert_eq!(ran.stderr, "", "no key has become unknown");
    let dots = serde_json::json!([{ "x": 2, "y": 1 }, { "x": -1, "y": 0 }]);
    assert_eq!(ran.json()["parameters"]["dots"], dots);
    assert_eq!(ran.json()["parameters"]["from_right"], -816);
    let progress = SaveFile::decode(&kept.join("progress.sav").unwrap().bytes().unwrap());
    let saved = progress.unwrap().game("dots").parameters["dots"].to_string();
    assert_eq!(saved, "{{x = 2, y = 1}, {x = -1, y = 0}}");
}

#[test]
fn a_version_1_share_code_still_opens() {
    let floor = version_1("share-code.txt")
        .parse(store::from_share_code)
        .unwrap();
    assert_eq!(
        (&*floor.name, floor.grid.width(), floor.grid.height()),
        ("Shared", 3, 2)
    );
    assert_eq!(
        floor.grid.get(engine::Cell::new(2, 1)),
        rules::Colour::Stone
    );
    assert_eq!(floor.things[1].get("count"), Some(&Value::Int(0)));
}
