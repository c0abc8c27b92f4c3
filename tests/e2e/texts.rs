//! The translation files, held against the code and against each other.

use std::collections::{BTreeMap, BTreeSet};

use engine::Text;
use engine::toml::Document;
use store::{Location, Mods};

use crate::sandbox::repository;

/// Every text that a language's own files give, by key.
fn texts(language: &str) -> BTreeMap<String, Text> {
    let mut texts = BTreeMap::new();
    for file in Location::asset(&format!("lang/{language}")).list() {
        let source = file.text().unwrap();
        let document = Document::parse(&source).unwrap();
        for (path, node) in document.root().leaves(&[]).unwrap() {
            texts.insert(format!("{}.{path}", file.stem()), node.owned().unwrap());
        }
    }
    texts
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    let pieces = text.split('{').skip(1);
    pieces
        .filter_map(|piece| Some(piece.split_once('}')?.0))
        .collect()
}

#[test]
fn every_key_that_the_screens_name_has_an_english_text() {
    let english = texts("en");
    let areas: BTreeSet<_> = english
        .keys()
        .filter_map(|key| key.split('.').next())
        .collect();
    let is_key = |literal: &&str| {
        let is_word = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "._".contains(c);
        let has_area = literal
            .split_once('.')
            .is_some_and(|(area, _)| areas.contains(area));
        has_area && literal.chars().all(is_word)
    };
    let files = ["game/shell/src", "game/ui/src", "tools/editor/src"]
        .map(|at| Location::disk(repository(at)).walk());
    for file in files.concat() {
        let source = file.text().unwrap();
        for key in source.split('"').filter(is_key) {
            let is_known =
                english.contains_key(key) || english.contains_key(&format!("{key}.other"));
            assert!(is_known || key.ends_with(".toml"), "{file} names {key}");
        }
    }
    for action in editor::SCOPES.into_iter().flat_map(engine::Scope::actions) {
        assert!(
            english.contains_key(&format!("actions.{}", action.name())),
            "{action:?}"
        );
    }
}

#[test]
fn a_translation_keeps_the_placeholders_of_its_original() {
    let mods = Mods::default();
    let english = shell::language::english();
    for language in shell::language::codes(&mods) {
        for (key, text) in texts(&language) {
            let original = key.strip_prefix("authored.").or(english.find(&key));
            if let Some(original) = original {
                assert_eq!(
                    placeholders(&text),
                    placeholders(original),
                    "{language}: {key}"
                );
            }
        }
    }
}
