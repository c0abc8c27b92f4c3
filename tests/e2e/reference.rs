//! The manual, held against the code and against itself.

use std::fs;

use store::Location;

use crate::sandbox::{Sandbox, repository};

#[test]
fn the_reference_page_is_what_the_executable_prints() {
    let page = fs::read_to_string(repository("game/docs/reference.md")).unwrap();
    assert!(
        Sandbox::new().run("reference").exits(0).stdout == page,
        "it is stale: cargo run -- reference > game/docs/reference.md"
    );
}

#[test]
fn the_reference_takes_in_a_mods_things() {
    let sandbox = Sandbox::new();
    let gate = "[[content]]\nid = 'arch'\nparent = 'base:gate'\ndefaults.count = 7";
    sandbox
        .write("m/mod.toml", "name = 'm'\nversion = '1.0.0'")
        .write("m/content/all.toml", gate);
    let page = sandbox.run("reference --mod m").exits(0).stdout;
    let (_, arch) = page.split_once("### `m:arch`").unwrap();
    let count = arch.lines().find(|row| row.starts_with("| `count`"));
    assert!(count.unwrap().contains("| `7` |"));
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut pages = Location::disk(repository("game/docs")).list();
    pages.retain(|page| page.has_extension("md"));
    pages.push(Location::disk(repository("README.md")));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
        words.replace(is_dropped, "").replace(' ', "-")
    };
    for page in pages {
        let text = page.text().unwrap();
        let links = text.split("](").skip(1);
        for (link, _) in links.filter_map(|rest| rest.split_once(')')) {
            let (path, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = match path {
                _ if path.contains("://") => continue,
                "" => page.clone(),
                _ => page.sibling(path).unwrap(),
            };
            assert!(
                target.is_file() || !target.list().is_empty(),
                "{page}: {link}"
            );
            if !wanted.is_empty() {
                let text = target.text().unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|each| anchor(each) == wanted),
                    "{page}: {link}"
                );
            }
        }
    }
}
