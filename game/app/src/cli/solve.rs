//! `solve`: proves a floor, or says why it cannot be won.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use solver::{Options, Verdict, Without};

use super::context::in_file;
use super::report::count;
use super::{Context, Outcome, Report, check_output};

/// Find a way to win a floor; exits 0 if there is one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoalshift solve one.floor --out one.inputs
  shoalshift solve one.floor --first
  shoalshift solve one.floor --without shift
  shoalshift solve one.floor --collect base:pearl --route")]
pub struct Command {
    /// The .floor to solve
    floor: PathBuf,
    /// Write the solution here, as an .inputs file
    #[arg(long, value_name = "INPUTS")]
    out: Option<PathBuf>,
    /// Forbid shifting, or delete every thing of a type first (repeatable)
    #[arg(long, value_name = "shift|TYPE")]
    without: Vec<String>,
    /// Demand a thing of this type on the way, such as base:pearl
    #[arg(long, value_name = "TYPE")]
    collect: Option<String>,
    /// Stop at the first win, which need not be the best
    #[arg(long)]
    first: bool,
    /// List the solution's moves
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    limits: Limits,
}

/// When the answer becomes `unknown`.
#[derive(clap::Args)]
pub struct Limits {
    /// Give up on a floor after this long
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// Give up on a floor before using this much memory
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, 0 or more")
}

impl Limits {
    pub fn options(&self) -> Options {
        Options {
            // The last twentieth is for finishing the move in hand, and for answering.
            time: Some(self.seconds - self.seconds / 20),
            memory: (self.memory as usize).saturating_mul(1 << 20),
            ..Options::default()
        }
    }
}

/// A type with no mod is the base game's.
pub fn type_id(name: &str) -> engine::Text {
    if name.contains(':') {
        name.into()
    } else {
        engine::format_text!("base:{name}")
    }
}

impl Command {
    pub fn run(&self, context: &Context) -> Outcome {
        self.out.as_deref().map(check_output).transpose()?;
        let began = Instant::now();
        let open = context.open_floor(&self.floor)?;
        let without = self.without.iter().map(|name| match name.as_str() {
            "shift" => Without::Shift,
            kind => Without::Things(type_id(kind)),
        });
        let options = Options {
            without: without.collect(),
            collect: self.collect.as_deref().map(type_id),
            first: self.first,
            ..self.limits.options().less_time(began.elapsed())
        };
        let report = solver::solve(&open.floor, &open.setup, &options)
            .map_err(|all| in_file(all, &open.file))?;

        let mut text = describe(&report);
        let mut json = json(&report);
        if let Some(solution) = &report.solution {
            if let Some(out) = &self.out {
                store::write_file(out, solution.inputs.to_string().as_bytes())?;
            }
            let steps = solution.steps.iter();
            if self.route {
                text.extend(steps.clone().map(|step| {
                    let tight = if step.tight { "  tight" } else { "" };
                    format!(
                        "\n  {:<5} {} to {}{tight}",
                        step.kind.name(),
                        step.from,
                        step.to
                    )
                }));
            }
            json["route"] = steps
                .map(|step| json!({ "move": step.kind.name(), "to": [step.to.x, step.to.y], "ticks": step.ticks.len(), "tight": step.tight }))
                .collect();
        }
        Ok(Report {
            yes: report.verdict == Verdict::Solved,
            text,
            json,
        })
    }
}

/// One line for people.
pub fn describe(report: &solver::Report) -> String {
    let detail = match (&report.solution, &report.reason) {
        (Some(way), _) => {
            let length = format!(
                "{}, {}",
                count(way.moves(), "move"),
                count(way.shifts as usize, "shift")
            );
            let tight = count(way.tight_moves(), "tight move");
            match (way.tight_moves(), report.optimal) {
                (0, true) => length,
                (0, false) => format!("{length}; there may be a better way"),
                (_, true) => format!("{length}; it needs {tight}"),
                (_, false) => format!("{length}, {tight}; there may be a better way"),
            }
        }
        (None, reason) => reason.as_ref().map(ToString::to_string).unwrap_or_default(),
    };
    format!(
        "{}: {detail} ({})",
        report.verdict.name(),
        count(report.states, "state")
    )
}

pub fn json(report: &solver::Report) -> Json {
    let way = report.solution.as_ref();
    json!({
        "verdict": report.verdict.name(),
        "moves": way.map(|way| way.moves()),
        "shifts": way.map(|way| way.shifts),
        "tight": way.map(|way| way.tight_moves()),
        "ticks": way.map(|way| way.inputs.ticks()),
        "optimal": report.optimal,
        "states": report.states,
        "reason": report.reason.as_ref().map(ToString::to_string),
    })
}
