//! What authors may call things, and the Rust identifiers made from their names.
//!
//! An identifier holds only ASCII letters, digits and underscores, is no keyword, and is unique in
//! its scope. The name itself reaches generated code only as an escaped string.

use std::collections::BTreeSet;

const LONGEST: usize = 64;
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self Self static struct super trait true try type typeof unsafe unsized \
    use virtual where while yield";

/// Whether a state may be called this. `*` stands for any state.
pub fn is_name(name: &str) -> bool {
    (1..=LONGEST).contains(&name.chars().count())
        && name == name.trim()
        && name != "*"
        && !name.contains(char::is_control)
}

/// Whether a parameter, an action or a choice may be called this: it must read as one word in a
/// condition. Dots let a parameter be a field's path.
pub fn is_word(name: &str) -> bool {
    let fits = |letter: char| letter.is_alphanumeric() || "_.-:".contains(letter);
    is_name(name) && name.chars().all(fits) && !["and", "not"].contains(&name)
}

#[derive(Clone, Copy)]
pub(super) enum Case {
    /// `WallSlide`
    Camel,
    /// `wall_slide`
    Snake,
}

/// An identifier for each name. `noun` stands in for, or before, a name that does not make one.
pub(super) fn identifiers<'a>(
    names: impl IntoIterator<Item = &'a str>,
    case: Case,
    noun: &str,
    reserved: &[&str],
) -> Vec<String> {
    let reserved = KEYWORDS.split(' ').chain(reserved.iter().copied());
    let mut taken: BTreeSet<String> = reserved.map(str::to_owned).collect();
    let unique = |name: &str| {
        let mut stem = cased(name, case);
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem = cased(&format!("{noun} {name}"), case);
        }
        let mut identifier = stem.clone();
        let mut number = 1;
        while !taken.insert(identifier.clone()) {
            number += 1;
            identifier = format!("{stem}{number}");
        }
        identifier
    };
    names.into_iter().map(unique).collect()
}

fn cased(name: &str, case: Case) -> String {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        if letter.is_ascii_uppercase() && before.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    match case {
        Case::Snake => words.collect::<Vec<_>>().join("_"),
        Case::Camel => words
            .map(|word| word[..1].to_ascii_uppercase() + &word[1..])
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(Case::Camel, &["wall slide", "wallSlide"], &["WallSlide", "WallSlide2"])]
    #[case(Case::Camel, &["self", "2nd", "прыжок"], &["Self2", "Item2nd", "Item"])]
    #[case(Case::Camel, &["a\"}; evil(); //"], &["AEvil"])]
    #[case(Case::Snake, &["type", "position.x", "onGround"], &["type2", "position_x", "on_ground"])]
    fn any_name_gives_a_safe_and_unique_identifier(
        #[case] case: Case,
        #[case] names: &[&str],
        #[case] expected: &[&str],
    ) {
        let made = identifiers(names.iter().copied(), case, "item", &[]);
        assert_eq!(made, expected);
    }
}
