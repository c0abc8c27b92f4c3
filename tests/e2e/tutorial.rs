//! Follows the manual's two walk-throughs word for word, and plays the games that they build.

use engine::Value;
use rules::{Control, Input, Level, Outcome, Setup};
use shell::Start;
use store::{Game, Location};

use crate::headless::Player;
use crate::sandbox::{Sandbox, repository};

/// Runs a `console` block. The lines under a command are parts of what it prints.
fn type_in(sandbox: &Sandbox, session: &str) {
    for exchange in session.split("$ shoalshift ").skip(1) {
        let (command, printed) = exchange.split_once('\n').unwrap();
        if printed.is_empty() {
            // It opens the window, so here it gets only as far as the display.
            sandbox.run(command).says("display");
            let file = command.split(' ').find(|word| word.ends_with(".game"));
            let game =
                Game::open(Location::disk(sandbox.path(file.unwrap_or("bricks.game")))).unwrap();
            let mut player = Player::launch(sandbox, game, Start::Play(0));
            player.taps("Space").holds("Left", 120).sees("play");
        } else {
            let ran = sandbox.run(command);
            printed.lines().fold(ran, |ran, line| ran.says(line));
        }
    }
}

/// Writes each file of a page into an empty folder, and runs each of its commands there.
fn follow(page: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let page = std::fs::read_to_string(repository("game/docs").join(page)).unwrap();
    let parts: Vec<_> = page.split("```").collect();
    for [prose, block] in parts.as_chunks::<2>().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let named = prose.trim_end().lines().last().unwrap_or_default();
        match language {
            "console" => type_in(&sandbox, text),
            _ => _ = sandbox.write(named.trim_matches(['`', ':']), text),
        }
    }
    sandbox
}

#[test]
fn a_friend_can_lose_and_then_win_the_game_that_the_manual_shares() {
    let author = follow("sharing.md");
    let friend = Sandbox::new();
    let mut player = Player::handed("bubbles.shoal", &author, &friend);
    player.taps("Enter").wait(420);
    assert_eq!(player.level().menu().unwrap().title, "One got away");
    player.taps("Enter").wait(190);
    for _ in 0..5 {
        let world = player.level().world();
        let bubble = world.entities().next().and_then(|it| world.position(it));
        let place = bubble.unwrap().to_vec2();
        player.points_at(place).taps("mouse:Left").wait(2);
    }
    player.sees("results");
}

#[test]
fn the_tutorial_builds_the_sample_game() {
    let sandbox = follow("tutorial.md");
    for shipped in Location::asset("games/bricks").list() {
        assert_eq!(sandbox.read(&shipped.name()), shipped.text().unwrap());
    }
}

/// Keeps the ball over a part of the paddle that changes, so that it comes to every brick.
fn follow_ball(level: &Level) -> Input {
    let world = level.world();
    let ball = world.registry().kind("bricks:ball").unwrap();
    let ball = world.of_kind(ball, engine::Subtypes::Excluded).next();
    let [ball, paddle] = [ball, world.named("paddle")].map(|it| world.position(it.unwrap()));
    let aim = (level.ticks() / 97 % 7) as f32 * 0.3 - 0.9;
    match (ball.unwrap().x - paddle.unwrap().x).to_f32() + aim {
        _ if level.ticks().is_multiple_of(30) => Input::NONE.with(Control::Jump),
        gap if gap > 0.15 => Input::NONE.with(Control::Right),
        gap if gap < -0.15 => Input::NONE.with(Control::Left),
        _ => Input::NONE,
    }
}

#[test]
fn each_floor_of_the_sample_game_can_be_won_and_the_score_adds_up() {
    let game = Game::open(Location::asset("games/bricks/bricks.game")).unwrap();
    let mut setup = Setup::default();
    for (index, score) in [250, 710].into_iter().enumerate() {
        let floor = game.floor(index).unwrap();
        let prepared = script::prepare(&setup, &game, index, &floor);
        let mut level = prepared.load(&floor).unwrap();
        while level.outcome() == Outcome::Playing && level.ticks() < 20_000 {
            level.tick(&[follow_ball(&level)]);
            assert_eq!(level.fault(), None);
        }
        assert_eq!(level.outcome(), Outcome::Won);
        assert_eq!(level.parameters()["score"], Value::Int(score));
        setup.parameters = level.parameters().clone();
    }
}
