//! The manual's table of pairs: what comes of two things that meet.

use engine::Value;

use super::{Sketch, in_every_aspect};
use crate::cues;
use crate::things::{Door, Fish, Flounder, Gate, Goby, Hunter, Plate, Sluice, Tally};

/// Checks each case in every aspect. Its body has `dive`.
macro_rules! pairs {
    ($dive:ident; $($name:ident: $sketch:expr => $body:expr;)+) => {$(
        #[test]
        fn $name() {
            in_every_aspect(&$sketch, |$dive| $body);
        }
    )+};
}

fn ink(drawing: &str, width: i64) -> Sketch {
    Sketch::new(drawing).set('%', "width", Value::Int(width))
}

pairs! { dive;
    a_pike_takes_the_last_in_line_whatever_it_counts_as:
        Sketch::new(".effs #####").worths([2, 0], &[5, 1])
        => assert_eq!(dive.walk_to(0).line(), [1]);
    a_pike_takes_a_flounder_like_any_fish:
        Sketch::new("sfle. #####")
        => assert!(dive.walk_to(4).cells_of::<Flounder>().is_empty());
    a_net_holds_a_flounder:
        Sketch::new("sl.n. #####")
        => assert_eq!(dive.walk_to(4).cells_of::<Flounder>(), [[2, 0]]);
    a_flounder_that_shifts_into_a_net_stays_in_the_colour_that_it_came_from:
        Sketch::new("sl. ##N")
        => assert_eq!(dive.walk_to(2).shift().cells_of::<Flounder>(), [[2, 0]]);
    a_flounder_that_shifts_into_a_whirlpool_goes_down_it:
        Sketch::new("sl.q ##Q#").link([2, 1], [3, 0])
        => assert_eq!(dive.walk_to(2).shift().cells_of::<Flounder>(), [[3, 0]]);
    a_goby_that_a_net_holds_back_darts_the_way_that_it_came:
        Sketch::new("...sn. ######").and('j', [3, 0])
        => assert_eq!(dive.walk_to(5).cells_of::<Goby>(), [[0, 0]]);
    a_goby_darts_past_a_net_a_pike_and_a_whirlpool:
        Sketch::new("s.jneq. ######Q").link([5, 0], [6, 1])
        => assert_eq!(dive.walk_to(1).cells_of::<Goby>(), [[6, 0]]);
    a_shut_door_stops_a_goby:
        Sketch::new("s.j.d. ######")
        => assert_eq!(dive.walk_to(1).cells_of::<Goby>(), [[3, 0]]);
    a_crate_stops_a_goby:
        Sketch::new("s.j.c. ######")
        => assert_eq!(dive.walk_to(1).cells_of::<Goby>(), [[3, 0]]);
    a_goby_that_comes_to_rest_on_a_plate_holds_it:
        Sketch::new("s.j..p ######")
        => assert!(dive.walk_to(1).first::<Plate>().held);
    a_bell_calls_a_goby_without_startling_it:
        Sketch::new("sb..j. ######")
        => assert_eq!(dive.walk_to(1).enter().diver().shoal, 1);
    those_that_a_bell_calls_line_up_nearest_first:
        Sketch::new("f..b.f ######").worths([0, 0], &[3]).and('s', [3, 0])
        => assert_eq!(dive.enter().line(), [1, 3]);
    a_sluice_sums:
        Sketch::new("....u sf... #####").worths([1, 1], &[4]).set('u', "count", Value::Int(4))
        => assert!(dive.walk_to(3).first::<Sluice>().open);
    a_plate_is_held_by_a_fish_whatever_it_counts_as:
        Sketch::new("s.p ###").and('f', [2, 0]).worths([2, 0], &[0])
        => assert!(dive.first::<Plate>().held);
    two_sieves_pass_a_quarter:
        Sketch::new("sffffzz. ########")
        => assert_eq!(dive.walk_to(7).diver().shoal, 1);
    whirlpools_in_a_ring_carry_a_shoal_one_step:
        Sketch::new("sfq. #Q#Q").link([2, 0], [1, 1]).link([1, 1], [3, 1]).link([3, 1], [2, 0])
        => assert_eq!(dive.walk_to(3).play("60").cells_of::<Fish>(), [[1, 1]]);
    a_whirlpool_can_lead_to_the_gate:
        Sketch::new("sfq..g ######").link([2, 0], [5, 0])
        => assert!(dive.walk_to(3).first::<Gate>().open);
    a_hunter_that_a_shut_door_keeps_from_every_fish_stays_put:
        Sketch::new("h.df#s ######")
        => assert_eq!(dive.shift().cells_of::<Hunter>(), [[0, 0]]);
    a_hunter_swims_before_the_moon_s_door_opens_and_before_it_shuts:
        Sketch::new("h.df#sm #######")
        => assert_eq!([0, 1].map(|_| dive.shift().heard(cues::BITE)), [0, 1]);
    no_door_shuts_on_a_hunter:
        Sketch::new("h..d.f#sm #########")
        => assert!(dive.shift().shift().first::<Door>().open);
    a_hunter_holds_a_plate:
        Sketch::new("h..p.f#s ########")
        => assert!(dive.shift().first::<Plate>().held);
    a_hunter_swims_through_nets_and_whirlpools_and_no_gate_counts_it:
        Sketch::new("hnqg..f#s ########Q").link([2, 0], [8, 1])
        => assert_eq!((dive.shift().cells_of::<Hunter>(), dive.first::<Gate>().counted), (vec![[3, 0]], 0));
    a_hunter_catches_a_goby:
        Sketch::new("h.j..#s #######")
        => assert!(dive.shift().cells_of::<Goby>().is_empty());
    a_flounder_is_never_left_for_a_hunter:
        Sketch::new("sl.h ####")
        => assert_eq!(dive.walk_to(2).shift().heard(cues::BITE), 0);
    the_second_hunter_finds_the_first_one_s_prey_gone:
        Sketch::new("h.f.h#s #######")
        => assert_eq!(dive.shift().heard(cues::BITE), 1);
    a_hunter_that_eats_a_fish_below_zero_raises_a_tally:
        Sketch::new("h.f+f#s #######").worths([2, 0], &[-2])
        => assert!(dive.shift().first::<Tally>().met);
    a_crate_carries_a_hunter_that_it_covers:
        Sketch::new("sch.. #####")
        => assert_eq!(dive.play("200 right").cells_of::<Hunter>(), [[4, 0]]);
    ink_leaves_a_crate_its_colour:
        ink("sw%c. #####", 2)
        => assert_eq!(dive.walk_to(1).enter().row(0), "..##.");
    ink_gives_a_resting_fish_the_other_colour:
        ink("sbw%f #####", 2)
        => assert_eq!(dive.walk_to(2).enter().walk_to(1).enter().diver().shoal, 0);
    two_inks_cancel_where_they_overlap:
        ink("sw%%. #####", 2)
        => assert_eq!(dive.walk_to(1).enter().row(0), "..#.#");
    a_moon_s_ink_waits_for_a_diver_that_has_shifted_into_it:
        Sketch::new("sm. ###").and('%', [0, 1]).set('%', "width", Value::Int(2))
        => assert_eq!([dive.shift().row(1), dive.walk_to(2).row(1)], ["###", "..#"]);
    a_resting_fish_turns_an_eel:
        Sketch::new(".=..f s.... #####")
        => assert_eq!(dive.shift().shift().row(0), "XXX..");
    an_eel_is_a_wall_to_a_hunter:
        Sketch::new("h=..f#s #######")
        => assert_eq!(dive.shift().cells_of::<Hunter>(), [[0, 0]]);
}
