//! `curve`: solves every floor of a game, and draws how long the solutions are.

use std::path::PathBuf;

use engine::Problem;
use store::{Game, Location};
use view::curve::{self, Effort, Stretch};
use view::strings::Strings;

use super::context::in_file;
use super::report::BadInput;
use super::solve::{Limits, describe};
use super::{Context, Outcome, check_output, pictures};

/// Draw a game's difficulty curve: the shifts and moves that each floor takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift curve my.game --out curve.png")]
pub struct Command {
    /// The .game to measure; by default, the one that would be played
    #[arg(id = "of", value_name = "GAME")]
    game: Option<PathBuf>,
    /// The image to write
    #[arg(long, value_name = "X.png")]
    out: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        check_output(&self.out)?;
        let game = match &self.game {
            Some(path) => Game::open(Location::typed(path))?,
            None => context.config.open_game()?,
        };
        let loose = (&game.name, 0..game.floors.len());
        let realities = game
            .groups()
            .map(|(reality, floors)| (&reality.name, floors));
        let mut stretches = Vec::new();
        for (name, floors) in [loose].into_iter().chain(realities) {
            if floors.is_empty() {
                continue;
            }
            let floors = floors.map(|index| self.measure(context, &game, index));
            let (name, floors) = (name.clone(), floors.collect::<Result<_, _>>()?);
            stretches.push(Stretch { name, floors });
        }
        let (strings, _) = Strings::load(&context.mods, &context.config.view.language);
        pictures::write(&self.out, &curve::picture(&stretches, &strings))
    }

    fn measure(&self, context: &Context, game: &Game, index: usize) -> Result<Effort, BadInput> {
        let (mut floor, file) = (game.floor(index)?, game.location_of(index)?);
        let setup = context.setup(game, index, &mut floor).map_err(BadInput)?;
        let report = solver::solve(&floor, &setup, &self.limits.options())
            .map_err(|all| in_file(all, &file))?;
        match &report.solution {
            Some(way) => Ok(Effort {
                shifts: way.shifts,
                moves: way.moves(),
            }),
            None => Err(Problem::new(describe(&report)).in_file(&file).into()),
        }
    }
}
