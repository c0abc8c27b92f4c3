//! One mod, as archivers, file managers and other systems leave it, loads and hashes as itself.

use rstest::rstest;

use super::*;

const MANIFEST: &str = "name = 'fins'\nversion = '1.0.0'\n";
const CONTENT: &str = "[[content]]\nid = 'sail'\nparent = 'base:body_part'\nimage = 'art/café.png'";
/// Not text, so its line end is not one.
const ART: &[u8] = b"\0art\r\n";

type Files = Vec<(String, Vec<u8>)>;

fn clean() -> Files {
    vec![
        ("mod.toml".into(), MANIFEST.into()),
        ("content/all.toml".into(), CONTENT.into()),
        ("art/café.png".into(), ART.into()),
    ]
}

fn renamed(rename: impl Fn(&str) -> String) -> Files {
    let files = clean().into_iter();
    files.map(|(name, bytes)| (rename(&name), bytes)).collect()
}

fn under(top: &str, extras: &[&str]) -> Files {
    let mut files = renamed(|name| format!("{top}{name}"));
    files.extend(extras.iter().map(|name| (name.to_string(), b"\xff".into())));
    files
}

fn as_windows_saves_text() -> Files {
    let mut files = clean();
    for (bytes, text) in [(0, MANIFEST), (1, CONTENT)] {
        files[bytes].1 = format!("\u{feff}{}", text.replace('\n', "\r\n")).into();
    }
    files
}

fn zipped(files: &Files) -> Player {
    let player = Player::new();
    let files: Vec<_> = files.iter().map(|(name, it)| (&**name, &**it)).collect();
    player.install_zip("Fins (1).ZIP", &files);
    player
}

fn unzipped(files: &Files) -> Player {
    let player = Player::new();
    for (name, bytes) in files {
        player.write(&format!("Fins/{name}"), bytes);
    }
    player.write("__MACOSX/._Fins", b"\xff");
    player.write("readme.txt", b"Put mods here.");
    player
}

/// Asserts that the mod loads and finds its art.
#[track_caller]
fn hash(player: &Player) -> u64 {
    let mods = player.mods();
    assert_eq!(said(&mods), "");
    let image = mods.file(mods.content().need("fins:sail").unwrap(), "image");
    assert_eq!(&*image.unwrap().bytes().unwrap(), ART);
    mods.loaded().last().unwrap().hash().unwrap()
}

#[rstest]
#[case::wrapped_twice(under("Fins 1.0/fins/", &[]))]
#[case::with_a_readme(under("fins/", &["README.txt", "screenshots/one.png"]))]
#[case::by_finder(under("fins/", &["__MACOSX/fins/._mod.toml", ".DS_Store", "fins/art/.DS_Store"]))]
#[case::from_a_memory_stick(under("", &["content/._all.toml"]))]
#[case::by_explorer(under("", &["Thumbs.db", "art/Thumbs.db", "content/desktop.ini"]))]
#[case::with_its_history(under("fins/", &["fins/.git/config", "fins/.gitignore"]))]
#[case::decomposed(renamed(|name| name.replace('é', "e\u{301}")))]
#[case::crlf_and_byte_order_marks(as_windows_saves_text())]
fn it_is_the_same_mod(#[case] files: Files, #[values(zipped, unzipped)] put: fn(&Files) -> Player) {
    assert_eq!(hash(&put(&files)), hash(&unzipped(&clean())));
}

#[rstest]
#[case::backslashes(renamed(|name| format!("fins/{name}").replace('/', "\\")))]
#[case::dotted(under("./", &[]))]
fn a_zip_may_spell_its_paths_otherwise(#[case] files: Files) {
    assert_eq!(hash(&zipped(&files)), hash(&zipped(&clean())));
}

#[rstest]
fn the_case_of_a_name_matters_on_no_system(#[values(zipped, unzipped)] put: fn(&Files) -> Player) {
    let mods = put(&renamed(str::to_uppercase)).mods();
    assert_eq!(order(&mods), "base fins", "{}", said(&mods));
    assert!(mods.content().find("fins:sail").is_some());
}

/// The writer flags any name that is not ASCII, so the name is swapped in afterwards.
#[rstest]
#[case::utf8("café".as_bytes())]
#[case::decomposed_utf8("cafe\u{301}".as_bytes())]
#[case::code_page_437(b"caf\x82")]
fn a_name_with_no_flag_is_read_as_it_was_meant(#[case] name: &[u8]) {
    let stand_in = "#".repeat(name.len());
    let player = zipped(&renamed(|path| path.replace("café", &stand_in)));
    let mut bytes = std::fs::read(player.0.path().join("mods/Fins (1).ZIP")).unwrap();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(stand_in.as_bytes()) {
            bytes[at..][..name.len()].copy_from_slice(name);
        }
    }
    player.write("Fins (1).ZIP", &bytes);
    assert_eq!(hash(&player), hash(&zipped(&clean())));
}

#[rstest]
fn a_bundle_gives_each_of_its_mods(#[values(zipped, unzipped)] put: fn(&Files) -> Player) {
    let mut files = under("bundle/fins/", &["bundle/README.md"]);
    files.push(("bundle/b/mod.toml".into(), manifest("b", "").into()));
    assert_eq!(order(&put(&files).mods()), "base b fins");
}

#[test]
fn a_change_to_a_file_changes_the_hash() {
    let mut files = clean();
    files[1].1.extend(b"\nbehind = false");
    assert_ne!(hash(&zipped(&files)), hash(&zipped(&clean())));
}

#[test]
fn a_zip_with_no_manifest_is_called_that() {
    let said = said(&zipped(&clean()[1..].to_vec()).mods());
    assert!(said.contains("there is no mod.toml in it"), "{said}");
}
