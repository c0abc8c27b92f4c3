//! `machine`: a state machine as Rust.

use std::path::PathBuf;

use engine::machine::Machine;
use serde_json::json;
use store::Location;

use super::report::problems_json;
use super::{Outcome, Report, check_output};

/// Print the Rust that a state machine generates, and warn of what it can never do
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shoalshift machine crab.machine --out crab.rs")]
pub struct Command {
    /// A .machine file
    #[arg(value_name = "FILE")]
    machine: PathBuf,
    /// Write the Rust here in place of printing it
    #[arg(long, value_name = "X.rs")]
    out: Option<PathBuf>,
}

impl Command {
    pub fn run(&self) -> Outcome {
        let file = Location::typed(&self.machine);
        let machine = file.parse(Machine::parse)?;
        let warnings = machine.problems().into_iter();
        let warnings: Vec<_> = warnings.map(|warning| warning.in_file(&file)).collect();
        warnings.iter().for_each(|warning| log::warn!("{warning}"));
        let rust = machine.to_rust();
        let json = json!({ "rust": rust, "warnings": problems_json(&warnings) });
        let Some(out) = &self.out else {
            return Ok(Report::yes(rust, json));
        };
        check_output(out)?;
        store::write_file(out, rust.as_bytes())?;
        Ok(Report::yes(String::new(), json))
    }
}
