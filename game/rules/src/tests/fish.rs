//! Fish, and the things that take, count, hold back and call them.

use engine::{Fixed, Value};
use rstest::rstest;

use super::{Sketch, in_every_aspect};
use crate::cues;
use crate::things::{Fish, Gate, Sign};

#[test]
fn fish_rest_in_mid_air_and_follow_in_the_diver_s_cell() {
    in_every_aspect(&Sketch::new("f.... ..... s.f.. #####"), |dive| {
        assert_eq!(dive.walk_to(1).diver().shoal, 0);
        assert_eq!(dive.walk_to(4).diver().shoal, 1);
        assert_eq!(dive.cells_of::<Fish>(), [[0, 0], [4, 2]]);
    });
}

#[test]
fn on_a_shift_the_whole_shoal_stays_and_rejoins_on_the_way_back() {
    in_every_aspect(&Sketch::new("sff.. #####"), |dive| {
        dive.walk_to(3).shift().walk_to(1);
        assert_eq!(dive.cells_of::<Fish>(), [[3, 0], [3, 0]]);
        assert_eq!(dive.diver().shoal, 0);
        assert_eq!(dive.walk_to(3).shift().diver().shoal, 2);
    });
}

#[rstest]
#[case::too_few(2, false)]
#[case::exact(1, true)]
#[case::too_many(0, false)]
fn the_gate_opens_for_exactly_its_count(#[case] count: i64, #[case] wins: bool) {
    let sketch = Sketch::new("sf..g #####").set('g', "count", Value::Int(count));
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(4).enter().has_won(), wins);
        assert_eq!(dive.heard(cues::GATE_REFUSE), usize::from(!wins));
    });
}

#[test]
fn the_gate_counts_both_colours_in_the_nine_cells_around_it() {
    let sketch = Sketch::new("fffff fffff sfgff FFFFF FFFFF").and('f', [2, 2]);
    in_every_aspect(&sketch, |dive| assert_eq!(dive.first::<Gate>().counted, 9));
    let wider = sketch.set('g', "reach", Value::Int(2));
    in_every_aspect(&wider, |dive| assert_eq!(dive.first::<Gate>().counted, 12));
}

#[test]
fn an_open_gate_needs_a_fresh_press_in_its_own_cell() {
    in_every_aspect(&Sketch::new("sf.g. #####"), |dive| {
        assert!(dive.walk_to(2).first::<Gate>().open);
        assert!(!dive.play("60 enter right").has_won());
        assert!(!dive.walk_to(1).first::<Gate>().open);
        assert!(dive.walk_to(3).enter().has_won());
    });
}

#[test]
fn a_net_lets_the_diver_through_and_keeps_the_shoal_in_the_cell_before() {
    in_every_aspect(&Sketch::new("sff.n.. #######"), |dive| {
        assert_eq!(dive.walk_to(6).cell(), [6, 0]);
        assert_eq!(dive.cells_of::<Fish>(), [[3, 0], [3, 0]]);
        assert_eq!(dive.walk_to(3).diver().shoal, 2);
    });
}

#[test]
fn a_pike_takes_one_fish_each_time_a_shoal_enters() {
    in_every_aspect(&Sketch::new("sfffeg ######"), |dive| {
        assert_eq!(dive.walk_to(4).first::<Gate>().counted, 2);
        assert_eq!(dive.walk_to(5).walk_to(3).diver().shoal, 1);
        assert_eq!(dive.walk_to(5).walk_to(3).heard(cues::PIKE), 3);
        assert!(dive.cells_of::<Fish>().is_empty());
    });
}

#[test]
fn a_bell_calls_the_resting_fish_of_its_colour_within_its_radius_through_walls() {
    let sketch = Sketch::new("sb.Xff #F####").set('b', "radius", Value::Int(3));
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(1).diver().shoal, 0);
        assert_eq!(dive.enter().diver().shoal, 1);
        assert_eq!(dive.walk_to(0).cells_of::<Fish>(), [[0, 0], [1, 1], [5, 0]]);
    });
}

#[test]
fn a_pearl_is_taken_once() {
    in_every_aspect(&Sketch::new("so. #O#"), |dive| {
        assert_eq!(dive.walk_to(2).walk_to(0).level.pearls(), (1, 2));
        assert_eq!(dive.heard(cues::PEARL), 1);
    });
}

#[test]
fn a_sign_is_awake_only_while_the_diver_is_near() {
    in_every_aspect(&Sketch::new("si..... #######"), |dive| {
        assert!(dive.first::<Sign>().awake);
        assert!(dive.walk_to(3).first::<Sign>().awake);
        assert!(!dive.walk_to(5).first::<Sign>().awake);
    });
}

#[test]
fn a_portal_answers_enter() {
    in_every_aspect(&Sketch::new("st ##"), |dive| {
        assert_eq!(dive.enter().walk_to(1).heard(cues::PORTAL), 0);
        assert_eq!(dive.enter().heard(cues::PORTAL), 1);
        assert!(dive.position().x > Fixed::HALF);
    });
}
