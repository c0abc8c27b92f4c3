//! No subcommand: open the window.

use engine::Problem;
use shell::{Launch, Start};
use store::{Game, Location};

use super::Context;
use super::args::Args;
use super::report::{BadInput, Outcome, Report};

pub fn run(args: &Args, mut context: Context) -> Outcome {
    let config = &mut context.config;
    let game = config.open_game()?;
    if game.is_lone_floor() && args.chosen_game().is_some() {
        // A config's `game_level` is about some other game.
        config.choose_level(args.game_level);
    }
    game.warnings().iter().for_each(|each| log::warn!("{each}"));
    config.check_launch(&game)?;
    if args.edit && !config.has_editor() {
        return Err(Problem::new(format!("\"{}\" has no editor", game.name)).into());
    }
    // An author may open the editor to take a mod's things out.
    let mut unmet = context.mods.unmet_by(&game);
    let is_packed = game.location().pack().is_some();
    unmet.extend(context.mods.problems().filter(|_| is_packed).cloned());
    if !unmet.is_empty() && !args.edit {
        return Err(BadInput(unmet));
    }
    let chosen = config.game_level.map(|number| game.by_number()[number]);
    let index = chosen.unwrap_or(game.start_level);
    let start = match &args.watch {
        Some(inputs) => Start::Watch(index, Location::typed(inputs).recording()?),
        None if args.tour => Start::Tour(chosen.unwrap_or(0)),
        None if args.edit => Start::Edit(index),
        None if config.game_level.is_some() || args.chosen_game().is_some() => Start::Play(index),
        None => Start::Title,
    };
    open(context, game, start)
}

pub fn open(
    Context {
        home, config, mods, ..
    }: Context,
    game: Game,
    start: Start,
) -> Outcome {
    crate::window::run(Launch {
        mods,
        home,
        config,
        game,
        start,
    })?;
    Ok(Report::silent())
}
