//! The command line. Each subcommand has a file that holds its arguments and returns a [`Report`];
//! only this module and `report` print or choose an exit code.

mod analyse;
mod args;
mod check;
mod config;
mod content;
mod context;
mod curve;
mod definitions;
mod exchange;
mod generate;
mod install;
mod machine;
mod pack;
mod party;
mod pictures;
mod play;
mod reference;
mod replay;
mod report;
mod solve;
mod standalone;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use engine::Problem;

use args::{Args, Command};
use context::Context;
use report::{Outcome, Report};

pub fn run(args: impl Iterator<Item = OsString>) -> ExitCode {
    let args = Args::read(args);
    start_logging(args.verbose);
    let outcome = dispatch(&args);
    #[cfg(windows)]
    if let (None, Err(report::BadInput(problems))) = (&args.command, &outcome) {
        let lines: Vec<_> = problems.iter().map(Problem::to_string).collect();
        crate::native::show_if_unseen(&lines.join("\n"));
    }
    report::finish(outcome, args.json)
}

fn dispatch(args: &Args) -> Outcome {
    let context = Context::new(args)?;
    match &args.command {
        None => play::run(args, context),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Man(command)) => command.run(),
        Some(Command::PackageFiles(command)) => command.run(),
        Some(Command::Machine(command)) => command.run(),
        Some(Command::Host(command)) => command.run(context),
        Some(Command::Join(command)) => command.run(context),
        Some(Command::Config(command)) => command.run(&context),
        Some(Command::Check(command)) => command.run(&context),
        Some(Command::Pack(command)) => command.run(&context),
        Some(Command::Replay(command)) => command.run(&context),
        Some(Command::Solve(command)) => command.run(&context),
        Some(Command::Analyse(command)) => command.run(&context),
        Some(Command::Generate(command)) => command.run(&context),
        Some(Command::Content(command)) => command.run(&context),
        Some(Command::Map(command)) => command.run(&context),
        Some(Command::Curve(command)) => command.run(&context),
        Some(Command::Sheet(command)) => command.run(&context),
        Some(Command::Definitions(command)) => command.run(),
        Some(Command::Reference(command)) => command.run(&context),
        Some(Command::Import(command)) => command.run(&context),
        Some(Command::Export(command)) => command.run(),
    }
}

/// Refuses an `--out` that is surely a slip, since it would replace an author's work.
fn check_output(path: &Path) -> Result<(), Problem> {
    let file = store::Location::disk(path);
    let authored = ["floor", "game", "machine", "toml", "luau", "sav"];
    if file.is_file() && authored.iter().any(|each| file.has_extension(each)) {
        return Err(Problem::new("--out would write over this; choose another name").in_file(file));
    }
    Ok(())
}

/// Warnings always reach stderr, and with `--verbose` so does what the game is doing. The
/// libraries' own chatter, such as a missing pad, waits for `--verbose` too.
fn start_logging(verbose: bool) {
    use log::LevelFilter::{Info, Off, Warn};
    let ours = if verbose { Info } else { Warn };
    let libraries = if verbose { Warn } else { Off };
    let mut logger = env_logger::Builder::new();
    logger.filter_level(libraries);
    for name in [
        "shoalshift",
        "engine",
        "rules",
        "store",
        "script",
        "solver",
        "convert",
        "party",
        "ui",
        "session",
        "scene",
        "shell",
        "editor",
    ] {
        logger.filter_module(name, ours);
    }
    logger.format(|out, record| match record.level() {
        log::Level::Error => writeln!(out, "error: {}", record.args()),
        log::Level::Warn => writeln!(out, "warning: {}", record.args()),
        _ => writeln!(out, "{}", record.args()),
    });
    logger.init();
}
