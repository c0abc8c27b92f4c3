//! The executable's window, with real key presses.

use std::os::unix::process::ExitStatusExt;

use rstest::rstest;
use store::Location;

use crate::display::Window;
use crate::headless::write_game;
use crate::sandbox::{ONE_FLOOR, Sandbox};

impl Window {
    fn wins(&mut self, line: &str) -> &mut Self {
        self.wins_with("Right", "w", line)
    }
}

#[test]
fn a_player_wins_cheats_edits_saves_and_plays_the_edit() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 4);
    sandbox.write("3.floor", ONE_FLOOR.replace("......", ".#...."));
    sandbox.write("home/config.toml", "game = '../my.game'\ngame_level = 1\n");
    let mut window = Window::open(&sandbox, &[]);
    assert!(window.log().contains(&"floor: index=1".into()));
    window.wins("won: index=1").logs("floor: index=2");
    window.keys("F9").logs("cheat: carried");
    window.keys("grave").logs("floor: index=3");

    // The first flip opens the wall. The second is taken back, and the first taken back and redone.
    window.keys("Tab").logs("mode: editor");
    window.keys("Right f Down f ctrl+z ctrl+z ctrl+y ctrl+s Tab");
    window.logs("floor: index=3").logs("mode: play");
    assert_eq!(sandbox.read("3.floor"), ONE_FLOOR);
    window.wins("won: index=3").logs("mode: editor");
}

#[rstest]
#[case("HUP", 1)]
#[case("INT", 2)]
#[case("TERM", 15)]
fn a_signal_keeps_the_last_edit_and_the_progress(#[case] signal: &str, #[case] number: i32) {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 2);
    let mut window = Window::open(&sandbox, &["my.game"]);
    window.wins("won: index=0").logs("floor: index=1");
    window.keys("Tab").logs("mode: editor");
    // The copy only shows that the flip before it has arrived.
    window
        .keys("Right f ctrl+shift+c")
        .logs("clipboard: copied");
    assert_eq!(window.ends_by(signal).signal(), Some(number));

    let drafts = Location::disk(sandbox.path("home/drafts")).walk();
    let has_flip = |draft: &Location| draft.text().unwrap().contains(".#....");
    assert!(drafts.iter().any(has_flip), "{drafts:?}");
    assert_eq!(sandbox.read("1.floor"), ONE_FLOOR);
    assert!(sandbox.path("home/progress.sav").is_file());
}

#[test]
fn the_title_screen_quits_cleanly() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(&sandbox, &[]);
    window.keys("Up Return");
    window.quits();
}

#[test]
fn with_no_display_the_message_names_the_commands_that_need_none() {
    let ran = Sandbox::new()
        .run("")
        .exits(2)
        .says("no display")
        .says("check, replay");
    assert!(!ran.stderr.contains("panicked"));
}

#[test]
fn a_floor_that_cannot_be_played_is_refused_before_the_window_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.floor", "format = 1\nname = 'Bare'\ngrid = '..'\n");
    sandbox
        .run("bare.floor")
        .exits(2)
        .says("bare.floor")
        .says("no start");
    sandbox
        .run("--game-level 999")
        .exits(2)
        .says("out of range");
}

#[test]
fn a_tour_plays_from_the_title_through_the_last_floors_to_the_whale() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(&sandbox, &["--tour", "--view", "2d", "--game-level", "116"]);
    assert!(window.log().contains(&"screen: title".into()));
    // Each press doubles the speed.
    window.logs("floor: index=116").keys("Up Up Up Up");
    for number in 116..120 {
        window.logs(&format!("won: index={number}"));
    }
    window.logs("story: Whale");
}
