//! The state machine of a type whose script says `machine = "crab.machine"`.
//!
//! The state is the field `state`, so it is rewound and solved like any other. Parameters are the
//! type's fields, by path, and actions are its functions. The machine steps after `on_update`.

use engine::machine::{Interpreter, Machine, ParameterType};
use engine::{
    Callback, Field, FieldType, Group, Handle, Hook, Kind, Logic, Problem, Role, Text, Value,
};
use rules::{DraftMachines, Kinds, Play};
use store::Location;

use crate::script::Script;

const STATE: &str = "state";

pub(crate) struct MachineRunner {
    pub file: Location,
    interpreter: Interpreter,
}

impl MachineRunner {
    /// Reads the machine that the script names, unless the editor has a draft of it.
    pub fn open(script: &Script, file: &Location, drafts: &DraftMachines) -> Result<Self, Problem> {
        let machine = match drafts.get(&file.identity()) {
            Some(draft) => draft.clone(),
            None if file.is_file() => file.parse(Machine::parse)?,
            None => {
                let cause = format!("value error: the machine {file} does not exist");
                return Err(script.blame(&["machine"], cause));
            }
        };
        Ok(Self {
            file: file.clone(),
            interpreter: Interpreter::new(machine),
        })
    }

    /// Gives the kind its `state`, and finds each parameter and action that it cannot supply.
    pub fn fit(&self, kinds: &mut Kinds, kind: Kind, script: &Script) -> Vec<Problem> {
        let machine = self.interpreter.machine();
        let names: Vec<Text> = machine.states.iter().map(|it| it.name.clone()).collect();
        let start = Value::Text(names[machine.start].clone());
        let doc = "Its state in its machine.";
        let field = Field::new(STATE, FieldType::Choice(names), Role::Setting, doc);
        if let Err(taken) = kinds.declare(kind, field, &start) {
            return vec![script.blame(&["machine"], format!("value error: {}", taken.cause))];
        }
        let _every_kind_has_it = kinds.set_default(kind, Group::NAMES[0], &Value::Bool(true));

        let id = kinds.id(kind);
        let parameters = machine.parameters.iter().filter_map(|parameter| {
            let name = &parameter.name;
            let wanted = parameter.ty.describe();
            let cause = match kinds
                .field(kind, name)
                .map(|at| &kinds.fields(kind)[at.index()].ty)
            {
                Ok(ty) if supplies(ty, &parameter.ty) => return None,
                Ok(ty) => format!("type error: `{name}` is {wanted} here, but {ty} in {id}"),
                Err(unknown) => unknown.to_string(),
            };
            Some(Problem::new(cause).on_line(parameter.origin.line))
        });
        let actions = machine.actions.iter().filter_map(|action| {
            let name = &action.name;
            let inherits = kinds.logic(kind).iter().any(|logic| logic.defines(name));
            let cause = format!("value error: {id} has no function `{name}`");
            let problem = Problem::new(cause).on_line(action.origin.line);
            (!inherits && !script.defines(name)).then_some(problem)
        });
        parameters
            .chain(actions)
            .map(|it| it.in_file(&self.file))
            .collect()
    }

    pub fn hook(&self, play: &mut Play, me: Handle, hook: Hook) {
        let outcome = match hook {
            Hook::Init => self.begin(play, me),
            Hook::Update => self.step(play, me),
            _ => Ok(()),
        };
        if let Err(problem) = outcome {
            play.fail(problem.in_file(&self.file));
        }
    }

    /// Enters the state that the thing starts in.
    fn begin(&self, play: &mut Play, me: Handle) -> Result<(), Problem> {
        let machine = self.interpreter.machine();
        let state = state_of(play, me).and_then(|name| machine.state(&name));
        self.perform(play, me, state.map_or(&[], |at| &machine.states[at].enter))
    }

    fn step(&self, play: &mut Play, me: Handle) -> Result<(), Problem> {
        let Some(state) = state_of(play, me) else {
            return Ok(());
        };
        let value = |path: &str| play.get_path(me, path).ok();
        let Some(change) = self.interpreter.step_by_name(&state, value)? else {
            return Ok(());
        };
        let states = &self.interpreter.machine().states;
        self.perform(play, me, &states[change.from].exit)?;
        let entered = Value::Text(states[change.to].name.clone());
        play.set_path(me, STATE, &entered).map_err(Problem::new)?;
        self.perform(play, me, &states[change.to].enter)
    }

    fn perform(&self, play: &mut Play, me: Handle, actions: &[usize]) -> Result<(), Problem> {
        actions.iter().try_for_each(|&action| {
            let name = &self.interpreter.machine().actions[action].name;
            play.call(Callback::new(Some(me), name))
                .map_err(Problem::new)
        })
    }
}

/// `None` once the thing has been removed.
fn state_of(play: &Play, me: Handle) -> Option<Text> {
    match play.get_path(me, STATE) {
        Ok(Value::Text(name)) if !play.is_leaving(me) => Some(name),
        _ => None,
    }
}

/// Whether every value of such a field is one of such a parameter.
fn supplies(field: &FieldType, parameter: &ParameterType) -> bool {
    match (field, parameter) {
        (FieldType::Bool, ParameterType::Bool)
        | (FieldType::Int(_), ParameterType::Int | ParameterType::Number)
        | (FieldType::Number(_), ParameterType::Number) => true,
        (FieldType::Choice(own), ParameterType::Choice(words)) => {
            own.iter().all(|word| words.contains(word))
        }
        _ => false,
    }
}
