//! Errors in scripts, each with a name such as "type error", and the line that it came from.

use std::fmt::Display;

use engine::{CallError, CallSite, FieldError, Problem};
use store::Location;

use crate::own_files::OwnFiles;

/// What Luau calls every script in its messages. Functions cannot pass from one script to another,
/// so an error is always in the one that was called, or in a module of its, which goes by its path.
pub(crate) const CHUNK: &str = "script";
/// And our own Luau, which is no place that an author can look at.
pub(crate) const SANDBOX: &str = "sandbox";
pub(crate) const OUT_OF_MEMORY: &str = "memory error: scripts may use at most 64 MiB";
const TOO_DEEP: &str = "recursion error: functions call one another too deeply";
/// A message longer than this many characters is cut, so that it fits a screen.
const LONGEST_MESSAGE: usize = 400;

/// A call to the API that was refused. A script may catch it with `pcall`.
#[derive(Debug)]
pub(crate) struct ApiError(pub String);

impl ApiError {
    pub fn script(cause: impl Display) -> Self {
        Self(format!("script error: {cause}"))
    }

    pub fn value(cause: impl Display) -> Self {
        Self(format!("value error: {cause}"))
    }

    pub fn wrong_type(what: impl Display, wanted: &str, given: &str) -> Self {
        Self(format!(
            "type error: {what} is {wanted}, but was given {given}"
        ))
    }

    pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::value(Problem::unknown(what, word, known))
    }
}

impl From<FieldError> for ApiError {
    fn from(error: FieldError) -> Self {
        Self(named(&error.to_string(), "value error"))
    }
}

impl From<CallError> for ApiError {
    fn from(error: CallError) -> Self {
        Self(named(&error.to_string(), "value error"))
    }
}

impl From<Problem> for ApiError {
    fn from(problem: Problem) -> Self {
        Self(named(&problem.cause, "value error"))
    }
}

impl From<mlua::Error> for ApiError {
    fn from(error: mlua::Error) -> Self {
        Self(problem(&error).cause)
    }
}

/// `cause`, under `name` unless it begins with a name of its own.
fn named(cause: &str, name: &str) -> String {
    let is_name = |head: &str| {
        let words = head.split_once(' ');
        words.is_some_and(|(_, last)| last == "error" || last == "flood")
    };
    let cause = format!("{cause:.LONGEST_MESSAGE$}");
    match cause.split_once(": ") {
        Some((head, _)) if is_name(head) => cause,
        _ => format!("{name}: {cause}"),
    }
}

/// Splits `script:12: rest`.
fn split_place(text: &str) -> Option<(usize, &str)> {
    let rest = text.strip_prefix(CHUNK)?.strip_prefix(':')?;
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let line = rest[..rest.len() - after.len()].parse().ok()?;
    Some((line, after.trim_start_matches([':', ' '])))
}

/// From a line of mlua's traceback, such as `script:12: in function 'hit'`.
fn call_site(text: &str) -> Option<CallSite> {
    let (place, function) = text.trim().rsplit_once(": in ")?;
    let (chunk, line) = place.rsplit_once(':').filter(|it| it.0 != SANDBOX)?;
    Some(CallSite {
        file: chunk.into(),
        line: line.parse().ok()?,
        function: function.split('\'').nth(1).map(Into::into),
    })
}

/// Adds the calls, with Luau's names for their files, and the script's innermost line.
fn traced(mut problem: Problem, traceback: &str) -> Problem {
    if problem.traceback.is_empty() {
        problem.traceback = traceback.lines().filter_map(call_site).collect();
    }
    let own = problem.traceback.iter().find(|site| site.file == CHUNK);
    let line = own.map(|site| site.line);
    problem.on_line(line)
}

/// Gives an error of `script` its files. One that arose in a module is placed there.
pub(crate) fn placed(mut problem: Problem, script: &Location, own: &OwnFiles) -> Problem {
    if let Some(site) = problem.traceback.first().filter(|_| problem.file.is_none())
        && let Some(module) = own.module_named(&site.file)
    {
        let place = format!("{}:{}: ", site.file, site.line);
        problem.cause = problem.cause.replacen(&place, "", 1);
        problem.file = Some(module.to_string());
        problem.line = Some(site.line);
    }
    for site in &mut problem.traceback {
        site.file = own.module_named(&site.file).unwrap_or(script).to_string();
    }
    problem.in_file(script)
}

/// The error that no `pcall` may catch, if that is what Luau's message says.
pub(crate) fn fatal(message: &str) -> Option<Problem> {
    let (line, cause) = split_place(message).unzip();
    let cause = cause.unwrap_or(message);
    let fatal = if cause.starts_with("not enough memory") || cause.starts_with("memory allocation")
    {
        OUT_OF_MEMORY
    } else if cause.contains("stack overflow") {
        TOO_DEEP
    } else {
        return None;
    };
    Some(Problem::new(fatal).on_line(line))
}

fn from_message(text: &str, name: &str) -> Problem {
    let (message, traceback) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
    let (line, cause) = split_place(message).unzip();
    let cause = cause.unwrap_or(message);
    let cause = match cause.strip_prefix(&format!("{SANDBOX}:")) {
        Some(rest) => rest.split_once(' ').map_or(rest, |(_, cause)| cause),
        None => cause,
    };
    let problem = fatal(cause).unwrap_or_else(|| Problem::new(named(cause, name)));
    traced(problem.on_line(line), traceback)
}

/// From the compiler's `12: cause`.
pub(crate) fn syntax(message: &str) -> Problem {
    from_message(&format!("{CHUNK}:{message}"), "syntax error")
}

/// Has a line where Luau gave one, and no file.
pub(crate) fn problem(error: &mlua::Error) -> Problem {
    match error {
        mlua::Error::RuntimeError(message) => from_message(message, "script error"),
        mlua::Error::CallbackError { traceback, cause } => traced(problem(cause), traceback),
        mlua::Error::MemoryError(_) => Problem::new(OUT_OF_MEMORY),
        mlua::Error::StackError => Problem::new(TOO_DEEP),
        other => Problem::new(named(&other.to_string(), "script error")),
    }
}
