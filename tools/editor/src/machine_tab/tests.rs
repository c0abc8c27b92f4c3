//! The Machine tab inside the whole game, driven by device events and judged by what it saves.

use std::fs;

use engine::Cell;
use engine::machine::{Machine, ParameterType};
use proptest::collection::vec;
use proptest::sample::select;
use rstest::rstest;
use rules::DiverMachine;
use shell::Start;
use ui::input::Event;
use ui::paint::vec2;

use crate::main_view::driver::{ROOM, TestDriver};

/// Fitted at the largest scale, its nodes lie where [`points`] says.
const CRAB: &str = r#"# Sideways.
name   = "Crab"
shell = "blue"
any_at = [0, 6]
parameters = [
  { name = "near", type = "bool" }, # within a cell
  { name = "mood", type = "choice", choices = ["calm", "cross"] },
]
actions = [{ name = "snap" }]
states = [
  { name = "asleep", at = [0, 0] },
  { name = "awake",  at = [12, 0], enter = ["snap"] }, # careful
]
transitions = [
  { from = "asleep", to = "awake", when = ["near", "mood == cross"] },
]
"#;
const TO_THE_TAB: &str = "PageDown PageDown";

fn with_crab() -> TestDriver {
    let author = TestDriver::editing(ROOM);
    fs::write(author.beside("crab.machine"), CRAB).unwrap();
    let mut author = author.restarts(Start::Edit(0));
    author.does(TO_THE_TAB).does("E");
    author
}

/// Points at a place of [`CRAB`], in steps of its grid.
fn points(author: &mut TestDriver, x: f32, y: f32) -> &mut TestDriver {
    let at = vec2(494.0, 353.0) + 24.0 * vec2(x - 6.0, y - 3.0);
    author.sends(&[Event::Pointer(at)])
}

fn text(author: &TestDriver, file: &str) -> String {
    fs::read_to_string(author.beside(file)).unwrap()
}

fn saves(author: &mut TestDriver, file: &str) -> Machine {
    Machine::parse(&text(author.does("Ctrl+S"), file)).unwrap()
}

fn links(machine: &Machine) -> Vec<(Option<usize>, usize)> {
    machine
        .transitions
        .iter()
        .map(|it| (it.from, it.to))
        .collect()
}

#[rstest]
#[case::link("Right Right F Left Space", &[(Some(0), 1), (Some(1), 0)])]
#[case::link_from_any_state("Down Down F Right F", &[(Some(0), 1), (None, 1)])]
#[case::link_to_itself("F F", &[(Some(0), 1), (Some(0), 0)])]
#[case::cancel_a_link("F Right Delete", &[(Some(0), 1)])]
#[case::remove_a_transition("] Delete", &[])]
#[case::remove_a_state("Right Right Delete", &[])]
#[case::undo_selects_it_again("] Delete Down Ctrl+Z Delete", &[])]
fn the_keys_edit_transitions(#[case] script: &str, #[case] expected: &[(Option<usize>, usize)]) {
    assert_eq!(
        links(&saves(with_crab().does(script), "crab.machine")),
        expected
    );
}

#[test]
fn the_mouse_moves_links_and_adds_and_each_drag_is_one_step() {
    let mut author = with_crab();
    let mut drag = |from: (f32, f32), to: (f32, f32)| {
        points(&mut author, from.0, from.1).does("+mouse:Left");
        points(points(&mut author, 5.0, 5.0), to.0, to.1).does("-mouse:Left");
    };
    drag((12.0, 0.0), (12.0, 2.0));
    drag((15.0, 2.0), (0.0, 0.0));
    drag((3.0, 6.0), (12.0, 8.0));
    points(&mut author, 20.0, 5.0).does("mouse:Left mouse:Left");
    let machine = saves(&mut author, "crab.machine");
    let places: Vec<_> = machine.states.iter().map(|state| state.at).collect();
    assert_eq!(
        places,
        [(0, 0), (12, 2), (12, 8), (20, 5)].map(|(x, y)| Cell::new(x, y))
    );
    assert_eq!(links(&machine), [(Some(0), 1), (Some(1), 0), (None, 2)]);
    author.does("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+S");
    assert_eq!(text(&author, "crab.machine"), CRAB);
}

#[test]
fn a_machine_is_made_and_saved_with_the_pad_alone() {
    let mut author = TestDriver::editing(ROOM);
    // The tab, and from its menu a new machine under the name that is offered.
    author.pads("Y+RT Y+RT Start Right Down Down Down Down A Start");
    // A parameter of the next type, and an action.
    author.pads("LS Down A Right A Down Down A B");
    // A second state, moved down, with the action on entering.
    author.pads("Down Y+A +A Down Down -A LS Down Down Down Down A A B");
    // A transition back, with a condition and a priority.
    author.pads("X Left A A A A Down Down Down Right B Start A");
    let machine = Machine::parse(&text(&author, "crab.machine")).unwrap();
    assert_eq!(machine.parameters[0].ty, ParameterType::Int);
    assert_eq!(machine.states[1].at.y, machine.states[0].at.y + 2);
    assert_eq!(machine.states[1].enter, [0]);
    assert_eq!(links(&machine), [(Some(1), 0)]);
    assert_eq!(
        machine.spell_conditions(&machine.transitions[0]),
        "parameter > 0"
    );
    assert_eq!(machine.transitions[0].priority, 1);
}

#[test]
fn an_unsaved_edit_to_the_diver_takes_effect_in_the_next_play_test() {
    let run = "Tab ~10 +Right ~120 -Right W";
    let mut author = TestDriver::editing(ROOM);
    // The diver now starts in `dead`.
    author
        .does(TO_THE_TAB)
        .does("Down Down Down Down Right Right Right Down Enter Down Down Down Space Esc");
    assert!(!author.does(run).is_told("reached the gate"));
    assert!(
        author
            .does("Tab Ctrl+Z")
            .does(run)
            .is_told("reached the gate")
    );
    assert!(!author.does("Ctrl+S").beside(DiverMachine::FILE).exists());
}

#[test]
fn unsaved_machines_are_offered_back_after_a_crash() {
    let mut author = with_crab();
    author.does("N Q N ~200");
    let mut author = author.restarts(Start::Edit(0));
    assert_eq!(saves(author.does("Enter"), "crab.machine").states.len(), 3);
    let states = saves(&mut author, DiverMachine::FILE).states.len();
    assert_eq!(states, DiverMachine::built_in().states.len() + 1);
}

#[rstest]
#[case::keep_both("Enter", 1)]
#[case::overwrite("Right Enter", 3)]
#[case::reload("Right Right Enter Ctrl+S", 1)]
fn a_machine_changed_on_disk_is_not_overwritten_unasked(
    #[case] answer: &str,
    #[case] states: usize,
) {
    let mut author = with_crab();
    let theirs = "states = [{ name = 'theirs' }]";
    fs::write(author.beside("crab.machine"), theirs).unwrap();
    assert_eq!(text(author.does("N Ctrl+S"), "crab.machine"), theirs);
    assert_eq!(
        saves(author.does(answer), "crab.machine").states.len(),
        states
    );
}

/// Every kind of edit, also in the side panel and with drags left unfinished.
const MOVES: [&str; 22] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "]",
    "N",
    "Ctrl+L",
    "F F",
    "F Right Space",
    "Delete",
    "+Space Down Right -Space",
    "+Space Down Ctrl+Z -Space",
    "Ctrl+Z",
    "Ctrl+Y",
    "] Enter Space Down Space pad:B",
    "] Enter Down Right Space pad:B",
    "Enter Down Down Right pad:B",
    "Enter Down Down Down Down Space Space pad:B",
    "Ctrl+P Down Down Right Space pad:B",
    "Ctrl+P Down Right Right Space pad:B",
    "+mouse:Left",
    "-mouse:Left",
];

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(3))]

    #[test]
    fn any_edits_undo_to_the_original_bytes_and_redo_to_the_final(
        moves in vec((select(&MOVES), -3..15, -1..7), 20..24),
    ) {
        let mut author = with_crab();
        for (script, x, y) in moves {
            points(&mut author, x as f32, y as f32).does(script);
        }
        // A save also closes a text field that the moves have left open.
        author.does("-mouse:Left Ctrl+S");
        let mut after_all = |keys: &str| {
            (0..36).for_each(|_| _ = author.sends(&Event::tap(keys)));
            text(author.does("Ctrl+S"), "crab.machine")
        };
        let last = after_all("Ctrl+Y");
        assert_eq!(after_all("Ctrl+Z"), CRAB);
        assert_eq!(after_all("Ctrl+Y"), last);
        assert!(last.starts_with("# Sideways.") && last.contains("shell = \"blue\""));
    }
}
