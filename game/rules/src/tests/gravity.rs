//! Arrows and gravity floors.

use engine::Direction;
use rstest::rstest;

use super::{Sketch, in_every_aspect};
use crate::Colour;

#[rstest]
#[case(Direction::North, [2, 0])]
#[case(Direction::East, [4, 2])]
#[case(Direction::West, [0, 2])]
fn an_arrow_sets_down_and_keeps_the_colour(#[case] way: Direction, #[case] lands: [i32; 2]) {
    let sketch = Sketch::new("..... ..... .sa.. #####").facing('a', way);
    in_every_aspect(&sketch, |dive| {
        dive.play("7 right, 90");
        assert_eq!((dive.down(), dive.open()), (way, Colour::White));
        assert_eq!(dive.cell(), lands);
    });
}

#[test]
fn an_arrow_that_is_shifted_into_turns_the_diver_too() {
    let sketch = Sketch::new("s.. A##").facing('a', Direction::East);
    in_every_aspect(&sketch, |dive| {
        dive.shift().play("60");
        assert_eq!((dive.down(), dive.cell()), (Direction::East, [2, 1]));
    });
}

#[test]
fn a_shift_goes_toward_whichever_way_is_down() {
    let sketch = Sketch::new("sa.## XXXXX").facing('a', Direction::East);
    in_every_aspect(&sketch, |dive| {
        dive.play("7 right, 60").shift();
        assert_eq!((dive.down(), dive.cell()), (Direction::West, [3, 0]));
    });
}

#[test]
fn crates_fall_the_way_that_an_arrow_has_turned_the_diver() {
    let sketch = Sketch::new("... ... sac ###").facing('a', Direction::North);
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.play("7 right, 60").crates(), [[2, 0]]);
    });
}

#[test]
fn walking_onto_a_gravity_floor_leads_up_the_wall() {
    let sketch = Sketch::new("...# ...# ...# s.v# ####").facing('v', Direction::West);
    in_every_aspect(&sketch, |dive| {
        dive.play("90 right");
        assert_eq!((dive.down(), dive.cell()), (Direction::East, [2, 0]));
        assert!(dive.diver().grounded);
    });
}

#[test]
fn running_over_an_edge_follows_a_gravity_floor_down_the_wall() {
    let sketch = Sketch::new("s... ##v. ##.. ##.. ####").facing('v', Direction::East);
    in_every_aspect(&sketch, |dive| {
        dive.play("90 right");
        assert_eq!((dive.down(), dive.cell()), (Direction::West, [2, 3]));
        assert!(dive.diver().grounded);
    });
}

#[test]
fn jumping_against_a_gravity_floor_overhead_stands_the_diver_on_it() {
    let sketch = Sketch::new("# v s #").facing('v', Direction::South);
    in_every_aspect(&sketch, |dive| {
        dive.play("30 jump, 30");
        assert_eq!((dive.down(), dive.cell()), (Direction::North, [0, 1]));
    });
}
