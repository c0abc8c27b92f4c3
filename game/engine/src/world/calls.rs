//! Calls that are kept for later, as data: an entity, a function's id and up to four values.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Method, Shared, World};
use crate::{Handle, Problem, StateKey, Text, Value};

pub const MOST_ARGUMENTS: usize = 4;
/// How deep events and creations may set off one another.
pub(super) const DEEPEST_CALL: usize = 32;
/// How many tasks and event handlers may run in one tick.
const MOST_CALLS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    #[error("value error: there is no function `{0}`")]
    UnknownFunction(Text),
    #[error("value error: at most {MOST_ARGUMENTS} arguments can be bound, not {0}")]
    TooManyArguments(usize),
    #[error("value error: a task runs 1 to 60 times a second, not {0}")]
    Frequency(u32),
    #[error("value error: there is no event `{0}`")]
    UnknownEvent(Text),
    #[error("the entity has been removed")]
    Gone,
}

/// Names a function to the scheduler or to an event.
#[derive(Clone, Copy, Debug)]
pub struct Callback<'a> {
    pub owner: Option<Handle>,
    pub function: &'a str,
    pub arguments: &'a [Value],
}

impl<'a> Callback<'a> {
    /// An entity's function, or with no `owner` one of the level's.
    pub fn new(owner: Option<Handle>, function: &'a str) -> Self {
        Self {
            owner,
            function,
            arguments: &[],
        }
    }

    pub fn method(owner: Handle, function: &'a str) -> Self {
        Self::new(Some(owner), function)
    }

    pub fn free(function: &'a str) -> Self {
        Self::new(None, function)
    }

    pub fn with(self, arguments: &'a [Value]) -> Self {
        Self { arguments, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum FunctionId {
    /// Its place in `METHODS` or `FUNCTIONS`.
    Native(u16),
    /// Which of the owner's scripts has it, and its name there.
    Script(u16, Text),
}

/// A callback that has been resolved. Binding the same target again replaces the earlier one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Target {
    pub owner: Option<Handle>,
    pub function: FunctionId,
}

impl Target {
    pub fn key(&self, arguments: &[Value]) -> StateKey {
        let mut key = StateKey::default();
        match &self.function {
            FunctionId::Native(place) => key.add((*place).into()),
            FunctionId::Script(_, name) => key.add_text(name),
        }
        key.add(self.owner.map_or(u64::MAX, |owner| owner.index() as u64));
        arguments
            .iter()
            .for_each(|argument| key.add_value(argument));
        key
    }
}

/// Bound arguments. Most callbacks have none, which costs no memory.
pub(super) type Arguments = Box<[Value]>;

/// The values of one call: those that were bound, then the event's.
pub(super) type CallValues = SmallVec<[Value; 2 * MOST_ARGUMENTS]>;

impl<S: Shared> World<S> {
    /// Calls a function by name, now.
    pub fn call(&mut self, callback: Callback) -> Result<(), CallError> {
        let (target, arguments) = self.bind(callback)?;
        self.invoke(&target, &arguments);
        Ok(())
    }

    /// Whether it could be called now.
    pub fn check_callback(&self, callback: Callback) -> Result<(), CallError> {
        self.bind(callback).map(drop)
    }

    /// The last script to define the name wins, and any script wins over a built-in function.
    pub(super) fn bind(&self, callback: Callback) -> Result<(Target, Arguments), CallError> {
        let Callback {
            owner,
            function: name,
            arguments,
        } = callback;
        if arguments.len() > MOST_ARGUMENTS {
            return Err(CallError::TooManyArguments(arguments.len()));
        }
        let (scripts, native) = match owner {
            Some(owner) => {
                let info = self.registry.info(self.kind(owner).ok_or(CallError::Gone)?);
                let mut methods = info.prototype.hooks.methods.iter();
                (&info.logic, methods.position(|f| f.0 == name))
            }
            None => (&self.logic, S::FUNCTIONS.iter().position(|f| f.0 == name)),
        };
        let function = match scripts.iter().rposition(|logic| logic.defines(name)) {
            Some(script) => FunctionId::Script(script as u16, name.into()),
            None => {
                let unknown = || CallError::UnknownFunction(name.into());
                FunctionId::Native(native.ok_or_else(unknown)? as u16)
            }
        };
        Ok((Target { owner, function }, arguments.into()))
    }

    /// Whether tasks and events still reach the target: not once its entity has been removed.
    #[inline]
    pub(super) fn is_listening(&self, target: &Target) -> bool {
        target.owner.is_none_or(|owner| !self.is_leaving(owner))
    }

    /// The target, if it is a built-in method of an entity that is listening.
    #[inline]
    pub(super) fn native(&self, target: &Target) -> Option<(Method<S>, Handle)> {
        let (FunctionId::Native(place), Some(me)) = (&target.function, target.owner) else {
            return None;
        };
        let (table, row) = self.locate(me)?;
        let method = table.hooks.methods[usize::from(*place)].1;
        (!table.rows[row].life.is_leaving()).then_some((method, me))
    }

    #[inline]
    pub(super) fn invoke_native(&mut self, (method, me): (Method<S>, Handle), values: &[Value]) {
        self.count_call();
        self.nested(|world| method(world, me, values));
    }

    #[inline]
    fn count_call(&mut self) {
        self.trace.calls += 1;
        if self.trace.calls > MOST_CALLS {
            self.flooded(format_args!("more than {MOST_CALLS} calls in one tick"));
        }
    }

    pub(super) fn invoke(&mut self, target: &Target, values: &[Value]) {
        self.count_call();
        let owner = match target.owner {
            Some(owner) => match self.locate(owner) {
                Some((table, _)) => Some((owner, table.kind)),
                None => return,
            },
            None => None,
        };
        self.nested(|world| match (&target.function, owner) {
            (FunctionId::Native(place), Some((me, kind))) => {
                let methods = world.registry.info(kind).prototype.hooks.methods;
                methods[usize::from(*place)].1(world, me, values);
            }
            (FunctionId::Native(place), None) => S::FUNCTIONS[usize::from(*place)].1(world, values),
            (FunctionId::Script(script, name), _) => {
                let scripts =
                    owner.map_or(&world.logic, |(_, kind)| &world.registry.info(kind).logic);
                let logic = scripts[usize::from(*script)].clone();
                logic.call(world, target.owner, name, values);
            }
        });
    }

    /// Runs `call` one level deeper, unless the world has stopped or that is too deep.
    #[inline]
    pub(super) fn nested(&mut self, call: impl FnOnce(&mut Self)) {
        if self.trace.call_depth >= DEEPEST_CALL {
            self.flooded(format_args!(
                "calls set one another off more than {DEEPEST_CALL} deep"
            ));
        }
        if self.fault.is_none() {
            self.trace.call_depth += 1;
            call(self);
            self.trace.call_depth -= 1;
        }
    }

    #[cold]
    pub(super) fn flooded(&mut self, how: std::fmt::Arguments) {
        self.fail(Problem::new(format!("event flood: {how}")));
    }
}
