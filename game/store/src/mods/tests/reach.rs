//! A mod reaches only its own files, however it is opened.

use rstest::rstest;

use super::*;

const FLOOR: &[u8] = b"grid = '.'";

/// The mod `a`, whose game lists one floor, among floors that are not its own.
fn listing(path: &str) -> Player {
    let player = Player::new();
    let game = format!("floors = ['{path}']");
    player
        .write("Wrapper/a/mod.toml", manifest("a", "").as_bytes())
        .write("Wrapper/a/games/a.game", game.as_bytes())
        .write("Wrapper/a/own.floor", FLOOR)
        .write("Wrapper/elsewhere.floor", FLOOR)
        .write("../mine/elsewhere.floor", FLOOR);
    player
}

fn through_the_mod(player: &Player) -> Game {
    Game::open(player.mods().games().remove(0)).unwrap()
}

fn by_its_path(player: &Player) -> Game {
    let path = player.0.path().join("mods/Wrapper/a/games/a.game");
    Game::open(Location::disk(path)).unwrap()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Problem>) {
    let problem = result.err().expect("it is refused");
    assert!(problem.cause.contains("leaves the mod's"), "{problem}");
}

#[rstest]
fn a_game_in_a_mod_stays_in_it(#[values(through_the_mod, by_its_path)] open: fn(&Player) -> Game) {
    assert!(open(&listing("../own.floor")).floor(0).is_ok());
    for path in ["../../elsewhere.floor", "..\\..\\elsewhere.floor"] {
        assert_refused(open(&listing(path)).floor(0));
    }
    let other = listing("");
    let absolute = other.0.path().join("mine/elsewhere.floor");
    assert_refused(open(&listing(&absolute.to_string_lossy())).floor(0));
}

#[test]
fn a_users_own_game_reaches_anywhere_but_a_mods_floor_in_it_does_not() {
    let player = listing("");
    let text = "floors = ['../mine/elsewhere.floor', '../mods/Wrapper/a/own.floor']";
    player.write("../games/my.game", text.as_bytes());
    let game = Game::open(Location::disk(player.0.path().join("games/my.game"))).unwrap();
    assert!(game.floor(0).is_ok() && game.floor(1).is_ok());
    let beside = |index| game.location_of(index).unwrap().sibling("../a.luau");
    assert!(beside(0).is_ok());
    assert_refused(beside(1));
}

#[cfg(unix)]
#[rstest]
#[case::to_a_file("mine/elsewhere.floor", "link.floor", "link.floor")]
#[case::to_a_folder("mine", "link", "link/elsewhere.floor")]
#[case::to_where_a_save_would_go("mine", "link", "link/new.floor")]
fn a_game_follows_no_link_out_of_its_mod(
    #[case] target: &str,
    #[case] link: &str,
    #[case] path: &str,
    #[values(through_the_mod, by_its_path)] open: fn(&Player) -> Game,
) {
    let player = listing(path);
    let link = player.0.path().join("mods/Wrapper/a/games").join(link);
    std::os::unix::fs::symlink(player.0.path().join(target), link).unwrap();
    assert_refused(open(&player).location_of(0));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_mod_is_not_followed() {
    let player = Player::new();
    let outside = player.0.path().join("outside.toml");
    std::fs::write(&outside, SAIL).unwrap();
    player.install("a", "", "");
    std::os::unix::fs::symlink(outside, player.0.path().join("mods/a/content/link.toml")).unwrap();
    assert!(said(&player.mods()).contains("leaves the mod's folder"));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_of_games_offers_none() {
    let player = Player::new();
    player.install("a", "", "").write("../mine/my.game", b"");
    let link = player.0.path().join("mods/a/games");
    std::os::unix::fs::symlink(player.0.path().join("mine"), link).unwrap();
    assert_eq!(player.mods().games(), []);
}
