//! `check`: every problem in a game or a floor, all at once.
//!
//! A file that cannot be read is bad input. One that reads but could not be played is a clean no.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use engine::Problem;
use rules::{Floor, Level, Setup};
use serde_json::{Value as Json, json};

use super::context::Loader;
use super::report::{BadInput, count, problems_json, progress_bar};
use super::{Context, Outcome, Report, solve};

/// Find every problem in a game or a floor, and solve each floor
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  shoalshift check my.game\n  shoalshift check one.floor --json"
)]
pub struct Command {
    /// A .game, a .floor or a built-in game's name; by default the config's game
    #[arg(value_name = "GAME|FLOOR")]
    target: Option<PathBuf>,
    #[command(flatten)]
    limits: solve::Limits,
}

#[derive(Default)]
struct Findings {
    limits: solver::Options,
    problems: Vec<Problem>,
    /// The problems of the floors so far.
    known: HashSet<Problem>,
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
        let mut findings = Findings {
            limits: self.limits.options(),
            ..Findings::default()
        };
        findings.problems.extend(config.check_launch(&game).err());
        findings.known.extend(findings.problems.clone());
        findings.warn(game.warnings(), game.location());

        let (mut unreadable, mut keys) = (Vec::new(), HashMap::new());
        let loader = context.loader(&game);
        let bar = progress_bar(game.len(), "solving");
        for index in bar.wrap_iter(0..game.len()) {
            match game.floor(index) {
                Ok(mut floor) => {
                    let key = game.floor_key(index, &floor);
                    if let Some(earlier) = keys.insert(key.clone(), index) {
                        let cause = format!(
                            "floors {earlier} and {index} share the id `{key}`, and so their progress"
                        );
                        findings.warn(&[Problem::new(cause)], game.location());
                    }
                    findings.check_floor(&loader, index, &mut floor)?;
                }
                Err(problem) => unreadable.push(problem),
            }
        }
        bar.finish_and_clear();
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
        loader: &Loader,
        index: usize,
        floor: &mut Floor,
    ) -> Result<(), Problem> {
        let file = loader.game.location_of(index)?;
        self.warn(floor.source.warnings(), &file);
        let mut solved = None;
        let problems = match loader.setup(index, floor) {
            Ok(setup) => {
                let mut problems = Level::load(floor, &setup).err().unwrap_or_default();
                if problems.is_empty() {
                    problems.extend(script::audit(floor, &setup));
                }
                problems.extend(setup.absent_things(floor));
                let level = Level::preview(floor, &setup);
                let has_portal = level.things(rules::Role::Passage).next().is_some();
                if setup.logic.is_empty() && level.gate().is_none() && !has_portal {
                    problems.push(Problem::new("the floor has no gate (base:gate)"));
                }
                if problems.is_empty() {
                    solved = self.solve(floor, &setup, &file);
                }
                problems
            }
            Err(problems) => problems,
        };
        // Those of the game's own scripts come up again with every floor.
        let placed = problems.into_iter().map(|each| each.in_file(&file));
        let new: Vec<_> = placed.filter(|each| !self.known.contains(each)).collect();
        self.known.extend(new.iter().cloned());
        self.problems.extend(new);

        let (name, width, height) = (&floor.name, floor.grid.width(), floor.grid.height());
        let mut json = solved
            .as_ref()
            .map_or(json!({ "moves": null, "shifts": null }), solve::json);
        (json["name"], json["file"]) = (json!(name), json!(file.to_string()));
        (json["width"], json["height"]) = (json!(width), json!(height));
        let verdict = solved.as_ref().map(solve::describe).unwrap_or_default();
        self.floors.push((
            format!("{index:>3}  {name:<24} {width:>4}×{height:<4} {verdict}"),
            json,
        ));
        Ok(())
    }

    /// A floor with no gate or no diver is a script's own affair, and is not solved.
    fn solve(
        &mut self,
        floor: &Floor,
        setup: &Setup,
        file: &store::Location,
    ) -> Option<solver::Report> {
        let level = Level::preview(floor, setup);
        level.gate().zip(level.diver(0))?;
        let report = solver::solve(floor, setup, &self.limits)
            .map_err(|all| {
                self.problems
                    .extend(all.into_iter().map(|each| each.in_file(file)))
            })
            .ok()?;
        let finding = Problem::new(solve::describe(&report)).in_file(file);
        match (report.verdict, &report.solution) {
            (solver::Verdict::Unsolvable, _) => self.problems.push(finding),
            (_, Some(way)) if way.tight_moves() == 0 => {}
            _ => self.warnings.push(finding),
        }
        Some(report)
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
