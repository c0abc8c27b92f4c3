//! Passing into the other colour.

use engine::{Direction, Fixed};
use rstest::rstest;

use super::{Sketch, in_every_aspect};
use crate::{Colour, cues};

#[test]
fn a_shift_ends_in_the_middle_of_the_cell_below_standing_on_the_cell_left() {
    in_every_aspect(&Sketch::new(".s. ### ###"), |dive| {
        dive.play("3 right, 10, 1 shift, 29");
        assert_eq!((dive.cell(), dive.position().x), ([1, 1], Fixed::ONE));
        assert_eq!(
            (dive.open(), dive.down()),
            (Colour::Black, Direction::North)
        );
        assert!(dive.diver().is_at_rest());
        assert_eq!(dive.play("30 right").cell(), [0, 1]);
    });
}

#[test]
fn two_shifts_come_back() {
    in_every_aspect(&Sketch::new("s #"), |dive| {
        let start = dive.position();
        assert_eq!(dive.shift().shift().position(), start);
        assert_eq!((dive.open(), dive.diver().shifts), (Colour::White, 2));
    });
}

#[test]
fn a_held_shift_does_not_repeat() {
    in_every_aspect(&Sketch::new("s #"), |dive| {
        assert_eq!(dive.play("120 shift").diver().shifts, 1);
        assert_eq!(dive.heard(cues::BUMP), 0);
    });
}

#[rstest]
#[case::on_stone("s. X#", "1")]
#[case::in_the_air(". s #", "4 jump")]
#[case::with_its_centre_past_a_ledge("s. #. ##", "6 right, 10")]
#[case::on_a_shut_door("s D", "1")]
fn a_shift_is_refused_with_a_bump(#[case] drawing: &str, #[case] before: &str) {
    in_every_aspect(&Sketch::new(drawing), |dive| {
        dive.play(before).shift();
        assert_eq!((dive.open(), dive.heard(cues::BUMP)), (Colour::White, 1));
    });
}
