//! The flags that every command shares, and the list of commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use store::ViewMode;

const EXAMPLES: &str = "\
Examples:
  shoalshift                                Play, from the title screen
  shoalshift --game-level 4                 Start on the fifth floor
  shoalshift my.floor --edit                Open a floor in the editor
  shoalshift check my.game                  Find every problem in a game
  shoalshift replay one.floor one.inputs    Play recorded inputs with no window
  shoalshift map one.floor --out one.png    Draw a floor

Exit codes: 0 yes; 1 a clean no (not won, unsolvable, problems found); 2 bad input.";

/// A puzzle platformer in black and white, with its editor and tools.
///
/// With no command it opens the window. The commands need no display.
#[derive(Parser)]
#[command(name = "shoalshift", version, after_help = EXAMPLES)]
pub struct Args {
    /// A .game, a .shoal or a .floor to play at once
    #[arg(conflicts_with = "game")]
    pub file: Option<PathBuf>,
    /// Open the editor in place of playing
    #[arg(long)]
    pub edit: bool,
    /// Watch recorded inputs play the floor, with pause and single step
    #[arg(long, value_name = "INPUTS", conflicts_with = "edit")]
    pub watch: Option<PathBuf>,
    /// Watch the whole game play itself, from the .inputs file beside each floor
    #[arg(long, conflicts_with_all = ["edit", "watch"])]
    pub tour: bool,

    /// The game to use: a .game, a .shoal, a .floor, or a built-in game's name (also -game)
    #[arg(long, global = true, value_name = "FILE", help_heading = SHARED)]
    pub game: Option<PathBuf>,
    /// The floor to start on, from 0, locked or not (also -game_level)
    #[arg(long, global = true, value_name = "N", help_heading = SHARED)]
    #[arg(alias = "game_level", allow_negative_numbers = true, value_parser = floor_index)]
    pub game_level: Option<usize>,
    /// The view to start in
    #[arg(long, global = true, help_heading = SHARED, ignore_case = true)]
    #[arg(value_parser = one_of(&ViewMode::NAMES, &ViewMode::ALL))]
    pub view: Option<ViewMode>,
    /// The folder of config.toml, saves, games and mods
    #[arg(long, global = true, value_name = "DIR", help_heading = SHARED)]
    pub home: Option<PathBuf>,
    /// A config to lay over home's: TOML, or an item list named .cfg or .xml
    #[arg(long, global = true, value_name = "FILE", help_heading = SHARED)]
    pub config: Option<PathBuf>,
    /// Also load this mod: a folder or a zip file (repeatable)
    #[arg(long = "mod", global = true, value_name = "DIR", help_heading = SHARED)]
    pub mods: Vec<PathBuf>,
    /// Change floors with this mutator first, for commands such as check and solve (repeatable)
    #[arg(long, global = true, value_name = "ID", help_heading = SHARED)]
    pub mutator: Vec<String>,
    /// Print one JSON value in place of text
    #[arg(long, global = true, help_heading = SHARED)]
    pub json: bool,
    /// Log what the game does to stderr
    #[arg(long, short, global = true, help_heading = SHARED)]
    pub verbose: bool,

    #[command(subcommand)]
    pub command: Option<Command>,
}

const SHARED: &str = "Options for every command";

#[derive(Subcommand)]
pub enum Command {
    Config(super::config::Command),
    Machine(super::machine::Command),
    Check(super::check::Command),
    Pack(super::pack::Command),
    Replay(super::replay::Command),
    Map(super::pictures::Map),
    Sheet(super::pictures::Sheet),
    Curve(super::curve::Command),
    Solve(super::solve::Command),
    #[command(alias = "analyze")]
    Analyse(super::analyse::Command),
    Generate(super::generate::Command),
    Content(super::content::Command),
    Definitions(super::definitions::Command),
    Reference(super::reference::Command),
    Import(super::exchange::Import),
    Export(super::exchange::Export),
    Host(super::party::Host),
    Join(super::party::Join),
    Completions(super::install::Completions),
    Man(super::install::Man),
    PackageFiles(super::install::PackageFiles),
}

impl Args {
    /// Exits with 2 on a mistake, and with 0 after `--help` or `--version`.
    pub fn read(args: impl Iterator<Item = OsString>) -> Self {
        let mut are_flags = true;
        Self::parse_from(args.map(|arg| {
            are_flags &= arg != "--";
            let name = arg.as_encoded_bytes().split(|&byte| byte == b'=').next();
            let has_one_dash = matches!(name, Some(b"-game" | b"-game_level" | b"-game-level"));
            let mut doubled = OsString::from(if are_flags && has_one_dash { "-" } else { "" });
            doubled.push(arg);
            doubled
        }))
    }

    /// The game that FILE or `--game` names.
    pub fn chosen_game(&self) -> Option<&Path> {
        self.file.as_deref().or(self.game.as_deref())
    }
}

fn floor_index(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .map_err(|_| "floors are counted in whole numbers from 0")
}

/// An argument that is one of `names`, and means the value in the same place.
pub fn one_of<T: Copy + Send + Sync>(
    names: &'static [&'static str],
    values: &'static [T],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|word| {
        let place = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&word));
        place.map(|place| values[place]).ok_or("unknown word")
    })
}
