//! Every text that players read, by key.
//!
//! Files of texts are laid one over another, each giving the keys `AREA.…` of its area. Beneath them
//! all, the content item `MOD:NAME` gives its name as `content.MOD.NAME`.

use std::collections::HashMap;
use std::fmt::Display;

use engine::content::{Content, ContentTree};
use engine::toml::Document;
use engine::{Problem, Text};

/// The values for a text's `{name}` placeholders.
pub type Fillings<'a> = &'a [(&'a str, &'a dyn Display)];

#[derive(Clone, Debug, Default)]
pub struct Strings {
    texts: HashMap<String, Text>,
}

impl Strings {
    /// The names and descriptions that the content gives itself.
    pub fn of_content(tree: &ContentTree) -> Self {
        let mut texts = HashMap::new();
        for item in tree.iter() {
            texts.insert(content_key("content", item), item.name().into());
            let about = item.text("description").unwrap_or_default();
            texts.insert(content_key("about", item), about.into());
        }
        Self { texts }
    }

    /// Lays one area's file over what is here. A file with a mistake changes nothing.
    pub fn lay(&mut self, area: &str, source: &str) -> Result<(), Problem> {
        let document = Document::parse(source)?;
        let mut found = Vec::new();
        for (path, node) in document.root().leaves(&[])? {
            found.push((format!("{area}.{path}"), node.owned()?));
        }
        self.texts.extend(found);
        Ok(())
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.texts.get(key).map(Text::as_str)
    }

    /// The key itself stands in for a text that is missing.
    pub fn get(&self, key: &str) -> Text {
        self.texts.get(key).cloned().unwrap_or_else(|| key.into())
    }

    /// What an author wrote, such as a level's name, in the player's language.
    /// `authored.toml` gives translations under the words themselves.
    pub fn authored<'a>(&'a self, text: &'a str) -> &'a str {
        self.find(&format!("authored.{text}")).unwrap_or(text)
    }

    /// An item's name. `content.toml` translates it, under the key `MOD.NAME`.
    pub fn name(&self, item: Content) -> Text {
        self.get(&content_key("content", item))
    }

    /// An item's description. `about.toml` translates it likewise.
    pub fn about(&self, item: Content) -> Text {
        self.get(&content_key("about", item))
    }

    pub fn fill(&self, key: &str, fillings: Fillings) -> String {
        fill_in(&self.get(key), |name| {
            let filling = fillings.iter().find(|(each, _)| *each == name);
            filling.map(|(_, value)| value.to_string())
        })
    }

    /// For a text written as `{ one = "1 shift", other = "{count} shifts" }`.
    pub fn count(&self, key: &str, count: usize) -> String {
        let form = if count == 1 { "one" } else { "other" };
        self.fill(&format!("{key}.{form}"), &[("count", &count)])
    }
}

fn content_key(area: &str, item: Content) -> String {
    format!("{area}.{}", item.id().replacen(':', ".", 1))
}

/// Replaces each `{name}` that `value_of` knows. Values stay text: their own braces mean nothing.
pub(crate) fn fill_in(template: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}');
        match known.and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_str(), rest]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use crate::testing::strings;

    #[test]
    fn a_later_file_overrides_only_its_own_keys() {
        let mut strings = strings();
        strings.lay("ui", "ok = 'Aye'").unwrap();
        assert_eq!(strings.get("ui.ok"), "Aye");
        assert_eq!(strings.get("ui.cancel"), "Cancel");
    }

    #[test]
    fn a_file_with_a_mistake_names_its_line_and_changes_nothing() {
        let mut strings = strings();
        let problem = strings.lay("ui", "ok = 'Aye'\ncancel = 3").unwrap_err();
        assert_eq!(problem.line, Some(2));
        assert_eq!(strings.get("ui.ok"), "OK");
    }

    #[test]
    fn a_value_that_looks_like_a_placeholder_stays_text() {
        let mut strings = strings();
        strings.lay("t", "both = '{a} and {b} {c}'").unwrap();
        let filled = strings.fill("t.both", &[("a", &"{b}"), ("b", &2)]);
        assert_eq!(filled, "{b} and 2 {c}");
    }
}
