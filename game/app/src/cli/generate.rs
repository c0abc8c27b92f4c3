//! `generate`: writes new floors, the same for the same seed on any machine.

use std::path::PathBuf;

use engine::Problem;
use serde_json::json;
use solver::Recipe;

use super::report::progress_bar;
use super::solve::type_id;
use super::{Context, Outcome, Report};

/// Make floors that can be won and that need shifting
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoalshift generate --seed 1 --count 10 --out floors
  shoalshift generate --difficulty 4 --size 18x10 --things spikes,door --out floors")]
pub struct Command {
    /// The first floor's seed; each further floor takes the next number
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// How many floors
    #[arg(long, default_value_t = 1, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    count: u32,
    /// The folder to write them in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Columns and rows, from 8x6 to 40x24
    #[arg(long, default_value = "14x8", value_name = "WxH", value_parser = size)]
    size: (i32, i32),
    /// From 1 to 5
    #[arg(long, default_value_t = Recipe::default().difficulty, value_name = "N")]
    difficulty: u8,
    /// Types that every floor must have, beside fish
    #[arg(long, value_name = "TYPE,...", value_delimiter = ',')]
    things: Vec<String>,
    /// Have the fish count as different numbers
    #[arg(long)]
    sums: bool,
}

fn size(text: &str) -> Result<(i32, i32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("expected columns and rows, such as 14x8")
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        let recipe = Recipe {
            width: self.size.0,
            height: self.size.1,
            difficulty: self.difficulty,
            has_sums: self.sums,
            things: self
                .things
                .iter()
                .map(|name| type_id(name.trim()))
                .collect(),
        };
        let seeds: Vec<_> = (0..self.count)
            .map(|nth| self.seed.wrapping_add(nth.into()))
            .collect();
        let bar = progress_bar(seeds.len(), "generating");
        let floors = solver::generate_many(&recipe, &context.mods.setup(), &seeds, || bar.inc(1));
        bar.finish_and_clear();

        let mut files = Vec::new();
        for (seed, floor) in seeds.iter().zip(floors?) {
            let path = self.out.join(format!("{seed:04}.floor"));
            let text = floor.to_text()?;
            if std::fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
                let cause = "a different floor is already here; choose another --out or --seed";
                return Err(Problem::new(cause).in_file(path.display()).into());
            }
            files.push((path, text));
        }
        for (path, text) in &files {
            store::write_file(path, text.as_bytes())?;
        }
        let paths: Vec<_> = files
            .iter()
            .map(|(path, _)| path.display().to_string())
            .collect();
        Ok(Report::yes(paths.join("\n"), json!({ "floors": paths })))
    }
}
