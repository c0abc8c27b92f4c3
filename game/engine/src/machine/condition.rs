//! Typed parameters, and the conditions that compare one with a constant.
//!
//! A value of any type is held as its *code*, a whole number, so one comparison serves all types.

use std::ops::RangeInclusive;

use super::Origin;
use crate::{Fixed, Problem, Text, Value};

/// Something that the machine's owner tells it before each step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub name: Text,
    pub ty: ParameterType,
    pub doc: Text,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ParameterType {
    /// Its codes are 0 and 1.
    #[default]
    Bool,
    Int,
    /// Its code is [`Fixed::raw`].
    Number,
    /// Its code is the word's place. There is at least one word.
    Choice(Vec<Text>),
}

impl ParameterType {
    /// The words that files use.
    pub const NAMES: [&str; 4] = ["bool", "int", "number", "choice"];

    pub fn name(&self) -> &'static str {
        Self::NAMES[match self {
            Self::Bool => 0,
            Self::Int => 1,
            Self::Number => 2,
            Self::Choice(_) => 3,
        }]
    }

    /// The comparisons that make sense for it.
    pub fn tests(&self) -> &'static [Test] {
        match self {
            Self::Bool => &Test::ALL[..1],
            Self::Choice(_) => &Test::ALL[..2],
            Self::Int | Self::Number => &Test::ALL,
        }
    }

    /// The codes that a condition may compare with.
    pub fn constants(&self) -> RangeInclusive<i32> {
        let limit = match self {
            Self::Bool => return 0..=1,
            Self::Choice(words) => return 0..=words.len() as i32 - 1,
            Self::Int => 1_000_000_000,
            Self::Number => Fixed::from_int(Fixed::LIMIT).raw(),
        };
        -limit..=limit
    }

    /// `None` if the value is of another type.
    pub fn encode(&self, value: &Value) -> Option<i32> {
        match self {
            Self::Bool => value.as_bool().map(i32::from),
            // Beyond the constants, all numbers compare alike.
            Self::Int => Some(value.as_int()?.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
            Self::Number => value.as_number().map(Fixed::raw),
            Self::Choice(words) => {
                let word = value.as_text()?;
                Some(words.iter().position(|known| known == word)? as i32)
            }
        }
    }

    /// The constant with this code, as files spell it.
    pub fn spell(&self, code: i32) -> String {
        match self {
            Self::Bool => (code != 0).to_string(),
            Self::Int => code.to_string(),
            Self::Number => Fixed::from_raw(code).to_string(),
            Self::Choice(words) => words[code as usize].to_string(),
        }
    }

    /// The code of a constant as someone typed it.
    pub fn read(&self, typed: &str) -> Option<i32> {
        let typed = typed.trim();
        let value = match self {
            Self::Bool => Value::Bool(typed.to_lowercase().parse().ok()?),
            Self::Int => Value::Int(typed.parse().ok()?),
            Self::Number => Value::Number(Fixed::from_f64(typed.parse().ok()?)?),
            Self::Choice(_) => Value::text(typed.trim_matches(['"', '\''])),
        };
        self.encode(&value)
            .filter(|code| self.constants().contains(code))
    }

    /// What it holds, as messages say it.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Int => format!("a whole number within ±{}", self.constants().end()),
            Self::Number => format!("a number within ±{}", Fixed::LIMIT),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Test {
    pub const ALL: [Self; 6] = [
        Self::Is,
        Self::IsNot,
        Self::Below,
        Self::AtMost,
        Self::Above,
        Self::AtLeast,
    ];

    /// In files and in Rust alike.
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub(super) fn negated(self) -> Self {
        Self::ALL[[1, 0, 5, 4, 3, 2][self as usize]]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub parameter: usize,
    /// One of the parameter's [`ParameterType::tests`].
    pub test: Test,
    /// One of the parameter's [`ParameterType::constants`].
    pub code: i32,
}

impl Condition {
    /// What a new condition on this parameter starts as.
    pub fn on(parameter: usize, ty: &ParameterType) -> Self {
        let (test, code) = match ty {
            ParameterType::Bool => (Test::Is, 1),
            ParameterType::Choice(_) => (Test::Is, 0),
            ParameterType::Int | ParameterType::Number => (Test::Above, 0),
        };
        Self {
            parameter,
            test,
            code,
        }
    }

    pub fn holds(&self, code: i32) -> bool {
        match self.test {
            Test::Is => code == self.code,
            Test::IsNot => code != self.code,
            Test::Below => code < self.code,
            Test::AtMost => code <= self.code,
            Test::Above => code > self.code,
            Test::AtLeast => code >= self.code,
        }
    }

    /// As files spell it: `grounded`, `not grounded` or `speed > 0.5`.
    pub fn spell(&self, parameters: &[Parameter]) -> String {
        let Parameter { name, ty, .. } = &parameters[self.parameter];
        match ty {
            ParameterType::Bool if self.holds(1) => name.to_string(),
            ParameterType::Bool => format!("not {name}"),
            _ => format!("{name} {} {}", self.test.symbol(), ty.spell(self.code)),
        }
    }

    pub(super) fn read(text: &str, parameters: &[Parameter]) -> Result<Self, Problem> {
        let text = text.trim();
        let is_sign = |letter| "=!~<>".contains(letter);
        let denied = text.strip_prefix("not ").or(text.strip_prefix('!'));
        let (name, sign, constant) = match (denied, text.find(is_sign)) {
            (Some(name), _) => (name, "==", "false"),
            (None, None) => (text, "==", "true"),
            (None, Some(at)) => {
                let constant = text[at..].trim_start_matches(is_sign);
                (
                    &text[..at],
                    &text[at..text.len() - constant.len()],
                    constant,
                )
            }
        };
        let refuse =
            |cause: String| Problem::new(format!("in the condition `{text:.80}`: {cause}"));
        let name = name.trim();
        if !super::is_word(name) {
            let forms = "write `name`, `not name` or `name < 3`, joined by `and`";
            return Err(refuse(format!(
                "{forms}; for `or`, add a second transition"
            )));
        }
        let names = parameters.iter().map(|known| known.name.as_str());
        let parameter = names.clone().position(|known| known == name);
        let parameter = parameter.ok_or_else(|| Problem::unknown("parameter", name, names))?;
        let ty = &parameters[parameter].ty;
        let mistyped = || refuse(format!("`{name}` is {}", ty.describe()));
        let code = ty.read(constant).ok_or_else(mistyped)?;
        let test = match sign {
            "=" => Some(Test::Is),
            // As Luau spells it.
            "~=" => Some(Test::IsNot),
            _ => Test::ALL.into_iter().find(|test| test.symbol() == sign),
        };
        let (test, code) = match (ty, test) {
            (ParameterType::Bool, Some(Test::IsNot)) => (Test::Is, 1 - code),
            (_, Some(test)) if ty.tests().contains(&test) => (test, code),
            _ => return Err(refuse(format!("`{name}` cannot be compared with `{sign}`"))),
        };
        Ok(Self {
            parameter,
            test,
            code,
        })
    }
}
