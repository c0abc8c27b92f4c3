//! The way through the campaign: its story, and what the first release's players and programs keep.

use rules::{Record, Standing};
use shell::Start;
use store::{Game, Home, Location, SaveFile};

use crate::headless::Player;
use crate::sandbox::Sandbox;

fn campaign() -> Game {
    Game::open(Location::asset("games/shoalshift/shoalshift.game")).unwrap()
}

fn name_of(game: &Game, index: usize) -> String {
    game.floor(index).unwrap().name.to_string()
}

#[test]
fn the_first_forty_numbers_are_the_released_floors() {
    let game = campaign();
    let indices = game.by_number();
    let names = [0, 1, 2, 7, 8, 16, 24, 32, 39, 40].map(|number| name_of(&game, indices[number]));
    assert_eq!(
        names.join(", "),
        "First Fish, Stepping Stones, Undertow, Crowd, Comb, Latch, Updraught, \
         Which Way Is Down, Leviathan, Low Point"
    );
}

#[test]
fn a_released_save_keeps_its_records_its_open_floors_and_its_place() {
    let (sandbox, game) = (Sandbox::new(), campaign());
    let home = Home::at(sandbox.path("home"));
    let (stops, indices, key) = (game.stops(), game.by_number(), game.key(&home));
    let record = Record {
        ticks: 200,
        shifts: 2,
        pearl: false,
    };
    let (mut file, mut progress, _) = SaveFile::open(&home);
    for &index in &indices[..13] {
        progress.game_mut(&key).win(&stops[index].key, record);
        progress.game_mut(&key).current = Some(stops[index].key.clone());
    }
    file.save(&mut progress).unwrap();

    let player = Player::launch(&sandbox, game.clone(), Start::Title);
    let progress = &player.shell.cx.progress;
    let standings = progress.standings(&key, &stops);
    let by_number: Vec<_> = indices.iter().map(|&index| standings[index]).collect();
    assert_eq!(by_number[..13], [Standing::Won(record); 13]);
    assert_eq!(by_number[13..16], [Standing::Open; 3]);
    assert_eq!(name_of(&game, progress.resume(&key, &stops)), "Earshot");
}

#[test]
fn a_new_player_is_shown_the_arrival_and_any_key_skips_it() {
    let sandbox = Sandbox::new();
    let mut player = Player::launch(&sandbox, campaign(), Start::Title);
    player.taps("Enter").wait(30).sees("story");
    player.taps("Space").wait(60).sees("play");
}

#[test]
fn a_tour_of_the_last_floor_ends_with_the_whale_and_then_the_credits() {
    let (sandbox, game) = (Sandbox::new(), campaign());
    let last = game.len() - 1;
    let mut player = Player::launch(&sandbox, game, Start::Tour(last));
    player.wait(1500).sees("story");
    player.taps("Space").wait(60).sees("ending");
}
