//! `definitions`: the scripting API's types, so that the executable is all that an author needs.

use serde_json::json;

use super::{Outcome, Report};

/// Print the Luau type definitions, for an editor's completion
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift definitions > shoalshift.d.luau")]
pub struct Command;

impl Command {
    pub fn run(&self) -> Outcome {
        Ok(Report {
            yes: true,
            text: script::DEFINITIONS.trim_end().into(),
            json: json!({ "luau": script::DEFINITIONS }),
        })
    }
}
