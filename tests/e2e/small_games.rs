//! A game with a pointer, actions and menus of its own, as its player and its author meet it.

use rules::Standing;
use shell::Start;
use ui::input::{Axis, Device, Event};
use ui::paint::vec2;

use crate::headless::Player;
use crate::sandbox::{ONE_FLOOR, Sandbox};

const GAME: &str = "format = 1\nname = 'Dots'\nfloors = ['one.floor']\nscript = 'logic.luau'\n\
    pointer = true\nactions.turn = ['R', 'pad:B']\ntypes.'my:dot' = 'dot.luau'\n";
const LOGIC: &str = "return {
    on_pre_update = function()
        if level:pressed('click') then level:create('my:dot', level:pointer()) end
        if level:pressed('turn') then game.set('turns', (game.get('turns') or 0) + 1) end
        if level:pressed('right_click') then
            level:show_menu({ items = { 'Stay', 'Win' }, cancel = true }, 'chosen')
        end
    end,
    chosen = function(_, item) game.set('chosen', item or 0) if item == 2 then level:win() end end,
}";

fn dots() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("my.game", GAME)
        .write("one.floor", "grid = '''\n........\n........\n........\n'''")
        .write("logic.luau", LOGIC)
        .write("dot.luau", "return { fields = { size = 1 } }");
    sandbox
}

fn cells(player: &Player) -> Vec<(i32, i32)> {
    let world = player.level().world();
    let cells = world.entities().filter_map(|it| world.cell(it));
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn clicks_land_where_they_are_made_and_a_saved_replay_makes_them_again() {
    let sandbox = dots();
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.points_at(vec2(1.0, 0.0)).taps("mouse:Left R");
    player.points_at(vec2(6.0, 2.0)).taps("mouse:Left");
    assert_eq!(cells(&player), [(1, 0), (6, 2)], "R does not restart");
    player.taps("mouse:Right Esc").sees("play");
    assert_eq!(player.parameter("chosen"), Some(0));
    player
        .taps("mouse:Right Down Enter")
        .sees("results")
        .taps("H");
    let hash = format!("{:016x}", player.level().hash());
    let replayed = sandbox.run("replay one.floor home/replays/dots/one-1.inputs --json");
    let replayed = replayed.exits(0).json();
    assert_eq!(
        (&replayed["hash"], &replayed["parameters"]["turns"]),
        (&hash.into(), &1.into())
    );

    sandbox.write("typo.inputs", "1 action:trun");
    let refused = sandbox.run("replay one.floor typo.inputs").exits(2);
    refused.says("typo.inputs: unknown action `trun`; did you mean `turn`?");
}

#[test]
fn a_pad_points_and_clicks_and_the_press_that_answers_a_menu_is_no_click() {
    let sandbox = dots();
    let mut player = Player::start(&sandbox, Start::Play(0));
    let tilt = |value| [Event::Moved(Device::Pad(0), Axis::StickX, value)];
    player
        .frame(0.0, &tilt(1.0))
        .wait(15)
        .frame(0.0, &tilt(0.0));
    player.taps("pad:A pad:X").holds("pad:A", 30);
    assert_eq!(player.parameter("chosen"), Some(1));
    assert!(
        matches!(cells(&player)[..], [(5.., 1)]),
        "{:?}",
        cells(&player)
    );
}

#[test]
fn a_games_action_is_rebound_in_the_options_and_kept_in_the_config() {
    let sandbox = dots();
    let mut player = Player::start(&sandbox, Start::Title);
    player.taps("Up Up Enter").sees("options");
    player
        .taps("Q Down Down Down Enter Enter T Esc")
        .sees("title");
    let settings = sandbox.run("config --json").exits(0).json();
    assert_eq!(
        settings["bindings"]["game"]["dots"]["turn"],
        serde_json::json!(["T", "pad:B"])
    );
    let mut player = Player::start(&sandbox, Start::Play(0));
    assert_eq!(player.taps("T T").wait(1).parameter("turns"), Some(2));
    assert_eq!(
        player.taps("R").parameter("turns"),
        None,
        "R restarts again"
    );
}

#[test]
fn the_console_holds_steps_watches_and_runs_a_line_and_marks_the_run() {
    let sandbox = dots();
    let mut player = Player::start(&sandbox, Start::Play(0));
    player
        .taps("F4")
        .points_at(vec2(2.0, 0.0))
        .taps("mouse:Left F5");
    let ticks = player.level().ticks();
    assert_eq!(player.wait(30).taps("F6 F6").level().ticks(), ticks + 2);
    player.taps("mouse:Left F7").types("it:set_position(4, 1)");
    player.types("it:set_position(0, 0) error('half way')");
    assert_eq!(cells(&player), [(4, 1)]);
    player.taps("Esc F5").wait(50).holds("Z", 20);
    assert_eq!(
        cells(&player),
        [(4, 1)],
        "the line is made again in a rewind"
    );
    player
        .taps("F7")
        .types("level:win()")
        .wait(2)
        .sees("ending");
    let cx = &player.shell.cx;
    let standings = (cx.progress).standings(&cx.game.key(&cx.home), &cx.game.stops());
    assert_eq!(standings, [Standing::Skipped]);
}

#[test]
fn with_no_rewind_a_restart_keeps_the_score_and_a_replay_keeps_its_fresh_seed() {
    let sandbox = dots();
    let keys = "rewind = false\nfresh_seed = true\npersistent = ['turns']";
    let rolls = "return { on_init = function() game.set('dice', math.random(1e9)) end,";
    sandbox
        .write("my.game", format!("{GAME}{keys}"))
        .write("logic.luau", LOGIC.replace("return {", rolls));
    let mut player = Player::start(&sandbox, Start::Play(0));
    let first = player.parameter("dice");
    player
        .taps("R")
        .holds("Z", 60)
        .taps("Esc Down Enter")
        .wait(2);
    assert_eq!(player.parameter("turns"), Some(1));
    let second = player.parameter("dice");
    assert_ne!(first, second);
    player
        .taps("mouse:Right Down Enter")
        .sees("results")
        .taps("H");
    let replayed = sandbox.run("replay one.floor home/replays/dots/one-1.inputs --json");
    assert_eq!(
        replayed.exits(0).json()["parameters"]["dice"].as_i64(),
        second
    );
    let again = Player::start(&sandbox, Start::Play(0));
    assert_eq!(again.parameter("turns"), Some(1));
}

#[test]
fn giving_up_to_the_same_floor_starts_a_play_test_again() {
    let sandbox = dots();
    sandbox.write(
        "logic.luau",
        LOGIC.replace("level:win()", "level:give_up('one')"),
    );
    let mut player = Player::start(&sandbox, Start::Edit(0));
    player
        .taps("F Tab")
        .wait(50)
        .taps("mouse:Right Down Enter")
        .wait(2)
        .sees("play");
    assert!(player.level().ticks() < 50);
    assert_eq!(player.parameter("chosen"), Some(2));
}

#[test]
fn there_is_no_console_without_cheats() {
    let sandbox = dots();
    sandbox.write("home/config.toml", "cheats = false");
    let mut player = Player::start(&sandbox, Start::Play(0));
    assert!(player.taps("F4 F5").wait(30).level().ticks() > 30);
}

#[test]
fn an_error_comes_with_its_traceback() {
    let sandbox = dots();
    sandbox.write(
        "dot.luau",
        "return { on_init = function()\nerror('no') end }",
    );
    let found = sandbox.run("check my.game --json").exits(1).json();
    let call = serde_json::json!({ "file": "logic.luau", "line": 3, "function": "on_pre_update" });
    assert_eq!(found["problems"][0]["traceback"][1], call);
    sandbox
        .run("check my.game")
        .says("dot.luau:2: script error: no\n  at dot.luau:2 in on_init");
}

#[test]
fn a_replay_proves_a_gate_that_only_the_games_own_action_opens() {
    let sandbox = dots();
    let opens = "if level:pressed('turn') then level:entity('exit').count = 1 end";
    sandbox
        .write("one.floor", ONE_FLOOR.replace("count = 1", "count = 2"))
        .write(
            "logic.luau",
            format!("return {{ on_pre_update = function() {opens} end }}"),
        );
    sandbox.run("pack my.game --out my.shoal").exits(1);
    sandbox.write("one.inputs", "1 action:turn\n90 right\n1 enter");
    sandbox.run("pack my.game --out my.shoal").exits(0);
}

#[rstest::rstest]
#[case(0, "thing.luau", "my.game")]
#[case(1, "tidal.luau", "my.game")]
#[case(2, "rules.luau", "my.game")]
#[case(3, "floor.luau", "0.floor")]
fn the_editor_makes_a_script_opens_it_and_names_it(
    #[case] template: usize,
    #[case] file: &str,
    #[case] named_in: &str,
) {
    let sandbox = Sandbox::new();
    crate::headless::write_game(&sandbox, 1);
    let mut player = Player::start(&sandbox, Start::Edit(0));
    player.taps("PageUp PageUp Enter");
    player.taps(&format!(
        "{}Down Down Enter Ctrl+S",
        "Right ".repeat(template)
    ));
    assert_eq!(
        player.shell.interface.requests.open,
        Some(sandbox.path(file))
    );
    assert!(sandbox.read(named_in).contains(file));
    sandbox.run("check my.game").exits(0);
}
