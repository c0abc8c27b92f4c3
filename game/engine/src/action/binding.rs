//! Which buttons ask for which action.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::{Action, Button, Scope};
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

    pub(super) fn map(&self, change: impl Fn(Button) -> Button) -> Self {
        Self(self.0.iter().copied().map(change).collect())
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

/// The actions that a program has, with the bindings of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    scopes: Vec<Scope>,
    by_name: BTreeMap<&'static str, Vec<Binding>>,
}

impl Bindings {
    /// Every action of `scopes`, with its defaults.
    pub fn new(scopes: &[Scope]) -> Self {
        let actions = scopes.iter().flat_map(|scope| scope.actions());
        Self {
            scopes: scopes.to_vec(),
            by_name: actions.map(|each| (each.name(), each.defaults())).collect(),
        }
    }

    /// These, and after them `other`'s scopes.
    pub fn and(mut self, other: Self) -> Self {
        self.scopes.extend(other.scopes);
        self.by_name.extend(other.by_name);
        self
    }

    pub fn scopes(&self) -> &[Scope] {
        &self.scopes
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.scopes.iter().flat_map(|scope| scope.actions())
    }

    /// The action with this whole name, such as `menu.accept`.
    pub fn find(&self, name: &str) -> Option<Action> {
        self.actions().find(|action| action.name() == name)
    }

    pub fn of(&self, action: Action) -> &[Binding] {
        self.by_name.get(action.name()).map_or(&[], Vec::as_slice)
    }

    pub fn set(&mut self, action: Action, bindings: Vec<Binding>) {
        self.by_name.insert(action.name(), bindings);
    }

    pub(super) fn replace(&mut self, action: Action, index: usize, binding: Binding) {
        if let Some(bindings) = self.by_name.get_mut(action.name()) {
            bindings[index] = binding;
        }
    }

    /// The other actions of the same scope that `binding` also asks for.
    pub fn conflicts(&self, action: Action, binding: &Binding) -> impl Iterator<Item = Action> {
        let own = self.scopes.iter().filter(move |scope| scope.has(action));
        let siblings = own.flat_map(|scope| scope.actions());
        siblings.filter(move |other| *other != action && self.of(*other).contains(binding))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("ctrl + z", "Ctrl+Z")]
    #[case("Left Shift", "LeftShift")]
    #[case("escape", "Esc")]
    #[case("Pad: ls+rs", "pad:LS+RS")]
    #[case("f9", "F9")]
    #[case("key w", "KeyW")]
    #[case("ctrl+digit1", "Ctrl+Digit1")]
    #[case("backquote", "Backquote")]
    fn case_and_spaces_do_not_matter(#[case] typed: &str, #[case] meant: &str) {
        assert_eq!(typed.parse::<Binding>().unwrap().to_string(), meant);
    }

    #[rstest]
    fn nonsense_is_refused(#[values("", "Ctrl+", "pad:Q", "wheel:Up", "F99", "é")] typed: &str) {
        assert!(typed.parse::<Binding>().is_err());
    }
}
