//! One diver's inputs, tick by tick, and the `.inputs` text that holds them.
//!
//! Runs are never empty and no two neighbours are alike, so equal play gives equal recordings.

use std::fmt;

use engine::{Problem, TICKS_PER_SECOND};

use crate::{Control, Input, Level};

/// The version is a comment, so that every other line is ticks and actions.
const FORMAT_LINE: &str = "# format = ";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recording {
    runs: Vec<(u32, Input)>,
    ticks: u32,
}

impl Recording {
    pub const FORMAT: u32 = 1;
    /// The longest that a file may hold: a day of play.
    const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        let runs = self.runs.iter();
        runs.flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks as usize))
    }

    pub fn push(&mut self, input: Input) {
        self.hold(1, input);
    }

    pub fn hold(&mut self, ticks: u32, input: Input) {
        self.ticks += ticks;
        match self.runs.last_mut() {
            Some((held, last)) if *last == input => *held += ticks,
            _ if ticks > 0 => self.runs.push((ticks, input)),
            _ => {}
        }
    }

    pub fn parse(text: &str) -> Result<Self, Problem> {
        let mut recording = Self::default();
        let lines = text.trim_start_matches('\u{feff}').lines();
        for (line, number) in lines.flat_map(|line| line.split('\r')).zip(1..) {
            let read = recording.read_line(line.trim());
            read.map_err(|problem| problem.on_line(number))?;
        }
        Ok(recording)
    }

    /// Reads the text of a file, in which `;` may stand for a line break.
    pub fn parse_inline(text: &str) -> Result<Self, Problem> {
        let code = |line: &str| {
            line.split('#')
                .next()
                .unwrap_or_default()
                .replace(';', "\n")
        };
        Self::parse(&text.lines().map(code).collect::<Vec<_>>().join("\n"))
    }

    /// All of it on one line, as a floor keeps it.
    pub fn to_inline(&self) -> String {
        let text = self.to_string();
        text.lines().skip(1).collect::<Vec<_>>().join("; ")
    }

    /// The same, with left for right.
    pub fn mirrored(&self) -> Self {
        let swap = |input: Input| {
            let sides = [
                (Control::Left, Control::Right),
                (Control::Right, Control::Left),
            ];
            let neither = input.without(Control::Left).without(Control::Right);
            let held = sides.into_iter().filter(|(side, _)| input.holds(*side));
            held.fold(neither, |input, (_, other)| input.with(other))
        };
        let runs = self.runs.iter().map(|&(ticks, input)| (ticks, swap(input)));
        Self {
            runs: runs.collect(),
            ticks: self.ticks,
        }
    }

    fn read_line(&mut self, line: &str) -> Result<(), Problem> {
        if let Some(Ok(format)) = line.strip_prefix(FORMAT_LINE).map(str::parse) {
            return Problem::if_newer(format, Self::FORMAT);
        }
        let code = line.split_once('#').map_or(line, |(code, _)| code);
        let words = code.split(|c: char| c.is_whitespace() || c == ',');
        let mut words = words.filter(|word| !word.is_empty());
        let Some(count) = words.next() else {
            return Ok(());
        };
        if !count.bytes().all(|digit| digit.is_ascii_digit()) {
            let cause = format!("a line starts with a whole number of ticks, not `{count:.40}`");
            return Err(Problem::new(cause));
        }
        let ticks = count.parse().ok();
        let ticks = ticks.filter(|&ticks| ticks <= Self::MAX_TICKS - self.ticks);
        let too_long = || Problem::new("longer than the limit of 5,184,000 ticks, which is a day");
        self.hold(
            ticks.ok_or_else(too_long)?,
            words.try_fold(Input::NONE, with_action)?,
        );
        Ok(())
    }
}

/// Plays a recording with no window. It stops early if the level ends or a script fails.
pub fn replay(mut level: Level, recording: &Recording) -> Level {
    for input in recording.inputs() {
        if !level.is_live() {
            break;
        }
        level.tick(&[input]);
    }
    level
}

fn with_action(mut input: Input, word: &str) -> Result<Input, Problem> {
    let word = word.to_ascii_lowercase();
    if let Some(button) = word.strip_prefix("button:") {
        let button = button.parse().ok().filter(|&button| button > 0);
        input.button = button.ok_or_else(|| Problem::new("a button is numbered from 1 to 255"))?;
        return Ok(input);
    }
    let control = Control::from_name(&word);
    Ok(input.with(control.ok_or_else(|| Problem::unknown("action", &word, Control::NAMES))?))
}

impl Extend<Input> for Recording {
    fn extend<I: IntoIterator<Item = Input>>(&mut self, inputs: I) {
        inputs.into_iter().for_each(|input| self.push(input));
    }
}

impl FromIterator<Input> for Recording {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut recording = Self::default();
        recording.extend(inputs);
        recording
    }
}

/// The text of an `.inputs` file.
impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{FORMAT_LINE}{}", Self::FORMAT)?;
        for (ticks, input) in &self.runs {
            write!(f, "{ticks}")?;
            for control in Control::ALL.into_iter().filter(|&each| input.holds(each)) {
                write!(f, " {}", control.name())?;
            }
            if input.button > 0 {
                write!(f, " button:{}", input.button)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn a_recording_prints_what_it_read_with_like_runs_joined() {
        let text = "\u{feff}# go\r\n100 Right\r\n20 right # on\r\n\r\n0 left # none\r10\n1 enter, jump button:2";
        let recording = Recording::parse(text).unwrap();
        let tidy = "# format = 1\n120 right\n10\n1 jump enter button:2\n";
        assert_eq!(recording.to_string(), tidy);
        assert_eq!(recording.ticks(), 131);
        assert_eq!(recording.inputs().collect::<Recording>(), recording);
    }

    #[rstest]
    #[case("5 rihgt", "did you mean `right`?")]
    #[case("right 5", "number of ticks")]
    #[case("-5", "number of ticks")]
    #[case("5184000", "limit")]
    #[case("99999999999999999999", "limit")]
    #[case("1 button:0", "from 1 to 255")]
    #[case("# format = 2", "newer version")]
    fn a_bad_line_is_named(#[case] line: &str, #[case] cause: &str) {
        let problem = Recording::parse(&format!("1\n{line}")).unwrap_err();
        assert!(problem.cause.contains(cause), "{problem}");
        assert_eq!(problem.line, Some(2));
    }
}
