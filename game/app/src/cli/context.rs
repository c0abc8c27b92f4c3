//! What every command starts from: home, the settings in effect and the mods.

use std::path::Path;

use engine::Problem;
use rules::ids;
use rules::{Dimension, Floor, Level, Setup};
use store::{Config, Game, Home, Location, Mods, Pack};
use ui::Strings;

use super::args::Args;
use super::report::BadInput;

#[derive(Clone)]
pub struct Context {
    pub home: Home,
    pub config: Config,
    pub mods: Mods,
    /// The ids that `--mutator` named.
    pub mutators: Vec<String>,
}

/// Readies the floors of one game.
pub struct Loader<'a> {
    context: &'a Context,
    pub game: &'a Game,
    scripts: script::Preparer<'a>,
}

/// A floor named on the command line, ready to load.
pub struct OpenFloor {
    pub file: Location,
    pub floor: Floor,
    pub setup: Setup,
}

impl Context {
    /// A mod that cannot load stays off in the window, but stops a command.
    pub fn new(args: &Args) -> Result<Self, BadInput> {
        let own = std::env::current_exe().unwrap_or_default();
        let standalone = Pack::in_executable(&own)?;
        let own_game = standalone.as_ref().map(Pack::game).transpose()?;
        let home = Home::find(args.home.as_deref(), own_game.as_ref())?;
        let mut config = Config::load(&home, args.config.as_deref(), &editor::SCOPES)?;
        config.standalone = standalone;
        config.warnings.iter().for_each(|each| log::warn!("{each}"));
        if let Some(game) = args.chosen_game() {
            config.choose_game(game);
        }
        if args.game_level.is_some() {
            config.choose_level(args.game_level);
        }
        config.view.mode = args.view.unwrap_or(config.view.mode);

        let mut mods = Mods::load(
            &home,
            &args.mods,
            &config.disabled_mods,
            Some(script::define),
        );
        let may_be_packed = config.standalone.is_some() || config.game.is_some();
        if let Some(Ok(game)) = may_be_packed.then(|| config.open_game()) {
            mods = mods.for_game(&home, &game);
        }
        let problems: Vec<_> = mods.problems().cloned().collect();
        if args.command.is_some() && !problems.is_empty() {
            return Err(BadInput(problems));
        }
        problems.iter().for_each(|each| log::warn!("{each}"));
        let offered = || {
            mods.content()
                .all(ids::MUTATOR)
                .map(|item| item.id().as_str())
        };
        if let Some(id) = args
            .mutator
            .iter()
            .find(|id| !offered().any(|known| known == *id))
        {
            return Err(Problem::unknown("mutator", id, offered()).into());
        }
        Ok(Self {
            home,
            config,
            mods,
            mutators: args.mutator.clone(),
        })
    }

    pub fn loader<'a>(&'a self, game: &'a Game) -> Loader<'a> {
        Loader {
            context: self,
            game,
            scripts: script::Preparer::of(game),
        }
    }

    /// The game at `path`, or else the one that would be played, and this context with its mods.
    pub fn game(&self, path: Option<&Path>) -> Result<(Self, Game), BadInput> {
        let mut context = self.clone();
        if let Some(path) = path {
            context.config.choose_game(path);
            context.config.choose_level(None);
        }
        let game = context.config.open_game()?;
        context.mods = self.mods.for_game(&self.home, &game);
        let problems: Vec<_> = context.mods.problems().cloned().collect();
        let is_whole = problems.is_empty();
        is_whole
            .then_some((context, game))
            .ok_or(BadInput(problems))
    }

    /// The texts, in the player's language.
    pub fn strings(&self) -> Strings {
        shell::language::load(&self.mods, &self.config.view.language).0
    }

    /// If the floor is one of the chosen game's, it has that game's script and parameters.
    pub fn open_floor(&self, path: &Path) -> Result<OpenFloor, BadInput> {
        let file = Location::typed(path);
        let mut floor = file.floor()?;
        for warning in floor.source.warnings() {
            log::warn!("{}", warning.clone().in_file(&file));
        }
        let game = self.config.open_game().ok();
        let within = game.and_then(|game| Some((game.index_of(&file)?, game)));
        let (index, game) = within.unwrap_or_else(|| (0, Game::of_floor(file.clone(), &floor)));
        let setup = self
            .loader(&game)
            .setup(index, &mut floor)
            .map_err(|all| in_file(all, &file))?;
        for absent in setup.absent_things(&floor) {
            log::warn!("{}", absent.in_file(&file));
        }
        Ok(OpenFloor { file, floor, setup })
    }
}

impl Loader<'_> {
    /// What a floor is loaded with, once its dimension's loaders and the mutators have changed it.
    /// Of the system script, only `on_init` is run.
    pub fn setup(&self, index: usize, floor: &mut Floor) -> Result<Setup, Vec<Problem>> {
        self.setup_and_files(index, floor).map(|(setup, _)| setup)
    }

    /// With the scripts and machines that it rests on.
    pub fn setup_and_files(
        &self,
        index: usize,
        floor: &mut Floor,
    ) -> Result<(Setup, Vec<Location>), Vec<Problem>> {
        let context = self.context;
        let game = self.game;
        let mut base = context.mods.setup();
        let tree = context.mods.content();
        Dimension::enter(tree, game.dimension_of(index), |_| false).load(floor, &mut base);
        for mutator in context.mutators.iter().filter_map(|id| tree.find(id)) {
            rules::apply_loader(mutator, floor, &mut base);
        }
        if let Some(file) = &context.config.system_script {
            base.parameters = game.parameters.iter().cloned().collect();
            script::SystemScript::start(file, &mut base.parameters)?;
        }
        let mut prepared = self.scripts.prepare(&base, index, floor);
        let files = std::mem::take(&mut prepared.files);
        Ok((prepared.ready(floor)?, files))
    }
}

impl OpenFloor {
    pub fn level(&self) -> Result<Level, BadInput> {
        Level::load(&self.floor, &self.setup).map_err(|all| in_file(all, &self.file))
    }
}

pub fn in_file(problems: Vec<Problem>, file: &Location) -> BadInput {
    BadInput(
        problems
            .into_iter()
            .map(|each| each.in_file(file))
            .collect(),
    )
}
