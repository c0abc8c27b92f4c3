use engine::Cell;
use rules::{Control, Input, Level, Outcome, Run, Setup};

use super::floor;
use crate::{Hint, Options, hint};

/// A fish to the right, and to the left a pit that cannot be climbed out of.
fn run() -> Run {
    let floor = floor(&["........", "..S.f..G", ".XXXXXXX", ".XXXXXXX"], 1);
    Run::new(Level::load(&floor, &Setup::default()).unwrap())
}

fn hold(run: &mut Run, input: Input, ticks: usize) {
    (0..ticks).for_each(|_| run.tick(input));
}

#[test]
fn a_hint_wins_from_any_moment_of_a_jump() {
    for ticks in 0..30 {
        let mut run = run();
        hold(&mut run, Input::toward(1).with(Control::Jump), ticks);
        let Hint::Way(way) = hint(&run, &Options::default()) else {
            panic!("no way after {ticks} ticks")
        };
        assert_eq!(way.tight_moves(), 0);
        way.inputs.inputs().for_each(|input| run.tick(input));
        assert_eq!(run.level().outcome(), Outcome::Won, "after {ticks} ticks");
    }
}

#[test]
fn the_first_hint_marks_the_next_thing_that_matters() {
    let Hint::Way(way) = hint(&run(), &Options::default()) else {
        panic!("the floor can be won")
    };
    let deeds = crate::deeds(run().level(), &way.inputs, &Default::default());
    assert_eq!(deeds[0].at, Cell::new(4, 1));
}

#[test]
fn a_lost_floor_offers_the_last_footing_from_which_it_could_be_won() {
    let mut run = run();
    hold(&mut run, Input::NONE, 50);
    hold(&mut run, Input::toward(-1), 100);
    let Hint::Lost {
        back_to: Some(moment),
        ..
    } = hint(&run, &Options::default())
    else {
        panic!("the pit is a trap")
    };
    assert!((60..75).contains(&moment), "{moment}");
    run.rewind_to(moment);
    assert!(matches!(hint(&run, &Options::default()), Hint::Way(_)));
}
