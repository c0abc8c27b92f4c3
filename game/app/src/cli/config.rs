//! `config`: the settings in effect.

use serde_json::{Value as Json, json};
use store::Config;

use super::report::{data_json, problems_json};
use super::{Context, Outcome, Report};

/// Show the settings in effect, after flags, --config and home's config.toml
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift config --config engine.cfg --json")]
pub struct Command {
    /// Print a config.toml with every key as a comment, explained
    #[arg(long, conflicts_with = "json")]
    template: bool,
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        if self.template {
            return Ok(Report::yes(Config::template(&editor::SCOPES), Json::Null));
        }
        let home = context.home.path().display().to_string();
        let mut text = format!("# home: {home}\n");
        let mut json = json!({ "home": home, "warnings": problems_json(&context.config.warnings) });
        for (path, data) in context.config.settings() {
            text += &match &data {
                Some(data) => format!("{path} = {data}\n"),
                None => format!("# {path} is not set\n"),
            };
            let place = path.split('.').fold(&mut json, |json, key| &mut json[key]);
            *place = data.as_ref().map_or(Json::Null, data_json);
        }
        Ok(Report::yes(text, json))
    }
}
