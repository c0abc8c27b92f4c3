//! The editor inside the whole game, driven by device events and judged by the files that it saves.

use std::fs;

use engine::{Cell, Value};
use rstest::rstest;
use rules::{Colour, Floor};
use shell::Start;
use store::{Game, Location};
use ui::input::Event;
use ui::paint::vec2;

use super::driver::{ROOM, TestDriver};

pub(super) fn black(floor: &Floor) -> Vec<(i32, i32)> {
    let cells = floor.grid.bounds().cells().filter(|cell| cell.y < 3);
    let black = cells.filter(|cell| floor.grid.get(*cell) == Colour::Black);
    black.map(|cell| (cell.x, cell.y)).collect()
}

#[rstest]
#[case::place("Space", &[(4, 2)])]
#[case::erase("Space Left Space Delete", &[(4, 2)])]
#[case::flip("Up F", &[(4, 1)])]
#[case::undo_and_redo("Space Left Space Ctrl+Z Ctrl+Z Ctrl+Y", &[(4, 2)])]
#[case::undo_restores_the_cursor("Space Left Left Ctrl+Z Up Space", &[(4, 1)])]
#[case::a_stroke_is_one_step("Space Up +Space Left Left -Space Ctrl+Z", &[(4, 2)])]
#[case::undo_in_the_middle_of_a_drag("Space Up +Space Left Ctrl+Z Left -Space", &[(4, 2)])]
#[case::rectangle("U +Space Up Left -Space", &[(3, 1), (4, 1), (3, 2), (4, 2)])]
#[case::keys_follow_the_turned_screen("T T Left Down Space", &[(5, 1)])]
#[case::eyedropper("3 Down I Up Space", &[(4, 2)])]
#[case::copy_and_paste("Space Ctrl+C Up Up Ctrl+V Space", &[(4, 0), (4, 2)])]
#[case::move_a_selection("Space S +Space Left -Space +Space Up -Space", &[(4, 1)])]
#[case::mirror("Space S +Space Left Left -Space M", &[(2, 2)])]
#[case::history_survives_a_play_test("Space Up Space Tab ~30 Tab Ctrl+Z", &[(4, 2)])]
#[case::pad("pad:A pad:Up pad:X pad:LT pad:LT pad:RT", &[(4, 2)])]
fn the_keys_do_what_the_manual_says(#[case] script: &str, #[case] cells: &[(i32, i32)]) {
    assert_eq!(
        black(&TestDriver::editing(ROOM).does(script).saves()),
        cells
    );
}

#[test]
fn the_mouse_draws_with_no_gaps_and_erases() {
    let mut author = TestDriver::editing(ROOM);
    author
        .points(1.0, 0.0)
        .does("+mouse:Left")
        .points(4.0, 0.0)
        .does("-mouse:Left");
    author.points(2.0, 0.0).does("mouse:Right");
    assert_eq!(black(&author.saves()), [(1, 0), (3, 0), (4, 0)]);
}

#[test]
fn dragging_an_edge_resizes_and_paints_nothing() {
    let mut author = TestDriver::editing(ROOM);
    author
        .points(-0.65, 1.0)
        .does("+mouse:Left")
        .points(-2.6, 1.0)
        .does("-mouse:Left");
    let floor = author.saves();
    assert_eq!(
        (floor.grid.width(), floor.things[0].at),
        (10, Cell::new(2, 2))
    );
    assert_eq!(black(&floor), []);
}

#[test]
fn a_lift_is_animated_and_its_key_dragged_with_the_pad() {
    let mut author = TestDriver::editing(ROOM);
    author.pads("Up Y+LB Y+LB RB RB RB RB RB A LS Down Down Down Down Left A B");
    author.pads("Right +A Right Right -A");
    let keys = author.saves().animations.remove(0).keys;
    let columns: Vec<_> = keys.iter().map(|key| key.value.round()).collect();
    assert_eq!(columns, [4, 7]);
}

/// A lift in `[4, 1]`, selected, whose first keys are in its own cell.
fn with_a_lift() -> TestDriver {
    let lift = r#"  { type = "base:lift", at = [4, 1], name = "lift" },
]
[[animations]]
thing = "lift"
path = "transform.position.x"
keys = [{ time = 0, value = 4 }, { time = 2, value = 6 }]
[[animations]]
thing = "lift"
path = "transform.position.y"
keys = [{ time = 0, value = 1 }, { time = 2, value = 2 }]
"#;
    let mut author = TestDriver::editing(&ROOM.replace("\n]\n", &format!("\n{lift}")));
    author.does("Up");
    author
}

/// The lift's cell, and the values of its first keys.
fn lift_of(floor: Floor) -> [i32; 4] {
    let first = |animation: usize| floor.animations[animation].keys[0].value.round();
    let at = floor.things[2].at;
    [at.x, at.y, first(0), first(1)]
}

#[rstest]
#[case::by_its_mark((4.0, 1.0), (2.0, 1.0), [4, 1, 2, 1])]
#[case::along_the_other_axis((4.0, 1.0), (4.0, 0.0), [4, 1, 4, 0])]
#[case::beside_the_mark_the_thing_moves((4.35, 1.3), (2.35, 1.3), [2, 1, 2, 1])]
fn a_key_on_its_things_own_cell_is_dragged(
    #[case] from: (f32, f32),
    #[case] to: (f32, f32),
    #[case] expected: [i32; 4],
) {
    let mut author = with_a_lift();
    author.does("S").points(from.0, from.1).does("+mouse:Left");
    author.points(to.0, to.1).does("-mouse:Left");
    assert_eq!(lift_of(author.saves()), expected);
}

#[rstest]
#[case::the_things_own_entry_takes_the_key("I", [4, 1, 3, 1])]
#[case::select_takes_the_thing("S", [3, 1, 3, 1])]
fn with_no_mouse_the_tool_says_what_is_dragged(#[case] tool: &str, #[case] expected: [i32; 4]) {
    let mut author = with_a_lift();
    author.does(tool).does("+Space Left -Space");
    assert_eq!(lift_of(author.saves()), expected);
}

#[test]
fn a_held_stepper_is_one_step() {
    let mut author = TestDriver::editing(ROOM);
    let count = |floor: Floor| floor.things[1].get("count").and_then(Value::as_int);
    author.does("Right Right Right Enter +Right ~60 -Right Esc");
    assert!(count(author.saves()) > Some(5));
    assert_eq!(count(author.does("Ctrl+Z").saves()), Some(0));
}

#[test]
fn a_floor_is_built_won_and_saved_with_the_pad_alone() {
    let mut author = TestDriver::editing("grid = '''\n......\n......\n......\n......\n'''\n");
    author.pads("Select");
    assert!(author.is_told("cannot be played"));
    // The ground, with the rectangle tool.
    author.pads("Y+Right Y+Right Down Right Right +A Left Left Left Left Left -A Y+Left Y+Left");
    // The start, the gate, and two fish between them.
    author.pads("Y+RB Up A RB Right Right Right Right Right A RB Left Left A Left A");
    // The gate's count, and the floor's name on the on-screen keyboard.
    author.pads("Right Right Right LS Right B Up LS A A Start B");
    author.pads("Select ~30 +Right ~120 -Right Y");
    assert!(author.is_told("reached the gate"));
    let floor = Floor::parse(&author.pads("Start A").text()).unwrap();
    assert_eq!((floor.things.len(), floor.name.chars().count()), (4, 1));
    assert_eq!(floor.things[1].get("count"), Some(&Value::Int(2)));
}

#[test]
fn play_after_a_save_runs_the_edit_and_not_the_old_things() {
    let mut author = TestDriver::editing(ROOM).restarts(Start::Play(0));
    author.does("~10 Tab E 2 Space Ctrl+S Tab ~20 W");
    assert!(author.is_told("reached the gate"));
}

#[test]
fn a_new_floor_is_found_again_after_a_restart() {
    let mut author = TestDriver::editing(ROOM);
    author.does("Ctrl+N Up Space Ctrl+S");
    let game = Game::open(Location::disk(author.folder.path().join("my.game"))).unwrap();
    assert_eq!(
        game.floor(1).unwrap().grid.get(Cell::new(10, 4)),
        Colour::Black
    );
    assert_eq!(author.text(), ROOM);
}

#[rstest]
#[case::save("Enter", true, true)]
#[case::discard("Right Enter", false, true)]
#[case::cancel("Esc", false, false)]
fn leaving_with_unsaved_work_asks(#[case] answer: &str, #[case] saves: bool, #[case] leaves: bool) {
    let mut author = TestDriver::editing(ROOM);
    author.does("Space Ctrl+Q").does(answer);
    assert_eq!(author.text() != ROOM, saves);
    assert_eq!(author.shell.screen_name() == "title", leaves);
}

#[test]
fn looking_around_and_undone_edits_are_not_unsaved_changes() {
    let mut author = TestDriver::editing(ROOM);
    author.does("Left T C V = R Space Ctrl+Z PageDown PageUp Ctrl+Q");
    assert_eq!(author.shell.screen_name(), "title");
}

#[test]
fn work_lost_to_a_crash_is_offered_back() {
    let mut author = TestDriver::editing(ROOM);
    author.does("Space");
    assert_eq!(author.shell.rescue().len(), 1);
    let mut author = author.restarts(Start::Edit(0));
    assert_eq!(author.text(), ROOM);
    assert_eq!(black(&author.does("Enter").saves()), [(4, 2)]);
}

#[rstest]
#[case::keep_both("Enter", "Theirs", 0)]
#[case::keep_mine("Right Enter", "Room", 1)]
#[case::take_theirs("Right Right Enter Ctrl+S", "Theirs", 0)]
fn a_file_changed_on_disk_is_asked_about(
    #[case] answer: &str,
    #[case] name: &str,
    #[case] edits: usize,
) {
    let mut author = TestDriver::editing(ROOM);
    fs::write(author.path(), ROOM.replace("Room", "Theirs")).unwrap();
    assert_eq!(author.does("Space").saves().name, "Theirs");
    let floor = Floor::parse(&author.does(answer).text()).unwrap();
    assert_eq!((floor.name.as_str(), black(&floor).len()), (name, edits));
}

#[test]
fn a_file_changed_on_disk_is_taken_up_if_nothing_here_is_unsaved() {
    let mut author = TestDriver::editing(ROOM);
    fs::write(author.path(), ROOM.replace("Room", "Their room")).unwrap();
    assert!(author.is_told("changed on disk"));
    assert_eq!(author.does("Space").saves().name, "Their room");
}

#[test]
fn a_share_code_that_is_copied_pastes_as_the_same_floor() {
    let mut author = TestDriver::editing(ROOM);
    let code = author
        .does("Space Ctrl+Shift+C")
        .shell
        .interface
        .requests
        .copy
        .take();
    assert!(author.does("Ctrl+Shift+V").shell.interface.requests.paste);
    author.sends(&[Event::Pasted(code.unwrap())]);
    let original = author.saves();
    let game = Game::open(Location::disk(author.folder.path().join("my.game"))).unwrap();
    assert_eq!(game.floor(1).unwrap().grid, original.grid);
    author
        .does("Ctrl+Shift+V")
        .sends(&[Event::Pasted(String::new())]);
    assert!(author.is_told("Nothing was pasted"));
}

#[test]
fn a_region_is_drawn_and_hidden_with_the_pad() {
    let mut author = TestDriver::editing(ROOM);
    author.pads("Y+RT +A Left Up -A LS Down Down Down A B");
    let region = &author.saves().minimap.regions[0];
    assert_eq!((region.cells.min, region.hidden), (Cell::new(3, 1), true));
}

#[test]
fn a_stick_within_the_dead_zone_does_not_move_the_cursor() {
    let mut author = TestDriver::editing(ROOM);
    let drift = Event::Moved(ui::input::Device::Pad(0), ui::input::Axis::StickX, 0.1);
    author.sends(&[drift]);
    assert_eq!(black(&author.waits(60).pads("A").saves()), [(4, 2)]);
}

#[test]
fn unplugging_the_pad_ends_its_drag() {
    let mut author = TestDriver::editing(ROOM);
    author
        .pads("+A")
        .sends(&[Event::Unplugged(ui::input::Device::Pad(0))]);
    assert_eq!(black(&author.does("Left").saves()), [(4, 2)]);
}

#[test]
fn surprise_me_adds_a_floor_that_needs_shifting() {
    let mut author = TestDriver::editing(ROOM);
    author.does("Ctrl+G Down Left Down +Left ~90 -Left Down +Left ~60 -Left Up Up Up Enter");
    // Only a failing test waits all of these out.
    assert!((0..200).any(|_| author.is_told("Added")));
    author.saves();
    let game = Game::open(Location::disk(author.folder.path().join("my.game"))).unwrap();
    let floor = game.floor(1).unwrap();
    assert_eq!((floor.grid.width(), floor.grid.height()), (8, 6));
    let report = solver::solve(&floor, &Default::default(), &Default::default());
    assert!(report.unwrap().solution.unwrap().shifts > 0);
}

#[rstest]
fn a_click_beside_a_dialog_with_no_cancel_button_closes_it(#[values("F1", "Ctrl+G")] opens: &str) {
    let mut author = TestDriver::editing(ROOM);
    author.does(opens).sends(&[Event::Pointer(vec2(2.0, 2.0))]);
    assert_eq!(black(&author.does("mouse:Left Space").saves()), [(4, 2)]);
}

/// Presses on the first of `count` cards, four to a row, and carries it to a point of the window.
pub(super) fn carrying_a_card(count: usize, x: f32, y: f32) -> TestDriver {
    let author = TestDriver::editing(ROOM);
    let paths: Vec<_> = (0..count).map(|n| format!("{n}.floor")).collect();
    for path in &paths {
        fs::write(author.beside(path), ROOM).unwrap();
    }
    fs::write(author.beside("my.game"), format!("floors = {paths:?}")).unwrap();
    let mut author = author.restarts(Start::Edit(0));
    author
        .does("PageUp PageUp PageUp")
        .sends(&[Event::Pointer(vec2(120.0, 150.0))]);
    author
        .does("+mouse:Left")
        .sends(&[Event::Pointer(vec2(x, y))]);
    author
}

pub(super) fn place_of_the_first_floor(author: &mut TestDriver) -> usize {
    let game = Game::open(Location::disk(author.does("Ctrl+S").beside("my.game"))).unwrap();
    game.paths().position(|path| path == "0.floor").unwrap()
}

#[rstest]
#[case::on_a_card((600.0, 150.0), "-mouse:Left", 2)]
#[case::after_the_last((850.0, 320.0), "-mouse:Left", 5)]
#[case::off_the_list((1200.0, 500.0), "-mouse:Left", 0)]
#[case::taken_back((600.0, 150.0), "Esc -mouse:Left [ ]", 1)]
fn a_card_goes_where_it_is_dropped(
    #[case] to: (f32, f32),
    #[case] then: &str,
    #[case] place: usize,
) {
    let mut author = carrying_a_card(6, to.0, to.1);
    assert_eq!(place_of_the_first_floor(author.does(then)), place);
}

#[test]
fn a_card_held_at_the_edge_scrolls_the_list() {
    let mut author = carrying_a_card(24, 850.0, 590.0);
    author
        .waits(90)
        .sends(&[Event::Pointer(vec2(850.0, 500.0))]);
    assert_eq!(place_of_the_first_floor(author.does("-mouse:Left")), 23);
}
