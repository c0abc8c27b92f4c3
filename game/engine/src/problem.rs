//! Bad input as a value: where it is and what is wrong with it.

use std::fmt;

/// Printed as `file:line: cause`, leaving out what is not known. `{:#}` adds the traceback.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub file: Option<String>,
    /// From 1.
    pub line: Option<usize>,
    pub cause: String,
    /// For an error in a script, the calls that led to it, innermost first.
    pub traceback: Vec<CallSite>,
}

/// A line of a script that was being run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub file: String,
    pub line: usize,
    /// The function that the line is in, if that has a name.
    pub function: Option<String>,
}

impl fmt::Display for CallSite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        let function = self.function.as_ref();
        function.map_or(Ok(()), |name| write!(f, " in {name}"))
    }
}

impl Problem {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self {
            file: None,
            line: None,
            cause: cause.to_string(),
            traceback: Vec::new(),
        }
    }

    /// "unknown `what` `word`", with the nearest of the `known` words.
    pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let hint = nearest(word, known).map(|near| format!("; did you mean `{near}`?"));
        Self::new(format!(
            "unknown {what} `{word:.80}`{}",
            hint.unwrap_or_default()
        ))
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Names the line, unless one is named already.
    pub fn on_line(mut self, line: impl Into<Option<usize>>) -> Self {
        self.line = self.line.or(line.into());
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)?;
        if f.alternate() {
            for site in &self.traceback {
                write!(f, "\n  at {site}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// The known word that `word` is most like, to suggest in place of a misspelling.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and no real name is this long.
    let word: String = word.chars().take(80).collect();
    known.into_iter().min_by_key(|candidate| {
        let shared = word
            .chars()
            .zip(candidate.chars())
            .take_while(|(a, b)| a == b);
        (
            strsim::osa_distance(&word, candidate),
            std::cmp::Reverse(shared.count()),
        )
    })
}
