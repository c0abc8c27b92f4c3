//! Scripts as the window runs them: parameters, buttons, errors, reloading and the system script.

use shell::Start;

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox};

/// A game of three floors that all run `level.luau`, and whose `visits` are persistent.
fn scripted(logic: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 3);
    let game = sandbox.read("my.game") + "script = 'level.luau'\npersistent = ['visits']\n";
    sandbox.write("my.game", game).write("level.luau", logic);
    sandbox
}

#[test]
fn parameters_pass_from_level_to_level_and_persistent_ones_outlast_the_game() {
    let sandbox = scripted(
        "return { on_init = function() game.set('floors', (game.get('floors') or 0) + 1) end,
           on_shutdown = function() game.set('visits', (game.get('visits') or 0) + 1) end }",
    );
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.taps("R").wins().taps("Enter");
    assert_eq!(
        ["floors", "visits"].map(|name| player.parameter(name)),
        [Some(2), Some(1)]
    );
    player.shell.ask_to_quit();

    let player = Player::start(&sandbox, Start::Play(0));
    assert_eq!(
        ["floors", "visits"].map(|name| player.parameter(name)),
        [Some(1), Some(2)]
    );
}

#[test]
fn a_pad_presses_a_scripts_button_which_loads_a_level() {
    let sandbox = scripted(
        "return { go = function(level, to) level:load(to) end,
           on_init = function(level) level:add_button('One', 'go', 1) level:add_button('Two', 'go', 2) end }",
    );
    sandbox.write("2.floor", ONE_FLOOR.replace("[0, 0]", "[3, 0]"));
    let mut player = Player::start(&sandbox, Start::Play(0));
    assert_eq!(player.taps("pad:RT pad:B").sees("play").diver().cell.x, 3);
}

#[test]
fn an_error_in_play_waits_on_its_page_until_the_script_is_mended() {
    let sandbox = scripted("return { on_post_update = function(l) assert(l:ticks() < 9) end }");
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.sees("play").wait(20).sees("error");
    sandbox.write("level.luau", "return {}");
    player.wait(60).sees("play");
}

#[test]
fn a_mods_script_is_read_again_when_it_changes() {
    let sandbox = scripted("return { on_init = function(l) l:create('gems:gem', 1, 0) end }");
    let gem = |worth| format!("return {{ on_init = function() game.set('worth', {worth}) end }}");
    let manifest = "format = 1\nname = 'gems'\nversion = '1.0.0'";
    let content = "[[content]]\nid = 'gem'\nparent = 'base:thing'\nscript = 'gem.luau'";
    sandbox.write("home/mods/gems/mod.toml", manifest);
    sandbox.write("home/mods/gems/content/gem.toml", content);
    sandbox.write("home/mods/gems/gem.luau", gem("1"));
    let mut player = Player::start(&sandbox, Start::Play(0));
    sandbox.write("home/mods/gems/gem.luau", gem("1 +"));
    player.wait(60).sees("error");
    sandbox.write("home/mods/gems/gem.luau", gem("25"));
    assert_eq!(player.wait(60).sees("play").parameter("worth"), Some(25));
}

#[test]
fn a_mistake_in_any_floors_script_stops_the_launch() {
    let sandbox = scripted("return {}");
    sandbox.write("2.floor", format!("{ONE_FLOOR}script = 'last.luau'"));
    sandbox.write("last.luau", "\nreturn {{");
    sandbox.run("my.game").exits(2).says("last.luau:2");
}

#[test]
fn the_system_script_sets_parameters_for_the_next_load_and_reads_what_levels_commit() {
    let sandbox =
        scripted("return { on_init = function() game.set('sum', game.get('gift') + 1) end }");
    sandbox
        .write("home/config.toml", "system_script = 'system.luau'")
        .write(
            "home/system.luau",
            "return { on_init = function() game.set('gift', 10) end,
           on_update = function() if game.get('sum') == 11 then game.set('gift', 20) end end,
           on_shutdown = function() game.set('visits', game.get('sum')) end }",
        );
    let mut player = Player::start(&sandbox, Start::Play(0));
    assert_eq!(player.parameter("sum"), Some(11));
    player.wins().wait(5).taps("Enter");
    assert_eq!(player.parameter("sum"), Some(21));
    player.shell.ask_to_quit();
    assert_eq!(
        Player::start(&sandbox, Start::Play(0)).parameter("visits"),
        Some(21)
    );
}
