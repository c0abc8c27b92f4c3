//! Switches, plates, doors and sluices.

use engine::Value;
use rstest::rstest;

use super::{Sketch, in_every_aspect};
use crate::things::{Door, Sluice};

#[test]
fn enter_toggles_a_switch_and_so_its_door() {
    in_every_aspect(&Sketch::new("sw.d. #####"), |dive| {
        assert_eq!(dive.walk_to(4).cell(), [2, 0]);
        assert_eq!(dive.walk_to(1).enter().walk_to(4).cell(), [4, 0]);
        assert_eq!(dive.walk_to(1).enter().walk_to(4).cell(), [2, 0]);
    });
}

#[rstest]
#[case::on_another_channel("channel", Value::Int(2), false)]
#[case::inverted("inverted", Value::Bool(true), true)]
fn a_switch_does_not_open_a_door(
    #[case] field: &str,
    #[case] value: Value,
    #[case] at_first: bool,
) {
    in_every_aspect(&Sketch::new("sw.d ####").set('d', field, value), |dive| {
        assert_eq!(dive.first::<Door>().open, at_first);
        assert!(!dive.walk_to(1).enter().first::<Door>().open);
    });
}

#[test]
fn a_shut_door_is_stone_to_the_other_colour_too() {
    in_every_aspect(&Sketch::new("s.. #D#"), |dive| {
        assert_eq!(dive.shift().walk_to(2).cell(), [0, 1]);
    });
}

#[test]
fn a_plate_is_held_by_a_diver_or_resting_fish_but_not_by_a_shoal_that_has_passed() {
    in_every_aspect(&Sketch::new("sfp..d ######"), |dive| {
        assert!(dive.walk_to(2).first::<Door>().open);
        assert!(!dive.walk_to(3).first::<Door>().open);
        assert!(dive.walk_to(2).shift().first::<Door>().open);
    });
}

#[test]
fn a_plate_is_held_by_a_crate() {
    in_every_aspect(&Sketch::new("s.cpXd ######"), |dive| {
        assert!(!dive.first::<Door>().open);
        assert!(dive.play("90 right").walk_to(0).first::<Door>().open);
    });
}

#[test]
fn a_door_waits_until_it_is_clear_to_shut() {
    in_every_aspect(&Sketch::new("spd.. #####"), |dive| {
        assert!(dive.walk_to(1).walk_to(2).first::<Door>().open);
        assert!(!dive.walk_to(4).first::<Door>().open);
        assert_eq!(dive.walk_to(0).cell(), [3, 0]);
    });
}

#[rstest]
#[case::too_few(3, 4)]
#[case::exact(2, 9)]
#[case::too_many(1, 4)]
fn a_sluice_lets_through_exactly_its_number(#[case] count: i64, #[case] column: i32) {
    let sketch = Sketch::new(".....u.... sff....... ##########");
    in_every_aspect(&sketch.set('u', "count", Value::Int(count)), |dive| {
        assert_eq!(dive.walk_to(9).cell(), [column, 1]);
        assert!(!dive.first::<Sluice>().open);
    });
}

#[test]
fn fish_left_by_a_sluice_hold_it_open() {
    in_every_aspect(&Sketch::new("....u.. sf..... #######"), |dive| {
        dive.walk_to(3).shift().walk_to(0);
        assert!(dive.first::<Sluice>().open);
    });
}
