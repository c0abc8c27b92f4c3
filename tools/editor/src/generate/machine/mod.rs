//! Edits to a state machine. Each keeps it one that can be saved, read back and run.

mod vocabulary;

use engine::machine::{Machine, MachineState, Transition, is_name, is_word};
use engine::{Cell, Text};
use rules::{DiverMachine, DiverState};

pub use vocabulary::{complete_vocabulary, set_action, set_parameter};

use crate::Phrase;
use crate::history::{Edit, Generated};
use crate::machine_draft::{MachineDraft, MachinePart, Node};
use crate::naming::unused_name;

/// How far from the origin a node can be dragged, in steps of the grid.
const FURTHEST: i32 = 10_000;

/// The commands that make `change`, which returns what is selected afterwards.
fn revise(
    chart: &MachineDraft,
    name: Phrase,
    change: impl FnOnce(&mut Machine) -> MachinePart,
) -> Generated<MachineDraft> {
    let old = &chart.machine;
    let mut new = chart.machine.clone();
    let selected = change(&mut new);
    check_limits(&new)?;
    if new == *old {
        return Ok(Edit::nothing());
    }
    Ok(Edit::<MachineDraft>::new(name)
        .setting(|it| &mut it.machine.name, &old.name, new.name)
        .setting(|it| &mut it.machine.start, &old.start, new.start)
        .setting(|it| &mut it.machine.any_at, &old.any_at, new.any_at)
        .changing(
            |it| &mut it.machine.parameters,
            &old.parameters,
            |list| *list = new.parameters,
        )
        .changing(
            |it| &mut it.machine.actions,
            &old.actions,
            |list| *list = new.actions,
        )
        .changing(
            |it| &mut it.machine.states,
            &old.states,
            |list| *list = new.states,
        )
        .changing(
            |it| &mut it.machine.transitions,
            &old.transitions,
            |list| *list = new.transitions,
        )
        .setting(|it| &mut it.view.selected, &chart.view.selected, selected))
}

fn check_limits(machine: &Machine) -> Result<(), Phrase> {
    let named = [
        machine.states.len(),
        machine.parameters.len(),
        machine.actions.len(),
    ];
    let actions = machine
        .states
        .iter()
        .map(|state| state.enter.len().max(state.exit.len()));
    let conditions = machine
        .transitions
        .iter()
        .map(|transition| transition.when.len());
    let counts = [
        (named.into_iter().max(), Machine::MAX_STATES),
        (Some(machine.transitions.len()), Machine::MAX_TRANSITIONS),
        (actions.chain(conditions).max(), Machine::MAX_CONDITIONS),
    ];
    match counts
        .into_iter()
        .find(|(count, most)| *count > Some(*most))
    {
        Some((_, most)) => Err(Phrase::new("machine.refused.most").with("most", most)),
        None => Ok(()),
    }
}

/// Refuses a name that a file cannot hold, or that another entry than `own` has.
fn check_name<'a>(
    name: &str,
    is_word_wanted: bool,
    own: usize,
    names: impl Iterator<Item = &'a Text>,
) -> Result<(), Phrase> {
    let key = match is_word_wanted {
        true if !is_word(name) => "machine.refused.word",
        false if !is_name(name) => "machine.refused.name",
        _ if names
            .enumerate()
            .any(|(at, other)| at != own && other == name) =>
        {
            "machine.refused.taken"
        }
        _ => return Ok(()),
    };
    Err(Phrase::new(key).with("text", name))
}

fn of_state(key: &'static str, chart: &MachineDraft, node: Node) -> Phrase {
    let name = node.map_or("*", |state| &chart.machine.states[state].name);
    Phrase::new(key).with("text", name)
}

fn of_transition(key: &'static str, chart: &MachineDraft, transition: &Transition) -> Phrase {
    of_state(key, chart, transition.from).with("to", &chart.machine.states[transition.to].name)
}

fn within_reach(at: Cell) -> Cell {
    Cell::new(
        at.x.clamp(-FURTHEST, FURTHEST),
        at.y.clamp(-FURTHEST, FURTHEST),
    )
}

/// A state at or below `at`, called `name` or something like it.
pub fn add_state(chart: &MachineDraft, name: &str, at: Cell) -> Generated<MachineDraft> {
    let name = unused_name(name, |name| chart.machine.state(name).is_some());
    check_name(&name, false, 0, std::iter::empty())?;
    revise(
        chart,
        Phrase::new("machine.step.add").with("text", &name),
        |machine| {
            let at = machine.free_place(within_reach(at));
            machine.states.push(MachineState {
                name,
                at,
                ..MachineState::default()
            });
            MachinePart::Node(Some(machine.states.len() - 1))
        },
    )
}

pub fn move_node(chart: &MachineDraft, node: Node, to: Cell) -> Generated<MachineDraft> {
    revise(
        chart,
        of_state("machine.step.move", chart, node),
        |machine| {
            let at = node.map_or(&mut machine.any_at, |state| &mut machine.states[state].at);
            *at = within_reach(to);
            MachinePart::Node(node)
        },
    )
}

pub fn arrange(chart: &MachineDraft) -> Generated<MachineDraft> {
    revise(chart, Phrase::new("machine.step.arrange"), |machine| {
        machine.arrange();
        chart.view.selected
    })
}

pub fn change_state(
    chart: &MachineDraft,
    at: usize,
    mut new: MachineState,
) -> Generated<MachineDraft> {
    let states = &chart.machine.states;
    check_name(&new.name, false, at, states.iter().map(|state| &state.name))?;
    let mut name = of_state("machine.step.change", chart, Some(at));
    if new.name != states[at].name {
        name = Phrase::new("editor.step.rename").with("text", &new.name);
        // A diver's state goes by its name unless it says what it acts as. A new name changes nothing.
        let acted_as = DiverMachine::acts_as(&states[at]);
        if chart.is_diver && DiverMachine::acts_as(&new) != acted_as {
            new.acts_as = Some(DiverState::NAMES[acted_as as usize].into());
        }
    }
    revise(chart, name, |machine| {
        machine.states[at] = new;
        MachinePart::Node(Some(at))
    })
}

pub fn set_start(chart: &MachineDraft, state: usize) -> Generated<MachineDraft> {
    revise(
        chart,
        of_state("machine.step.start", chart, Some(state)),
        |machine| {
            machine.start = state;
            chart.view.selected
        },
    )
}

/// A new transition has no condition yet, so it comes after the others that leave its state.
pub fn link(chart: &MachineDraft, from: Node, to: usize) -> Generated<MachineDraft> {
    let rivals = chart
        .machine
        .transitions
        .iter()
        .filter(|rival| rival.from == from);
    let priority = rivals.map(|rival| rival.priority).min().unwrap_or(0).min(0);
    let transition = Transition {
        from,
        to,
        priority,
        ..Transition::default()
    };
    revise(
        chart,
        of_transition("machine.step.link", chart, &transition),
        |machine| {
            machine.transitions.push(transition);
            MachinePart::Transition(machine.transitions.len() - 1)
        },
    )
}

pub fn change_transition(
    chart: &MachineDraft,
    at: usize,
    mut new: Transition,
) -> Generated<MachineDraft> {
    let (least, most) = Transition::PRIORITIES.into_inner();
    new.priority = new.priority.clamp(least, most);
    revise(
        chart,
        of_transition("machine.step.change_link", chart, &new),
        |machine| {
            machine.transitions[at] = new;
            MachinePart::Transition(at)
        },
    )
}

/// A state goes with its transitions.
pub fn remove(chart: &MachineDraft, part: MachinePart) -> Generated<MachineDraft> {
    match part {
        MachinePart::Whole => Ok(Edit::nothing()),
        MachinePart::Node(None) => Err(Phrase::new("machine.refused.any")),
        MachinePart::Node(_) if chart.machine.states.len() == 1 => {
            Err(Phrase::new("machine.refused.last"))
        }
        MachinePart::Node(Some(state)) => revise(
            chart,
            of_state("machine.step.remove", chart, Some(state)),
            |machine| {
                machine.remove_state(state);
                MachinePart::Whole
            },
        ),
        MachinePart::Transition(at) => {
            let name = of_transition("machine.step.unlink", chart, &chart.machine.transitions[at]);
            revise(chart, name, |machine| {
                MachinePart::Node(machine.transitions.remove(at).from)
            })
        }
    }
}

pub fn rename(chart: &MachineDraft, name: &str) -> Generated<MachineDraft> {
    revise(
        chart,
        Phrase::new("editor.step.rename").with("text", name),
        |machine| {
            machine.name = name.into();
            MachinePart::Whole
        },
    )
}

/// Replaces the entry at `at`, or past the end adds one.
pub fn put<T>(list: &mut Vec<T>, at: usize, entry: T) {
    match list.get_mut(at) {
        Some(old) => *old = entry,
        None => list.push(entry),
    }
}
