//! Fans, lifts and ramps.

use engine::{Direction, Value};

use super::{Sketch, in_every_aspect};
use crate::cues;

#[test]
fn a_fan_bears_the_diver_to_the_top_of_its_current_from_where_it_can_step_off() {
    let sketch = Sketch::new("... ... ..# ..# sy# ###");
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.play("9 right, 90").cell(), [1, 1]);
        assert!(dive.diver().is_at_rest());
        assert_eq!(dive.play("30 right, 30").cell(), [2, 1]);
    });
}

#[test]
fn a_current_cannot_be_walked_against() {
    let sketch = Sketch::new("s.....y #######").facing('y', Direction::West);
    in_every_aspect(&sketch, |dive| {
        assert!(dive.play("200 right").cell()[0] <= 3);
    });
}

#[test]
fn a_fan_on_a_channel_blows_only_while_that_is_powered() {
    let sketch = Sketch::new("... ... swy ###").set('y', "channel", Value::Int(1));
    in_every_aspect(&sketch, |dive| {
        assert_eq!(dive.walk_to(2).cell(), [2, 2]);
        assert_eq!(dive.walk_to(1).enter().walk_to(2).cell(), [2, 0]);
    });
}

#[test]
fn a_lift_carries_the_diver_there_and_back() {
    let drawing = Sketch::new("...... ...... ...... s..... ...... ......");
    for (to, riding) in [([0, 1], [0, 0]), ([4, 4], [4, 3])] {
        in_every_aspect(&drawing.clone().lift([0, 4], to), |dive| {
            assert_eq!(dive.play("60").cell(), riding);
            assert_eq!(dive.play("60").cell(), [0, 3]);
            assert!(!dive.is_dead());
        });
    }
}

#[test]
fn a_lift_is_stone_to_a_shift() {
    in_every_aspect(&Sketch::new("s.. ...").lift([0, 1], [1, 1]), |dive| {
        assert_eq!(dive.shift().heard(cues::BUMP), 1);
    });
}

#[test]
fn a_lift_crushes_a_diver_with_nowhere_to_go() {
    in_every_aspect(&Sketch::new(".. .. s. ##").lift([0, 0], [0, 2]), |dive| {
        assert!(dive.play("60").is_dead());
    });
}

#[test]
fn a_ramp_is_walked_up_and_down_without_a_jump() {
    in_every_aspect(&Sketch::new("...... ...r## s.r### ######"), |dive| {
        assert_eq!(dive.walk_to(5).cell(), [5, 0]);
        assert_eq!(dive.play("90 left, 30").cell(), [0, 2]);
    });
}
