//! What must not lose work or bring the game down: random input, and a panic.

use std::panic::{AssertUnwindSafe, catch_unwind};

use shell::{Context, Screen, Start, Transition};
use ui::Ui;

use crate::headless::{Player, write_game};
use crate::monkey::Monkey;
use crate::sandbox::Sandbox;

#[test]
fn random_input_on_every_screen_ends_with_no_panic() {
    Monkey::new(Sandbox::new(), 7).tour(30);
}

struct Bug;

impl Screen for Bug {
    fn name(&self) -> &'static str {
        "bug"
    }

    fn frame(&mut self, _: &mut Ui, _: &mut Context) -> Transition {
        panic!("as a bug would");
    }
}

#[test]
fn after_a_panic_the_editors_work_is_kept_in_the_file_that_is_named() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 1);
    let mut player = Player::start(&sandbox, Start::Play(0));
    player
        .taps("Tab Down Right F Tab")
        .shell
        .apply(Transition::push(Bug));
    assert!(catch_unwind(AssertUnwindSafe(|| player.wait(1).shell.has_quit())).is_err());
    let kept = player.shell.rescue();
    assert!(
        std::fs::read_to_string(&kept[0])
            .unwrap()
            .contains("#.####")
    );
}
