//! Which form of a text goes with a number, by the rules of Unicode's CLDR.

use std::fmt;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// A language that CLDR does not know has `one` for 1 and `other` for the rest.
#[derive(Clone, Default)]
pub(crate) struct Plurals(Option<PluralRules>);

impl Plurals {
    /// For a code such as `ru`, `pt-PT` or `zh_Hans`.
    pub fn of(code: &str) -> Self {
        let rules = |code: &str| {
            let language: LanguageIdentifier = code.parse().ok()?;
            PluralRules::create(language, PluralRuleType::CARDINAL).ok()
        };
        Self(rules(code).or_else(|| rules(code.split(['-', '_']).next()?)))
    }

    pub fn form(&self, count: usize) -> &'static str {
        match self.0.as_ref().and_then(|rules| rules.select(count).ok()) {
            Some(PluralCategory::ZERO) => "zero",
            Some(PluralCategory::ONE) => "one",
            Some(PluralCategory::TWO) => "two",
            Some(PluralCategory::FEW) => "few",
            Some(PluralCategory::MANY) => "many",
            Some(PluralCategory::OTHER) | None => "other",
        }
    }
}

impl fmt::Debug for Plurals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map(PluralRules::get_locale).fmt(f)
    }
}
