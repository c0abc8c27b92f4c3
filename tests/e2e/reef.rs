//! Reef Defence, the second sample game.

use rstest::rstest;
use ui::paint::vec2;

use crate::headless::Player;
use crate::sandbox::Sandbox;

#[rstest]
fn each_map_is_won_by_its_replay_and_lost_by_doing_nothing(
    #[values("garden", "trench")] map: &str,
) {
    let sandbox = Sandbox::new();
    let file = format!("builtin:games/reef/{map}");
    let replayed = sandbox.run(&format!("replay {file}.floor {file}.inputs"));
    replayed.exits(0).says("outcome = won");
    sandbox.write("idle.inputs", "9000");
    let idle = sandbox.run(&format!("replay {file}.floor idle.inputs"));
    idle.exits(1).says("outcome = lost");
}

#[test]
fn as_a_pack_it_plays_from_an_empty_home() {
    let author = Sandbox::new();
    let packed = author.run("pack reef --out reef.shoal").exits(0);
    assert_eq!(packed.stderr, "", "there is no warning");
    let friend = Sandbox::new();
    let mut player = Player::handed("reef.shoal", &author, &friend);
    player.taps("Enter").wait(2).taps("Enter").wait(2);
    let shells = |player: &Player| player.level().parameters()["shells"].as_int().unwrap();
    let before = shells(&player);
    player.points_at(vec2(5.0, 3.0)).taps("mouse:Left");
    assert!(shells(&player) < before, "an anemone has been paid for");
    assert!(player.shell.interface.requests.music.clip.is_some());
    assert!(!player.shell.interface.requests.clips.is_empty());
    player.taps("mouse:Left").wait(2);
    assert!(player.level().menu().is_some(), "it offers upgrades");
}
