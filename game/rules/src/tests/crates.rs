//! Crates, as solids and as rooms.

use engine::Value;
use rstest::rstest;

use super::{Sketch, in_every_aspect};
use crate::things::Fish;
use crate::{Colour, cues};

#[test]
fn a_crate_is_pushed_a_cell_at_a_time_until_it_meets_a_wall() {
    in_every_aspect(&Sketch::new("sc..X #####"), |dive| {
        assert_eq!(dive.play("16 right, 9").crates(), [[2, 0]]);
        assert_eq!(dive.play("120 right").crates(), [[3, 0]]);
        assert_eq!((dive.cell(), dive.heard(cues::PUSH)), ([2, 0], 2));
    });
}

#[rstest]
#[case::another_crate("scc. ####")]
#[case::a_shut_door("scd. ####")]
#[case::its_own_colour("sc#. ####")]
fn a_crate_is_not_pushed_into(#[case] drawing: &str) {
    in_every_aspect(&Sketch::new(drawing), |dive| {
        assert_eq!(dive.play("60 right").crates()[0], [1, 0]);
    });
}

#[test]
fn a_crate_falls_with_what_it_holds() {
    in_every_aspect(&Sketch::new("sc. ##. ##. ###").and('f', [1, 0]), |dive| {
        assert_eq!(dive.play("16 right, 30").crates(), [[2, 2]]);
        assert_eq!(dive.cells_of::<Fish>(), [[2, 2]]);
        assert_eq!(dive.heard(cues::CRATE_LAND), 1);
    });
}

#[test]
fn a_big_crate_moves_whole_and_bridges_a_hole_of_one() {
    let sketch = Sketch::new(".c...X s....X ###.##").set('c', "size", Value::Int(2));
    in_every_aspect(&sketch, |dive| {
        let pushed = dive.play("120 right").crates();
        assert_eq!(pushed, [[3, 0], [3, 1], [4, 0], [4, 1]]);
    });
}

#[test]
fn shifted_into_a_crate_is_a_room_that_holds_still() {
    let sketch = Sketch::new("s.. c.. ... XXX").set('c', "size", Value::Int(2));
    in_every_aspect(&sketch, |dive| {
        let before = dive.crates();
        assert_eq!(dive.shift().play("60 left").cell(), [1, 1]);
        assert_eq!((dive.open(), dive.crates()), (Colour::Black, before));
    });
}

#[test]
fn a_crate_of_the_other_colour_falls_only_once_the_diver_has_shifted() {
    in_every_aspect(&Sketch::new("s.. ### ### ##C"), |dive| {
        assert_eq!(dive.play("60").crates(), [[2, 3]]);
        assert_eq!(dive.shift().crates(), [[2, 1]]);
    });
}

#[test]
fn a_fish_that_a_crate_comes_over_belongs_to_the_crate() {
    in_every_aspect(&Sketch::new("..... ..... scf.X XXXXX"), |dive| {
        assert_eq!(dive.play("90 right").cells_of::<Fish>(), [[3, 2]]);
        dive.play("12 jump right, 30").walk_to(3);
        assert_eq!(dive.diver().shoal, 0);
        assert_eq!(dive.shift().diver().shoal, 1);
    });
}

#[test]
fn a_crate_waits_on_the_diver_s_head() {
    in_every_aspect(&Sketch::new("c.. ... s.. ###"), |dive| {
        assert_eq!(dive.play("60").crates(), [[0, 1]]);
        assert_eq!(dive.walk_to(2).crates(), [[0, 2]]);
    });
}
