//! What a forecast says, held against what then happens.

use engine::{Cell, Value};

use super::Sketch;
use crate::things::Hunter;
use crate::{Colour, Split};

fn columns(cells: &[Cell]) -> Vec<i32> {
    cells.iter().map(|cell| cell.x).collect()
}

#[test]
fn a_hunter_s_way_and_prey_are_foreseen_and_the_level_is_untouched() {
    let mut dive = Sketch::new("h....f#s ########").upright();
    let hash = dive.level.hash();
    let tide = dive.level.forecast(0).tide.unwrap();
    assert_eq!(dive.level.hash(), hash);
    assert_eq!(columns(&tide.fates[0].way), [0, 1, 2, 3]);
    assert_eq!(columns(&tide.fates[0].aim), [4, 5]);
    assert_eq!(dive.shift().cells_of::<Hunter>(), [[3, 0]]);

    let fates = dive.level.forecast(0).tide.unwrap().fates;
    let eaten = fates.iter().find(|fate| fate.is_gone).unwrap();
    assert_eq!(columns(&eaten.way), [5]);
}

#[test]
fn the_shoal_that_a_shift_would_leave_is_the_prey() {
    let mut dive = Sketch::new("sf..h #####").upright();
    let fates = dive.walk_to(2).level.forecast(0).tide.unwrap().fates;
    assert!(
        fates
            .iter()
            .any(|fate| fate.is_gone && columns(&fate.way) == [2])
    );
}

#[test]
fn the_moon_s_next_phase_and_the_cells_that_its_ink_will_turn_are_foreseen() {
    let sketch = Sketch::new("sm%# ####").set('%', "width", Value::Int(2));
    let tide = sketch.upright().level.forecast(0).tide.unwrap();
    let turned = [
        (Cell::new(2, 0), Colour::Black),
        (Cell::new(3, 0), Colour::White),
    ];
    assert_eq!(tide.turned, turned);
    assert_eq!(tide.fates.len(), 1);
    assert_eq!(columns(&tide.fates[0].way), [1]);
}

#[test]
fn a_goby_is_foreseen_to_dart_from_the_side_that_the_diver_is_on() {
    for (drawing, way) in [("s..j... #######", [3, 6]), ("...j..s #######", [3, 0])] {
        let forecast = Sketch::new(drawing).upright().level.forecast(0);
        assert_eq!(columns(&forecast.approaches[0].fates[0].way), way);
    }
}

#[test]
fn a_sieve_is_foreseen_to_split_this_very_shoal() {
    let mut dive = Sketch::new("sfff.z.n ########")
        .worths([1, 0], &[4, -1, 2])
        .upright();
    assert_eq!(dive.level.forecast(0).splits, []);
    let split = Split {
        at: Cell::new(5, 0),
        passing: vec![4],
        staying: vec![-1, 2],
        eaten: Vec::new(),
    };
    assert_eq!(dive.walk_to(4).level.forecast(0).splits, [split]);
}
