//! What holds for any inputs, on a floor with one of everything.

use engine::{Direction, Fixed, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Dive, Sketch};
use crate::diver::cells_under;
use crate::things::Fish;
use crate::{Control, Input, Level, Outcome, Role, Run, Setup, ThingRef, cues};

fn everything() -> Sketch {
    let drawing = "
        ..............
        .....a.......v
        ..f......u....
        ybw.fscf...fe.
        ##Pd#N#C#F##r.
        #F#.#E###B##..
        ###n#G#O####k.";
    let sketch = Sketch::new(drawing).set('g', "count", Value::Int(9));
    let sketch = sketch.facing('a', Direction::East);
    sketch.facing('v', Direction::West).lift([7, 0], [10, 0])
}

fn sea_life() -> Sketch {
    let drawing = "
        .h..=.....m..f
        f..j....f.....
        .q.lfs.z.f+%.e
        ##Z#F##L#J#.##
        #H####Q###F###
        ##############";
    let sketch = Sketch::new(drawing)
        .link([1, 2], [6, 4])
        .link([6, 4], [1, 2]);
    let sketch = sketch.worths([4, 2], &[3]).worths([9, 2], &[-2]);
    sketch
        .set('%', "width", Value::Int(2))
        .set('%', "height", Value::Int(2))
}

fn any_floor() -> impl Strategy<Value = fn() -> Sketch> {
    prop::sample::select(&[everything as fn() -> Sketch, sea_life])
}

fn heads(level: &Level) -> usize {
    let fish = level.things(Role::Follower).filter_map(ThingRef::entity);
    fish.filter(|fish| !level.world().is_leaving(*fish)).count()
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let run = (0..32u8, 1..20usize).prop_map(|(bits, ticks)| {
        let held = Control::ALL
            .into_iter()
            .filter(|each| bits >> *each as u8 & 1 == 1);
        vec![held.fold(Input::NONE, Input::with); ticks]
    });
    prop::collection::vec(run, 80).prop_map(|runs| runs.concat())
}

/// A centre exactly between two cells is in the one to the east or south, whichever way is down.
fn is_on_a_line(dive: &Dive) -> bool {
    let at = dive.position();
    (at.x + Fixed::HALF).is_whole() || (at.y + Fixed::HALF).is_whole()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn play_is_the_same_in_either_colour_and_with_any_down(
        inputs in inputs(),
        sketch in any_floor(),
        swapped: bool,
        down in prop::sample::select(&Direction::ALL),
    ) {
        let mut upright = sketch().upright();
        let mut turned = sketch().dive(swapped, down, &Setup::default());
        let seen = |dive: &Dive| (dive.position(), dive.down(), dive.cells_of::<Fish>(), dive.crates());
        for input in inputs {
            let was_on_a_line = is_on_a_line(&upright);
            upright.tick(input);
            turned.tick(input);
            if seen(&upright) != seen(&turned) {
                assert!(was_on_a_line || is_on_a_line(&upright) || is_on_a_line(&turned));
                break;
            }
        }
    }

    #[test]
    fn the_diver_is_never_inside_what_is_solid_to_it(inputs in inputs(), sketch in any_floor()) {
        let mut dive = sketch().upright();
        for input in inputs {
            dive.tick(input);
            let diver = dive.diver();
            for cell in cells_under(diver.position, diver.half_size()).cells() {
                assert_eq!(dive.level.terrain().colour(cell), diver.open, "{diver:?}");
            }
        }
    }

    #[test]
    fn no_fish_appears_or_vanishes_but_by_a_rule(inputs in inputs(), sketch in any_floor()) {
        let mut dive = sketch().upright();
        let stock = heads(&dive.level);
        for input in inputs {
            dive.tick(input);
            let eaten = dive.heard(cues::PIKE) + dive.heard(cues::BITE);
            assert_eq!(heads(&dive.level) + eaten, stock);
            let led = dive.level.things(Role::Follower).filter(|fish| fish.leader().is_some());
            let with_diver = led.filter(|fish| fish.cell() == dive.diver().cell);
            assert_eq!(with_diver.count(), dive.diver().shoal as usize);
        }
    }

    #[test]
    fn a_shift_does_what_was_forecast(inputs in inputs()) {
        let mut dive = sea_life().upright();
        let places = |level: &Level| {
            let world = level.world();
            let staying = world.entities().filter(|thing| !world.is_leaving(*thing));
            Vec::from_iter(staying.map(|thing| (thing, world.cell(thing))))
        };
        for input in inputs {
            let shifts = dive.diver().shifts;
            let forecast = input.holds(Control::Shift).then(|| dive.level.forecast(0));
            dive.tick(input);
            if dive.diver().shifts > shifts {
                let after = forecast.unwrap().tide.unwrap().after;
                assert_eq!(places(&after), places(&dive.level));
                assert_eq!(after.terrain().grid(), dive.level.terrain().grid());
            }
        }
    }

    #[test]
    fn any_moment_comes_back_exactly_and_goes_on_the_same(
        inputs in inputs(),
        sketch in any_floor(),
        at in 0..1000usize,
    ) {
        let mut run = Run::new(sketch().upright().level);
        let mut hashes = vec![run.level().hash()];
        for input in &inputs {
            if run.level().outcome() == Outcome::Playing {
                run.tick(*input);
                hashes.push(run.level().hash());
            }
        }
        let at = at % hashes.len();
        run.rewind_to(at);
        for (hash, input) in hashes[at..].iter().zip(&inputs[at..]) {
            assert_eq!(run.level().hash(), *hash);
            run.tick(*input);
        }
    }
}
