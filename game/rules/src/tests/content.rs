//! The base game's content: loaded for tests, which have no store, and held against our constants.

use engine::content::{ContentTree, Package};

use crate::things::Placeholder;
use crate::{BuiltIn, Diver, Setup, cues, ids};

/// With a mod named `test` whose one file is `more`.
pub fn base_setup(more: &str) -> Setup {
    let mut base = Package::new("base", vec![]);
    let mut test = Package::new("test", vec![]);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/content");
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        base.read("base", &text).unwrap();
    }
    test.read("test", more).unwrap();
    let content = ContentTree::build(&[&base, &test]).unwrap();
    let mut kinds = crate::Kinds::clone(&crate::base_kinds());
    kinds
        .adopt(content.need("base:thing").unwrap(), |_, _, _| Ok(()))
        .unwrap();
    Setup {
        kinds: kinds.into(),
        content: content.into(),
        ..Setup::default()
    }
}

#[test]
fn every_content_id_names_an_item() {
    let content = base_setup("").content;
    for id in ids::ALL {
        assert_eq!(content.need(id).unwrap().id(), id);
    }
}

#[test]
fn every_cue_has_a_sound() {
    let content = base_setup("").content;
    for cue in cues::ALL {
        let mut sounds = content.all(ids::SOUND);
        assert!(sounds.any(|it| it.text("cue") == Some(cue)), "{cue}");
    }
}

#[test]
fn every_kind_that_a_floor_can_hold_is_a_thing_in_the_content() {
    let content = base_setup("").content;
    let kinds = crate::base_kinds();
    let ids = kinds.kinds().skip(1).map(|kind| kinds.id(kind));
    for id in ids.filter(|id| ![Diver::ID, Placeholder::ID].contains(&id.as_str())) {
        assert!(content.need(id).unwrap().is(ids::THING), "{id}");
    }
}
