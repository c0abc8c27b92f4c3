//! A diver's machine that an author has edited, which runs through the interpreter.
//!
//! The diver that ships runs on `states.rs`, which is generated from the same file that edited
//! machines start from. That file also declares all that a machine can ask of the diver or have it
//! do. Each state of an edited machine *acts as* one of the built-in states, and that is all that
//! physics, the views and scripts see of it.

use std::sync::LazyLock;

use engine::machine::{Interpreter, Machine, Origin};
use engine::{Cell, Problem, Text};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::states::{Action, Parameters};
use super::{Diver, DiverState};

#[derive(Debug, PartialEq)]
pub struct DiverMachine {
    interpreter: Interpreter,
    /// The places of its parameters among the built-in machine's.
    parameters: Vec<usize>,
    actions: Vec<Action>,
    acts_as: Vec<DiverState>,
    /// For each state, the count beyond which no transition tells one `ticks` from the next.
    horizons: Vec<u16>,
    is_edited: bool,
}

impl DiverMachine {
    /// What the file is called, beside a game or a floor, that replaces the built-in machine.
    pub const FILE: &str = "diver.machine";
    /// What a state acts as unless it says, or has the name of a built-in state.
    const PLAIN: DiverState = DiverState::Falling;

    pub fn built_in() -> &'static Machine {
        static MACHINE: LazyLock<Machine> = LazyLock::new(|| {
            let text = include_str!("../../../../../assets/machines/diver.machine");
            Machine::parse(text).expect("the tests read the built-in machine")
        });
        &MACHINE
    }

    /// Refuses a parameter, an action or an `acts_as` that the diver does not have.
    pub fn new(machine: Machine) -> Result<Self, Problem> {
        let known = Self::built_in();
        let parameters = machine.parameters.iter().map(|parameter| {
            let names = known.parameters.iter().map(|it| it.name.as_str());
            let place = find("parameter", &parameter.name, parameter.origin, names)?;
            let name = &parameter.name;
            let ty = &known.parameters[place].ty;
            let mistyped = || Problem::new(format!("the diver's `{name}` is {}", ty.describe()));
            let fitting = Some(place).filter(|_| parameter.ty == *ty);
            fitting.ok_or_else(|| mistyped().on_line(parameter.origin.line))
        });
        let actions = machine.actions.iter().map(|action| {
            let names = known.actions.iter().map(|it| it.name.as_str());
            Ok(Action::ALL[find("action", &action.name, action.origin, names)?])
        });
        let acts_as = machine.states.iter().map(|state| {
            if let Some(name) = &state.acts_as {
                find("state", name, state.origin, DiverState::NAMES.into_iter())?;
            }
            Ok(Self::acts_as(state))
        });
        let horizons = (0..machine.states.len()).map(|state| {
            let leaving = machine.transitions.iter().filter(|it| it.leaves(state));
            let conditions = leaving.flat_map(|transition| &transition.when);
            let timed = conditions.filter(|it| machine.parameters[it.parameter].name == "ticks");
            let last = timed.map(|condition| condition.code + 1).max();
            last.unwrap_or(0).clamp(0, u16::MAX.into()) as u16
        });
        Ok(Self {
            parameters: parameters.collect::<Result<_, _>>()?,
            actions: actions.collect::<Result<_, Problem>>()?,
            acts_as: acts_as.collect::<Result<_, Problem>>()?,
            horizons: horizons.collect(),
            is_edited: !acts_alike(&machine, known),
            interpreter: Interpreter::new(machine),
        })
    }

    pub fn machine(&self) -> &Machine {
        self.interpreter.machine()
    }

    /// Whether it does other things than the built-in machine, wherever its states are drawn.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// The built-in state that moves and draws a diver who is in `state`.
    pub fn acts_as(state: &engine::machine::MachineState) -> DiverState {
        let name = state.acts_as.as_ref().unwrap_or(&state.name);
        let place = DiverState::NAMES.iter().position(|known| known == name);
        place.map_or(Self::PLAIN, |place| DiverState::ALL[place])
    }

    /// The place of the state that the diver is in. The rules and scripts put a diver in built-in
    /// states; it is then in the state of that name, or else in the first that acts as it.
    pub fn state_of(&self, diver: &Diver) -> usize {
        let own = usize::from(diver.node).checked_sub(1);
        if let Some(own) = own.filter(|&own| self.acts_as.get(own) == Some(&diver.state)) {
            return own;
        }
        let fits = |&state: &usize| self.acts_as[state] == diver.state;
        let named = self
            .machine()
            .state(DiverState::NAMES[diver.state as usize]);
        let any = || (0..self.acts_as.len()).find(fits);
        let found = named.filter(fits).or_else(any);
        found.unwrap_or(self.machine().start)
    }

    /// Puts a diver that has just been set down at the machine's start.
    pub(super) fn begin(&self, diver: &mut Diver) {
        self.enter(diver, self.machine().start);
    }

    fn enter(&self, diver: &mut Diver, state: usize) {
        diver.state = self.acts_as[state];
        diver.node = state as u16 + 1;
        diver.timer = self.horizons[state];
    }

    /// Takes a transition if one holds, and gives its actions.
    pub(super) fn step(
        &self,
        diver: &mut Diver,
        given: Parameters,
    ) -> Option<impl Iterator<Item = Action> + use<'_>> {
        let state = self.state_of(diver);
        let is_forced = usize::from(diver.node) != state + 1 || diver.state != self.acts_as[state];
        // The dead stay dead, even where the machine has no state for them.
        if is_forced && diver.state == DiverState::Dead && self.acts_as[state] != diver.state {
            return None;
        } else if is_forced {
            self.enter(diver, state);
        }
        diver.timer = diver.timer.saturating_sub(1);
        let ticks = self.horizons[state].saturating_sub(diver.timer).into();
        let codes = codes(&Parameters { ticks, ..given });
        let code = |parameter: usize| codes[self.parameters[parameter]];
        let change = self.interpreter.step(state, code)?;
        self.enter(diver, change.to);
        Some(change.actions().map(|action| self.actions[action]))
    }
}

fn acts_alike(a: &Machine, b: &Machine) -> bool {
    let bare = |machine: &Machine| {
        let mut bare = machine.clone();
        for state in &mut bare.states {
            state.at = Cell::default();
            state.doc = Text::default();
            state.origin = Origin::default();
        }
        for transition in &mut bare.transitions {
            transition.origin = Origin::default();
        }
        let parameters: Vec<_> = bare.parameters.into_iter().map(|it| it.name).collect();
        let actions: Vec<_> = bare.actions.into_iter().map(|it| it.name).collect();
        (
            parameters,
            actions,
            bare.states,
            bare.start,
            bare.transitions,
        )
    };
    bare(a) == bare(b)
}

fn find<'a>(
    what: &str,
    name: &str,
    origin: Origin,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Problem> {
    let place = known.clone().position(|known| known == name);
    place
        .ok_or_else(|| Problem::unknown(&format!("diver {what}"), name, known).on_line(origin.line))
}

/// In the order of the built-in machine's parameters.
fn codes(given: &Parameters) -> [i32; 14] {
    [
        given.grounded.into(),
        given.afloat.into(),
        given.steering.into(),
        given.rising.into(),
        given.jump.into(),
        given.shift.into(),
        given.shift_done.into(),
        given.any_input.into(),
        given.jump_pressed.into(),
        given.jump_held.into(),
        given.enter_pressed.into(),
        given.ticks,
        given.fall_speed.raw(),
        given.open as i32,
    ]
}

impl Serialize for DiverState {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(*self as u8)
    }
}

impl<'de> Deserialize<'de> for DiverState {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let state = Self::ALL.get(usize::from(u8::deserialize(from)?)).copied();
        state.ok_or_else(|| serde::de::Error::custom("no such state"))
    }
}

#[cfg(test)]
mod tests;
