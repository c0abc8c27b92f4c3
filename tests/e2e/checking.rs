//! `check` follows every name to its file, and takes mods as well as games.

use std::io::Write;

use rstest::rstest;

use crate::sandbox::{ONE_FLOOR, Sandbox};

const MANIFEST: &str = "name = 'crest'\nversion = '1.0.0'";

fn with_portal(to: &str) -> String {
    let portal = format!("things = [\n  {{ type = 'base:portal', at = [1, 0], to = '{to}' }},");
    ONE_FLOOR.replace("things = [", &portal)
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, text) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*path, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[rstest]
#[case(
    "missing.floor",
    "one.floor:8: a portal leads nowhere: missing.floor: no such file"
)]
#[case("junk.floor", "one.floor:8: a portal leads nowhere: junk.floor:1: ")]
#[case("base:groto", "did you mean `base:grotto`?")]
#[case("deeper/onward.floor", "onward.floor:8: a portal leads nowhere: ")]
#[case("shut.floor", "shut.floor: unsolvable")]
fn a_portal_is_followed(#[case] to: &str, #[case] problem: &str) {
    Sandbox::new()
        .write("one.floor", with_portal(to))
        .write("junk.floor", "junk")
        .write("deeper/onward.floor", with_portal("one.floor"))
        .write("shut.floor", ONE_FLOOR.replace("count = 1", "count = 2"))
        .run("check one.floor")
        .exits(1)
        .says(problem)
        .says("1 floor, 1 problem");
}

#[rstest]
fn a_portal_that_leads_somewhere_passes(#[values("", "back.floor", "base:grotto")] to: &str) {
    Sandbox::new()
        .write("one.floor", with_portal(to))
        .write("back.floor", with_portal("one.floor"))
        .run("check one.floor")
        .exits(0);
}

#[rstest]
#[case("par = 0", None)]
#[case(
    "par = 3",
    Some("`par` is 3, but the best way takes 0 shifts: write `par = 0`")
)]
#[case("features = ['base:fsh']", Some("the nearest is `base:fish`"))]
#[case("script = 'one.luau'", Some("did you mean `diver_dies`?"))]
#[case(
    "animations = [{ thing = 'exit', path = 'reach', event = 'chanel_1_on', keys = [{ time = 1, value = 2 }] }]",
    Some("did you mean `channel_1_on`?")
)]
fn a_likely_mistake_is_a_warning(#[case] line: &str, #[case] warning: Option<&str>) {
    let logic = "return { on_init = function(level) level:subscribe('diver_dyes', 'on_init') end }";
    let report = Sandbox::new()
        .write("one.floor", format!("{line}\n{ONE_FLOOR}"))
        .write("one.luau", logic)
        .run("check one.floor --json")
        .exits(0)
        .json();
    let warnings = report["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), warning.iter().count(), "{warnings:?}");
    let cause = report["warnings"][0]["cause"].as_str().unwrap_or_default();
    assert!(cause.contains(warning.unwrap_or_default()), "{cause}");
}

#[rstest]
#[case("parent = 'base:sound'\nfile = 'junk.wav'", "not a readable WAV sound")]
#[case(
    "parent = 'base:sound'\ntones = [{ wave = 'saw' }]",
    "a tone needs a `wave`"
)]
#[case(
    "parent = 'base:room'\nfloor = 'room.floor'",
    "leaves the mod's folder"
)]
fn what_a_mod_names_is_checked_however_the_mod_is_given(
    #[case] fields: &str,
    #[case] problem: &str,
    #[values(
        "check crest",
        "check crest/mod.toml",
        "check crest.zip",
        "--mod crest check one.floor"
    )]
    command: &str,
) {
    let files = [
        ("crest/mod.toml", MANIFEST),
        (
            "crest/content/all.toml",
            &format!("[[content]]\nid = 'x'\n{fields}"),
        ),
        ("crest/junk.wav", "junk"),
        ("crest/room.floor", &with_portal("../one.floor")),
        ("one.floor", ONE_FLOOR),
    ];
    let sandbox = Sandbox::new();
    for (path, text) in files {
        sandbox.write(path, text);
    }
    sandbox.write("crest.zip", zipped(&files));
    sandbox.run(command).exits(1).says(problem);
}

#[test]
fn a_zipped_mods_games_are_solved() {
    let zip = zipped(&[
        ("README.txt", "Enjoy."),
        ("crest/mod.toml", MANIFEST),
        ("crest/games/my.game", "floors = ['one.floor']"),
        ("crest/games/one.floor", ONE_FLOOR),
    ]);
    let sandbox = Sandbox::new();
    sandbox
        .write("home/mods/crest.zip", &zip)
        .write("new.zip", zip);
    let ran = sandbox.run("check new.zip").exits(0);
    ran.says("One Fish")
        .says("mod `crest`, 1 floor, 0 problems");
}

#[rstest]
#[case("game.zip", zipped(&[("one.floor", ONE_FLOOR)]), "not a mod: there is no mod.toml in it")]
#[case("one.floor", zipped(&[("one.floor", ONE_FLOOR)]), "this is a zip file, not text")]
#[case("art.png", b"\x89PNG\r\n".into(), "this is a PNG image, not text")]
#[case("cave.tmx", b"<map/>".into(), "this is a map; `import` makes floors of it")]
fn a_file_of_another_sort_is_called_what_it_is(
    #[case] name: &str,
    #[case] bytes: Vec<u8>,
    #[case] cause: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes);
    sandbox.run(&format!("check {name}")).exits(2).says(cause);
}

#[rstest]
#[case("check home/mods/crest/games/far.game", 2)]
#[case("check home/mods/crest/scripted.floor", 1)]
#[case("replay home/mods/crest/scripted.floor one.inputs", 2)]
fn a_mods_file_named_by_its_path_still_reaches_nothing_outside(
    #[case] command: &str,
    #[case] code: i32,
) {
    let scripted = format!("script = '../../outside.luau'\n{ONE_FLOOR}");
    Sandbox::new()
        .write("home/mods/crest/mod.toml", MANIFEST)
        .write(
            "home/mods/crest/games/far.game",
            "floors = ['../../elsewhere.floor']",
        )
        .write("home/mods/crest/scripted.floor", scripted)
        .write("home/mods/elsewhere.floor", ONE_FLOOR)
        .write("home/outside.luau", "return {}")
        .write("one.inputs", "1")
        .run(command)
        .exits(code)
        .says("leaves the mod's folder");
}
