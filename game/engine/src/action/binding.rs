//! Which buttons ask for which action.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::{Action, Button};
use crate::Problem;

/// Buttons of one device that are held together: `Space`, `Ctrl+Z`, `pad:LS+RS`, `mouse:Left`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding(SmallVec<[Button; 3]>);

impl Binding {
    /// `last`, pressed while all of `held` are down.
    pub fn chord(held: impl IntoIterator<Item = Button>, last: Button) -> Self {
        Self(held.into_iter().chain([last]).collect())
    }

    /// Never empty.
    pub fn buttons(&self) -> &[Button] {
        &self.0
    }

    pub fn is_for_pad(&self) -> bool {
        matches!(self.0[0], Button::Pad(_))
    }
}

impl FromStr for Binding {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (prefix, words) = match text.split_once(':') {
            Some((prefix, words)) => (Some(prefix.trim().to_ascii_lowercase()), words),
            None => (None, text),
        };
        let buttons = words.split('+').map(|word| {
            Button::parse(prefix.as_deref(), &word.replace(' ', "")).ok_or_else(|| {
                Problem::new(format!(
                    "`{text}` is not a binding; write one like \"Space\", \"Ctrl+Z\", \
                     \"mouse:Left\" or \"pad:A\""
                ))
            })
        });
        buttons.collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0[0].prefix(), self.0[0])?;
        self.0[1..].iter().try_for_each(|more| write!(f, "+{more}"))
    }
}

/// The bindings of every action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<Vec<Binding>>);

impl Default for Bindings {
    fn default() -> Self {
        let parse = |text: &&str| text.parse().expect("a default binding is well formed");
        let defaults = |action: &Action| action.defaults().iter().map(parse).collect();
        Self(Action::ALL.iter().map(defaults).collect())
    }
}

impl Bindings {
    pub fn of(&self, action: Action) -> &[Binding] {
        &self.0[action as usize]
    }

    pub fn set(&mut self, action: Action, bindings: Vec<Binding>) {
        self.0[action as usize] = bindings;
    }

    /// The other actions of the same scope that `binding` also asks for.
    pub fn conflicts(&self, action: Action, binding: &Binding) -> impl Iterator<Item = Action> {
        let others = action.scope().actions().filter(move |each| *each != action);
        others.filter(move |other| self.of(*other).contains(binding))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn default_bindings_read_back_from_their_text_and_never_conflict() {
        let bindings = Bindings::default();
        for &action in Action::ALL {
            assert!(action.name().starts_with(action.scope().name()));
            for binding in bindings.of(action) {
                assert_eq!(binding.to_string().parse().as_ref(), Ok(binding));
                assert_eq!(bindings.conflicts(action, binding).next(), None);
            }
        }
    }

    #[rstest]
    #[case("ctrl + z", "Ctrl+Z")]
    #[case("Left Shift", "LeftShift")]
    #[case("escape", "Esc")]
    #[case("Pad: ls+rs", "pad:LS+RS")]
    #[case("f9", "F9")]
    fn case_and_spaces_do_not_matter(#[case] typed: &str, #[case] meant: &str) {
        assert_eq!(typed.parse::<Binding>().unwrap().to_string(), meant);
    }

    #[rstest]
    fn nonsense_is_refused(#[values("", "Ctrl+", "pad:Q", "wheel:Up", "F99", "é")] typed: &str) {
        assert!(typed.parse::<Binding>().is_err());
    }
}
