//! The TOML that people edit: read with line numbers, and written back over the author's text.
//!
//! Every format reads through [`Node`], so that mistakes are worded alike, and writes through
//! [`rewrite`], so that comments, layout and unknown keys survive.

mod data;
mod lines;
mod node;
mod rewrite;
mod rewrite_list;
mod size;

pub use data::{Data, Table};
pub use node::Node;
pub use rewrite::rewrite;
pub use size::{Cap, MAX_FILE_BYTES};

use crate::Problem;
use lines::Lines;

/// A parsed file that remembers where everything was written.
pub struct Document<'a> {
    parsed: toml_edit::Document<&'a str>,
    lines: Lines<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Problem> {
        Self::parse_within(text, &[])
    }

    pub fn parse_within(text: &'a str, caps: &[Cap]) -> Result<Self, Problem> {
        size::check(text, caps)?;
        let lines = Lines::of(text);
        match toml_edit::Document::parse(text) {
            Ok(parsed) => Ok(Self { parsed, lines }),
            Err(error) => {
                let line = error.span().map(|span| lines.at(span.start));
                let hint = line.and_then(|line| unseen_in(text, line));
                let cause = error.message().trim().to_owned() + &hint.unwrap_or_default();
                Err(Problem::new(cause).on_line(line))
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(self.parsed.as_table(), &self.lines)
    }

    /// The file's `format`, which is 1 if it has none. One above `newest` is refused.
    pub fn format(&self, newest: u32) -> Result<u32, Problem> {
        let Some(node) = self.root().get("format") else {
            return Ok(1);
        };
        let format = node.int(1..=u32::MAX)?;
        Problem::if_newer(format, newest).map_err(|problem| problem.on_line(node.line()))?;
        Ok(format)
    }
}

impl Problem {
    /// Refuses a file that a later release wrote.
    pub fn if_newer(format: u32, newest: u32) -> Result<(), Self> {
        if format <= newest {
            return Ok(());
        }
        Err(Self::new(format!(
            "format {format} is from a newer version of the game; this one reads up to format {newest}"
        )))
    }

    pub fn file_too_large() -> Self {
        Self::new(format!(
            "larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        ))
    }
}

/// Names a character of the line that an author cannot see, as text pasted from a page often has.
fn unseen_in(text: &str, line: usize) -> Option<String> {
    let line = text.trim_start_matches('\u{feff}').lines().nth(line - 1)?;
    let is_unseen = |letter: &char| {
        let is_blank = letter.is_whitespace() || letter.is_control();
        (is_blank && !letter.is_ascii_whitespace()) || matches!(letter, '\u{200b}' | '\u{feff}')
    };
    let (unseen, column) = line.chars().zip(1..).find(|(it, _)| is_unseen(it))?;
    let code = u32::from(unseen);
    Some(format!(
        "; column {column} holds the invisible character U+{code:04X}"
    ))
}
