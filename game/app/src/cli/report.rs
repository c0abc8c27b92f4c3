//! A command's answer, for people and as JSON, and the exit code that goes with it.

use std::io::Write;
use std::process::ExitCode;

use engine::toml::Data;
use engine::{CallSite, Collection, Problem, Value};
use serde_json::{Value as Json, json};

/// Exit code 0 or 1.
pub struct Report {
    pub yes: bool,
    pub text: String,
    pub json: Json,
}

/// Exit code 2.
pub struct BadInput(pub Vec<Problem>);

pub type Outcome = Result<Report, BadInput>;

impl Report {
    pub fn yes(text: String, json: Json) -> Self {
        Self {
            yes: true,
            text,
            json,
        }
    }

    /// The window has closed, and there is nothing to add.
    pub fn silent() -> Self {
        Self::yes(String::new(), Json::Null)
    }
}

impl From<Problem> for BadInput {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for BadInput {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

pub fn finish(outcome: Outcome, as_json: bool) -> ExitCode {
    let (code, text, json) = match outcome {
        Ok(report) => (u8::from(!report.yes), report.text, report.json),
        Err(BadInput(problems)) => {
            problems
                .iter()
                .for_each(|problem| log::error!("{problem:#}"));
            (
                2,
                String::new(),
                json!({ "problems": problems_json(&problems) }),
            )
        }
    };
    let text = if as_json { format!("{json:#}") } else { text };
    if !text.is_empty() {
        // A reader that has gone, as `head` does, is no reason to panic.
        let _ = writeln!(std::io::stdout(), "{}", text.trim_end());
    }
    ExitCode::from(code)
}

/// Drawn on stderr, and only if that is a terminal.
pub fn progress_bar(length: usize, doing: &'static str) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    indicatif::ProgressBar::new(length as u64)
        .with_style(style.expect("the template is well formed"))
        .with_message(doing)
}

/// "1 floor", "2 floors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn problems_json(problems: &[Problem]) -> Json {
    let site = |at: &CallSite| json!({ "file": at.file, "line": at.line, "function": at.function });
    let json = |p: &Problem| {
        let mut json = json!({ "file": p.file, "line": p.line, "cause": p.cause });
        if !p.traceback.is_empty() {
            json["traceback"] = p.traceback.iter().map(site).collect();
        }
        json
    };
    problems.iter().map(json).collect()
}

/// A number with no fraction is written as a whole one.
pub fn value_json(value: &Value) -> Json {
    match value {
        Value::Nil => Json::Null,
        Value::Bool(flag) => json!(flag),
        Value::Int(_) | Value::Number(_) => value.to_string().parse().unwrap_or_default(),
        Value::Text(_) | Value::Entity(_) => json!(value.to_string()),
        Value::Collection(held) => match &**held {
            Collection::List(list) => list.iter().map(value_json).collect(),
            Collection::Record(record) => {
                let entries = record.iter();
                entries
                    .map(|(key, it)| (key.as_str(), value_json(it)))
                    .collect()
            }
        },
    }
}

pub fn data_json(data: &Data) -> Json {
    match data {
        Data::Value(value) => value_json(value),
        Data::List(list) => list.iter().map(data_json).collect(),
        Data::Table(table) => {
            let entries = table.entries().iter();
            entries
                .map(|(key, data)| (key.as_str(), data_json(data)))
                .collect()
        }
    }
}
