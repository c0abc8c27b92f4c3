//! State machines: the document, its `.machine` file, an interpreter and a generator of Rust.
//!
//! In one step a machine takes at most one transition: of those that leave its state and whose
//! conditions all hold, the one of highest priority, and of equals the one listed first. A
//! transition from any state leaves every state but the one that it leads to.
//!
//! States, parameters and actions are referred to by their places in their lists. Those are always
//! in range, so long as entries are removed only through the methods here.

mod arrange;
mod condition;
mod interpret;
mod names;
mod read;
mod rust;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod warnings;
mod write;

use std::sync::Arc;

pub use condition::{Condition, Parameter, ParameterType, Test};
pub use interpret::{Change, Interpreter};
pub use names::{is_name, is_word};
pub use warnings::Warning;

use crate::{Cell, Problem, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    pub name: Text,
    pub parameters: Vec<Parameter>,
    pub actions: Vec<Action>,
    /// Never empty.
    pub states: Vec<MachineState>,
    pub start: usize,
    pub transitions: Vec<Transition>,
    /// Where the editor draws the node that transitions from any state leave.
    pub any_at: Cell,
    pub source: Source,
}

/// Something that the machine's owner does when told to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Action {
    pub name: Text,
    pub doc: Text,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MachineState {
    pub name: Text,
    pub doc: Text,
    /// The middle of its node, in steps of the editor's grid.
    pub at: Cell,
    pub enter: Vec<usize>,
    pub exit: Vec<usize>,
    /// The machine's owner can put it here with no transition, so it is never unreachable.
    pub forced: bool,
    /// For an owner with behaviours of its own: the one that it has in this state.
    pub acts_as: Option<Text>,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transition {
    /// `None` is any state.
    pub from: Option<usize>,
    pub to: usize,
    /// All must hold. With none, it is always taken.
    pub when: Vec<Condition>,
    pub priority: i32,
    pub origin: Origin,
}

/// Where an entry was read from, so that its comments follow it. The default is a new entry's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    entry: Option<usize>,
    pub line: Option<usize>,
}

/// The text that a machine was read from. It plays no part in comparing machines.
#[derive(Clone, Debug, Default)]
pub struct Source {
    text: Arc<str>,
    unknown_keys: Arc<[Problem]>,
    names_start: bool,
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Transition {
    pub const PRIORITIES: std::ops::RangeInclusive<i32> = -999..=999;

    pub fn leaves(&self, state: usize) -> bool {
        self.from.map_or(self.to != state, |from| from == state)
    }
}

impl Machine {
    /// The newest version of the file that this release reads, and the one that it writes.
    pub const FORMAT: u32 = 1;
    /// Also the most parameters, actions, and words of a choice: each fits a byte.
    pub const MAX_STATES: usize = 256;
    pub const MAX_TRANSITIONS: usize = 1024;
    /// The most conditions of a transition, and the most actions on entering or leaving a state.
    pub const MAX_CONDITIONS: usize = 16;
    /// A node's width and height, in steps of the editor's grid.
    pub const NODE: Cell = Cell::new(6, 2);

    /// A machine that rests in its one state.
    pub fn new(name: &str, state: &str) -> Self {
        let first = MachineState {
            name: state.into(),
            ..MachineState::default()
        };
        let mut machine = Self {
            name: name.into(),
            parameters: Vec::new(),
            actions: Vec::new(),
            states: vec![first],
            start: 0,
            transitions: Vec::new(),
            any_at: Cell::default(),
            source: Source::default(),
        };
        machine.arrange();
        machine
    }

    pub fn state(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state.name == name)
    }

    /// The transitions' places, in the order in which they are tried.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.transitions.len()).collect();
        order.sort_by_key(|&at| std::cmp::Reverse(self.transitions[at].priority));
        order
    }

    /// Also removes its transitions. The last state stays.
    pub fn remove_state(&mut self, gone: usize) {
        if self.states.len() == 1 {
            return;
        }
        self.states.remove(gone);
        self.transitions.retain_mut(|transition| {
            let from = transition.from.as_mut();
            from.is_none_or(|from| survives(from, gone)) && survives(&mut transition.to, gone)
        });
        if !survives(&mut self.start, gone) {
            self.start = 0;
        }
    }

    /// Also removes the conditions on it.
    pub fn remove_parameter(&mut self, gone: usize) {
        self.parameters.remove(gone);
        for transition in &mut self.transitions {
            let when = &mut transition.when;
            when.retain_mut(|condition| survives(&mut condition.parameter, gone));
        }
    }

    /// Also removes it from every state.
    pub fn remove_action(&mut self, gone: usize) {
        self.actions.remove(gone);
        for state in &mut self.states {
            state.enter.retain_mut(|action| survives(action, gone));
            state.exit.retain_mut(|action| survives(action, gone));
        }
    }
}

/// Keeps `place` pointing at its entry once `gone` has left the list. False if it is that entry.
fn survives(place: &mut usize, gone: usize) -> bool {
    let is_other = *place != gone;
    *place -= usize::from(*place > gone);
    is_other
}
