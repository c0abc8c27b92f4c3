//! `analyse`: tells a designer what a floor is like, and what small edit would change that.

mod json;
mod text;

use std::path::PathBuf;
use std::time::Instant;

use solver::{Options, Verdict};

pub use text::warnings;

use super::context::in_file;
use super::solve::Limits;
use super::{Context, Outcome, Report, check_output, pictures};

/// Tell what a floor is like: its things' roles, its distinct solutions and its dead ends
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoalshift analyse one.floor
  shoalshift analyse one.floor --out one.png
  shoalshift analyse one.floor --suggest --seconds 120")]
pub struct Command {
    /// The .floor to analyse
    floor: PathBuf,
    /// Draw the floor and its graph of situations here
    #[arg(long, value_name = "X.png")]
    out: Option<PathBuf>,
    /// Also try small edits, for those that make it solvable, close a shortcut, or raise par
    #[arg(long)]
    suggest: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        self.out.as_deref().map(check_output).transpose()?;
        let began = Instant::now();
        let open = context.open_floor(&self.floor)?;
        let floor = &open.floor;
        let left = || self.limits.options().less_time(began.elapsed());
        let options = Options {
            time: left()
                .time
                .map(|time| time / if self.suggest { 2 } else { 1 }),
            ..left()
        };
        let analysis = solver::analyse(floor, &open.setup, &options)
            .map_err(|all| in_file(all, &open.file))?;
        let known = (&analysis.report, analysis.intent.as_ref());
        let suggest = || solver::suggest(floor, &open.setup, known, &left(), &|_| {});
        let suggestions = self.suggest.then(suggest).flatten();

        let mut lines = text::analysis(floor, &analysis);
        let mut json = json::analysis(floor, &analysis);
        let mut cut_short = analysis.cut_short();
        if self.suggest {
            lines.extend(text::suggestions(floor, suggestions.as_ref()));
            json["suggestions"] =
                (suggestions.as_ref().map(|it| json::suggestions(floor, it))).into();
            cut_short = cut_short.or(suggestions.and_then(|found| found.cut_short));
        }
        json["complete"] = cut_short.is_none().into();
        json["cut_short"] = cut_short.as_ref().map(ToString::to_string).into();
        lines.extend(cut_short.map(|why| format!("\nincomplete: {why}")));
        if let Some(out) = &self.out {
            let image = editor::analysis_picture(floor, &open.setup, &analysis, &context.strings());
            let written = pictures::write(out, &image)?;
            json["image"] = written.json["image"].clone();
            lines.push(format!("\n{}", written.text));
        }
        Ok(Report {
            yes: analysis.report.verdict == Verdict::Solved,
            text: lines.join("\n"),
            json,
        })
    }
}
