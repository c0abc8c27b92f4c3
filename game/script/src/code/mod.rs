//! From a script's text to bytecode that the budget can always stop.
//!
//! Luau hands control back only at a call, a return or the end of a loop, and its operators run
//! unseen. Its safe interface has no hook for anything finer. So each script is compiled here, and
//! its bytecode given the missing steps before it is loaded.
//!
//! The format is that of `Bytecode.h` in the Luau release that `Cargo.lock` names.

mod calls;
mod chunk;
mod detours;
mod instruction;

use engine::{Problem, Text};
use mlua::chunk::Compiler;

pub(crate) use calls::MethodCall;
use chunk::Chunk;

use crate::{fault, library};

/// A global function that detours call. No script can spell one as a name.
#[derive(Clone, Copy)]
pub(crate) enum Helper {
    /// Is given the result of each `..`.
    Joined,
    /// Stands in for `^`.
    Power,
    /// Is given what a `for … in` loop runs over, in a watched script.
    Iterated,
}

impl Helper {
    const ALL: [Self; 3] = [Self::Joined, Self::Power, Self::Iterated];

    pub fn name(self) -> &'static str {
        ["(joined)", "(power)", "(iterated)"][self as usize]
    }
}

pub(crate) struct Compiled {
    pub bytecode: Vec<u8>,
    pub outline: Outline,
}

/// What can be told of a script without running it.
pub(crate) struct Outline {
    /// Every name and piece of text in it, but not its comments.
    pub words: Vec<Text>,
    pub calls: Vec<MethodCall>,
}

/// `is_watched` adds the calls to [`Helper::Iterated`].
pub(crate) fn compile(source: &str, is_watched: bool) -> Result<Compiled, Problem> {
    // Luau runs these itself unless told not to, and would pass over ours.
    let compiler = Compiler::new().set_disabled_builtins(library::replaced_builtins());
    let plain = compiler.compile(source).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => fault::syntax(&message),
        other => fault::problem(&other),
    })?;
    let unreadable = || Problem::new("syntax error: the script is too complex to be run safely");
    let mut chunk = Chunk::read(&plain).ok_or_else(unreadable)?;
    let words = chunk.strings.iter().map(|it| String::from_utf8_lossy(it));
    let words: Vec<Text> = words.map(|word| Text::new(&word)).collect();
    let calls = chunk.functions.iter();
    let calls = calls.flat_map(|it| calls::find(it, &words)).collect();

    let names = Helper::ALL.map(|helper| chunk.add_string(helper.name()));
    for function in &mut chunk.functions {
        detours::add(function, names, is_watched).ok_or_else(unreadable)?;
    }
    Ok(Compiled {
        bytecode: chunk.write(),
        outline: Outline { words, calls },
    })
}
