//! Every text that players read, by key.
//!
//! Files of texts are laid one over another, each giving the keys `AREA.…` of its area. Beneath them
//! all, the content item `MOD:NAME` gives its name as `content.MOD.NAME`.

use std::collections::HashMap;
use std::fmt::Display;

use engine::content::{Content, ContentTree};
use engine::toml::Document;
use engine::{Problem, Text};
use unicode_bidi::{BidiClass, bidi_class};

use crate::plural::Plurals;

/// The values for a text's `{name}` placeholders.
pub type Fillings<'a> = &'a [(&'a str, &'a dyn Display)];

#[derive(Clone, Debug, Default)]
pub struct Strings {
    /// Each with the place of its language in `languages`, from 1. With 0 it has none.
    texts: HashMap<String, (Text, usize)>,
    languages: Vec<Plurals>,
}

impl Strings {
    /// The names, descriptions and hints that the content gives itself.
    pub fn of_content(tree: &ContentTree) -> Self {
        let mut texts = HashMap::new();
        for item in tree.iter() {
            texts.insert(content_key("content", item), (item.name().into(), 0));
            let about = item.text("description").unwrap_or_default();
            texts.insert(content_key("about", item), (about.into(), 0));
            for setting in item.settings() {
                if let Some(path) = setting.path.strip_prefix("hints.")
                    && let Some(hint) = item.text(&setting.path)
                {
                    let key = format!("{}.{path}", content_key("hints", item));
                    texts.insert(key, (hint.into(), 0));
                }
            }
        }
        Self {
            texts,
            languages: Vec::new(),
        }
    }

    /// Says which language the files that are laid next are in, for the sake of their plurals.
    pub fn begin_language(&mut self, code: &str) {
        self.languages.push(Plurals::of(code));
    }

    /// Lays one area's file over what is here. A file with a mistake changes nothing.
    pub fn lay(&mut self, area: &str, source: &str) -> Result<(), Problem> {
        let document = Document::parse(source)?;
        let mut found = Vec::new();
        for (path, node) in document.root().leaves(&[])? {
            found.push((
                format!("{area}.{path}"),
                (node.owned()?, self.languages.len()),
            ));
        }
        self.texts.extend(found);
        Ok(())
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.texts.get(key).map(|(text, _)| text.as_str())
    }

    /// The key itself stands in for a text that is missing.
    pub fn get(&self, key: &str) -> Text {
        let text = self.texts.get(key);
        text.map_or_else(|| key.into(), |(text, _)| text.clone())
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
            filling.map(|(_, value)| isolated(value.to_string()))
        })
    }

    /// For a text written as `{ one = "1 shift", other = "{count} shifts" }`.
    pub fn count(&self, key: &str, count: usize) -> String {
        self.fill(&self.plural_key(key, count), &[("count", &count)])
    }

    /// The key of the form of `key` that goes with `count`, in the last language that has one.
    ///
    /// A missing form falls back to `other`. The form `one` always serves for 1, and for numbers
    /// such as Russian's 21 only if it shows `{count}`, since it may spell out "1".
    pub fn plural_key(&self, key: &str, count: usize) -> String {
        let in_language = |language: usize| {
            let plurals = language.checked_sub(1).map(|at| &self.languages[at]);
            let form = plurals.map_or("other", |plurals| plurals.form(count));
            let forms = [if count == 1 { "one" } else { form }, "other"];
            forms.into_iter().find_map(|form| {
                let key = format!("{key}.{form}");
                let (text, of) = self.texts.get(&key)?;
                let serves = form != "one" || count == 1 || text.contains("{count}");
                (*of == language && serves).then_some(key)
            })
        };
        let found = (0..=self.languages.len()).rev().find_map(in_language);
        found.unwrap_or_else(|| format!("{key}.other"))
    }
}

/// Keeps right-to-left text from reordering the words and numbers around it.
fn isolated(text: String) -> String {
    let is_right_to_left = |c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
    match text.chars().any(is_right_to_left) {
        true => format!("\u{2068}{text}\u{2069}"),
        false => text,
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
    use rstest::rstest;

    use super::*;
    use crate::testing::strings;

    const RUSSIAN: &str =
        "n = { one = '{count} ход', few = '{count} хода', many = '{count} ходов' }";
    const TWO_FORMS: &str = "n = { one = 'один', other = 'ходов: {count}' }";

    #[rstest]
    #[case::russian("ru", RUSSIAN, [1, 3, 21], ["1 ход", "3 хода", "21 ход"])]
    #[case::with_a_region("ru_RU", RUSSIAN, [0, 11, 22], ["0 ходов", "11 ходов", "22 хода"])]
    #[case::french("fr", "n = { one = '{count} pas', other = 'des' }", [0, 1, 2], ["0 pas", "1 pas", "des"])]
    #[case::arabic("ar", "n = { zero = 'z', two = 't', other = 'o' }", [0, 2, 5], ["z", "t", "o"])]
    #[case::one_form("ja", "n.other = '{count}回'", [0, 1, 2], ["0回", "1回", "2回"])]
    #[case::one_and_other_alone("ru", TWO_FORMS, [1, 3, 21], ["один", "ходов: 3", "ходов: 21"])]
    #[case::a_needless_one("ja", TWO_FORMS, [0, 1, 2], ["ходов: 0", "один", "ходов: 2"])]
    #[case::unknown_language("piratical!", TWO_FORMS, [0, 1, 2], ["ходов: 0", "один", "ходов: 2"])]
    #[case::untranslated("ru", "", [1, 3, 21], ["1 move", "3 moves", "21 moves"])]
    fn a_count_takes_the_form_of_its_texts_language(
        #[case] code: &str,
        #[case] file: &str,
        #[case] counts: [usize; 3],
        #[case] expected: [&str; 3],
    ) {
        let mut strings = Strings::default();
        strings.begin_language("en");
        let english = "n = { one = '{count} move', other = '{count} moves' }";
        strings.lay("t", english).unwrap();
        strings.begin_language(code);
        strings.lay("t", file).unwrap();
        assert_eq!(counts.map(|count| strings.count("t.n", count)), expected);
    }

    #[test]
    fn a_right_to_left_value_is_set_apart_from_its_sentence() {
        let mut strings = strings();
        strings.lay("t", "par = '{name}: 3'").unwrap();
        let filled = strings.fill("t.par", &[("name", &"\u{5d0}")]);
        assert_eq!(filled, "\u{2068}\u{5d0}\u{2069}: 3");
    }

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
