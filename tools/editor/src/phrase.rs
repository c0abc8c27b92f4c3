//! Words for the author that are not yet in any language: a step's name, or why an edit is refused.
//!
//! Generators know nothing of translation, and a history outlives a change of language.

use std::fmt::Display;

use engine::{Problem, Text};
use smallvec::SmallVec;
use ui::Strings;

/// A key in the translation files, with what fills its gaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub key: &'static str,
    gaps: SmallVec<[(&'static str, Filling); 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Filling {
    Count(usize),
    Verbatim(Text),
    /// A content id, shown by its name.
    Name(Text),
    /// The path of a reflected field.
    Field(Text),
}

impl Phrase {
    pub fn new(key: &'static str) -> Self {
        let gaps = SmallVec::new();
        Self { key, gaps }
    }

    /// Fills `{gap}` with text that is shown as it is.
    pub fn with(mut self, gap: &'static str, text: impl ToString) -> Self {
        let text = text.to_string().into();
        self.gaps.push((gap, Filling::Verbatim(text)));
        self
    }

    /// Fills `{name}` with the name of a piece of content.
    pub fn naming(mut self, id: &Text) -> Self {
        self.gaps.push(("name", Filling::Name(id.clone())));
        self
    }

    /// Fills `{field}` with the name of a reflected field.
    pub fn of_field(mut self, path: &str) -> Self {
        self.gaps.push(("field", Filling::Field(path.into())));
        self
    }

    /// Fills `{count}`, which adds up over a gesture.
    pub fn counting(mut self, count: usize) -> Self {
        self.gaps.push(("count", Filling::Count(count)));
        self
    }

    fn count(&self) -> Option<usize> {
        self.gaps.iter().find_map(|(_, filling)| match filling {
            Filling::Count(count) => Some(*count),
            _ => None,
        })
    }

    /// Becomes the name of a gesture that went on with `later`.
    pub(crate) fn absorb(&mut self, mut later: Self) {
        for (_, filling) in &mut later.gaps {
            if let Filling::Count(count) = filling {
                *count += self.count().unwrap_or(0);
            }
        }
        *self = later;
    }

    pub fn say(&self, strings: &Strings) -> String {
        let words = |filling: &Filling| match filling {
            Filling::Count(count) => count.to_string(),
            Filling::Verbatim(text) => text.to_string(),
            Filling::Name(id) => content_name(strings, id),
            Filling::Field(path) => field_name(strings, path).to_lowercase(),
        };
        let words: Vec<_> = self
            .gaps
            .iter()
            .map(|(gap, each)| (*gap, words(each)))
            .collect();
        let gaps: Vec<_> = words
            .iter()
            .map(|(gap, text)| (*gap, text as &dyn Display))
            .collect();
        let count = self.count().unwrap_or(0);
        match strings.find(self.key) {
            Some(_) => strings.fill(self.key, &gaps),
            None => strings.fill(&strings.plural_key(self.key, count), &gaps),
        }
    }
}

impl From<Problem> for Phrase {
    fn from(problem: Problem) -> Self {
        Self::new("editor.refused.problem").with("text", problem)
    }
}

/// The translated name of a piece of content, or else its id made readable.
pub fn content_name(strings: &Strings, id: &str) -> String {
    content_name_or(strings, id, &readable(id))
}

pub fn content_name_or(strings: &Strings, id: &str, untranslated: &str) -> String {
    let name = strings.find(&format!("content.{}", id.replace(':', ".")));
    name.unwrap_or(untranslated).into()
}

/// The translated name of a field or of one of its choices, or else that made readable.
pub fn field_name(strings: &Strings, path: &str) -> String {
    let name = strings.find(&format!("editor.field.{path}"));
    name.map_or_else(|| readable(path), Into::into)
}

/// `mod:big_crate` as "Big crate".
pub fn readable(id: &str) -> String {
    let word = id.rsplit(':').next().unwrap_or(id);
    let mut letters = word
        .chars()
        .map(|letter| if "_.".contains(letter) { ' ' } else { letter });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
