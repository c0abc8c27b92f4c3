//! Every file that a game or a mod uses is read again when it changes, on any screen.

use rstest::rstest;
use shell::Start;

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox};

const CONTENT: &str = "home/mods/gems/content/gem.toml";
const MODS_SCRIPT: &str = "home/mods/gems/gem.luau";

fn gem(worth: &str) -> String {
    format!("return {{ fields = {{ worth = {{ type = 'integer', default = {worth} }} }} }}")
}

/// A game whose floor has a mod's gem and a gem of its own.
fn with_gems() -> Sandbox {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 2);
    let manifest = "format = 1\nname = 'gems'\nversion = '1.0.0'\n";
    sandbox.write("home/mods/gems/mod.toml", manifest);
    sandbox.write(CONTENT, content("Gem"));
    sandbox.write(MODS_SCRIPT, gem("1"));
    sandbox.write("own.luau", gem("1"));
    sandbox.write("my.game", game("'0.floor', '1.floor'"));
    let gems = "things = [\n{ type = 'gems:gem', at = [3, 0], name = 'mods' },\n\
                { type = 'mine:gem', at = [4, 0], name = 'own' },";
    sandbox.write("0.floor", ONE_FLOOR.replace("things = [", gems));
    sandbox
}

fn content(name: &str) -> String {
    format!(
        "[[content]]\nid = 'gem'\nparent = 'base:thing'\nname = '{name}'\nscript = 'gem.luau'\n"
    )
}

fn game(floors: &str) -> String {
    format!("format = 1\nname = 'Mine'\nfloors = [{floors}]\n[types]\n'mine:gem' = 'own.luau'\n")
}

fn worth(player: &Player, name: &str) -> Option<i64> {
    let world = player.level().world();
    world.get_path(world.named(name)?, "worth").ok()?.as_int()
}

#[rstest]
#[case(MODS_SCRIPT, "mods")]
#[case("own.luau", "own")]
fn a_script_saved_while_the_editor_is_open_is_told_of_and_played(
    #[case] file: &str,
    #[case] thing: &str,
) {
    let sandbox = with_gems();
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.taps("Tab").sees("editor");
    sandbox.write(file, gem("25"));
    player.wait(40).is_told("read again");
    assert_eq!(worth(player.taps("Tab").sees("play"), thing), Some(25));
}

#[rstest]
fn a_mods_content_is_read_again_on_any_screen(
    #[values(Start::Title, Start::Play(0), Start::Edit(0))] start: Start,
) {
    let sandbox = with_gems();
    let mut player = Player::start(&sandbox, start);
    let name = |player: &Player| {
        let content = player.shell.cx.mods.content();
        content.find("gems:gem").unwrap().name().to_string()
    };
    sandbox.write(CONTENT, content("Ruby in the sand"));
    assert_eq!(name(player.wait(40)), "Ruby in the sand");
    sandbox.write(CONTENT, "[gem");
    assert_eq!(
        name(player.wait(40).is_told("gem.toml")),
        "Ruby in the sand"
    );
}

#[test]
fn the_editor_follows_the_games_own_file_and_stays_on_its_floor() {
    let sandbox = with_gems();
    let mut player = Player::start(&sandbox, Start::Edit(0));
    sandbox.write("my.game", game("'1.floor', '1.floor', '0.floor'"));
    player.wait(40).is_told("read again");
    assert_eq!(worth(player.taps("Tab").sees("play"), "own"), Some(1));
}
