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
        game.floor_keys(),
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
