//! Gathers the texts of one language from the game and its mods.
//!
//! `assets/lang/LANGUAGE/AREA.toml` gives the keys `AREA.…`. A language is laid over English and a
//! mod's files over both, so a missing translation falls back and nothing is ever blank.

use std::collections::BTreeSet;

use engine::Problem;
use store::Mods;
use ui::Strings;

const FALLBACK: &str = "en";

/// English, under whatever the mods have of `language`; and the files that were left out.
pub fn load(mods: &Mods, language: &str) -> (Strings, Vec<Problem>) {
    let mut strings = Strings::of_content(mods.content());
    let mut languages = vec![FALLBACK, language];
    languages.dedup();
    let mut problems = Vec::new();
    for code in languages {
        strings.begin_language(code);
        let files = mods.files_in(&format!("lang/{code}")).into_iter();
        let files = files.filter(|file| file.has_extension("toml"));
        let laid = files.map(|file| file.parse(|text| strings.lay(&file.stem(), text)));
        problems.extend(laid.filter_map(Result::err));
    }
    (strings, problems)
}

/// The game's own texts, with no mod.
pub fn english() -> Strings {
    load(&Mods::default(), FALLBACK).0
}

/// The codes of the languages that the mods have, the base game among them.
pub fn codes(mods: &Mods) -> BTreeSet<String> {
    let folders = mods
        .files_in("lang")
        .into_iter()
        .filter(|each| !each.is_file());
    folders.map(|folder| folder.name().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_file_is_well_formed() {
        let mods = Mods::default();
        for language in codes(&mods) {
            assert_eq!(load(&mods, &language).1, []);
        }
    }
}
