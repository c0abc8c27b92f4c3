//! The Analysis tab, driven by the pad alone.

use std::time::Duration;

use rules::Floor;

use crate::main_view::driver::{ROOM, TestDriver};

/// Its crate is only decoration, and its gate wants a fish that is not there.
fn floor(count: u32) -> String {
    let things = format!("count = {count} }},\n  {{ type = \"base:crate\", at = [0, 0] }},");
    ROOM.replace("count = 0 },", &things)
        .replace("[0, 2]", "[1, 2]")
}

fn analysing(text: &str, pages_on: usize) -> TestDriver {
    let mut author = TestDriver::editing(text);
    author
        .does(&"PageDown ".repeat(4))
        .pads(&"RB ".repeat(pages_on));
    author
}

/// Presses a button until the work in the background has given it something to act on.
fn changed_by(author: &mut TestDriver, button: &str) -> Floor {
    let before = author.saves();
    for _ in 0..3000 {
        let after = author.waits(10).pads(button).saves();
        if after != before {
            return after;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("{button} changed nothing");
}

#[test]
fn a_suggested_edit_is_applied_and_taken_back_as_one_step() {
    let mut author = analysing(&floor(1), 3);
    let mended = changed_by(&mut author, "A");
    let report = solver::solve(&mended, &Default::default(), &Default::default());
    assert_eq!(report.unwrap().verdict, solver::Verdict::Solved);
    author.does("Ctrl+Z").saves();
    assert_eq!(author.text(), floor(1));
}

#[test]
fn a_thing_is_featured_from_the_list_of_roles() {
    let mut author = analysing(&floor(0), 0);
    assert_eq!(changed_by(&mut author, "X").features, ["base:crate"]);
}

#[test]
fn the_way_that_the_author_plays_is_kept_with_the_floor_until_it_is_forgotten() {
    let mut author = analysing(&floor(0), 1);
    author.pads("X ~30 +Right ~90 -Right ~10 Y");
    assert!(author.is_told("Kept as the intended way"));
    let kept = author.saves();
    let start = rules::Level::load(&kept, &Default::default()).unwrap();
    let played = rules::replay(start, kept.intended.as_ref().unwrap());
    assert_eq!(played.outcome(), rules::Outcome::Won);
    assert_eq!(author.pads("B").saves().intended, None);
}
