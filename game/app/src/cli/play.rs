//! No subcommand: open the window.

use shell::{Launch, Start};
use store::{Game, Location};

use super::Context;
use super::args::Args;
use super::report::{Outcome, Report};

pub fn run(args: &Args, mut context: Context) -> Outcome {
    let config = &mut context.config;
    let game = config.open_game()?;
    if game.is_lone_floor() && args.chosen_game().is_some() {
        // A config's `game_level` is about some other game.
        config.choose_level(args.game_level);
    }
    game.warnings().iter().for_each(|each| log::warn!("{each}"));
    config.check_launch(&game)?;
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
