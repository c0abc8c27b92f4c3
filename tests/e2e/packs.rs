//! From an author's folder to a friend's empty home.

use std::process::Command;

use rules::Standing;
use shell::Start;
use store::{Game, Location};

use crate::headless::Player;
use crate::sandbox::{ONE_FLOOR, Ran, Sandbox, repository};

const GAME: &str = "format = 1\nname = 'Tide \"Pools\"'\nauthor = 'Me'\nscript = 'logic.luau'\n\
    floors = ['one.floor', '../common/two.floor']\n";

/// A game with a script, a floor outside its folder, and a crab from a mod in home.
fn author() -> Sandbox {
    let sandbox = Sandbox::new();
    let crab = Location::disk(repository("game/docs/mods/crab"));
    for file in crab.walk() {
        let path = format!("home/mods/crab/{}", file.relative_to(&crab).unwrap());
        sandbox.write(&path, file.bytes().unwrap());
    }
    let with_crab = "things = [\n{ type = 'crab:crab', at = [3, 0] },";
    sandbox.write("mine/one.floor", ONE_FLOOR.replace("things = [", with_crab));
    sandbox.write("common/two.floor", ONE_FLOOR);
    sandbox.write("mine/logic.luau", "return {}");
    sandbox.write("mine/diary.txt", "not for friends");
    sandbox.write("mine/my.game", GAME);
    sandbox
}

fn packed(author: &Sandbox) -> Vec<u8> {
    let made = author
        .run("pack mine/my.game --out my.shoal --json")
        .exits(0);
    assert_eq!(made.json()["file"], "my.shoal");
    std::fs::read(author.path("my.shoal")).unwrap()
}

#[test]
fn a_pack_holds_what_the_game_needs_and_no_more_and_is_the_same_each_time() {
    let bytes = packed(&author());
    assert_eq!(bytes, packed(&author()));
    let zip = zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap();
    let mut own: Vec<_> = zip
        .file_names()
        .filter(|it| it.starts_with("game/"))
        .collect();
    own.sort_unstable();
    let expected = "game/_/logic.luau game/_/my.game game/_/one.floor game/common/two.floor";
    assert_eq!(own.join(" "), expected);

    let friend = Sandbox::new();
    let checked = friend
        .write("my.shoal", bytes)
        .run("check my.shoal")
        .exits(0);
    checked.says("2 floors, 0 problems");
}

#[test]
fn a_pack_of_format_1_still_opens() {
    let friend = Sandbox::new();
    let kept = std::fs::read(repository("tests/fixtures/pack-1/crabs.shoal")).unwrap();
    let checked = friend.write("crabs.shoal", kept).run("check crabs.shoal");
    checked.exits(0).says("1 floor, 0 problems");
    let game = Game::open(Location::disk(friend.path("crabs.shoal"))).unwrap();
    assert_eq!(
        [&game.author, &game.description],
        ["Shoalshift", "One crab"]
    );
    assert!(game.depends_on().eq(["crab"]));
}

#[test]
fn a_game_that_cannot_be_won_is_not_packed() {
    let author = author();
    author.write(
        "common/two.floor",
        ONE_FLOOR.replace("count = 1", "count = 2"),
    );
    let refused = author.run("pack mine/my.game --out my.shoal").exits(1);
    refused.says("two.floor").says("nothing was packed");
    assert!(!author.path("my.shoal").exists());
}

#[test]
fn a_missing_or_wrong_mod_is_named_with_the_version_wanted() {
    let author = author();
    author.write(
        "mine/my.game",
        format!("{GAME}[depends]\ncrab = '7'\nkelp = '1.2'"),
    );
    let refused = author.run("check mine/my.game").exits(1);
    refused
        .says("my.game:7")
        .says("`crab` ^7")
        .says("`kelp` ^1.2");
    author.run("mine/my.game").exits(2).says("`kelp` ^1.2");
}

#[test]
fn a_pack_that_is_cut_off_or_damaged_is_bad_input() {
    let (friend, bytes) = (Sandbox::new(), packed(&author()));
    let mut damaged = bytes.clone();
    damaged[50] ^= 0xff;
    for bad in [&bytes[..bytes.len() / 2], &damaged, &[]] {
        friend.write("bad.shoal", bad);
        friend.run("check bad.shoal").exits(2).says("bad.shoal");
    }
}

#[test]
fn a_dropped_pack_plays_with_its_own_mods_and_a_newer_one_keeps_the_progress() {
    let (author, friend) = (author(), Sandbox::new());
    friend.write(
        "home/mods/other/mod.toml",
        "name = 'other'\nversion = '1.0.0'",
    );
    friend.write("old.shoal", packed(&author));
    author.write("mine/my.game", format!("{GAME}description = 'Newer'"));
    friend.write("new.shoal", packed(&author));
    let campaign = Game::open(Game::built_in().remove(0)).unwrap();
    let mut player = Player::launch(&friend, campaign.clone(), Start::Title);
    let mods = |player: &Player| player.shell.cx.mods.content().packages().join(" ");

    player.shell.open_dropped(friend.path("old.shoal"));
    player.wait(1).wins();
    assert_eq!(mods(&player), "base crab");
    player.shell.open_dropped(friend.path("new.shoal"));
    let cx = &mut player.shell.cx;
    let standings = (cx.progress).standings(&cx.game.key(&cx.home), &cx.game.stops());
    assert_eq!(cx.game.description, "Newer");
    assert!(matches!(standings[..], [Standing::Won(_), Standing::Open]));
    cx.turn_to(&campaign).unwrap();
    assert_eq!(mods(&player), "base other");
}

#[test]
fn editing_a_pack_makes_a_whole_copy() {
    let friend = Sandbox::new();
    friend.write("my.shoal", packed(&author()));
    let game = Game::open(Location::disk(friend.path("my.shoal"))).unwrap();
    let mut player = Player::launch(&friend, game, Start::Edit(0));
    player.taps("PageUp PageUp Space");
    let copies = player.shell.cx.home.my_games();
    assert_eq!(copies.len(), 1);
    let checked = friend.run(&format!("check {}", copies[0])).exits(0);
    checked.says("2 floors, 0 problems");
}

#[test]
fn saving_in_the_editor_adds_the_mods_that_are_used() {
    let author = author();
    let game = Game::open(Location::disk(author.path("mine/my.game"))).unwrap();
    let mut player = Player::launch(&author, game, Start::Edit(0));
    player.taps("F Ctrl+S");
    assert!(author.read("mine/my.game").contains("crab = \"^1.0.0\""));
}

#[rstest::rstest]
#[case("", "my-game.game")]
#[case("Right ", "swimmer.png")]
#[case("Right Right ", "main.luau")]
fn each_template_makes_a_game_that_can_be_handed_over(#[case] way: &str, #[case] file: &str) {
    let author = Sandbox::new();
    let campaign = Game::open(Game::built_in().remove(0)).unwrap();
    let mut player = Player::launch(&author, campaign, Start::Title);
    player.taps("Down Down Enter").sees("my_games");
    player.taps(&format!("{way}Enter Enter")).sees("editor");
    author
        .run("pack home/games/my-game --out my.shoal")
        .exits(0);
    let packed = Game::open(Location::disk(author.path("my.shoal"))).unwrap();
    assert_eq!(packed.name, "My Game");
    assert!(packed.location().sibling(file).unwrap().is_file());
}

#[test]
fn a_standalone_executable_is_that_game() {
    let author = author();
    let made = author.run("pack mine/my.game --standalone --no-editor --out out --json");
    let made = made.exits(0).json();
    let executable = author.path(made["executable"].as_str().unwrap());
    assert!(
        author
            .read("out/NOTICES.txt")
            .starts_with("Tide \"Pools\", by Me")
    );
    let friend = Sandbox::new();
    let run = |argument| {
        let mut command = Command::new(&executable);
        Ran::of(command.arg("--home").arg(friend.path("home")).arg(argument))
    };
    run("check").exits(0).says("2 floors, 0 problems");
    run("--edit").exits(2).says("has no editor");
}
