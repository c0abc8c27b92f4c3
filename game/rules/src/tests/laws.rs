//! What holds for any inputs, on a floor with one of everything.

use engine::{Direction, Fixed, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Dive, Sketch};
use crate::diver::cells_under;
use crate::things::Fish;
use crate::{Control, Input, Outcome, Run, Setup};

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
        cases: 32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn play_is_the_same_in_either_colour_and_with_any_down(
        inputs in inputs(),
        swapped: bool,
        down in prop::sample::select(&Direction::ALL),
    ) {
        let mut upright = everything().upright();
        let mut turned = everything().dive(swapped, down, &Setup::default());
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
    fn the_diver_is_never_inside_what_is_solid_to_it(inputs in inputs()) {
        let mut dive = everything().upright();
        for input in inputs {
            dive.tick(input);
            let diver = dive.diver();
            for cell in cells_under(diver.position, diver.half_size()).cells() {
                assert_eq!(dive.level.terrain().colour(cell), diver.open, "{diver:?}");
            }
        }
    }

    #[test]
    fn any_moment_comes_back_exactly_and_goes_on_the_same(inputs in inputs(), at in 0..1000usize) {
        let mut run = Run::new(everything().upright().level);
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
