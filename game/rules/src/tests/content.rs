//! The base game's content for tests, which have no store to load it.

use engine::content::{ContentTree, Package};

use crate::Setup;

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
