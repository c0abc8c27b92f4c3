//! `check`: every problem in a game, a floor or a mod, all at once.
//!
//! A file that cannot be read is bad input. One that reads but could not be played is a clean no.

mod findings;
mod floors;

use std::path::{Path, PathBuf};

use engine::Problem;
use store::{Game, Location, Mod};

use super::report::BadInput;
use super::{Context, Outcome, solve};
pub use floors::Checker;
use floors::Purpose;

/// Find every problem in a game, a floor or a mod, and solve each floor
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shoalshift check my.game\n  shoalshift check one.floor --json\n  shoalshift check fins.zip"
)]
pub struct Command {
    /// A .game, a .shoal, a .floor, a mod's folder or zip file, or a built-in game's name; by default the
    /// config's game
    #[arg(value_name = "GAME|FLOOR|MOD")]
    target: Option<PathBuf>,
    #[command(flatten)]
    limits: solve::Limits,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        match self.target.as_deref().and_then(mod_at) {
            Some(path) => self.check_mod(context, path),
            None => self.check_game(context),
        }
    }

    fn check_game(&self, context: &Context) -> Outcome {
        if let Some(target) = &self.target {
            refuse_other_formats(&Location::typed(target))?;
        }
        let (context, game) = context.game(self.target.as_deref())?;
        let mut checker = Checker::new(&context, self.limits.options());
        let unplayable = context.config.check_launch(&game).err();
        checker.findings.problems(unplayable);
        checker.game(&game);
        checker.finish()
    }

    /// The mod is loaded as `--mod` would load it. Its games and rooms are then checked in full.
    fn check_mod(&self, context: &Context, path: &Path) -> Outcome {
        let context = Context {
            mods: context.mods.adding(&context.home, path),
            ..context.clone()
        };
        let failures: Vec<_> = context.mods.problems().cloned().collect();
        if !failures.is_empty() {
            return Err(BadInput(failures));
        }
        let own: Vec<_> = context
            .mods
            .loaded()
            .filter(|it| it.lies_in(path))
            .collect();
        let is_own = |file: &Location| own.iter().any(|it| file.relative_to(it.root()).is_some());
        let mut checker = Checker::new(&context, self.limits.options());
        checker.findings.mods = own.iter().map(|it| it.name().clone()).collect();
        for file in context.mods.games().into_iter().filter(is_own) {
            match Game::open(file) {
                Ok(game) => {
                    checker.findings.problems(game.check_launch().err());
                    checker.game(&game);
                }
                Err(problem) => checker.findings.unreadable.push(problem),
            }
        }
        for file in context.mods.floors().into_iter().filter(is_own) {
            checker.lone_floor(file, Purpose::Room);
        }
        checker.finish()
    }
}

/// The folder or zip file of the mod that `target` means, unless it means a game.
fn mod_at(target: &Path) -> Option<&Path> {
    let typed = Location::disk(target);
    if typed.is_file() && typed.name() == "mod.toml" {
        let folder = target.parent().filter(|it| *it != Path::new(""));
        return Some(folder.unwrap_or(Path::new(".")));
    }
    let holds_one_game = Game::locate(typed.clone(), "") != typed;
    let is_mod = match typed.is_file() {
        true => typed.has_extension("zip"),
        false => !holds_one_game && Mod::is_in_folder(target),
    };
    is_mod.then_some(target)
}

/// These would be read as games, and be blamed for a mistake on their first line.
fn refuse_other_formats(file: &Location) -> Result<(), Problem> {
    let others: [(&[&str], &str); 4] = [
        (&convert::EXTENSIONS, "a map; `import` makes floors of it"),
        (&["luau"], "a script; check a floor or a game that names it"),
        (&["inputs"], "a recording; `replay` plays it"),
        (&["machine"], "a state machine; `machine` checks it"),
    ];
    let mut others = others.into_iter();
    match others.find(|(endings, _)| endings.iter().any(|it| file.has_extension(it))) {
        Some((_, advice)) => Err(Problem::new(format!("this is {advice}")).in_file(file)),
        None => Ok(()),
    }
}
