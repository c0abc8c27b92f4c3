//! The living things, each by itself.

use engine::Value;
use rstest::rstest;

use super::{Sketch, in_every_aspect};
use crate::things::{Door, Eel, Fish, Flounder, Gate, Goby, Hunter, Moon, Tally};
use crate::{Floor, Level, Setup, cues};

#[test]
fn a_gate_sums_what_its_fish_count_as_and_a_shoal_is_still_its_heads() {
    let sketch = Sketch::new("sfff..g #######").set('g', "count", Value::Int(3));
    in_every_aspect(&sketch.worths([1, 0], &[5, -2, 0]), |dive| {
        assert_eq!(dive.walk_to(6).first::<Gate>().counted, 3);
        assert_eq!(dive.diver().shoal, 3);
        assert_eq!(dive.level.heads_at(dive.level.gate().unwrap().0), 3);
        assert!(dive.enter().has_won());
    });
}

#[test]
fn a_flounder_shifts_with_the_diver_and_the_rest_stay() {
    in_every_aspect(&Sketch::new("sfl.. #####"), |dive| {
        assert_eq!(dive.walk_to(3).shift().walk_to(1).diver().shoal, 1);
        assert_eq!(dive.cells_of::<Flounder>(), [[1, 1]]);
        assert_eq!(dive.cells_of::<Fish>(), [[3, 0]]);
    });
}

#[test]
fn a_goby_darts_as_far_as_its_colour_goes_and_is_gathered_once_cornered() {
    in_every_aspect(&Sketch::new("s..j..#. ########"), |dive| {
        assert_eq!(dive.walk_to(1).cells_of::<Goby>(), [[3, 0]]);
        assert_eq!(dive.walk_to(2).cells_of::<Goby>(), [[5, 0]]);
        assert_eq!(dive.walk_to(5).diver().shoal, 1);
        assert_eq!(dive.walk_to(0).heard(cues::GOBY), 1);
    });
}

#[test]
fn a_goby_minds_no_diver_of_the_other_colour_and_is_taken_by_a_shift_into_its_cell() {
    in_every_aspect(&Sketch::new("s.... ##J## #####"), |dive| {
        assert_eq!(dive.walk_to(2).shift().diver().shoal, 1);
        assert_eq!(dive.heard(cues::GOBY), 0);
    });
}

#[rstest]
#[case(&[7], &[], 1)]
#[case(&[1, 2], &[1], 1)]
#[case(&[5, 4, 3, 2, 1], &[5, 4], 3)]
fn a_sieve_passes_the_half_that_joined_first(
    #[case] worths: &[i64],
    #[case] passing: &[i32],
    #[case] staying: usize,
) {
    let drawing = format!("s{:.<6}z.. ##########", "f".repeat(worths.len()));
    in_every_aspect(&Sketch::new(&drawing).worths([1, 0], worths), |dive| {
        assert_eq!(dive.walk_to(9).line(), passing);
        let cells = dive.cells_of::<Fish>();
        assert_eq!(cells.iter().filter(|at| **at == [6, 0]).count(), staying);
    });
}

#[test]
fn a_shoal_that_is_left_and_gathered_again_keeps_its_order() {
    let sketch = Sketch::new(".fffs #####").worths([1, 0], &[1, 2, 3]);
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(0).shift().shift().line(), [3, 2, 1]);
    });
}

#[test]
fn a_hunter_swims_its_pace_round_walls_on_each_tide_and_eats_one_fish() {
    let sketch = Sketch::new("...... h#f..s ######").and('f', [2, 1]);
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.play("90").cells_of::<Hunter>(), [[0, 1]]);
        assert_eq!(dive.shift().cells_of::<Hunter>(), [[2, 0]]);
        assert_eq!(dive.shift().cells_of::<Fish>(), [[2, 1]]);
        assert!(dive.shift().cells_of::<Fish>().is_empty());
        assert_eq!(dive.shift().heard(cues::BITE), 2);
    });
}

#[test]
fn a_hunter_eats_from_the_shoal_just_left_but_not_from_the_one_just_gathered() {
    in_every_aspect(&Sketch::new("sfffh #####"), |dive| {
        assert_eq!(dive.walk_to(4).diver().shoal, 3);
        assert_eq!(dive.shift().cells_of::<Fish>().len(), 2);
        assert_eq!(dive.shift().diver().shoal, 2);
    });
}

#[rstest]
#[case(false, 4)]
#[case(true, 0)]
fn a_hunter_between_two_fish_turns_to_its_own_hand(#[case] is_left: bool, #[case] column: i32) {
    let sketch = Sketch::new("f.h.f#s #######").set('h', "left_handed", Value::Bool(is_left));
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.shift().cells_of::<Hunter>(), [[column, 0]]);
    });
}

#[test]
fn a_whirlpool_sends_the_shoal_to_what_it_names_and_its_way_out_does_nothing() {
    let sketch = Sketch::new("sffq.. ###Q##").link([3, 0], [3, 1]);
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(5).diver().shoal, 0);
        assert_eq!(dive.cells_of::<Fish>(), [[3, 1], [3, 1]]);
        assert_eq!(dive.shift().walk_to(0).walk_to(5).diver().shoal, 2);
    });
}

#[test]
fn a_whirlpool_that_names_nothing_on_the_floor_is_refused_with_its_line() {
    let text = "grid = '..'\nthings = [{ type = 'base:start', at = [0, 0] },
        { type = 'base:whirlpool', at = [1, 0], to = 'uot' }]";
    let refused = Level::load(&Floor::parse(text).unwrap(), &Setup::default());
    let problem = refused.err().unwrap().remove(0);
    assert!(problem.cause.contains("`uot`"), "{problem}");
    assert_eq!(problem.line, Some(3));
}

#[test]
fn a_moon_powers_its_channel_after_every_other_tide() {
    in_every_aspect(&Sketch::new("sm.d ####"), |dive| {
        for is_full in [true, false, true] {
            assert_eq!(dive.shift().first::<Moon>().full, is_full);
            assert_eq!(dive.first::<Door>().open, is_full);
        }
    });
}

#[test]
fn a_tally_powers_its_channel_for_exactly_its_sum() {
    let sketch = Sketch::new("sf..+f..d #########").set('+', "count", Value::Int(-1));
    in_every_aspect(&sketch.worths([1, 0], &[-3]).worths([5, 0], &[2]), |dive| {
        assert!(!dive.walk_to(2).first::<Door>().open);
        assert!(dive.walk_to(3).first::<Door>().open);
        assert_eq!(dive.walk_to(7).first::<Tally>().counted, 0);
        assert!(!dive.first::<Door>().open);
    });
}

#[test]
fn ink_turns_black_and_white_but_not_stone_and_turns_them_back() {
    let sketch = Sketch::new("sw%#X. ######").set('%', "width", Value::Int(3));
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(1).enter().row(0), "..#.X.");
        assert_eq!(dive.enter().row(0), "...#X.");
    });
}

#[test]
fn ink_waits_until_the_diver_is_out_of_its_patch() {
    let sketch = Sketch::new("s%w.. #####").set('%', "width", Value::Int(2));
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(2).enter().play("60").row(0), ".....");
        assert_eq!(dive.walk_to(4).row(0), ".##..");
    });
}

#[test]
fn an_eel_advances_on_each_tide_and_spends_one_turning_at_the_end() {
    in_every_aspect(&Sketch::new("=.... s.... #####"), |dive| {
        for column in [1, 2, 2, 1, 0, 0, 1] {
            let row = format!("{:.<5}", ".".repeat(column) + "XXX");
            assert_eq!(dive.shift().row(0), row);
        }
        assert_eq!(dive.cells_of::<Eel>().len(), 1);
    });
}
