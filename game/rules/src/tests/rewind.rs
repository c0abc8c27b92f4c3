//! Rewind, restart, death and the cheat key.

use super::{Sketch, input};
use crate::{Cheat, Colour, DiverState, Input, Outcome, Recording, Run, replay};

fn run(drawing: &str) -> Run {
    Run::new(Sketch::new(drawing).upright().level)
}

fn hold(run: &mut Run, ticks: usize, held: &str) {
    (0..ticks).for_each(|_| run.tick(input(held)));
}

fn diver(run: &Run) -> crate::DiverAt {
    run.level().diver(0).unwrap()
}

#[test]
fn rewind_goes_as_far_as_the_start() {
    let mut run = run("sf..g #####");
    hold(&mut run, 500, "right");
    run.rewind_by(10_000);
    assert_eq!((run.moment(), run.level().hash()), (0, run.start().hash()));
}

#[test]
fn a_tap_goes_back_to_before_each_shift_and_pick_up_in_turn() {
    let mut run = run("s...f.g #######");
    hold(&mut run, 50, "right");
    hold(&mut run, 40, "shift");
    run.rewind_to(run.last_mark());
    assert_eq!((diver(&run).open, diver(&run).shoal), (Colour::White, 1));
    run.rewind_to(run.last_mark());
    hold(&mut run, 30, "");
    assert_eq!((diver(&run).cell.x, diver(&run).shoal), (2, 0));
}

#[test]
fn a_restart_can_be_rewound() {
    let mut run = run("sf..g #####");
    hold(&mut run, 200, "right");
    let before = run.level().hash();
    run.restart();
    assert_eq!(run.level().hash(), run.start().hash());
    hold(&mut run, 200, "left");
    run.rewind_by(201);
    assert_eq!(run.level().hash(), before);
}

#[test]
fn a_tap_undoes_just_a_restart_that_was_made_during_a_death() {
    let mut run = run("s.........k ###########");
    while run.level().is_live() {
        run.tick(input("right"));
    }
    run.restart();
    run.rewind_to(run.last_mark());
    assert!(run.level().is_live() && diver(&run).cell.x > 3);
}

#[test]
fn a_death_rewinds_to_a_footing_at_least_thirty_ticks_back() {
    let mut run = run(&format!("s.... ####. {} ####k", "####. ".repeat(12)));
    while run.level().outcome() == Outcome::Playing {
        run.tick(input("right"));
    }
    let died = run.moment();
    while run.level().outcome() == Outcome::Died || run.is_returning() {
        run.tick(Input::NONE);
    }
    assert!(run.moment() + 30 <= died);
    // Nothing held: the footing is one on which the diver can stay.
    hold(&mut run, 60, "");
    assert_eq!(
        (diver(&run).cell.y, run.level().outcome()),
        (0, Outcome::Playing)
    );
}

#[test]
fn a_recording_keeps_only_the_surviving_timeline() {
    let mut run = run("sf.g ####");
    hold(&mut run, 30, "shift");
    run.restart();
    hold(&mut run, 40, "right");
    hold(&mut run, 30, "left");
    run.rewind_by(30);
    hold(&mut run, 5, "enter");
    let recording = run.recording().unwrap();
    assert_eq!(recording, Recording::parse("40 right\n1 enter").unwrap());
    assert_eq!(
        replay(run.start().clone(), &recording).outcome(),
        Outcome::Won
    );
}

#[test]
fn a_death_ends_a_replay() {
    let level = Sketch::new("sfkg ####").upright().level;
    let ended = replay(level, &Recording::parse("60 right\n1 enter").unwrap());
    assert_eq!(ended.outcome(), Outcome::Died);
    assert!(ended.ticks() < 60);
}

#[test]
fn the_cheat_key_holds_the_diver_on_the_gate_until_the_next_input_then_skips() {
    let mut run = run("sXg .X. .X. ###");
    assert_eq!(run.cheat(), Cheat::Carried);
    hold(&mut run, 60, "");
    assert_eq!(
        (diver(&run).cell.y, diver(&run).state),
        (0, DiverState::Held)
    );
    assert_eq!(run.clone().cheat(), Cheat::Skip);
    hold(&mut run, 60, "left");
    assert_eq!(diver(&run).cell.y, 2);
    assert_eq!(run.cheat(), Cheat::Carried);
}

#[test]
fn the_cheat_key_reaches_a_gate_of_the_other_colour_and_is_never_forgotten() {
    let mut run = run("s.. ##G");
    run.cheat();
    assert_eq!((diver(&run).open, run.recording()), (Colour::Black, None));
    run.rewind_by(10);
    assert_eq!(diver(&run).open, Colour::White);
    assert!(run.is_skipped());
}
