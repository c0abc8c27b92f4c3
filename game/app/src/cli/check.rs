//! `check`: every problem in a game or a floor, all at once.
//!
//! A file that cannot be read is bad input. One that reads but could not be played is a clean no.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use engine::Problem;
use rules::{Floor, Level};
use serde_json::{Value as Json, json};
use store::Game;

use super::report::{BadInput, count, problems_json};
use super::{Context, Outcome, Report};

/// Find every problem in a game or a floor
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shoalshift check my.game\n  shoalshift check one.floor --json"
)]
pub struct Command {
    /// A .game, a .floor or a built-in game's name; by default the config's game
    #[arg(value_name = "GAME|FLOOR")]
    target: Option<PathBuf>,
}

#[derive(Default)]
struct Findings {
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    /// For each floor, a line for people and the same as JSON.
    floors: Vec<(String, Json)>,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        let mut config = context.config.clone();
        if let Some(target) = &self.target {
            config.choose_game(target);
            config.choose_level(None);
        }
        let game = config.open_game()?;
        let mut findings = Findings::default();
        findings.problems.extend(config.check_launch(&game).err());
        findings.warn(game.warnings(), game.location());

        let (mut unreadable, mut keys) = (Vec::new(), HashMap::new());
        for index in 0..game.len() {
            match game.floor(index) {
                Ok(floor) => {
                    let key = game.floor_key(index, &floor);
                    if let Some(earlier) = keys.insert(key.clone(), index) {
                        let cause = format!(
                            "floors {earlier} and {index} share the id `{key}`, and so their progress"
                        );
                        findings.warn(&[Problem::new(cause)], game.location());
                    }
                    findings.check_floor(context, &game, index, &floor)?;
                }
                Err(problem) => unreadable.push(problem),
            }
        }
        match unreadable.is_empty() {
            true => Ok(findings.report()),
            false => Err(BadInput([unreadable, findings.problems].concat())),
        }
    }
}

impl Findings {
    fn warn(&mut self, warnings: &[Problem], file: &store::Location) {
        self.warnings
            .extend(warnings.iter().map(|each| each.clone().in_file(file)));
    }

    fn check_floor(
        &mut self,
        context: &Context,
        game: &Game,
        index: usize,
        floor: &Floor,
    ) -> Result<(), Problem> {
        let file = game.location_of(index)?;
        self.warn(floor.source.warnings(), &file);
        let problems = match context.setup(game, index, floor) {
            Ok(setup) => {
                let mut problems = Level::load(floor, &setup).err().unwrap_or_default();
                problems.extend(script::audit(floor, &setup));
                problems.extend(setup.absent_things(floor));
                if setup.logic.is_empty() && Level::preview(floor, &setup).gate().is_none() {
                    problems.push(Problem::new("the floor has no gate (base:gate)"));
                }
                problems
            }
            Err(problems) => problems,
        };
        // Those of the game's own scripts come up again with every floor.
        let known: HashSet<_> = self.problems.iter().map(Problem::to_string).collect();
        let placed = problems.into_iter().map(|each| each.in_file(&file));
        let new = placed.filter(|each| !known.contains(&each.to_string()));
        self.problems.extend(new);

        let (name, width, height) = (&floor.name, floor.grid.width(), floor.grid.height());
        let json =
            json!({ "name": name, "width": width, "height": height, "file": file.to_string() });
        self.floors.push((
            format!("{index:>3}  {name:<28} {width:>4}×{height:<4}"),
            json,
        ));
        Ok(())
    }

    fn report(self) -> Report {
        self.warnings.iter().for_each(|each| log::warn!("{each}"));
        let (mut lines, floors): (Vec<_>, Vec<_>) = self.floors.into_iter().unzip();
        lines.extend(self.problems.iter().map(Problem::to_string));
        lines.push(format!(
            "{}, {}",
            count(floors.len(), "floor"),
            count(self.problems.len(), "problem")
        ));
        Report {
            yes: self.problems.is_empty(),
            text: lines.join("\n"),
            json: json!({
                "problems": problems_json(&self.problems),
                "warnings": problems_json(&self.warnings),
                "floors": floors,
            }),
        }
    }
}
