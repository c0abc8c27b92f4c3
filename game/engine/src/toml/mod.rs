//! The TOML that people edit: read with line numbers, and written back over the author's text.
//!
//! Every format reads through [`Node`], so that mistakes are worded alike, and writes through
//! [`rewrite`], so that comments, layout and unknown keys survive.

mod data;
mod node;
mod rewrite;
mod rewrite_list;

use toml_parser::lexer::TokenKind;

pub use data::{Data, Table};
pub use node::Node;
pub use rewrite::rewrite;

use crate::Problem;

/// The largest file of any kind, also after decompression.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// A parsed key or value takes about 250 bytes, so these keep any file well under 1 GiB.
const MAX_VALUES: usize = 2_000_000;
/// A table or a list reserves room for this many values, however few it holds. A dot may make one.
const TABLE_WEIGHT: usize = 4;
const MAX_TOKENS: usize = 4 * MAX_VALUES;

/// A parsed file that remembers where everything was written.
pub struct Document<'a> {
    parsed: toml_edit::Document<&'a str>,
    lines: Lines<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Problem> {
        check_size(text)?;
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

/// Finds the line of an offset, in memory that a file of nothing but line breaks cannot inflate.
struct Lines<'a> {
    bytes: &'a [u8],
    /// The line on which each block begins.
    firsts: Vec<usize>,
}

impl<'a> Lines<'a> {
    const BLOCK: usize = 128;

    fn of(text: &'a str) -> Self {
        let (bytes, mut firsts) = (text.as_bytes(), vec![1]);
        for block in bytes.chunks_exact(Self::BLOCK) {
            firsts.push(firsts[firsts.len() - 1] + Self::breaks_in(block));
        }
        Self { bytes, firsts }
    }

    fn at(&self, offset: usize) -> usize {
        let offset = offset.min(self.bytes.len());
        let block = offset / Self::BLOCK;
        self.firsts[block] + Self::breaks_in(&self.bytes[block * Self::BLOCK..offset])
    }

    fn breaks_in(bytes: &[u8]) -> usize {
        bytes.iter().filter(|&&byte| byte == b'\n').count()
    }
}

/// Whether the bare key occurs more than `most` times. It allocates nothing, so a file that is
/// past a limit can be refused before it is parsed.
pub fn key_occurs_over(text: &str, key: &str, most: usize) -> bool {
    let source = toml_parser::Source::new(text);
    let spelling = |span: toml_parser::Span| text.get(span.start()..span.end());
    let tokens = source.lex().take(MAX_TOKENS);
    let mut uses = tokens.filter(|token| spelling(token.span()) == Some(key));
    text.len() > most && uses.nth(most).is_some()
}

fn check_size(text: &str) -> Result<(), Problem> {
    use TokenKind::*;
    if text.len() > MAX_FILE_BYTES {
        return Err(Problem::file_too_large());
    }
    if text.len() <= MAX_VALUES / TABLE_WEIGHT {
        return Ok(());
    }
    let mut values = 0;
    for (count, token) in toml_parser::Source::new(text).lex().enumerate() {
        values += match token.kind() {
            Whitespace | Newline | Comment | Comma | Equals => 0,
            RightCurlyBracket | RightSquareBracket => 0,
            LeftCurlyBracket | LeftSquareBracket | Dot => TABLE_WEIGHT,
            _ => 1,
        };
        if values > MAX_VALUES || count > MAX_TOKENS {
            return Err(Problem::new(
                "more than the limit of 2,000,000 keys and values; a table or list counts as 4",
            ));
        }
    }
    Ok(())
}
