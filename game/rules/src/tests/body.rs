//! The diver's measurements. "Never" is shown by trying every input on every tick.

use std::collections::HashSet;

use engine::{Direction, Fixed};
use rstest::rstest;

use super::{Dive, Sketch, in_every_aspect, input};
use crate::{Colour, Control, Controls, Deeds, DiverState, Input, cues};

/// Whether any sequence of steering and jumping ends standing in a cell. Bodies within a 20th of
/// a cell of each other count as one, and the one furthest right is tried first.
fn can_stand_in(drawing: &str, goal: [i32; 2]) -> bool {
    let dive = Sketch::new(drawing).upright();
    let inputs = ["left", "left jump", "", "jump", "right", "right jump"].map(input);
    let start = dive.diver();
    let mut open = vec![(start.diver, start.position, Controls::default())];
    let mut seen = HashSet::new();
    let coarse = |length: Fixed, parts: i32| (length * parts).round();
    while let Some((diver, at, controls)) = open.pop() {
        if diver.grounded && [at.cell().x, at.cell().y] == goal {
            return true;
        }
        for input in inputs {
            let mut diver = diver;
            let mut at = at;
            let controls = controls.then(input);
            let terrain = dive.level.terrain();
            let deeds = &mut Deeds::default();
            diver.act(&mut at, controls, terrain, deeds);
            diver.travel(&mut at, controls, terrain, deeds);
            let place = (coarse(at.x, 20), coarse(at.y, 20));
            let speed = (coarse(diver.velocity.x, 40), coarse(diver.velocity.y, 75));
            if seen.insert((place, speed, diver.state, input.holds(Control::Jump))) {
                open.push((diver, at, controls));
            }
        }
    }
    false
}

#[rstest]
#[case::a_step_of_one("... ... ... s.# ###", [2, 2], true)]
#[case::a_step_of_two("... ... ..# s.# ###", [2, 1], false)]
#[case::a_step_of_two_into_an_opening("..# ... ..# s.# ###", [2, 1], false)]
#[case::a_gap_of_three("..... ..... s.... #...# #...#", [4, 2], true)]
#[case::a_gap_of_four("...... ...... s..... #....# #....#", [5, 2], false)]
#[case::a_gap_of_four_into_an_opening(".....# .....# s..... #....# #....#", [5, 2], false)]
#[case::an_opening_one_up("..# ..# ... s.# ###", [2, 2], true)]
#[case::an_opening_one_up_in_a_shaft(".# .# .. s# ##", [1, 2], true)]
#[case::an_opening_on_the_way_down("s.# #.# #.. #.# #.#", [2, 2], true)]
#[case::a_hole_in_a_low_corridor("### s.. #.# ###", [1, 2], true)]
fn the_diver_gets_past(#[case] drawing: &str, #[case] goal: [i32; 2], #[case] can: bool) {
    assert_eq!(can_stand_in(drawing, goal), can);
}

fn room() -> Sketch {
    Sketch::new("........ ........ ........ .s...... ########")
}

fn peak(dive: &mut Dive, ticks_held: u32) -> f64 {
    let ground = dive.position().y;
    let heights = (0..60).map(|tick| {
        dive.tick(input(if tick < ticks_held { "jump" } else { "" }));
        ground - dive.position().y
    });
    heights.max().unwrap().to_f64()
}

#[test]
fn a_full_jump_peaks_between_1_2_and_1_45_cells_and_a_tap_far_lower() {
    in_every_aspect(&room(), |dive| {
        assert!((1.2..=1.45).contains(&peak(dive, 50)));
        assert!((0.1..0.6).contains(&peak(dive, 2)));
    });
}

#[test]
fn a_held_jump_does_not_repeat() {
    in_every_aspect(&room(), |dive| {
        assert_eq!(dive.play("200 jump").heard(cues::JUMP), 1);
    });
}

#[test]
fn it_stops_within_a_quarter_cell() {
    in_every_aspect(&room(), |dive| {
        let let_go = dive.play("20 right").position().x;
        assert!(dive.play("30").position().x - let_go <= Fixed::ratio(1, 4));
        assert!(dive.diver().is_at_rest());
    });
}

#[test]
fn it_steers_in_the_air() {
    in_every_aspect(&room(), |dive| {
        assert_eq!(dive.play("5 jump, 20 jump right").cell()[0], 3);
        assert!(!dive.diver().grounded);
    });
}

#[test]
fn the_edge_of_the_grid_is_stone() {
    in_every_aspect(&Sketch::new("s.."), |dive| {
        assert_eq!(dive.play("60 right jump").cell(), [2, 0]);
        assert_eq!(dive.shift().heard(cues::BUMP), 1);
    });
}

#[rstest]
#[case("s.. ###", Colour::White, Direction::South, 2)]
#[case("... ##S", Colour::Black, Direction::North, 0)]
fn the_start_s_colour_sets_down_and_so_which_way_is_right(
    #[case] drawing: &str,
    #[case] open: Colour,
    #[case] down: Direction,
    #[case] column: i32,
) {
    let text = format!(
        "format = 1\nname = 'a'\ngrid = '''\n{}\n'''\nthings = [{{ type = 'base:start', at = {:?} }}]",
        drawing
            .replace(' ', "\n")
            .replace('s', ".")
            .replace('S', "#"),
        Sketch::new(drawing).upright().cell(),
    );
    let floor = crate::Floor::parse(&text).unwrap();
    let level = crate::Level::load(&floor, &crate::Setup::default()).unwrap();
    let walked = crate::replay(level, &crate::Recording::parse("60 right").unwrap());
    let diver = walked.diver(0).unwrap();
    assert_eq!((diver.open, diver.down, diver.cell.x), (open, down, column));
}

#[test]
fn a_start_in_mid_air_drops_unharmed_before_input_counts() {
    in_every_aspect(
        &Sketch::new(&format!(".s. {} ###", "... ".repeat(30))),
        |dive| {
            while dive.diver().state == DiverState::Dropping {
                assert_eq!(dive.position().x, Fixed::ONE);
                dive.play("1 right jump");
            }
            assert_eq!(dive.play("20 right").cell(), [2, 30]);
            assert!(!dive.is_dead());
        },
    );
}

#[rstest]
#[case(5, 1)]
#[case(6, 0)]
fn jump_works_for_six_ticks_after_a_ledge(#[case] waited: u32, #[case] jumps: usize) {
    in_every_aspect(&Sketch::new("..... s.... #.... #.... #...."), |dive| {
        while dive.diver().grounded {
            dive.play("1 right");
        }
        // The diver is told on this tick that it has left the ledge.
        (0..waited).for_each(|_| dive.tick(Input::NONE));
        assert_eq!(dive.play("1 jump").heard(cues::JUMP), jumps);
    });
}

#[rstest]
#[case(5, 2)]
#[case(6, 1)]
fn a_jump_pressed_up_to_five_ticks_early_counts(#[case] early: usize, #[case] jumps: usize) {
    in_every_aspect(&room(), |dive| {
        let mut ahead = dive.play("10 jump").clone();
        let falling = (1..).find(|_| ahead.play("1").diver().grounded).unwrap();
        dive.play(&format!("{}, 20 jump", falling - early));
        assert_eq!(dive.heard(cues::JUMP), jumps);
    });
}

#[test]
fn a_head_that_clips_a_corner_slips_around_it() {
    in_every_aspect(&Sketch::new("... #.# .s. ###"), |dive| {
        let off_centre = dive.play("3 right, 10").position().x - Fixed::ONE;
        assert!(off_centre > Fixed::ratio(2, 10), "{off_centre}");
        assert!(peak(dive, 50) > 1.2);
    });
}

#[test]
fn spikes_kill_on_touch_but_can_be_jumped() {
    in_every_aspect(&Sketch::new("...... ...... s.k... ######"), |dive| {
        assert!(dive.clone().play("40 right").is_dead());
        assert_eq!(dive.play("8 right, 60 right jump").cell(), [5, 2]);
    });
}

#[test]
fn spikes_of_the_other_colour_do_nothing() {
    in_every_aspect(&Sketch::new("s... #K##"), |dive| {
        assert!(!dive.walk_to(3).is_dead());
        assert!(dive.walk_to(1).shift().is_dead());
    });
}

#[test]
fn harmless_spikes_can_be_walked_through() {
    let mut setup = crate::Setup::default();
    setup.settings.harmless_spikes = true;
    let mut dive = Sketch::new("s.k. ####").dive(false, Direction::South, &setup);
    assert_eq!(dive.walk_to(3).cell(), [3, 0]);
}
