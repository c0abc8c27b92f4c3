//! A step of a way as a sentence, such as "Leave two fish here, then shift".
//!
//! What is said of a thing comes from its content entry, or from the nearest one above it that has
//! such a hint. The root of all things has one that names the thing.

use engine::content::{Content, ContentTree};
use session::{Deed, DeedKind};
use ui::Strings;

const ANY_THING: &str = "base:thing";

/// `is_marked` says that the place is shown too, so that the sentence may say "here".
pub fn sentence(strings: &Strings, content: &ContentTree, deed: &Deed, is_marked: bool) -> String {
    let of_thing = |id: &str, hint: &str, count| {
        let entry = content.find(id);
        let lineage = entry.or_else(|| content.find(ANY_THING))?.lineage();
        let key = |item: Content| format!("hints.{}.{hint}", item.id().replacen(':', ".", 1));
        let text = lineage
            .map(key)
            .find_map(|key| text(strings, &key, count))?;
        let bare = || id.rsplit(':').next().unwrap_or(id).replace('_', " ");
        let name = entry.map_or_else(bare, |entry| strings.name(entry).into());
        Some(text.replace("{name}", &name))
    };
    let own = |keys: [&str; 2], count| text(strings, keys[usize::from(is_marked)], count);
    let said = match &deed.kind {
        DeedKind::Shift { leaves: 0, by } => (by.as_ref())
            .and_then(|thing| of_thing(thing, "tide", 0))
            .or_else(|| own(["play.hint.shift", "play.hint.shift_here"], 0)),
        DeedKind::Shift { leaves, by } => (by.as_ref())
            .and_then(|thing| of_thing(thing, "leave", *leaves))
            .or_else(|| own(["play.hint.leave", "play.hint.leave_here"], *leaves)),
        DeedKind::Use { thing, count } => of_thing(thing, "use", *count),
        DeedKind::Touch { thing } => of_thing(thing, "touch", 1),
        DeedKind::Win { thing } => thing.as_ref().and_then(|thing| of_thing(thing, "win", 1)),
    };
    said.unwrap_or_else(|| strings.get("play.hint.finish").into())
}

/// The text in its form for `count`, with that in words for `{number}` if it is small.
fn text(strings: &Strings, key: &str, count: u32) -> Option<String> {
    let template = match strings.find(&format!("{key}.other")) {
        Some(_) => strings.count(key, count as usize),
        None => strings.find(key)?.replace("{count}", &count.to_string()),
    };
    let words = strings.get("play.hint.numbers");
    let word = (count.checked_sub(1)).and_then(|nth| words.split(' ').nth(nth as usize));
    let number = word.map_or_else(|| count.to_string(), Into::into);
    Some(template.replace("{number}", &number))
}

#[cfg(test)]
mod tests {
    use engine::Cell;
    use rstest::rstest;
    use store::Mods;

    use super::*;

    fn shift(leaves: u32, by: Option<&str>) -> DeedKind {
        let by = by.map(Into::into);
        DeedKind::Shift { leaves, by }
    }

    fn using(thing: &str, count: u32) -> DeedKind {
        let thing = thing.into();
        DeedKind::Use { thing, count }
    }

    #[rstest]
    #[case("en", shift(2, None), true, "Leave two fish here, then shift")]
    #[case("en", shift(0, None), false, "Find the place to shift")]
    #[case(
        "en",
        shift(1, Some("base:plate")),
        true,
        "Leave one fish on a plate, then shift"
    )]
    #[case(
        "en",
        shift(30, Some("base:sign")),
        true,
        "Leave 30 fish here, then shift"
    )]
    #[case("de", shift(2, None), true, "Lass zwei Fische hier und wechsle dann")]
    #[case("en", using("base:fish", 3), false, "Gather three fish")]
    #[case("de", using("base:crate", 1), false, "Schieb eine Kiste ein Feld weit")]
    #[case("en", using("base:sign", 1), false, "The way leads by the Sign")]
    #[case(
        "en",
        using("game:big_lever", 1),
        false,
        "The way leads by the big lever"
    )]
    fn a_deed_is_said_by_its_kind_or_by_the_fallback(
        #[case] language: &str,
        #[case] kind: DeedKind,
        #[case] is_marked: bool,
        #[case] words: &str,
    ) {
        let mods = Mods::default();
        let strings = crate::language::load(&mods, language).0;
        let deed = Deed {
            kind,
            at: Cell::default(),
            tick: 0,
        };
        assert_eq!(sentence(&strings, mods.content(), &deed, is_marked), words);
    }
}
