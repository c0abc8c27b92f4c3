//! Limits that are checked before a file is parsed, in one pass that allocates nothing.
//!
//! Parsing a large file takes seconds and hundreds of megabytes; this takes a tenth of that.

use toml_parser::lexer::TokenKind;

use super::lines::Lines;
use crate::Problem;

/// The largest file of any kind, also after decompression.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// A parsed key or value takes about 250 bytes, so these keep any file well under 1 GiB.
const MAX_VALUES: usize = 2_000_000;
/// A table or a list reserves room for this many values, however few it holds. A dot may make one.
const TABLE_WEIGHT: usize = 4;
const MAX_TOKENS: usize = 4 * MAX_VALUES;

/// A format's limit on the entries of the lists under one key, or on the letters of its text.
///
/// It only makes a refusal quick: small files are not looked at, and the count may fall short by
/// one for each list. So the format's reader still has to count exactly.
pub struct Cap {
    pub key: &'static str,
    pub most: usize,
    pub cause: &'static str,
}

pub(super) fn check(text: &str, caps: &[Cap]) -> Result<(), Problem> {
    use TokenKind::*;
    if text.len() > MAX_FILE_BYTES {
        return Err(Problem::file_too_large());
    }
    if text.len() <= MAX_VALUES / TABLE_WEIGHT {
        return Ok(());
    }
    let mut values = 0;
    let mut tally = ListCounter::of(caps);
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
        let start = token.span().start();
        let end = token.span().end();
        if let Some(broken) = tally.count(token.kind(), text.get(start..end).unwrap_or_default()) {
            let line = Lines::of(text.get(..start).unwrap_or_default()).at(start);
            return Err(Problem::new(broken.cause).on_line(line));
        }
    }
    Ok(())
}

struct ListCounter<'a> {
    caps: &'a [Cap],
    counts: Vec<usize>,
    /// How many brackets and braces are open.
    depth: usize,
    /// The cap that the last word named.
    named: Option<usize>,
    /// The cap whose value is being read, and the depth of its key.
    within: Option<(usize, usize)>,
}

impl<'a> ListCounter<'a> {
    fn of(caps: &'a [Cap]) -> Self {
        Self {
            caps,
            counts: vec![0; caps.len()],
            depth: 0,
            named: None,
            within: None,
        }
    }

    /// Returns the cap that this token breaks.
    fn count(&mut self, kind: TokenKind, spelling: &str) -> Option<&'a Cap> {
        use TokenKind::*;
        if matches!(kind, Whitespace | Newline | Comment) {
            return None;
        }
        let named = self.named.take();
        let counted = match (kind, self.within) {
            (Equals, None) => {
                self.within = named.map(|cap| (cap, self.depth));
                return None;
            }
            (Atom, None) => {
                self.named = self.caps.iter().position(|cap| cap.key == spelling);
                None
            }
            // The end of a header such as `[[things]]`.
            (RightSquareBracket, None) if self.depth == 2 => named.map(|cap| (cap, 1)),
            (Comma, Some((cap, depth))) if self.depth == depth + 1 => Some((cap, 1)),
            (_, Some((cap, depth))) if self.depth == depth && kind.encoding().is_some() => {
                let letters = spelling.bytes().filter(|byte| !byte.is_ascii_whitespace());
                Some((cap, letters.take(self.caps[cap].most + 1).count()))
            }
            _ => None,
        };
        match kind {
            LeftCurlyBracket | LeftSquareBracket => self.depth += 1,
            RightCurlyBracket | RightSquareBracket => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.within.take_if(|(_, depth)| self.depth <= *depth);
        let (cap, more) = counted?;
        self.counts[cap] += more;
        Some(&self.caps[cap]).filter(|limit| self.counts[cap] > limit.most)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::at_the_limit("k = [{ a = 1, b = [1, 2] }, 2, 3,]", None)]
    #[case::other_keys("j = [1, 2, 3, 4, 5]\nk = 1\nl = 'k = [1, 2, 3, 4, 5]'", None)]
    #[case::over("k = [\n1, 2, # two\n3, 4, 5]", Some(3))]
    #[case::in_several_tables("a = [{ k = [1, 2,] }, { k = [3, 4,] }]", Some(1))]
    #[case::as_headers("[[k]]\n[[k]]\n[k.a]\n[[k]]\n[[k]]", Some(5))]
    #[case::blank_text("k = '   a   '", None)]
    #[case::long_text("\nk = 'abcd'", Some(2))]
    fn a_large_file_is_refused_on_the_line_that_breaks_a_cap(
        #[case] text: &str,
        #[case] line: Option<usize>,
    ) {
        let cap = Cap {
            key: "k",
            most: 3,
            cause: "too many",
        };
        let large = format!("{text}\n#{}", " ".repeat(MAX_VALUES));
        assert_eq!(check(&large, &[cap]).err().and_then(|it| it.line), line);
    }
}
