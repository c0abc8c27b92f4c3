use rstest::rstest;

use super::*;

const GAME: &str = r#"# Mine.
name = "Mine"
floors = [
  "a.floor", # easy
  "b.floor", # hard
]

[[realities]] # the first
name = "Reef"
floors = ["c.floor", "d.floor"]
"#;

fn parse(text: &str) -> Game {
    Game::parse(text, &Location::disk("nowhere/my.game")).unwrap()
}

#[test]
fn loose_floors_come_before_those_of_the_realities() {
    let game = parse(GAME);
    assert_eq!(
        Vec::from_iter(game.stops().into_iter().map(|stop| stop.key)),
        ["a.floor", "b.floor", "c.floor", "d.floor"]
    );
    assert_eq!(game.reality_of(1), None);
    assert_eq!(game.reality_of(2), game.realities.first());
}

#[test]
fn a_reordered_floor_takes_its_comment_along() {
    let mut game = parse(GAME);
    game.floors.reverse();
    game.realities[0].floors.push("e.floor".into());
    let expected = GAME
        .replace(
            "\"a.floor\", # easy\n  \"b.floor\", # hard",
            "\"b.floor\", # hard\n  \"a.floor\", # easy",
        )
        .replace("\"d.floor\"", "\"d.floor\", \"e.floor\"");
    assert_eq!(game.to_text().unwrap(), expected);
}

#[rstest]
#[case("name = 'A'\nfloors = []", "my.game:2: this game has no floors")]
#[case(
    "floors = ['a', 'b']\nstart_level = 2",
    "my.game:2: start_level 2 is out of range"
)]
fn a_game_that_cannot_start_says_why(#[case] text: &str, #[case] message: &str) {
    let problem = parse(text).check_launch().unwrap_err();
    assert!(problem.to_string().contains(message), "{problem}");
}

#[test]
fn a_missing_floor_is_blamed_on_the_line_that_names_it() {
    let problem = parse(GAME).floor(1).unwrap_err();
    assert_eq!(problem.line, Some(5));
    assert!(problem.cause.contains("b.floor does not exist"));
}

#[test]
fn a_copy_of_a_built_in_game_has_its_floors_and_progress_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let original = Game::open(Game::built_in().remove(0)).unwrap();
    let copy = home.copy_game(&original).unwrap();
    let second = home.copy_game(&original).unwrap();
    assert_eq!(copy.floor(0), original.floor(0));
    assert_eq!(copy.key(&home), "games/shoalshift/shoalshift.game");
    assert_ne!(original.key(&home), copy.key(&home));
    assert_eq!(home.my_games(), [copy.location, second.location]);
}

#[test]
fn a_name_never_becomes_a_path_out_of_home() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let floor = Floor::parse("name = '../Étage'\ngrid = '.'").unwrap();
    let game = home.new_game("../../\"Mine\"", &floor).unwrap();
    assert_eq!(game.name, "../../\"Mine\"");
    assert_eq!(game.key(&home), "games/mine/mine.game");
    assert_eq!(game.unused_floor_path("Étage"), "étage-2.floor");
}

#[rstest]
#[case("aux", "aux_")]
#[case("CON.", "con_")]
#[case(" Nul ", "nul_")]
#[case("com1", "com1_")]
#[case("LPT²", "lpt²_")]
#[case("con.floor", "con-floor")]
#[case("Console", "console")]
#[case("a<b>:c\"|?*\\d. ", "a-b-c-d")]
#[case("Cafe\u{301}s", "cafés")]
#[case("...", "untitled")]
fn any_name_is_saved_under_one_that_every_system_holds(#[case] name: &str, #[case] stem: &str) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let mut floor = Floor::parse("grid = '.'").unwrap();
    floor.name = name.into();
    let game = home.new_game(name, &floor).unwrap();
    assert_eq!(game.key(&home), format!("games/{stem}/{stem}.game"));
    assert_eq!(game.floors, [format!("{stem}.floor")]);
    assert_eq!(game.floor(0).unwrap().name, name);
    assert_eq!(game.unportable_paths(), []);
}

#[test]
fn a_new_name_differs_from_the_old_ones_by_more_than_case() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    crate::write_file(&folder.path().join("games/Mine/notes.txt"), b"").unwrap();
    let floor = Floor::parse("grid = '.'").unwrap();
    let mut game = home.new_game("mine", &floor).unwrap();
    assert_eq!(game.key(&home), "games/mine-2/mine.game");
    crate::write_file(&folder.path().join("games/mine-2/Reef.floor"), b"").unwrap();
    game.floors.push("REEF-2.floor".into());
    assert_eq!(game.unused_floor_path("reef"), "reef-3.floor");
}

#[cfg(target_os = "linux")]
#[rstest]
#[case("aux.floor", "`aux.floor` is the name of a device")]
#[case("why?.floor", "a name cannot hold '?'")]
#[case("old./a.floor", "cannot end in a dot")]
#[case("ONE.floor", "`one.floor` and `ONE.floor` are one file on Windows")]
fn a_floor_stored_under_a_name_that_windows_lacks_opens_with_a_warning(
    #[case] path: &str,
    #[case] warning: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    crate::write_file(&folder.path().join(path), b"name = 'Kept'\ngrid = '.'").unwrap();
    let text = format!("floors = [\n'one.floor',\n'{path}']");
    let game = Game::parse(&text, &Location::disk(folder.path().join("con.game"))).unwrap();
    assert_eq!(game.floor(1).unwrap().name, "Kept");
    let [only] = &game.unportable_paths()[..] else {
        panic!("one warning")
    };
    assert_eq!(only.line, Some(3));
    assert!(only.cause.contains(warning), "{only}");
}

const BRANCHED: &str = "format = 1
numbered = ['c', 'a']
side = ['b']
secrets = { c = 4 }
realities = [{ name = 'Down', floors = ['a', 'b', 'c', 'd'] }, { name = 'Up', arrival = 'turn', floors = ['e'] }]
";

#[test]
fn numbers_and_the_tower_s_order_are_apart_and_the_main_path_passes_side_floors() {
    let game = Game::parse(BRANCHED, &Location::disk("my.game")).unwrap();
    assert_eq!(
        (game.by_number(), game.number_of(1)),
        (vec![2, 0, 1, 3, 4], 2)
    );
    assert_eq!(
        [0, 1, 3, 4].map(|index| game.next_on_path(index)),
        [3, 3, 4, 5]
    );
    assert_eq!(game.branch_of(2), rules::Branch::Side { pearls: 4 });
    assert_eq!([3, 4].map(|index| game.ascent_at(index)), [0.0, 1.0]);
    assert_eq!(
        (game.to_text().unwrap().as_str(), game.warnings()),
        (BRANCHED, &[][..])
    );
}

#[test]
fn a_side_floor_that_the_game_lacks_is_warned_of_with_its_line() {
    let text = BRANCHED.replace("side = ['b']", "side = ['bb']");
    let game = Game::parse(&text, &Location::disk("my.game")).unwrap();
    assert_eq!(game.warnings()[0].line, Some(3));
}

#[test]
fn a_game_that_had_its_own_use_for_a_newer_key_still_opens_whole() {
    let text = format!("author = ['A', 'B']\ndepends = 3\nwhale = 'big'\nside = 1\n{GAME}");
    let game = parse(&text);
    assert_eq!((game.len(), game.warnings().len()), (4, 4));
    assert!(game.to_text().unwrap().contains("author = ['A', 'B']"));
}
