//! No work is lost or overwritten, whatever the author is in the middle of or does to the files.

use std::fs;

use rstest::rstest;
use rules::Floor;
use shell::Start;
use store::{Game, Location};
use ui::input::Event;
use ui::paint::vec2;

use super::driver::{ROOM, TestDriver};
use super::tests::{black, carrying_a_card, place_of_the_first_floor};

/// With the floor's name typed over, and the field still open.
fn typing_a_name() -> TestDriver {
    let mut author = TestDriver::editing(ROOM);
    author.does("Enter Enter").types("Typed");
    author
}

fn read(author: &TestDriver, file: &str) -> String {
    fs::read_to_string(author.beside(file)).unwrap()
}

fn floor_in(author: &TestDriver, file: &str) -> Floor {
    Floor::parse(&read(author, file)).unwrap()
}

fn game_in(author: &TestDriver, file: &str) -> Game {
    Game::open(Location::disk(author.beside(file))).unwrap()
}

#[rstest]
#[case::a_save("Ctrl+S")]
#[case::another_tab("PageDown Ctrl+S")]
#[case::a_play_test("Tab Tab ~5 Tab Ctrl+S")]
#[case::leaving("Ctrl+Q Enter")]
fn what_is_being_typed_is_committed_before(#[case] script: &str) {
    let mut author = typing_a_name();
    author.does(script);
    assert_eq!(floor_in(&author, "a.floor").name, "Typed");
}

#[test]
fn a_click_on_a_tab_commits_the_field_and_changes_the_tab() {
    let mut author = typing_a_name();
    author.sends(&[Event::Pointer(vec2(400.0, 25.0))]);
    let floor = author.does("mouse:Left F").saves();
    assert_eq!(
        (floor.name.as_str(), floor.minimap.labels.len()),
        ("Typed", 1)
    );
}

#[test]
fn closing_the_window_asks_about_what_is_being_typed() {
    let mut author = typing_a_name();
    author.shell.ask_to_quit();
    author.waits(2).does("Enter");
    assert_eq!(floor_in(&author, "a.floor").name, "Typed");
    assert!(author.shell.has_quit());
}

#[test]
fn what_was_being_typed_is_in_the_draft_of_a_process_that_is_told_to_end() {
    let mut author = typing_a_name();
    author.shell.ask_to_quit();
    author.shell.rescue();
    let mut author = author.restarts(Start::Edit(0));
    assert_eq!(author.does("Enter").saves().name, "Typed");
}

#[test]
fn a_save_does_not_answer_a_dialogs_question() {
    let mut author = TestDriver::editing(ROOM);
    author.does("Ctrl+Shift+N").types("Half").does("Ctrl+S Esc");
    assert_eq!(author.shell.cx.home.my_games(), []);
}

#[test]
fn a_dragged_edge_is_committed_before_a_save() {
    let mut author = TestDriver::editing(ROOM);
    author
        .points(-0.65, 1.0)
        .does("+mouse:Left")
        .points(-2.6, 1.0);
    assert_eq!(author.saves().grid.width(), 10);
}

#[test]
fn a_region_being_drawn_is_committed_before_a_save() {
    let mut author = TestDriver::editing(ROOM);
    let floor = author.does("PageDown +Space Left Up").saves();
    assert_eq!(floor.minimap.regions.len(), 1);
}

#[test]
fn a_link_being_drawn_is_committed_before_a_save() {
    let ends = r#"
  { type = "base:switch", at = [4, 2], channel = 3 },
  { type = "base:door", at = [5, 2] },
]
"#;
    let mut author = TestDriver::editing(&ROOM.replace("\n]\n", ends));
    let floor = author.does("W +Space Right").saves();
    assert_eq!(floor.things[3].get("channel"), Some(&engine::Value::Int(3)));
}

#[test]
fn a_carried_card_is_put_down_before_a_save() {
    let mut author = carrying_a_card(6, 600.0, 150.0);
    assert_eq!(place_of_the_first_floor(&mut author), 2);
}

/// Crashes after `edits`, and starts again once `file` has been given `text`.
fn after_a_crash(edits: &str, file: &str, text: &str) -> TestDriver {
    let mut author = TestDriver::editing(ROOM);
    author.does(edits).shell.rescue();
    fs::write(author.beside(file), text).unwrap();
    author.restarts(Start::Edit(0))
}

#[rstest]
fn a_floor_that_is_newer_than_its_draft_is_kept_beside_it(#[values(0, 1)] more_crashes: usize) {
    let theirs = ROOM.replace("Room", "Theirs");
    let mut author = after_a_crash("Space", "a.floor", &theirs);
    for _ in 0..more_crashes {
        author.does("Enter").shell.rescue();
        author = author.restarts(Start::Edit(0));
    }
    author.does("Enter Ctrl+S Enter");
    assert_eq!(author.text(), theirs);
    assert_eq!(
        black(&game_in(&author, "my.game").floor(1).unwrap()),
        [(4, 2)]
    );
}

#[test]
fn the_offer_of_a_draft_says_which_file_is_newer() {
    let author = after_a_crash("Space", "a.floor", &ROOM.replace("Room", "Theirs"));
    let drafts = crate::project::AbandonedDrafts::find(&author.shell.cx.home).unwrap();
    assert_eq!(drafts.newer_names().as_deref(), Some("a.floor"));
}

#[test]
fn restoring_a_floor_leaves_a_newer_game_file_as_it_is() {
    let theirs = "name = 'Theirs'\nfloors = ['a.floor']\n";
    let mut author = after_a_crash("Space", "my.game", theirs);
    assert_eq!(black(&author.does("Enter").saves()), [(4, 2)]);
    assert_eq!(read(&author, "my.game"), theirs);
}

#[test]
fn a_drafted_floor_that_a_newer_game_does_not_list_goes_back_in() {
    let mut author = TestDriver::editing(ROOM);
    author.does("Space").shell.rescue();
    fs::write(author.beside("b.floor"), ROOM).unwrap();
    fs::write(author.beside("my.game"), "floors = ['b.floor']").unwrap();
    let mut author = author.restarts(Start::Edit(0));
    assert_eq!(black(&author.does("Enter").saves()), [(4, 2)]);
    assert_eq!(game_in(&author, "my.game").floors, ["b.floor", "a.floor"]);
}

#[test]
fn a_game_that_is_newer_than_its_draft_is_kept_beside_it() {
    let theirs = "name = 'Theirs'\nfloors = ['a.floor']\n";
    let mut author = after_a_crash("Ctrl+N", "my.game", theirs);
    author.does("Enter Ctrl+S Enter");
    assert_eq!(read(&author, "my.game"), theirs);
    assert!(game_in(&author, "my_2.game").floor(1).is_ok());
}

#[test]
fn a_machine_that_is_newer_than_its_draft_is_kept_beside_it() {
    let built_in = rules::DiverMachine::built_in();
    let theirs = format!("# Theirs.\n{}", built_in.to_text().unwrap());
    let mut author = after_a_crash("PageDown PageDown N", "diver.machine", &theirs);
    author.does("Enter Ctrl+S Enter");
    assert_eq!(read(&author, "diver.machine"), theirs);
    let mine = engine::machine::Machine::parse(&read(&author, "diver_2.machine")).unwrap();
    assert_eq!(mine.states.len(), built_in.states.len() + 1);
}

/// Only the first floor is ever opened.
const FILES: [(&str, &str); 5] = [
    (
        "my.game",
        "floors = ['a.floor', 'deep/b.floor']\nscript = 'logic.luau'\n",
    ),
    ("a.floor", ROOM),
    ("deep/b.floor", ROOM),
    ("deep/b.inputs", "# A replay.\n"),
    ("logic.luau", "return {}\n"),
];

/// With one edit to the game in the folder `first`.
fn in_a_folder(file: &str) -> TestDriver {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("first/deep")).unwrap();
    for (file, text) in FILES {
        fs::write(folder.path().join("first").join(file), text).unwrap();
    }
    let mut author = TestDriver::opening(folder, &format!("first/{file}"), Start::Edit(0));
    author.does("Space");
    author
}

/// The game is whole in `folder`, and later edits are saved there too.
fn assert_lives_in(folder: &str, author: &mut TestDriver) {
    for (file, text) in FILES.into_iter().filter(|(file, _)| *file != "a.floor") {
        assert_eq!(read(author, &format!("{folder}/{file}")), text);
    }
    let edited = format!("{folder}/a.floor");
    assert_eq!(black(&floor_in(author, &edited)), [(4, 2)]);
    author.does("Up Space Ctrl+S");
    assert_eq!(black(&floor_in(author, &edited)), [(4, 1), (4, 2)]);
}

#[test]
fn a_save_follows_a_renamed_folder() {
    let mut author = in_a_folder("my.game");
    fs::rename(author.beside("first"), author.beside("second")).unwrap();
    assert_lives_in("second", author.does("~70 Ctrl+S Enter"));
    assert!(!author.beside("first").exists());
}

#[test]
fn a_deleted_folder_is_put_back_whole() {
    let mut author = in_a_folder("my.game");
    fs::remove_dir_all(author.beside("first")).unwrap();
    assert!(!author.does("~70 Ctrl+S").beside("first").exists());
    assert_lives_in("first", author.does("Enter"));
}

#[test]
fn a_game_whose_folder_is_gone_is_saved_whole_where_the_author_says() {
    let mut author = in_a_folder("my.game");
    fs::remove_dir_all(author.beside("first")).unwrap();
    let typed = author.beside("new/place").display().to_string();
    author
        .does("Ctrl+S Right Enter")
        .types(&typed)
        .does("Enter");
    assert_lives_in("new/place", &mut author);
}

#[test]
fn a_lone_floor_follows_its_renamed_folder() {
    let mut author = in_a_folder("a.floor");
    fs::rename(author.beside("first"), author.beside("second")).unwrap();
    author.does("Ctrl+S Enter");
    assert_eq!(black(&floor_in(&author, "second/a.floor")), [(4, 2)]);
    assert!(!author.beside("second/a.game").exists());
}

#[test]
fn a_save_puts_back_a_floor_that_the_game_still_lists() {
    let mut author = in_a_folder("my.game");
    fs::remove_file(author.beside("first/deep/b.floor")).unwrap();
    assert_lives_in("first", author.does("Ctrl+S"));
}
