use std::process::Command;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rstest::rstest;

use super::testing::{all_codes, machines, seeded};
use super::*;
use crate::Value;

const CRAB: &str = r#"# A crab.
format = 1
name = "Crab"
shell = "blue"
parameters = [
  { name = "near", type = "bool" },
  { name = "wounds", type = "int" },
  { name = "depth", type = "number" },
  { name = "mood", type = "choice", choices = ["calm", "cross"] },
]
actions = [{ name = "snap" }, { name = "yawn" }]
states = [
  { name = "asleep", exit = ["yawn"] },
  { name = "awake", enter = ["snap"] }, # the dangerous one
  { name = "gone" },
]
transitions = [
  { from = "asleep", to = "awake", when = "near" },
  { from = "*", to = "gone", when = "wounds >= 3", priority = 1 },
]
"#;

fn crab_with(transitions: &str) -> Result<Machine, Problem> {
    Machine::parse(&CRAB.replace("1 },\n]", &format!("1 }},\n{transitions}]")))
}

fn waking_when(conditions: &[&str]) -> Machine {
    let line = |when| format!("{{ from = 'awake', to = 'asleep', when = '{when}' }},\n");
    crab_with(&conditions.iter().map(line).collect::<String>()).unwrap()
}

#[rstest]
#[case("asleep", false, 0, None)]
#[case("asleep", true, 0, Some(("awake", vec![1, 0])))]
#[case("asleep", true, 3, Some(("gone", vec![1])))]
#[case("gone", true, 3, None)]
fn the_highest_priority_wins_and_any_state_does_not_re_enter(
    #[case] state: &str,
    #[case] near: bool,
    #[case] wounds: i64,
    #[case] expected: Option<(&str, Vec<usize>)>,
) {
    let crab = Interpreter::new(Machine::parse(CRAB).unwrap());
    let value = |name: &str| match name {
        "near" => Some(Value::Bool(near)),
        _ => Some(Value::Int(wounds)),
    };
    let change = crab.step_by_name(state, value).unwrap();
    let name = |change: Change| crab.machine().states[change.to].name.as_str();
    assert_eq!(
        change.map(|it| (name(it), it.actions().collect())),
        expected
    );
}

#[test]
fn a_parameter_of_the_wrong_type_is_named() {
    let crab = Interpreter::new(Machine::parse(CRAB).unwrap());
    let problem = crab.step_by_name("asleep", |_| None).unwrap_err();
    assert!(problem.cause.contains("`wounds` is a whole number"));
}

#[rstest]
#[case("!near", "not near")]
#[case("near != False", "near")]
#[case("wounds=-2&&depth<=.5", "wounds == -2 and depth <= 0.5")]
#[case(" mood ~= \"calm\"  and  not near ", "mood != calm and not near")]
fn conditions_read_as_people_type_them(#[case] typed: &str, #[case] meant: &str) {
    let machine = waking_when(&[typed]);
    assert_eq!(machine.spell_conditions(&machine.transitions[2]), meant);
}

#[rstest]
#[case("from = 'awak', to = 'gone'", "did you mean `awake`?")]
#[case("from = 'awake', to = '*'", "unknown state `*`")]
#[case("from = 'awake', to = 'gone', when = 'naer'", "did you mean `near`?")]
#[case("from = 'awake', to = 'gone', when = 'wounds'", "is a whole number")]
#[case("from = 'awake', to = 'gone', when = 'mood < calm'", "with `<`")]
#[case("from = 'awake', to = 'gone', when = 'mood == x'", "calm, cross")]
#[case("from = 'awake', to = 'gone', when = 'near or near'", "for `or`")]
#[case("from = 'awake', to = 'gone', priority = 1000", "-999 to 999")]
fn a_bad_transition_is_refused_with_its_line(#[case] keys: &str, #[case] cause: &str) {
    let problem = crab_with(&format!("{{ {keys} }}")).unwrap_err();
    assert!(problem.cause.contains(cause), "{problem}");
    assert_eq!(problem.line, Some(20));
}

#[rstest]
#[case("", "needs a state")]
#[case("format = 2", "newer version")]
#[case("name\u{a0}= 'a'", "column 5 holds the invisible character U+00A0")]
#[case("\u{1b}[0mname = 'a'", "column 1 holds the invisible character U+001B")]
#[case(
    "states = [{ name = 'a' }, { name = 'a ' }]",
    "two states are called `a`"
)]
#[case("states = [{ name = 'a', enter = 'b' }]", "unknown action `b`")]
#[case("parameters = [{ name = 'a b', type = 'int' }]", "one word")]
#[case("parameters = [{ name = 'a', type = 'choice' }]", "`choices`")]
#[case(&format!("states = [{}]", "{},".repeat(257)), "limit of 256")]
fn a_bad_machine_is_refused_with_the_cause(#[case] text: &str, #[case] cause: &str) {
    let problem = Machine::parse(text).unwrap_err();
    assert!(problem.cause.contains(cause), "{problem}");
}

#[rstest]
#[case(&["wounds > 0", "wounds > 1"], Some(Warning::Shadowed { transition: 3, by: 2 }))]
#[case(&["wounds > 1", "wounds > 0"], None)]
#[case(&["near", "not near", "depth > 0"], Some(Warning::Shadowed { transition: 4, by: 3 }))]
#[case(&["wounds == 7"], Some(Warning::Shadowed { transition: 2, by: 1 }))]
#[case(&["mood != calm and mood != cross"], Some(Warning::Impossible { transition: 2 }))]
fn a_transition_that_is_never_taken_is_warned_of(
    #[case] conditions: &[&str],
    #[case] expected: Option<Warning>,
) {
    assert_eq!(waking_when(conditions).warnings(), Vec::from_iter(expected));
}

#[test]
fn problems_name_unknown_keys_and_unreachable_states_by_line() {
    let text = CRAB.replace("when = \"near\"", "when = \"wounds > 5\"");
    let problems = Machine::parse(&text).unwrap().problems();
    let lines: Vec<_> = problems.iter().map(|it| it.line.unwrap()).collect();
    assert_eq!(lines, [4, 18, 14]);
    assert!(problems[2].cause.contains("`awake` is unreachable"));
}

#[test]
fn saving_keeps_comments_and_unknown_keys_and_changes_nothing_unedited() {
    let mut machine = Machine::parse(CRAB).unwrap();
    assert_eq!(machine.to_text().unwrap(), CRAB);
    machine.remove_state(0);
    machine.states[0].name = "alert".into();
    let text = machine.to_text().unwrap();
    assert!(text.starts_with("# A crab.") && text.contains("shell = \"blue\""));
    let line = text.lines().find(|line| line.contains("alert")).unwrap();
    assert!(line.ends_with("# the dangerous one"), "{text}");
}

/// What a machine does from each state for all values, with its actions, as text.
fn behaviour(machine: &Machine) -> String {
    let interpreter = Interpreter::new(machine.clone());
    let mut text = format!("{}\n", machine.start);
    for (at, state) in machine.states.iter().enumerate() {
        text += &format!("{} {:?} {:?}\n", state.name, state.enter, state.exit);
        for codes in all_codes() {
            let change = interpreter.step(at, |parameter| codes[parameter]);
            text += &format!("{:?} ", change.map(|change| change.to));
        }
    }
    text
}

proptest::proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_saved_machine_reads_back_the_same(machine in machines()) {
        let read = Machine::parse(&machine.to_text().unwrap()).unwrap();
        assert_eq!(read.to_rust(), machine.to_rust());
        assert_eq!(behaviour(&read), behaviour(&machine));
    }

    #[test]
    fn the_warnings_are_exactly_what_trying_every_value_finds(machine in machines()) {
        let mut untaken = machine.order();
        for state in 0..machine.states.len() {
            for codes in all_codes() {
                let taken = machine.order().into_iter().find(|&at| {
                    let transition = &machine.transitions[at];
                    let holds = |it: &Condition| it.holds(codes[it.parameter]);
                    transition.leaves(state) && transition.when.iter().all(holds)
                });
                untaken.retain(|&at| Some(at) != taken);
            }
        }
        let warned = machine.warnings().into_iter().filter_map(|warning| match warning {
            Warning::Shadowed { transition, .. } | Warning::Impossible { transition } => Some(transition),
            Warning::Unreachable { .. } => None,
        });
        // With one state, a transition from any state has nowhere to leave.
        if machine.states.len() > 1 {
            assert_eq!(warned.collect::<Vec<_>>(), untaken);
        }
    }

    #[test]
    fn arranging_leaves_room_around_every_node(mut machine in machines()) {
        machine.arrange();
        while let Some(state) = machine.states.pop() {
            assert_eq!(machine.free_place(state.at), state.at);
        }
    }
}

/// Prints [`behaviour`] from a generated module.
const DRIVER: &str = r#"
pub fn print(all_codes: &[[i32; 4]]) {
    println!("{}", State::START as usize);
    let places = |list: &[Action]| list.iter().map(|it| *it as usize).collect::<Vec<_>>();
    for (state, name) in State::ALL.into_iter().zip(State::NAMES) {
        println!("{name} {:?} {:?}", places(state.on_enter()), places(state.on_exit()));
        for &[flag, a_b, number, choice] in all_codes {
            let choice = [State2::None, State2::None2, State2::Is3][choice as usize];
            let given = Parameters { type2: flag == 1, a_b, a_b2: Fixed(number), state: choice };
            print!("{:?} ", state.next(&given).map(|to| to as usize));
        }
    }
}
"#;

/// As much of the engine as generated code uses.
const PRELUDE: &str = "
extern crate self as engine;
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Fixed(i32);
impl Fixed {
    pub fn from_int(whole: i32) -> Self { Self::ratio(whole, 1) }
    pub fn ratio(above: i32, below: i32) -> Self { Self(above * 18_000 / below) }
}
";

#[test]
fn generated_rust_compiles_cleanly_and_does_what_the_interpreter_does() {
    let mut runner = TestRunner::deterministic();
    let mut program = PRELUDE.to_owned();
    let mut calls = String::new();
    let mut expected = String::new();
    for number in 0..32 {
        let machine = machines().new_tree(&mut runner).unwrap().current();
        program += &format!("pub mod m{number} {{\n{}{DRIVER}}}\n", machine.to_rust());
        calls += &format!("m{number}::print(&all_codes);");
        expected += &behaviour(&machine);
    }
    let all_codes: Vec<_> = all_codes().collect();
    program += &format!("fn main() {{ let all_codes = {all_codes:?}; {calls} }}");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("machines.rs"), program).unwrap();
    let compiler = Command::new("rustc")
        .args(["--edition=2024", "-Dwarnings", "-Adead_code", "machines.rs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let complaints = String::from_utf8_lossy(&compiler.stderr);
    assert!(compiler.status.success(), "{complaints}");
    let printed = Command::new(folder.path().join("machines")).output();
    assert!(printed.unwrap().stdout == expected.as_bytes());
}
