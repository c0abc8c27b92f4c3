mod as_people_make_them;
mod reach;

use std::io::Write;

use rstest::rstest;

use super::*;

const SAIL: &str = "[[content]]\nid = 'sail'\nparent = 'base:body_part'\n";

struct Player(tempfile::TempDir);

impl Player {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> &Self {
        crate::write_file(&self.0.path().join("mods").join(path), bytes).unwrap();
        self
    }

    fn install(&self, name: &str, more: &str, content: &str) -> &Self {
        self.write(&format!("{name}/mod.toml"), manifest(name, more).as_bytes());
        self.write(&format!("{name}/content/all.toml"), content.as_bytes())
    }

    fn install_zip(&self, name: &str, files: &[(&str, &[u8])]) -> &Self {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(*path, zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(bytes).unwrap();
        }
        self.write(name, zip.finish().unwrap().get_ref())
    }

    fn mods(&self) -> Mods {
        Mods::load(&Home::at(self.0.path()), &[], &[], None)
    }
}

fn manifest(name: &str, more: &str) -> String {
    format!("name = '{name}'\nversion = '1.2.0'\n{more}")
}

fn order(mods: &Mods) -> String {
    mods.content().packages().join(" ")
}

fn said(mods: &Mods) -> String {
    mods.problems()
        .map(|problem| format!("{problem}\n"))
        .collect()
}

#[test]
fn the_base_game_is_a_mod_that_loads() {
    assert_eq!(said(&Mods::default()), "");
    assert_eq!(order(&Mods::default()), "base");
}

#[test]
fn mods_load_after_what_they_can_use_and_otherwise_by_name() {
    let player = Player::new();
    player.install("a", "optional = { d = '1', gone = '*' }", "");
    player.install(
        "b",
        "depends = { a = '>=1.2' }\nconflicts = { c = '2' }",
        "",
    );
    player.install("c", "", "").install("d", "", "");
    assert_eq!(order(&player.mods()), "base c d a b");
    assert_eq!(
        order(&player.mods().with("d", false).unwrap()),
        "base a b c"
    );
}

#[rstest]
#[case(
    "depends = { gone = '*' }",
    "",
    "bad/mod.toml:3: mod `bad`: missing dependency"
)]
#[case(
    "depends = { good = '2' }",
    "",
    "bad/mod.toml:3: mod `bad`: it needs `good` ^2, but version 1.2.0"
)]
#[case(
    "conflicts = ['good']",
    "",
    "bad/mod.toml:3: mod `bad`: it conflicts with `good`"
)]
#[case("depends = ['fan']", "", "a cycle of dependencies: bad → fan → bad")]
#[case("format = 2", "", "newer version")]
#[case(
    "",
    "[[content]]\nid = 'x'\nparent = 'base:nope'",
    "all.toml:3: mod `bad`: unknown parent"
)]
#[case("", "[[contents]]", "did you mean `content`?")]
#[case("", &format!("{SAIL}icon = '../good/mod.toml'"), "all.toml:4: mod `bad`: `icon`: the path `../good/mod.toml` leaves")]
#[case("", &format!("{SAIL}script = '/a.luau'"), "leaves the mod's folder")]
#[case("", &format!("{SAIL}image = 'sail.png'"), "sail.png: no such file")]
fn a_bad_mod_stays_off_with_those_that_need_it(
    #[case] more: &str,
    #[case] content: &str,
    #[case] message: &str,
) {
    let player = Player::new();
    player
        .install("good", "", SAIL)
        .install("bad", more, content);
    let mods = player.install("fan", "depends = ['bad']", "").mods();
    assert_eq!(order(&mods), "base good");
    assert!(said(&mods).contains(message), "{}", said(&mods));
}

#[test]
fn a_broken_file_given_to_a_built_in_thing_turns_off_only_its_own_mod() {
    let player = Player::new();
    let mods = player
        .install(
            "bad",
            "",
            "[[change]]\nid = 'base:fish'\nimage = 'fish.png'",
        )
        .write("bad/fish.png", b"no image")
        .install("good", "", SAIL)
        .mods();
    let said = said(&mods);
    assert_eq!(order(&mods), "base good");
    assert!(
        said.contains("fish.png: mod `bad`: not a readable"),
        "{said}"
    );
}

#[test]
fn a_switch_that_would_break_a_mod_is_refused() {
    let player = Player::new();
    let mods = player
        .install("a", "", "")
        .install("b", "depends = ['a']", "")
        .mods();
    assert!(
        mods.with("a", false)
            .err()
            .unwrap()
            .cause
            .contains("mod `b`")
    );
    let none = mods.with("b", false).unwrap().with("a", false).unwrap();
    assert_eq!(none.disabled(), ["a", "b"]);
    assert!(none.with("b", true).is_err());
    assert_eq!(
        order(&none.only(&["base".into(), "a".into()]).unwrap()),
        "base a"
    );
}

#[rstest]
fn a_zip_loads_and_hashes_as_its_folder_does(#[values("", "fins/")] top: &str) {
    let plain = Player::new();
    let zipped = Player::new();
    let content = format!("{SAIL}image = 'art/sail.png'");
    plain
        .install("fins", "", &content)
        .write("fins/art/sail.png", b"art");
    zipped.install_zip(
        "Fins 1.2.zip",
        &[
            (&format!("{top}mod.toml"), manifest("fins", "").as_bytes()),
            (&format!("{top}content/all.toml"), content.as_bytes()),
            (&format!("{top}art/sail.png"), b"art"),
        ],
    );
    let hashes = [&plain, &zipped].map(|player| {
        let mods = player.mods();
        let image = mods.file(mods.content().need("fins:sail").unwrap(), "image");
        assert_eq!(&*image.unwrap().bytes().unwrap(), b"art");
        mods.loaded().last().unwrap().hash().unwrap()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[rstest]
#[case("../escape.toml", 1, "leaves the mod's folder")]
#[case("huge.png", (64 << 20) + 1, "the archive is too large")]
fn a_harmful_archive_is_refused(#[case] path: &str, #[case] size: usize, #[case] cause: &str) {
    let player = Player::new();
    let said = said(
        &player
            .install_zip("bad.zip", &[(path, &vec![0; size])])
            .mods(),
    );
    assert!(
        said.contains("bad.zip: mod `bad`: ") && said.contains(cause),
        "{said}"
    );
}

#[rstest]
#[case("parent = 'base:sound'\nfile = 'junk.wav'", "not a readable WAV sound")]
#[case("parent = 'base:sound'\nfile = 'gone.ogg'", "gone.ogg: no such file")]
#[case("parent = 'base:sound'\nfile = 3", "must be a path")]
#[case("parent = 'base:body_part'\nimage = 'junk.png'", "not a readable PNG")]
#[case("parent = 'base:loader'\nicon = 'junk.png'", "not a readable PNG")]
#[case("parent = 'base:room'\nfloor = 'junk.floor'", "junk.floor:1: ")]
#[case("parent = 'base:party_level'\nfloor = 'junk'", "junk: no such file")]
#[case("parent = 'base:loader'\nmine = 'junk.machine'", "junk.machine:1: ")]
fn every_file_that_a_field_names_can_be_checked(#[case] fields: &str, #[case] cause: &str) {
    let player = Player::new();
    player.install("a", "", &format!("[[content]]\nid = 'x'\n{fields}"));
    for ending in ["wav", "png", "floor", "machine"] {
        player.write(&format!("a/junk.{ending}"), b"junk");
    }
    let [only] = &player.mods().unreadable_files()[..] else {
        panic!("one problem")
    };
    assert_eq!(only.line, Some(4));
    assert!(only.cause.contains(cause), "{only}");
}
