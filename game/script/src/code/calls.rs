//! Finds where a function calls methods, and with what, to check scripts beyond what play reaches.

use engine::{Text, Value};

use super::chunk::{Constant, Function};
use super::instruction::*;

/// How far before a call its first argument is sought, in instructions.
const LOOK_BACK: usize = 64;

/// A use of `receiver:method(argument, ..)`.
pub(crate) struct MethodCall {
    pub method: Text,
    /// `None` if it is worked out in play, or the method is taken as a value.
    pub argument: Option<Value>,
    pub line: usize,
}

/// `words` are the strings of the function's chunk.
pub fn find(function: &Function, words: &[Text]) -> Vec<MethodCall> {
    let constant = |place: usize| match *function.constants.get(place)? {
        Constant::String(place) => words.get(place).cloned().map(Value::Text),
        _ => None,
    };
    let listing = listing(&function.code);
    let calls = listing
        .iter()
        .enumerate()
        .filter_map(|(index, &(at, own))| {
            let data = |at: usize| function.code.get(at + 1).copied();
            let loaded = |(at, load): (usize, Instruction)| match load.opcode() {
                LOADN => Some(Value::Int(load.d().into())),
                LOADK => constant(load.d() as usize),
                LOADKX => constant(data(at)? as usize),
                _ => None,
            };
            let (name, argument) = match own.opcode() {
                NAMECALL => {
                    let load = last_write(&listing[..index], own.a().checked_add(2)?);
                    (data(at)?, load.and_then(loaded))
                }
                GETTABLEKS => (data(at)?, None),
                // Its word holds how many names the path has, and then each in ten bits.
                GETIMPORT if data(at)? >> 30 == 2 => (data(at)? >> 10 & 1023, None),
                _ => return None,
            };
            Some(MethodCall {
                method: constant(name as usize)?.as_text()?.into(),
                argument,
                line: function.lines[at] as usize,
            })
        });
    calls.collect()
}

/// The instruction that fills an argument's register, unless a branch chooses among several.
fn last_write(before: &[(usize, Instruction)], register: u8) -> Option<(usize, Instruction)> {
    let near = &before[before.len().saturating_sub(LOOK_BACK)..];
    let fills = |(_, it): &(usize, Instruction)| it.a() == register && !it.is_fast_call();
    let place = near.iter().rposition(fills)?;
    let (at, write) = near[place];
    let mut targets = near[..place].iter().filter_map(|(at, it)| it.target(*at));
    let is_skipped = targets.any(|target| target == at + write.words());
    (!is_skipped).then_some((at, write))
}
