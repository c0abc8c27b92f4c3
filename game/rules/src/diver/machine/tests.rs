use std::sync::Arc;

use engine::Fixed;
use proptest::prelude::*;
use rstest::rstest;

use super::super::states::Open;
use super::*;
use crate::{Control, Floor, Input, Level, Setup};

const FLOOR: &str = r#"
grid = """
........
........
..#.....
####.###
########
"""
things = [
  { type = "base:start", at = [0, 2] },
  { type = "base:fan", at = [4, 3] },
]
"#;

fn edited(old: &str, new: &str) -> Result<DiverMachine, Problem> {
    let text = DiverMachine::built_in().to_text()?;
    assert!(text.contains(old));
    DiverMachine::new(Machine::parse(&text.replacen(old, new, 1))?)
}

fn level(machine: Option<DiverMachine>) -> Level {
    let setup = Setup {
        machine: machine.map(Arc::new),
        ..Setup::default()
    };
    Level::load(&Floor::parse(FLOOR).unwrap(), &setup).unwrap()
}

#[test]
fn the_generated_code_is_not_stale() {
    assert!(
        DiverMachine::built_in().to_rust() == include_str!("../states.rs").replace('\r', ""),
        "run the command at the top of assets/machines/diver.machine"
    );
}

#[test]
fn the_built_in_machine_has_no_warnings() {
    assert_eq!(DiverMachine::built_in().problems(), []);
}

#[rstest]
#[case("\"jump_held\"", "\"jump_hold\"", "did you mean `jump_held`?")]
#[case("type = \"int\"", "type = \"bool\"", "`ticks` is a whole number")]
#[case("\"hop\"", "\"fly\"", "unknown diver action `fly`")]
#[case("forced = true", "acts_as = 'stand'", "did you mean `standing`?")]
fn what_the_diver_lacks_is_refused(#[case] old: &str, #[case] new: &str, #[case] cause: &str) {
    let problem = edited(old, new).unwrap_err();
    assert!(
        problem.line.is_some() && problem.cause.contains(cause),
        "{problem}"
    );
}

#[test]
fn a_new_transition_gives_a_double_jump() {
    let peak = |machine| {
        let mut level = level(machine);
        let heights = (0..60).map(|tick| {
            let jump = Input::NONE.with(Control::Jump);
            level.tick(&[if tick == 20 { Input::NONE } else { jump }]);
            level.diver(0).unwrap().cell.y
        });
        heights.min().unwrap()
    };
    let again = "transitions = [{ from = 'falling', to = 'jumping', when = 'jump_pressed' },";
    assert_eq!(peak(None), 1);
    assert_eq!(peak(edited("transitions = [", again).ok()), 0);
}

#[test]
fn a_new_state_lasts_its_ticks_and_is_no_rest_until_then() {
    let text = "
        parameters = [{ name = 'ticks', type = 'int' }]
        states = [{ name = 'dozing', acts_as = 'held' }, { name = 'standing' }]
        transitions = [{ from = 'dozing', to = 'standing', when = 'ticks >= 40' }]";
    let mut level = level(DiverMachine::new(Machine::parse(text).unwrap()).ok());
    for _ in 0..40 {
        let diver = level.diver(0).unwrap();
        assert!(diver.state == DiverState::Held && !diver.is_at_rest());
        level.tick(&[]);
    }
    assert!(level.diver(0).unwrap().is_at_rest());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_interpreter_takes_the_transitions_of_the_generated_code(flags: [bool; 12], speed: i16) {
        let given = Parameters {
            grounded: flags[0],
            afloat: flags[1],
            steering: flags[2],
            rising: flags[3],
            jump: flags[4],
            shift: flags[5],
            shift_done: flags[6],
            any_input: flags[7],
            jump_pressed: flags[8],
            jump_held: flags[9],
            enter_pressed: flags[10],
            ticks: 1,
            fall_speed: Fixed::from_raw(speed.into()),
            open: if flags[11] { Open::Black } else { Open::White },
        };
        let machine = DiverMachine::new(DiverMachine::built_in().clone()).unwrap();
        for state in DiverState::ALL {
            let mut diver = Diver { state, ..Diver::default() };
            let actions = machine.step(&mut diver, given).map(Vec::from_iter);
            let next = state.next(&given);
            assert_eq!(diver.state, next.unwrap_or(state));
            assert_eq!(actions, next.map(|next| [state.on_exit(), next.on_enter()].concat()));
        }
    }

    #[test]
    fn an_interpreted_diver_moves_like_the_shipped_one(runs: Vec<([bool; 4], u8)>) {
        let mut shipped = level(None);
        let mut interpreted = level(edited("", "").ok());
        for (flags, ticks) in runs {
            let controls = [Control::Left, Control::Right, Control::Jump, Control::Shift];
            let held = controls.into_iter().zip(flags).filter(|(_, is_held)| *is_held);
            let input = held.fold(Input::NONE, |input, (control, _)| input.with(control));
            for _ in 0..ticks % 20 {
                let [a, b] = [&mut shipped, &mut interpreted].map(|level| {
                    level.tick(&[input]);
                    let diver = level.diver(0).unwrap();
                    (diver.position, Diver { node: 0, ..*diver })
                });
                assert_eq!(a, b);
            }
        }
    }
}
