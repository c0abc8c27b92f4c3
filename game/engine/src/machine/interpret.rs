//! Runs a machine straight from its document. The state is the caller's to keep, so one
//! interpreter serves any number of entities, threads and saved moments.

use super::Machine;
use crate::{Problem, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Interpreter {
    machine: Machine,
    /// For each state, the transitions that leave it, in the order in which they are tried.
    leaving: Vec<Vec<usize>>,
}

/// A transition taken.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    machine: &'a Machine,
    pub from: usize,
    pub to: usize,
}

impl<'a> Change<'a> {
    /// What to do, in order: the old state's exit actions, then the new one's enter actions.
    pub fn actions(self) -> impl Iterator<Item = usize> + 'a {
        let states = &self.machine.states;
        let exit = states[self.from].exit.iter();
        exit.chain(&states[self.to].enter).copied()
    }
}

impl Interpreter {
    pub fn new(machine: Machine) -> Self {
        let order = machine.order();
        let leaving = (0..machine.states.len()).map(|state| {
            let leaves = |&at: &usize| machine.transitions[at].leaves(state);
            order.iter().copied().filter(leaves).collect()
        });
        let leaving = leaving.collect();
        Self { machine, leaving }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// One step from `state`. `code` gives the code of a parameter's value, by its place.
    pub fn step(&self, state: usize, mut code: impl FnMut(usize) -> i32) -> Option<Change<'_>> {
        let leaving = self.leaving.get(state)?.iter();
        let mut transitions = leaving.map(|&at| &self.machine.transitions[at]);
        let taken = transitions.find(|transition| {
            let mut conditions = transition.when.iter();
            conditions.all(|condition| condition.holds(code(condition.parameter)))
        })?;
        Some(Change {
            machine: &self.machine,
            from: state,
            to: taken.to,
        })
    }

    /// [`Self::step`] for an owner that knows its state and its parameters by name.
    pub fn step_by_name(
        &self,
        state: &str,
        mut value: impl FnMut(&str) -> Option<Value>,
    ) -> Result<Option<Change<'_>>, Problem> {
        let names = self.machine.states.iter().map(|state| state.name.as_str());
        let unknown = || Problem::unknown("state", state, names);
        let state = self.machine.state(state).ok_or_else(unknown)?;
        let mut mistake = None;
        let change = self.step(state, |at| {
            let parameter = &self.machine.parameters[at];
            let given = value(&parameter.name).unwrap_or_default();
            parameter.ty.encode(&given).unwrap_or_else(|| {
                let name = &parameter.name;
                let wanted = parameter.ty.describe();
                let cause = format!("the machine's parameter `{name}` is {wanted}, not `{given}`");
                mistake.get_or_insert(Problem::new(cause));
                0
            })
        });
        mistake.map_or(Ok(change), Err)
    }
}
