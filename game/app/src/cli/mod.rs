//! The command line. Each subcommand has a file that holds its arguments and returns a [`Report`];
//! only this module and `report` print or choose an exit code.

mod args;
mod config;
mod machine;
mod report;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use store::{Config, Home};

use args::{Args, Command};
use report::{Outcome, Report};

/// What every command starts from.
struct Context {
    home: Home,
    config: Config,
}

pub fn run(args: impl Iterator<Item = OsString>) -> ExitCode {
    let args = Args::read(args);
    start_logging(args.verbose);
    report::finish(dispatch(&args), args.json)
}

fn dispatch(args: &Args) -> Outcome {
    let context = Context::new(args)?;
    match &args.command {
        None => Ok(Report::silent()),
        Some(Command::Machine(command)) => command.run(),
        Some(Command::Config(command)) => command.run(&context),
    }
}

impl Context {
    fn new(args: &Args) -> Result<Self, engine::Problem> {
        let home = Home::find(args.home.as_deref())?;
        let mut config = Config::load(&home, args.config.as_deref())?;
        config.warnings.iter().for_each(|each| log::warn!("{each}"));
        if let Some(game) = args.chosen_game() {
            config.choose_game(game);
        }
        if args.game_level.is_some() {
            config.choose_level(args.game_level);
        }
        config.view.mode = args.view.unwrap_or(config.view.mode);
        Ok(Self { home, config })
    }
}

/// Warnings always reach stderr, and with `--verbose` so does what the game is doing. The
/// libraries' own chatter, such as a missing pad, waits for `--verbose` too.
fn start_logging(verbose: bool) {
    use log::LevelFilter::{Info, Off, Warn};
    let (ours, libraries) = if verbose { (Info, Warn) } else { (Warn, Off) };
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
        "view",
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
