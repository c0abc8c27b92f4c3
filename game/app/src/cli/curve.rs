//! `curve`: solves every floor of a game, and draws how long the solutions are.

use std::path::PathBuf;

use engine::Problem;
use scene::curve::{self, FloorGroup, SolutionLength};

use super::context::{Loader, in_file};
use super::report::BadInput;
use super::solve::{Limits, describe};
use super::{Context, Outcome, check_output, pictures};

/// Draw a game's difficulty curve: the shifts and moves that each floor takes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift curve my.game --out curve.png")]
pub struct Command {
    /// The game to measure; by default, the one that would be played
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
        let (context, game) = &context.game(self.game.as_deref())?;
        let loose = (&game.name, 0..game.floors.len());
        let realities = game
            .groups()
            .map(|(reality, floors)| (&reality.name, floors));
        let loader = context.loader(game);
        let mut groups = Vec::new();
        for (name, floors) in [loose].into_iter().chain(realities) {
            if floors.is_empty() {
                continue;
            }
            let floors = floors.map(|index| self.measure(&loader, index));
            let name = name.clone();
            let floors = floors.collect::<Result<_, _>>()?;
            groups.push(FloorGroup { name, floors });
        }
        pictures::write(&self.out, &curve::picture(&groups, &context.strings()))
    }

    fn measure(&self, loader: &Loader, index: usize) -> Result<SolutionLength, BadInput> {
        let game = loader.game;
        let mut floor = game.floor(index)?;
        let file = game.location_of(index)?;
        let setup = loader.setup(index, &mut floor)?;
        let report = solver::solve(&floor, &setup, &self.limits.options())
            .map_err(|all| in_file(all, &file))?;
        match &report.solution {
            Some(way) => Ok(SolutionLength {
                shifts: way.shifts,
                moves: way.moves(),
            }),
            None => Err(Problem::new(describe(&report)).in_file(&file).into()),
        }
    }
}
