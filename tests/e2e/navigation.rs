//! Every screen goes back to where it came from, and each prompt that it shows works.

use engine::{Action, Random};
use rstest::rstest;
use shell::Start;
use store::{Game, Location};
use ui::input::Event;

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox};
use crate::scenes::{SCENES, Scene, Stagehand};

/// The keys that choose an entry of the pause menu, counted from its end.
fn pause_entry(from_the_end: usize) -> String {
    "Esc ".to_owned() + &"Up ".repeat(from_the_end) + "Enter"
}

fn playing(sandbox: &Sandbox) -> Player {
    write_game(sandbox, 2);
    let mut player = Player::start(sandbox, Start::Play(0));
    player.wait(2);
    player
}

#[rstest]
#[case(2, "floors")]
#[case(3, "options")]
#[case(4, "how_to_play")]
#[case(5, "wardrobe")]
fn what_the_pause_menu_opens_goes_back_to_it(#[case] entry: usize, #[case] screen: &str) {
    let sandbox = Sandbox::new();
    let mut player = playing(&sandbox);
    let cell = player.holds("D", 20).wait(20).diver().cell;
    player.taps(&pause_entry(entry)).sees(screen);
    player.taps("Esc").sees("paused").taps("Esc").sees("play");
    assert_eq!(player.diver().cell, cell);
}

#[rstest]
#[case("Right", "floors")]
#[case("Right Right", "hub")]
#[case("Down", "party_network")]
#[case("Down Down", "my_games")]
#[case("Up Up Right", "how_to_play")]
#[case("Down Down Right", "mods")]
#[case("Up Up", "options")]
fn what_the_title_opens_goes_back_to_it(#[case] keys: &str, #[case] screen: &str) {
    let sandbox = Sandbox::new();
    let mut player = Player::launch(&sandbox, campaign(), Start::Title);
    player.taps(keys).taps("Enter").wait(2).sees(screen);
    player.taps("Esc").sees("title");
}

#[test]
fn a_floor_chosen_from_the_pause_menu_takes_the_place_of_the_run() {
    let sandbox = Sandbox::new();
    let mut player = playing(&sandbox);
    player
        .taps(&pause_entry(2))
        .taps("Right Enter")
        .wait(2)
        .sees("play");
    player.taps("Tab Ctrl+Q").sees("title");
}

#[test]
fn a_floor_chosen_from_the_pause_menu_first_asks_about_unsaved_work() {
    let sandbox = Sandbox::new();
    let mut player = playing(&sandbox);
    player.taps("Tab Up F Tab").wait(2).taps(&pause_entry(2));
    player
        .taps("Right Enter")
        .sees("editor")
        .taps("Enter")
        .wait(2)
        .sees("play");
    assert_ne!(sandbox.read("0.floor"), ONE_FLOOR);
}

#[test]
fn leaving_for_the_title_asks_about_unsaved_work_further_down() {
    let sandbox = Sandbox::new();
    let mut player = playing(&sandbox);
    player.taps("Tab Up F Tab").wait(2);
    let inner = shell::screens::Play::new(&player.shell.cx, campaign(), 0);
    player.shell.apply(shell::Transition::push(inner));
    player.wait(1).wait(1).taps(&pause_entry(1)).sees("editor");
    player.taps("Enter").sees("title");
    assert_ne!(sandbox.read("0.floor"), ONE_FLOOR);
}

#[test]
fn the_page_of_a_broken_floor_goes_back_to_what_opened_it() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 1);
    sandbox.write("0.floor", "grid = '..'");
    let mut player = Player::start(&sandbox, Start::Title);
    let wardrobe = shell::screens::Logbook::at(&player.shell.cx, "wardrobe");
    player.shell.apply(shell::Transition::push(wardrobe));
    let broken = shell::screens::Play::new(&player.shell.cx, player.shell.cx.game.clone(), 0);
    player.shell.apply(shell::Transition::push(broken));
    player
        .wait(1)
        .wait(1)
        .sees("error")
        .taps("Esc")
        .sees("wardrobe");
}

#[test]
fn how_to_play_turns_its_pages_as_other_screens_do() {
    let scene = SCENES
        .iter()
        .find(|(name, _)| *name == "how_to_play")
        .unwrap();
    let after = |keys: &'static str| outcome(scene, |player| _ = player.taps(keys));
    assert!(after("E") == after("Right"));
    assert!(after("E") != after("Q"));
}

fn campaign() -> Game {
    Game::open(Location::asset("games/shoalshift/shoalshift.game")).unwrap()
}

/// What a player can tell apart: the screen, its picture, and what was heard.
#[derive(PartialEq)]
struct Outcome {
    screen: &'static str,
    picture: Vec<engine::draw::Vertex>,
    sounds: Vec<engine::Text>,
}

/// Goes to a scene in a game of its own, always the same way, and does `act` there.
fn outcome((name, lead): &Scene, act: impl FnOnce(&mut Player)) -> Outcome {
    let sandbox = Sandbox::new();
    let mut player = Player::launch(&sandbox, campaign(), Start::Title);
    let mut hand = Stagehand {
        player: &mut player,
        sandbox: &sandbox,
        random: &mut Random::new(1),
    };
    lead(&mut hand).wait(1).sees(name);
    act(&mut player);
    let sounds = player.shell.interface.requests.sounds.clone();
    let list = player.wait(10).shell.interface.painter.list();
    Outcome {
        picture: list.triangles.vertices.clone(),
        screen: player.shell.screen_name(),
        sounds,
    }
}

/// The prompts that have nothing to act on where their scenes leave off: no portal is near, there
/// is nothing to rewind or erase, or the work in the background has found nothing yet.
const IDLE: [(&str, &str); 9] = [
    ("hub", "play.enter"),
    ("room", "play.enter"),
    ("play", "play.enter"),
    ("play", "play.rewind"),
    ("play", "play.button"),
    ("map", "play.rewind"),
    ("editor", "editor.erase"),
    ("editor", "editor.down"),
    ("editor", "editor.flip"),
];

/// A scene that shows a path or a random floor is never the same twice, and so tells nothing.
#[test]
fn each_prompt_shown_does_something() {
    let mut dead = Vec::new();
    let mut tried = 0;
    for scene in SCENES {
        let mut prompts: Vec<(Action, String)> = Vec::new();
        let sending = |events: Vec<Event>| outcome(scene, |player| _ = player.frame(0.02, &events));
        let idle = outcome(scene, |player| {
            let interface = &player.shell.interface;
            let key = |action| interface.controls.prompt(action).unwrap().to_string();
            let shown = interface.requests.prompts.iter();
            prompts.extend(shown.map(|&(action, _)| (action, key(action))));
            player.frame(0.02, &[]);
        });
        if idle != sending(Vec::new()) {
            continue;
        }
        prompts.retain(|(action, _)| !IDLE.contains(&(scene.0, action.name())));
        for (action, key) in prompts {
            tried += 1;
            if sending(Event::tap(&key)) == idle {
                dead.push(format!("{}: {} ({key})", scene.0, action.name()));
            }
        }
    }
    assert_eq!(dead, [""; 0]);
    assert!(tried > 30, "{tried}");
}

#[rstest]
fn the_editor_orbits_to_either_side(#[values("Alt+", "pad:Y+Stick")] chord: &str) {
    let sandbox = Sandbox::new();
    let [left, right] = ["Left", "Right"].map(|way| {
        let mut player = Player::launch(&sandbox, campaign(), Start::Edit(0));
        player.holds(&format!("{chord}{way}"), 30).wait(30);
        let (_, floor) = player.shell.interface.painter.list().scenes.last().unwrap();
        floor.eye.x
    });
    assert!(right - left > 5.0, "{left} and {right}");
}
