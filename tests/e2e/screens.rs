//! The screens, driven with no window.

use rstest::rstest;
use rules::{Colour, Standing};
use shell::Start;
use ui::input::{Device, Event};

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox};

fn playing(floors: usize) -> (Sandbox, Player) {
    let sandbox = Sandbox::new();
    write_game(&sandbox, floors);
    let player = Player::start(&sandbox, Start::Play(0));
    (sandbox, player)
}

fn standings(player: &Player) -> Vec<Standing> {
    let cx = &player.shell.cx;
    cx.progress
        .standings(&cx.game.key(&cx.home), &cx.game.stops())
}

#[test]
fn a_pad_alone_plays_from_the_title_to_the_ending_and_continue_finds_the_place() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 2);
    let mut player = Player::start(&sandbox, Start::Title);
    player.taps("pad:A").wins().sees("results");
    player.taps("pad:A pad:Start").sees("paused");
    player.taps("pad:Up pad:A").sees("title");
    assert!(player.taps("pad:Up pad:A").shell.has_quit());

    let mut player = Player::start(&sandbox, Start::Title);
    player.taps("pad:A").wins().wait(240).sees("ending");
    player.taps("pad:A").sees("title");
    assert!(matches!(
        standings(&player)[..],
        [Standing::Won(_), Standing::Won(_)]
    ));
}

#[test]
fn floor_select_opens_three_unsolved_floors() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 4);
    let mut player = Player::start(&sandbox, Start::Title);
    player
        .taps("Right Enter Down Down Down Enter")
        .sees("floors")
        .is_told("Three unsolved");
    player.taps("Up Enter").wins();
    assert!(matches!(
        standings(&player)[2..],
        [Standing::Won(_), Standing::Open]
    ));
}

#[test]
fn the_title_offers_a_floor_that_was_added_during_play() {
    let (sandbox, mut player) = playing(1);
    write_game(&sandbox, 2);
    player.taps("Esc Up Enter").sees("title");
    assert_eq!(standings(&player).len(), 2);
}

#[test]
fn a_tour_begins_on_the_floor_that_is_asked_for() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 2);
    sandbox.write("1.inputs", "120 right\n");
    let mut player = Player::start(&sandbox, Start::Tour(1));
    assert!(player.wait(150).sees("play").diver().cell.x > 0);
}

#[test]
fn the_cheat_key_carries_then_skips_and_earns_no_record() {
    let (_sandbox, mut player) = playing(2);
    player.taps("F9").is_told("again to skip");
    assert_eq!(player.diver().cell.x, 5);
    player.taps("`");
    assert_eq!(standings(&player), [Standing::Skipped, Standing::Open]);
    player.taps("pad:LS+RS pad:LS+RS").sees("ending");
}

#[test]
fn the_config_can_turn_the_cheat_key_off() {
    let (sandbox, _) = playing(1);
    sandbox.write("home/config.toml", "cheats = false");
    let mut player = Player::start(&sandbox, Start::Play(0));
    assert_eq!(player.taps("F9 F9").sees("play").diver().cell.x, 0);
}

#[test]
fn a_tap_of_rewind_undoes_a_shift_and_holding_it_goes_back_to_the_start() {
    let (_sandbox, mut player) = playing(1);
    player.holds("D", 60).taps("S").wait(60);
    assert_eq!(player.diver().open, Colour::Black);
    player.taps("Z").wait(30);
    assert_eq!(
        (player.diver().open, player.diver().shoal),
        (Colour::White, 1)
    );
    player.taps("R").wait(5);
    assert_eq!(player.diver().shoal, 0);
    assert_eq!(player.taps("Z").wait(20).diver().shoal, 1);
    assert_eq!(player.holds("Z", 120).level().ticks(), 0);
}

#[rstest]
#[case("Tab", "editor", "Tab")]
#[case("Esc", "paused", "Esc")]
#[case("pad:LB", "map", "pad:LB")]
fn play_resumes_exactly(#[case] away: &str, #[case] screen: &str, #[case] back: &str) {
    let (_sandbox, mut player) = playing(1);
    let hash = player.holds("D", 10).holds("Space", 8).level().hash();
    player.taps(away).wait(60).sees(screen);
    player
        .frame(0.0, &Event::tap(back))
        .frame(0.0, &[])
        .sees("play");
    assert_eq!(player.level().hash(), hash);
}

#[test]
fn winning_an_edited_floor_returns_to_the_editor_and_earns_nothing() {
    let (_sandbox, mut player) = playing(1);
    player
        .holds("D", 10)
        .taps("Tab Down F F Left F Tab")
        .sees("play");
    assert_eq!(player.diver().cell.x, 0);
    player
        .taps("Tab Ctrl+Z Up Right Right LeftShift+Tab")
        .sees("play");
    assert_eq!(player.diver().cell.x, 2);
    player.wins().sees("editor");
    assert_eq!(standings(&player), [Standing::Open]);
}

#[test]
fn quitting_from_a_play_test_asks_about_unsaved_work() {
    let (_sandbox, mut player) = playing(1);
    player.taps("Tab Down Right F Tab").shell.ask_to_quit();
    player.wait(30).sees("editor").taps("Esc").sees("editor");
    assert!(!player.shell.has_quit());
}

#[rstest]
#[case(Event::Focus(false))]
#[case(Event::Unplugged(Device::Pad(0)))]
fn play_pauses_when_the_player_is_cut_off(#[case] event: Event) {
    let (_sandbox, mut player) = playing(1);
    player.taps("pad:A").frame(0.0, &[event]).sees("paused");
}

#[rstest]
#[case::paused(Start::Play(0), Event::tap("Esc"))]
#[case::unfocused_in_play(Start::Play(0), vec![Event::Focus(false)])]
#[case::unfocused_on_the_title(Start::Title, vec![Event::Focus(false)])]
#[case::unfocused_in_the_editor(Start::Edit(0), vec![Event::Focus(false)])]
fn an_idle_game_paints_the_same_frame_until_the_next_event(
    #[case] start: Start,
    #[case] events: Vec<Event>,
) {
    let (sandbox, _) = playing(1);
    let mut player = Player::start(&sandbox, start);
    assert!(!player.wait(200).shell.idles());
    assert!(player.frame(0.0, &events).wait(200).shell.idles());
    let moves = |player: &mut Player| {
        let before = player.shell.interface.painter.list().triangles.clone();
        player.wait(20).shell.interface.painter.list().triangles != before
    };
    assert!(!moves(&mut player));
    assert!(moves(player.frame(0.0, &[Event::Focus(true)])));
}

#[test]
fn a_floor_that_changes_on_disk_reloads_and_a_broken_one_waits_for_its_fix() {
    let (sandbox, mut player) = playing(1);
    sandbox.write("0.floor", "format = ");
    player.wait(40).sees("error");
    sandbox.write("0.floor", ONE_FLOOR.replace("[0, 0]", "[3,  0]"));
    assert_eq!(player.wait(40).sees("play").diver().cell.x, 3);
}

#[test]
fn a_saved_replay_wins_by_command_and_can_be_stepped_through() {
    let (sandbox, mut player) = playing(1);
    player.wins().taps("H").is_told("0-1.inputs");
    sandbox
        .run("replay 0.floor home/replays/mine/0-1.inputs")
        .exits(0);
    let tick = player.taps("Z").wait(20).taps("Space").level().ticks();
    assert_eq!(player.wait(30).level().ticks(), tick);
    assert_eq!(player.taps("Right Right Left").level().ticks(), tick + 1);
    player.taps("Esc Enter").sees("results");
}

#[test]
fn a_new_binding_works_at_once_and_is_saved_with_the_comments_kept() {
    let (sandbox, _) = playing(1);
    sandbox.write("home/config.toml", "# mine\ncheats = true\n");
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.taps("Esc Up Up Up Enter").sees("options");
    player.taps("E E Down Enter Enter L Esc Esc").sees("play");
    assert_eq!(player.holds("D", 30).diver().cell.x, 0);
    assert!(player.holds("L", 30).diver().cell.x > 1);
    let saved = sandbox.read("home/config.toml");
    assert!(
        saved.starts_with("# mine\n") && saved.contains("right = [\"KeyL\", "),
        "{saved}"
    );
}

#[rstest]
#[case::a_pad_pulled_out("Right Enter Enter", "pad:Y", Event::Unplugged(Device::Pad(0)))]
#[case::alt_tab("Enter Enter", "Alt", Event::Focus(false))]
fn an_interruption_while_rebinding_changes_no_binding(
    #[case] opening: &str,
    #[case] held: &str,
    #[case] interruption: Event,
) {
    let rebinds = |ending: &[Event]| {
        let (_sandbox, mut player) = playing(1);
        let before = player.shell.cx.config.bindings.clone();
        player.taps("Esc Up Up Up Enter E E Down").taps(opening);
        player
            .frame(0.0, &Event::buttons(held, Event::Down))
            .frame(0.0, ending);
        player.wait(2).taps("Esc Esc").sees("play");
        player.shell.cx.config.bindings != before
    };
    assert!(rebinds(&Event::buttons(held, Event::Up)));
    assert!(!rebinds(&[interruption]));
}

#[test]
fn at_half_speed_a_second_holds_half_the_ticks() {
    let (sandbox, _) = playing(1);
    sandbox.write("home/config.toml", "access.speed = 50");
    let mut player = Player::start(&sandbox, Start::Play(0));
    assert_eq!(player.wait(60).level().ticks(), 30);
}

#[rstest]
#[case::accepting(Some("Enter"), true)]
#[case::going_back(Some("Esc"), true)]
#[case::closing_the_window(None, true)]
#[case::starting_afresh(Some("Left Enter"), false)]
fn a_damaged_saves_backup_is_taken_unless_it_is_refused(
    #[case] keys: Option<&str>,
    #[case] is_taken: bool,
) {
    let (sandbox, mut player) = playing(3);
    player.wins().taps("Enter");
    sandbox.write("home/progress.sav", "not a save");
    let mut player = Player::start(&sandbox, Start::Title);
    if let Some(keys) = keys {
        player.sees("recovery").taps(keys).sees("title");
    }
    player.shell.ask_to_quit();
    let player = Player::start(&sandbox, Start::Title);
    assert_eq!(matches!(standings(&player)[0], Standing::Won(_)), is_taken);
    assert_eq!(sandbox.read("home/progress.sav.damaged"), "not a save");
}

#[test]
fn a_hint_on_a_lost_floor_rewinds_to_where_it_could_be_won() {
    let (sandbox, _) = playing(1);
    let pit = "......\n###.XX\n##X.XX\n##X.XX";
    sandbox.write("0.floor", ONE_FLOOR.replace("......\n######", pit));
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.wait(5).taps("H H").sees("play");
    player.holds("D", 30).wait(60);
    assert_eq!(player.diver().cell.y, 3);
    player.taps("H").sees("lost").taps("Enter").wait(20);
    assert_eq!((player.diver().cell.y, player.diver().shoal), (0, 1));
    player.taps("H").sees("play");
}

#[test]
fn endless_remembers_its_floor_and_keeps_one_to_be_edited() {
    let (sandbox, _) = playing(1);
    let grid = |player: &Player| player.level().terrain().grid().clone();
    let mut player = Player::start(&sandbox, Start::Title);
    let first = grid(player.taps("Right Right Right Enter"));
    let second = grid(player.taps("F9 F9"));
    assert_ne!(first, second);

    let mut player = Player::start(&sandbox, Start::Title);
    player
        .taps("Right Right Right Enter Tab Enter")
        .sees("editor");
    let kept = store::Game::open(player.shell.cx.home.my_games().remove(0)).unwrap();
    assert_eq!(kept.floor(0).unwrap().grid, second);
}
