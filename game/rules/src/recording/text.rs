//! A recording as the text of an `.inputs` file.

use std::fmt;

use engine::{Problem, TICKS_PER_SECOND};

use super::{Recording, places_in};
use crate::{Control, GameInput, Pointer, TickInput};

/// The version is a comment, so that every other line is ticks and actions.
const FORMAT_LINE: &str = "# format = ";
const PER_CELL: f64 = Pointer::PER_CELL as f64;

const SEED: &str = "write the seed on a line of its own, as `seed:12345`";
const BUTTON: &str = "a button is numbered from 1 to 255";
const POINTER: &str = "write the pointer's column and row, within ±10000, as `pointer:3.25:4`";
const SCREEN: &str = "after `pointer`, write `screen:X:Y:WIDTH:HEIGHT` in whole numbers";
const ACTION: &str = "write a game's own action as `action:NAME`; it has at most 32";

impl Recording {
    /// The second added the seed, the pointer and a game's actions. What has none is written in the first.
    pub const FORMAT: u32 = 2;
    /// The longest that a file may hold: a day of play.
    const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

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
        if let Some(seed) = count.to_ascii_lowercase().strip_prefix("seed:") {
            let seed = seed.parse().ok().filter(|_| words.next().is_none());
            self.seed = seed.ok_or_else(|| Problem::new(SEED))?;
            return Ok(());
        }
        if !count.bytes().all(|digit| digit.is_ascii_digit()) {
            let cause = format!("a line starts with a whole number of ticks, not `{count:.40}`");
            return Err(Problem::new(cause));
        }
        let ticks = count.parse().ok();
        let ticks = ticks.filter(|&ticks| ticks <= Self::MAX_TICKS - self.ticks);
        let too_long = || Problem::new("longer than the limit of 5,184,000 ticks, which is a day");
        let ticks = ticks.ok_or_else(too_long)?;
        let mut input = TickInput::default();
        let known = self.actions.len();
        words.try_for_each(|word| self.read_word(&word.to_ascii_lowercase(), &mut input))?;
        if ticks == 0 {
            self.actions.truncate(known);
        }
        self.hold(ticks, input);
        Ok(())
    }

    fn read_word(&mut self, word: &str, input: &mut TickInput) -> Result<(), Problem> {
        let mistake = |cause| move || Problem::new(cause);
        match word.split_once(':') {
            Some(("button", number)) => {
                let button = number.parse().ok().filter(|&button| button > 0);
                input.diver.button = button.ok_or_else(mistake(BUTTON))?;
            }
            Some(("pointer", place)) => {
                let at = numbers(place, hundredths).ok_or_else(mistake(POINTER))?;
                input.game.pointer.get_or_insert_default().at = at;
            }
            Some(("screen", place)) => {
                let read = numbers(place, |number| number.parse().ok());
                let found = read.zip(input.game.pointer.as_mut());
                let ([x, y, width, height], pointer) = found.ok_or_else(mistake(SCREEN))?;
                pointer.on_screen = [x, y];
                pointer.screen = [width, height];
            }
            Some(("action", name)) => {
                input.game.actions |= self.bit_of(name).ok_or_else(mistake(ACTION))?;
            }
            _ => {
                let unknown = || Problem::unknown("action", word, Control::NAMES);
                let control = Control::from_name(word).ok_or_else(unknown)?;
                input.diver = input.diver.with(control);
            }
        }
        Ok(())
    }

    fn bit_of(&mut self, action: &str) -> Option<u32> {
        let known = self.actions.iter().position(|name| name == action);
        let place = known.unwrap_or(self.actions.len());
        if action.is_empty() || place >= GameInput::MOST_ACTIONS {
            return None;
        }
        self.actions.extend(known.is_none().then(|| action.into()));
        Some(1 << place)
    }

    fn write_line(&self, f: &mut fmt::Formatter, ticks: u32, input: TickInput) -> fmt::Result {
        let TickInput { diver, game } = input;
        write!(f, "{ticks}")?;
        for control in Control::ALL.into_iter().filter(|&each| diver.holds(each)) {
            write!(f, " {}", control.name())?;
        }
        if diver.button > 0 {
            write!(f, " button:{}", diver.button)?;
        }
        if let Some(pointer) = game.pointer {
            let [x, y] = pointer.at.map(|at| f64::from(at) / PER_CELL);
            write!(f, " pointer:{x}:{y}")?;
            let [[x, y], [width, height]] = [pointer.on_screen, pointer.screen];
            if [x, y, width, height] != [0; 4] {
                write!(f, " screen:{x}:{y}:{width}:{height}")?;
            }
        }
        for place in places_in(game.actions) {
            write!(f, " action:{}", self.actions[place])?;
        }
        writeln!(f)
    }
}

/// `N` numbers with colons between them.
fn numbers<T, const N: usize>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; N]> {
    let all: Option<Vec<_>> = text.split(':').take(N + 1).map(read).collect();
    all?.try_into().ok()
}

fn hundredths(cells: &str) -> Option<i32> {
    let cells: f64 = cells.parse().ok()?;
    (cells.abs() <= Pointer::FARTHEST.into()).then(|| (cells * PER_CELL).round() as i32)
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let format = if self.game.is_empty() && self.seed == 0 {
            1
        } else {
            Self::FORMAT
        };
        writeln!(f, "{FORMAT_LINE}{format}")?;
        if self.seed != 0 {
            writeln!(f, "seed:{}", self.seed)?;
        }
        let mut inputs = self.as_recorded().peekable();
        while let Some(input) = inputs.next() {
            let repeats = std::iter::from_fn(|| inputs.next_if_eq(&input)).count();
            self.write_line(f, 1 + repeats as u32, input)?;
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

    #[test]
    fn the_pointer_and_a_games_actions_take_the_second_format() {
        let text = "# format = 2\nseed:7\n5 right\n2 right pointer:-3.25:4 screen:10:20:900:500 action:sell\n\
                    1 pointer:0.5:0 action:sell action:click\n3\n";
        assert_eq!(Recording::parse(text).unwrap().to_string(), text);
    }

    #[rstest]
    #[case("5 rihgt", "did you mean `right`?")]
    #[case("right 5", "number of ticks")]
    #[case("-5", "number of ticks")]
    #[case("5184000", "limit")]
    #[case("99999999999999999999", "limit")]
    #[case("1 button:0", "from 1 to 255")]
    #[case("1 pointer:3", "pointer:3.25:4")]
    #[case("1 pointer:nan:0", "pointer:3.25:4")]
    #[case("1 screen:1:2:3:4", "after `pointer`")]
    #[case("1 action:", "action:NAME")]
    #[case("# format = 3", "newer version")]
    fn a_bad_line_is_named(#[case] line: &str, #[case] cause: &str) {
        let problem = Recording::parse(&format!("1\n{line}")).unwrap_err();
        assert!(problem.cause.contains(cause), "{problem}");
        assert_eq!(problem.line, Some(2));
    }
}
