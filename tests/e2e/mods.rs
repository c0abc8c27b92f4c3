//! Mods, by way of the examples in the manual: on the command line and in the game.

use rstest::rstest;
use serde_json::json;
use shell::Start;
use store::Location;

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox, repository};

/// A sandbox with these example mods in the folder `to`.
fn with_examples(to: &str, names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let examples = Location::disk(repository("game/docs/mods"));
    for file in names
        .iter()
        .flat_map(|name| examples.join(name).unwrap().walk())
    {
        let path = file.relative_to(&examples).unwrap();
        sandbox.write(&format!("{to}/{path}"), file.bytes().unwrap());
    }
    sandbox
}

#[test]
fn content_shows_a_mods_items_numbered_and_inserted() {
    let sandbox = with_examples("away", &["fins", "jelly"]);
    let tree = sandbox
        .run("--mod away/jelly content --mod away/fins --json")
        .exits(0)
        .json();
    let items = tree["content"].as_array().unwrap();
    let item = |id: &str| items.iter().find(|item| item["id"] == id).unwrap();
    assert_eq!(item("fins:sail")["parent"], "base:accessory");
    assert_eq!(item("base:body_part")["index"], json!(null));
    assert!(
        item("base:torso")["insertions"]
            .as_array()
            .unwrap()
            .contains(&json!("fins:sail"))
    );
    let indices = items.iter().filter_map(|item| item["index"].as_u64());
    assert!(indices.zip(0..).all(|(index, place)| index == place));
    sandbox
        .run("content --mod away sail")
        .says("load order: base, fins, jelly")
        .says("held by fins:sailing");
}

#[test]
fn the_manual_builds_the_first_example_word_for_word() {
    let manual = std::fs::read_to_string(repository("game/docs/modding.md")).unwrap();
    for file in Location::disk(repository("game/docs/mods/fins")).walk() {
        assert!(manual.contains(&file.text().unwrap()), "{file}");
    }
}

#[rstest]
#[case("", true)]
#[case("--mod away/jelly", false)]
fn a_scripted_thing_is_a_placeholder_until_its_mod_returns(#[case] flags: &str, #[case] won: bool) {
    let sandbox = with_examples("away", &["jelly"]);
    let jellyfish = "things = [{ type = 'jelly:jellyfish', at = [3, 0], glow = 100 },";
    sandbox.write("one.floor", ONE_FLOOR.replace("things = [", jellyfish));
    sandbox.write("one.inputs", "120 right\n1 enter");
    let ran = sandbox.run(&format!("replay one.floor one.inputs --json {flags}"));
    assert_eq!(ran.json()["won"], won);
    assert_eq!(
        ran.stderr
            .contains("one.floor:7: unknown type `jelly:jellyfish`"),
        won
    );
}

#[test]
fn a_mods_model_is_lit_in_play_and_drawn_flat_on_a_map() {
    let sandbox = with_examples("home/mods", &["lagoon"]);
    write_game(&sandbox, 1);
    let look = || {
        sandbox.run("map 0.floor --out map.png").exits(0);
        let mut player = Player::start(&sandbox, Start::Play(0));
        let scenes = &player.wait(5).shell.interface.painter.list().scenes;
        let models = scenes.iter().flat_map(|(_, it)| it.instances()).count();
        (std::fs::read(sandbox.path("map.png")).unwrap(), models)
    };
    let (bare_map, bare_models) = look();
    let buoy = "things = [{ type = 'lagoon:buoy', at = [3, 0] },";
    sandbox.write("0.floor", ONE_FLOOR.replace("things = [", buoy));
    let (map, models) = look();
    assert!(map != bare_map);
    assert_eq!(models, bare_models + 1);
}

#[rstest]
#[case("content/lagoon.toml", "\"manta\"", "\"mantis\"", 1, "lagoon.toml:12")]
#[case("buoy.gltf", "\"count\": 72", "\"count\": 7200", 2, "buoy.gltf")]
fn check_names_a_mistake_in_a_world_or_a_model(
    #[case] file: &str,
    #[case] right: &str,
    #[case] wrong: &str,
    #[case] code: i32,
    #[case] place: &str,
) {
    let sandbox = with_examples("away", &["lagoon"]);
    sandbox.run("check away/lagoon").exits(0);
    let path = format!("away/lagoon/{file}");
    sandbox.write(&path, sandbox.read(&path).replace(right, wrong));
    sandbox.run("check away/lagoon").exits(code).says(place);
}

#[test]
fn a_loader_changes_floors_that_know_nothing_of_it() {
    let sandbox = with_examples("home/mods", &["glimmer"]);
    sandbox
        .run("solve builtin:games/pools/breakwater.floor --collect base:pearl")
        .exits(0);
}

#[rstest]
#[case(
    "mod.toml",
    "name = 'bad'\nversion = '1.0.0'\ndepends = { gone = '*' }",
    "mod.toml:3: mod `bad`: missing dependency"
)]
#[case(
    "content/a.toml",
    "[[content]]\nid = 'a'\nparent = 'base:knowledge'\ninsertions = 'base:keeper'\ninsert_into = 'base:first_gate'",
    "mod `bad`: a cycle of knowledge nodes"
)]
#[case(
    "content/a.toml",
    "[[change]]\nid = 'base:gate'\ndefaults.count = 'two'",
    "a.toml:3: mod `bad`: type error"
)]
#[case(
    "content/a.toml",
    "[[content]]\nid = 'a'\nparent = 'base:fish'\nscript = 'bad.luau'",
    "bad.luau:1: mod `bad`"
)]
fn a_bad_mod_stops_a_command_but_not_the_game(
    #[case] file: &str,
    #[case] text: &str,
    #[case] message: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write("home/mods/bad/mod.toml", "name = 'bad'\nversion = '1.0.0'");
    sandbox
        .write("home/mods/bad/bad.luau", "return {{")
        .write(&format!("home/mods/bad/{file}"), text);
    sandbox.run("content").exits(2).says(message);
    write_game(&sandbox, 1);
    Player::start(&sandbox, Start::Play(0))
        .is_told("mod `bad`")
        .wins()
        .sees("results");
}

#[test]
fn the_mods_screen_turns_a_mod_off_at_once_and_for_good() {
    let sandbox = with_examples("home/mods", &["glimmer"]);
    write_game(&sandbox, 1);
    let mut player = Player::start(&sandbox, Start::Title);
    let pearls = |player: &mut Player| player.taps("Enter").sees("play").level().pearls().1;
    sandbox.write(
        "0.floor",
        ONE_FLOOR
            .replace("......", "......\n......")
            .replace(", 0]", ", 1]"),
    );
    assert_eq!(pearls(&mut player), 1);
    player
        .taps("Esc Up Enter Down Down Right Enter")
        .sees("mods");
    player.taps("Down Enter Esc Up Up").sees("title");
    assert_eq!(pearls(&mut player), 0);
    assert!(
        sandbox
            .read("home/config.toml")
            .contains("\nmods.disabled = [\"glimmer\"]")
    );
}
