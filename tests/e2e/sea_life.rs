//! The living things as a player, a designer and a mod's author meet them.

use rstest::rstest;
use rules::{Floor, Level, Outcome, Recording};
use shell::Start;
use store::{Location, Mods};

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Ran, Sandbox, repository};

fn fixture(name: &str) -> String {
    let file = repository(&format!("tests/fixtures/living/{name}"));
    std::fs::read_to_string(file).unwrap()
}

/// The floor, its verdict, and the shifts that the cell-by-cell model needed.
fn known_verdicts(thing: &str) -> Vec<(String, String, Option<u64>)> {
    let table = fixture("verdicts.tsv");
    let rows = table.lines().filter(|row| row.starts_with(thing));
    let read = |row: &str| {
        let cells: Vec<_> = row.split('\t').collect();
        (fixture(cells[0]), cells[1].into(), cells[3].parse().ok())
    };
    rows.map(read).collect()
}

#[rstest]
fn floors_of_known_verdict_agree_and_keep_it_in_a_mirror_and_through_tiled(
    #[values("worth", "flounder", "goby", "sieve", "hunter", "whirlpool", "moon")] thing: &str,
) {
    let sandbox = Sandbox::new();
    let known = known_verdicts(thing);
    assert_eq!(known.len(), 2);
    for (text, verdict, most_shifts) in known {
        sandbox.write("a.floor", &text);
        let report = sandbox.run("solve a.floor --out a.inputs --json").json();
        assert_eq!(report["verdict"], *verdict);
        let Some(most_shifts) = most_shifts else {
            continue;
        };
        assert!(report["shifts"].as_u64().unwrap() <= most_shifts);

        let mut floor = Floor::parse(&text).unwrap();
        sandbox.run("export a.floor --out a.tmx").exits(0);
        let imported = sandbox
            .run("import a.tmx --out back --json")
            .exits(0)
            .json();
        let back = sandbox.read(imported["floors"][0].as_str().unwrap());
        assert_eq!(Floor::parse(&back).unwrap(), floor);

        let mut setup = Mods::default().setup();
        let tree = setup.content.clone();
        rules::apply_loader(
            tree.need("base:mirror_world").unwrap(),
            &mut floor,
            &mut setup,
        );
        let way = Recording::parse(&sandbox.read("a.inputs"))
            .unwrap()
            .mirrored();
        let ended = rules::replay(Level::load(&floor, &setup).unwrap(), &way);
        assert_eq!(ended.outcome(), Outcome::Won);
    }
}

#[rstest]
fn the_generator_makes_a_floor_about_each(
    #[values(
        "flounder",
        "goby",
        "sieve",
        "hunter",
        "whirlpool",
        "moon",
        "tally",
        "ink",
        "eel"
    )]
    thing: &str,
) {
    let sandbox = Sandbox::new();
    let command = format!("generate --seed 1 --size 11x6 --things {thing} --out floors");
    sandbox.run(&command).exits(0);
    assert!(
        sandbox
            .read("floors/0001.floor")
            .contains(&format!("type = \"base:{thing}\""))
    );
}

#[test]
fn the_generator_makes_a_floor_of_sums() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate --seed 1 --size 11x6 --sums --out floors")
        .exits(0);
    assert!(sandbox.read("floors/0001.floor").contains("counts_as"));
}

/// The crab reaches the plate on the second tide, and only then does the door open.
const CRAB_FLOOR: &str = "format = 1
grid = '''\n...X..X.\n...X....\n###XX#XX\n###XX#XX\n'''
things = [
  { type = 'base:start', at = [5, 1] },
  { type = 'base:gate', at = [7, 1], count = 0 },
  { type = 'base:door', at = [6, 1] },
  { type = 'crab:crab', at = [0, 1] },
  { type = 'base:plate', at = [2, 1] },
]";

#[test]
fn a_mods_tidal_creature_is_proved_analysed_foreseen_and_hinted_at() {
    let folder = repository("game/docs/mods/crab");
    let script = std::fs::read_to_string(folder.join("crab.luau")).unwrap();
    let manual = std::fs::read_to_string(repository("game/docs/living.md")).unwrap();
    assert!(script.lines().count() < 40 && manual.contains(&script));

    let sandbox = Sandbox::new();
    sandbox.write("a.floor", CRAB_FLOOR);
    let run = |command| {
        let mut command = sandbox.command(&[command, "a.floor", "--json", "--mod"]);
        Ran::of(command.arg(&folder)).exits(0).json()
    };
    let report = run("solve");
    assert_eq!(
        (&report["shifts"], &report["optimal"]),
        (&2.into(), &true.into())
    );
    let analysis = run("analyse");
    let mut things = analysis["things"].as_array().unwrap().iter();
    assert_eq!(
        things.find(|it| it["type"] == "crab:crab").unwrap()["role"],
        "needed"
    );

    let home = store::Home::at(sandbox.path("home"));
    let mods = Mods::load(&home, &[folder], &[], Some(script::define));
    let level = Level::load(&Floor::parse(CRAB_FLOOR).unwrap(), &mods.setup()).unwrap();
    let fates = level.forecast(0).tide.unwrap().fates;
    assert_eq!(fates[0].way, [0, 1].map(|x| engine::Cell::new(x, 1)));

    let way = solver::solve_level(&level, &Default::default())
        .unwrap()
        .solution
        .unwrap();
    let deeds = solver::deeds(&level, &way.inputs, mods.content());
    let strings = shell::language::load(&mods, "en").0;
    let hint = shell::sentence(&strings, mods.content(), &deeds[0], false);
    assert_eq!(hint, "Shift, so that the crab sidles on");
}

#[test]
fn each_lesson_s_floor_loads_and_its_way_sets_something_off() {
    let mods = Mods::default();
    let lessons: Vec<_> = mods.content().all(rules::ids::LESSON).collect();
    assert_eq!(lessons.len(), 10);
    for lesson in lessons {
        let file: Location = mods.file(lesson, "floor").unwrap();
        let floor = file.floor().unwrap();
        let mut level = Level::load(&floor, &mods.setup()).unwrap();
        let kind = mods
            .setup()
            .kinds
            .kind(lesson.reference("thing").unwrap().id());
        let has_acted = floor.intended.unwrap().inputs().any(|input| {
            level.tick(&[input]);
            let mut sources = level.cues().iter().filter_map(|cue| cue.source);
            sources.any(|source| level.world().kind(source) == kind)
        });
        assert!(has_acted, "{file}");
    }
}

#[rstest]
#[case("", 0)]
#[case("{ type = 'base:goby', at = [3, 0] },", 1)]
fn how_to_play_has_a_page_only_for_what_has_been_met(#[case] thing: &str, #[case] pages: usize) {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 1);
    sandbox.write(
        "0.floor",
        ONE_FLOOR.replace("things = [", &format!("things = [{thing}")),
    );
    Player::start(&sandbox, Start::Play(0)).wait(5).sees("play");

    let mut player = Player::start(&sandbox, Start::Title);
    player
        .taps("Down Down Down Right Enter")
        .sees("how_to_play");
    let scenes = |player: &Player| player.shell.interface.painter.list().scenes.len();
    let bare = scenes(player.wait(30));
    assert_eq!(scenes(player.taps("Right").wait(30)) - bare, pages);
}
