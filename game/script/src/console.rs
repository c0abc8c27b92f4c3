//! One line of Luau from the console, run on a level as a hook would be.

use engine::{Handle, Problem};
use rules::Level;

use crate::api::entity_value;
use crate::context::Context;
use crate::own_files::Assets;
use crate::vm::Vm;

/// An expression is printed. The line knows `watched` as `it`. What it prints and plays is the
/// level's report, and after an error the level is of no more use.
pub fn run_line(level: &mut Level, line: &str, watched: Option<Handle>) -> Result<(), Problem> {
    let vm = Vm::current();
    let load = |code: String| vm.load(&format!("local it = ... {code}"));
    let function = load(format!("print({line}\n)")).or_else(|_| load(line.into()));
    let play = level.world_mut();
    play.clear_report();
    let it = watched.map_or(mlua::Value::Nil, entity_value);
    let ran = function
        .and_then(|function| vm.call(&function, Context::Hook(play, &Assets::new()), it, &mut 0));
    match play.fault() {
        Some(in_a_script) => Err(in_a_script.clone()),
        None => ran.map_err(|problem| Problem::new(problem.cause)),
    }
}
