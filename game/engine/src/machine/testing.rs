//! Random machines, for property tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use proptest::test_runner::RngSeed;

use super::*;

/// Names that would break careless quoting, or collide once they are made identifiers.
const NAMES: [&str; 10] = [
    "idle",
    "Idle",
    "self",
    "a \"b\" \\ 'c'",
    "}; fn main() {} //",
    "9 lives",
    "прыжок",
    "\u{202e}evil",
    "a l l",
    "```",
];
/// Every value that tells the constants of a random machine apart.
pub const CODES: std::ops::RangeInclusive<i32> = -2..=2;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Has four parameters, one of each type in the order of [`ParameterType::NAMES`].
pub fn machines() -> impl Strategy<Value = Machine> {
    let actions = || vec(0..3usize, 0..3);
    let condition = (0..4usize, any::<Index>(), 0..3);
    let ends = (prop::option::weighted(0.8, any::<Index>()), any::<Index>());
    (
        subsequence(&NAMES, 1..6),
        vec((actions(), actions()), 6),
        vec((ends, vec(condition, 0..4), -1..=1), 0..12),
        any::<Index>(),
    )
        .prop_map(|(names, actions, transitions, start)| {
            let mut machine = Machine::parse(VOCABULARY).unwrap();
            let count = names.len();
            machine.start = start.index(count);
            let states = names
                .iter()
                .zip(actions)
                .map(|(name, (enter, exit))| MachineState {
                    name: (*name).into(),
                    doc: format!("{name}\n{name}").into(),
                    enter,
                    exit,
                    ..MachineState::default()
                });
            machine.states = states.collect();
            for ((from, to), conditions, priority) in transitions {
                let when = conditions.into_iter().map(|(parameter, test, code)| {
                    let ty = &machine.parameters[parameter].ty;
                    Condition {
                        parameter,
                        test: *test.get(ty.tests()),
                        code: [code % 2, code - 1, code - 1, code][parameter],
                    }
                });
                let transition = Transition {
                    from: from.map(|from| from.index(count)),
                    to: to.index(count),
                    when: when.collect(),
                    priority,
                    origin: Origin::default(),
                };
                machine.transitions.push(transition);
            }
            machine
        })
}

const VOCABULARY: &str = r#"
name = "two\nlines"
parameters = [
  { name = "type", type = "bool" },
  { name = "a.b", type = "int" },
  { name = "a_b", type = "number" },
  { name = "state", type = "choice", choices = ["none", "None", "3"] },
]
actions = [{ name = "go" }, { name = "Go" }, { name = "self" }]
states = [{ name = "idle" }]
"#;

/// The codes of the four parameters, in every combination that matters.
pub fn all_codes() -> impl Iterator<Item = [i32; 4]> {
    let numbers = CODES.flat_map(|int| CODES.map(move |number| (int, number)));
    numbers.flat_map(|(int, number)| (0..6).map(move |few| [few / 3, int, number, few % 3]))
}
