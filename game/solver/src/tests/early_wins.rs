//! Wins that come before the proof: the first, the one from before an edit, and the best so far.

use std::sync::{Arc, Mutex};

use engine::Cell;
use rules::{Colour, Floor};

use super::{floor, solved};
use crate::{OnWin, Options, Reason, Verdict};

fn busy() -> Floor {
    Floor::parse(include_str!(
        "../../../../tests/fixtures/busy/fish-24.floor"
    ))
    .unwrap()
}

#[test]
fn a_search_that_is_cut_short_keeps_its_best_win_and_has_told_of_each() {
    let costs = Arc::new(Mutex::new(Vec::new()));
    let heard = costs.clone();
    let options = Options {
        states: 20_000,
        on_win: Some(OnWin::new(move |way| {
            heard.lock().unwrap().push(way.cost())
        })),
        ..Options::default()
    };
    let report = solved(&busy(), &options);
    assert_eq!((report.verdict, report.optimal), (Verdict::Solved, false));
    let costs = costs.lock().unwrap();
    assert!(
        costs.is_sorted_by(|earlier, later| earlier > later),
        "{costs:?}"
    );
    assert_eq!(costs.last(), Some(&report.solution.unwrap().cost()));
}

#[test]
fn the_way_from_before_an_edit_needs_no_search_while_it_still_wins() {
    let mut floor = floor(&["S.f..G", "######"], 1);
    let options = Options {
        try_first: solved(&floor, &Options::default()).solution,
        states: 0,
        ..Options::default()
    };
    floor.grid.set(Cell::new(0, 1), Colour::Stone);
    assert_eq!(solved(&floor, &options).verdict, Verdict::Solved);
    floor.grid.set(Cell::new(3, 0), Colour::Stone);
    assert_eq!(solved(&floor, &options).reason, Some(Reason::OutOfStates));
}

#[test]
fn with_an_edited_machine_no_floor_is_called_unsolvable() {
    let setup = super::random_floors::edited_machine(0);
    let report = crate::solve(&floor(&["S.X.G"], 0), &setup, &Options::default()).unwrap();
    assert_eq!(report.verdict, Verdict::Unknown);
    assert_eq!(report.reason, Some(Reason::EditedMachine));
}
