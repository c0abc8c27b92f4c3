//! What `check` has found so far, and the report that it makes.

use std::collections::HashSet;

use engine::{Problem, Text};
use rules::Floor;
use serde_json::{Value as Json, json};
use store::Location;

use crate::cli::report::{BadInput, count, problems_json};
use crate::cli::{Outcome, Report, solve};

#[derive(Default)]
pub struct Findings {
    /// The files that could not be read at all.
    pub unreadable: Vec<Problem>,
    /// The names of the mods that were asked about.
    pub mods: Vec<Text>,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    /// A mistake in a game's own script comes up again with every floor, and is told once.
    told: HashSet<Problem>,
    /// For each floor, a line for people and the same as JSON.
    floors: Vec<(String, Json)>,
}

impl Findings {
    pub fn problems(&mut self, found: impl IntoIterator<Item = Problem>) {
        let new = self.untold(found);
        self.problems.extend(new);
    }

    pub fn warnings(&mut self, found: impl IntoIterator<Item = Problem>) {
        let new = self.untold(found);
        self.warnings.extend(new);
    }

    fn untold(&mut self, found: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
        let found = found.into_iter();
        let new: Vec<_> = found.filter(|each| !self.told.contains(each)).collect();
        self.told.extend(new.iter().cloned());
        new
    }

    /// Adds a row to the list of floors.
    pub fn list(
        &mut self,
        index: usize,
        floor: &Floor,
        file: &Location,
        solved: Option<&solver::Report>,
    ) {
        let name = &floor.name;
        let width = floor.grid.width();
        let height = floor.grid.height();
        let mut json = solved.map_or(json!({ "moves": null, "shifts": null }), solve::json);
        json["name"] = json!(name);
        json["file"] = json!(file.to_string());
        json["width"] = json!(width);
        json["height"] = json!(height);
        let verdict = solved.map(solve::describe).unwrap_or_default();
        let line = format!("{index:>3}  {name:<24} {width:>4}×{height:<4} {verdict}");
        self.floors.push((line, json));
    }

    pub fn report(self) -> Outcome {
        if !self.unreadable.is_empty() {
            return Err(BadInput([self.unreadable, self.problems].concat()));
        }
        self.warnings.iter().for_each(|each| log::warn!("{each}"));
        let (mut lines, floors): (Vec<_>, Vec<_>) = self.floors.into_iter().unzip();
        lines.extend(self.problems.iter().map(|problem| format!("{problem:#}")));
        let mut totals: Vec<_> = self.mods.iter().map(|it| format!("mod `{it}`")).collect();
        totals.push(count(floors.len(), "floor"));
        totals.push(count(self.problems.len(), "problem"));
        lines.push(totals.join(", "));
        Ok(Report {
            yes: self.problems.is_empty(),
            text: lines.join("\n"),
            json: json!({
                "problems": problems_json(&self.problems),
                "warnings": problems_json(&self.warnings),
                "floors": floors,
            }),
        })
    }
}
