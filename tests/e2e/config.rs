//! Where settings come from, and in what order.

use rstest::rstest;

use crate::sandbox::{ONE_FLOOR, Ran, Sandbox, repository};

#[test]
fn flags_win_over_the_config_file_and_that_over_home() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "home/config.toml",
        "game_level = 1\ncheats = false\ngame = 'pools'",
    );
    sandbox.write(
        "extra.cfg",
        r#"<item name="game_level" type="int">2</item>"#,
    );
    let level = |line| sandbox.run(line).exits(0).json()["game_level"].clone();
    assert_eq!(level("config --json"), 1);
    assert_eq!(level("config --json --config extra.cfg"), 2);
    assert_eq!(level("-game_level 3 --config extra.cfg config --json"), 3);
    let settings = sandbox.run("--json config --config extra.cfg").json();
    assert_eq!(settings["cheats"], false);
    assert_eq!(settings["game"], "pools");
}

#[rstest]
#[case("--config sub/mine.toml")]
#[case("--game sub/one.floor")]
#[case("-game sub/one.floor")]
#[case("-game=sub/one.floor")]
fn a_game_is_relative_to_whatever_names_it(#[case] flags: &str) {
    let sandbox = Sandbox::new();
    sandbox
        .write("sub/one.floor", ONE_FLOOR)
        .write("sub/mine.toml", "game = 'one.floor'");
    let settings = sandbox
        .run(&format!("config --json {flags}"))
        .exits(0)
        .json();
    assert_eq!(sandbox.read(settings["game"].as_str().unwrap()), ONE_FLOOR);
}

#[test]
fn home_is_the_saves_folder_only_if_that_holds_a_config() {
    let sandbox = Sandbox::new();
    let home = || Ran::of(sandbox.bare_command().args(["config", "--json"])).json()["home"].clone();
    sandbox.write("saves/other.txt", "");
    assert!(home().as_str().unwrap().ends_with("shoalshift"));
    sandbox.write("saves/config.toml", "");
    assert_eq!(home(), "saves");
}

#[test]
fn a_malformed_config_is_named_and_left_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "\ncheats = maybe");
    let ran = sandbox
        .run("config --json")
        .exits(2)
        .says("home/config.toml:2: ");
    assert_eq!(ran.json()["problems"][0]["line"], 2);
    assert_eq!(sandbox.read("home/config.toml"), "\ncheats = maybe");
    sandbox.write("home/config.toml", "");
    sandbox
        .run("config --config gone.toml")
        .exits(2)
        .says("gone.toml: no such file");
}

#[test]
fn an_unknown_key_is_only_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "cheets = false");
    let warning = "warning: home/config.toml:1: unknown key `cheets`; did you mean `cheats`?";
    sandbox.run("config").exits(0).says(warning);
}

#[test]
fn the_tracked_config_explains_every_setting() {
    let tracked = std::fs::read_to_string(repository("saves/config.toml")).unwrap();
    let template = Sandbox::new().run("config --template").exits(0).stdout;
    for line in template.lines() {
        let remedy = "cargo run -- config --template > saves/config.toml";
        assert!(
            tracked.contains(line),
            "`{line}` is missing; run `{remedy}`"
        );
    }
}
