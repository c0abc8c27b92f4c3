//! `check` and `replay`: their answers, their exit codes and what they say of bad input.

use rstest::rstest;
use serde_json::json;

use crate::sandbox::{ONE_FLOOR, Ran, Sandbox};

fn with_floor(floor: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("one.floor", floor)
        .write("one.inputs", "120 right\n10\n1 enter\n");
    sandbox
}

#[test]
fn a_winning_replay_exits_0_with_the_same_hash_every_time() {
    let sandbox = with_floor(ONE_FLOOR);
    let first = sandbox
        .run("replay one.floor one.inputs --json")
        .exits(0)
        .json();
    let facts = ["won", "ticks", "cell", "down", "shoal", "parameters"].map(|key| &first[key]);
    assert_eq!(json!(facts), json!([true, 131, [5, 0], "south", 1, {}]));
    sandbox.write(
        "one.floor",
        format!("\u{feff}{}", ONE_FLOOR.replace('\n', " \r\n")),
    );
    assert_eq!(
        sandbox.run("--json replay one.floor one.inputs").json(),
        first
    );
}

#[rstest]
#[case("count = 1", "count = 2", "the inputs ended")]
#[case("base:fish", "base:spikes", "died")]
fn a_replay_that_does_not_win_exits_1(#[case] from: &str, #[case] to: &str, #[case] why: &str) {
    with_floor(&ONE_FLOOR.replace(from, to))
        .run("replay one.floor one.inputs")
        .exits(1)
        .says(why);
}

#[test]
fn a_bad_recording_exits_2_with_its_line() {
    let sandbox = with_floor(ONE_FLOOR);
    sandbox.write("one.inputs", "1\n2 jmup");
    sandbox
        .run("replay one.floor one.inputs")
        .exits(2)
        .says("one.inputs:2: unknown action `jmup`");
}

#[test]
fn check_lists_a_games_floors_in_order() {
    let report = Sandbox::new().run("check pools --json").exits(0).json();
    assert_eq!(report["problems"], json!([]));
    let first = ["name", "width", "height"].map(|key| &report["floors"][0][key]);
    assert_eq!(json!(first), json!(["Rock Pool", 14, 8]));
}

#[test]
fn check_reports_every_problem_at_once() {
    let floor = ONE_FLOOR
        .replace("base:fish", "base:fsih")
        .replace("count = 1", "count = 'one'");
    let ran = with_floor(&floor).run("check one.floor").exits(1);
    ran.says("one.floor:9: unknown type `base:fsih`")
        .says("one.floor:10: type error: `count`");
}

#[rstest]
#[case("floors = []", "", 1, "my.game:1: this game has no floors")]
#[case(
    "floors = ['one.floor']",
    "--game-level 1",
    1,
    "game_level 1 is out of range"
)]
#[case(
    "floors = ['one.floor',\n'gone.floor']",
    "",
    2,
    "my.game:2: the floor gone.floor does not exist"
)]
#[case("floors = [", "", 2, "my.game:1: ")]
fn check_tells_an_unplayable_game_from_an_unreadable_one(
    #[case] game: &str,
    #[case] flags: &str,
    #[case] code: i32,
    #[case] message: &str,
) {
    let sandbox = with_floor(ONE_FLOOR);
    sandbox
        .write("my.game", game)
        .run(&format!("check --game my.game {flags}"))
        .exits(code)
        .says(message);
}

#[rstest]
fn a_floor_with_no_start_or_gate_says_which(#[values("start", "gate")] missing: &str) {
    let lines = ONE_FLOOR.lines().filter(|line| !line.contains(missing));
    let sandbox = with_floor(&lines.collect::<Vec<_>>().join("\n"));
    sandbox
        .run("check one.floor")
        .exits(1)
        .says(&format!("the floor has no {missing}"));
}

#[rstest]
#[case::windows(|text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")))]
#[case::trailing_spaces(|text: &str| text.replace('\n', " \t\n"))]
#[case::blank_lines(|text: &str| text.replace("\"\"\"", "\"\"\"\n\n").replace("##\n", "##\n\n"))]
fn files_as_people_save_them_give_the_same_replay(#[case] saved: fn(&str) -> String) {
    let clean = with_floor(ONE_FLOOR).run("replay one.floor one.inputs --json");
    let sandbox = Sandbox::new();
    for (path, text) in [
        ("mes jeux/étage 1.floor", ONE_FLOOR),
        ("mes jeux/étage 1.inputs", "120 right\n10\n1 enter\n"),
        ("mes jeux/Été.game", "floors = ['étage 1.floor']\n"),
        ("home/config.toml", "game = '../mes jeux/Été.game'\n"),
    ] {
        sandbox.write(path, saved(text));
    }
    let files = ["mes jeux/étage 1.floor", "mes jeux/étage 1.inputs"];
    let ran = Ran::of(sandbox.command(&["replay", "--json"]).args(files));
    assert_eq!(ran.exits(0).json(), clean.json());
    sandbox.run("check").exits(0).says("One Fish");
}

#[test]
fn a_ragged_grid_names_its_row() {
    let sandbox = with_floor(&ONE_FLOOR.replace("######", "#####"));
    let ran = sandbox.run("check one.floor").exits(2);
    ran.says("one.floor:5").says("row 1");
}
