//! The hub, Gateways, mini dimensions and the logbook, played with no window.

use rstest::rstest;
use rules::{Outfit, Query};
use shell::screens::{Logbook, Room};
use shell::{Start, Transition};

use crate::headless::{Player, write_game};
use crate::sandbox::{ONE_FLOOR, Sandbox};

/// In the hub of a game with two Realities: one of three floors, then one of one.
fn in_hub() -> (Sandbox, Player) {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 4);
    let game = "realities = [
        { name = 'Near', dimension = 'base:shallows', floors = ['0.floor', '1.floor', '2.floor'] },
        { name = 'Far', dimension = 'base:abyss', floors = ['3.floor'] }]";
    let mut player = Player::start(sandbox.write("my.game", game), Start::Title);
    let hub = Room::hub(&player.shell.cx).unwrap();
    player.shell.apply(Transition::push(hub));
    player.wait(2).sees("hub");
    (sandbox, player)
}

impl Player {
    fn total(&self, tracker: &str, filter: &[&str]) -> u64 {
        let cx = &self.shell.cx;
        let filter = filter.iter().map(|&id| id.into()).collect::<Vec<_>>();
        let tracker = cx.setup.content.need(tracker).unwrap();
        Query {
            tracker,
            filter: &filter,
        }
        .total(&cx.progress)
    }
}

#[test]
fn a_gateway_leads_through_its_reality_with_the_mutators_picked_and_back_to_the_hub() {
    let (sandbox, mut player) = in_hub();
    player
        .walks_to(14)
        .taps("pad:Y")
        .sees("hub")
        .is_told("Solve more floors");
    sandbox.write(
        "0.floor",
        ONE_FLOOR.replace(
            "things = [",
            "things = [{ type = 'base:spikes', at = [3, 0] },",
        ),
    );
    player.walks_to(10).taps("pad:Y").sees("gateway");
    player.taps("pad:Down pad:A pad:Up pad:A").sees("play");
    for _ in 0..3 {
        player.wins().sees("results").taps("pad:A");
    }
    assert_eq!(player.sees("hub").diver().cell.x, 10);
    assert_eq!(
        player.total("base:gates", &["base:calm_water", "base:human"]),
        3
    );
    player.walks_to(14).taps("pad:Y").sees("gateway");
}

#[test]
fn a_bonus_room_opens_once_its_knowledge_is_earned() {
    let (_sandbox, mut player) = in_hub();
    player
        .taps("pad:X")
        .wait(40)
        .walks_to(8)
        .taps("pad:Y")
        .sees("hub")
        .is_told("First pearl");
    player
        .shell
        .cx
        .progress
        .unlocked
        .insert("base:first_pearl".into());
    player
        .wait(1)
        .taps("pad:Y")
        .sees("play")
        .taps("Esc Up Up Enter")
        .sees("hub");
}

#[rstest]
fn every_bonus_room_can_be_won(#[values("grotto", "aquarium", "two-tides")] room: &str) {
    Sandbox::new()
        .run(&format!("check builtin:dimensions/{room}.floor"))
        .exits(0);
}

#[test]
fn the_floor_outside_a_portal_waits_as_it_was_and_the_one_inside_is_made_anew() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 1);
    let portal = |to: &str| {
        ONE_FLOOR.replace(
            "things = [",
            &format!("things = [{{ type = 'base:portal', at = [3, 0], to = '{to}' }},"),
        )
    };
    sandbox
        .write("0.floor", portal("in.floor"))
        .write("in.floor", portal(""));
    let mut player = Player::start(&sandbox, Start::Play(0));
    let outside = player.walks_to(3).level().ticks();
    for _ in 0..2 {
        let inside = player.wait(1).taps("pad:Y").diver();
        assert_eq!((inside.cell.x, inside.shoal), (0, 0));
        player.wait(100).walks_to(3).taps("pad:Y");
    }
    assert_eq!((player.diver().cell.x, player.diver().shoal), (3, 1));
    assert!(player.level().ticks() <= outside + 6);
}

#[test]
fn the_wardrobe_room_dresses_the_diver_for_good() {
    let (sandbox, mut player) = in_hub();
    player.walks_to(2).taps("pad:Y").sees("room");
    player
        .walks_to(6)
        .taps("pad:Y")
        .sees("wardrobe")
        .taps("pad:Right pad:B");
    player.walks_to(2).taps("pad:Y").sees("hub");
    let cx = Player::start(&sandbox, Start::Title).shell.cx;
    assert_eq!(
        Outfit(cx.progress.outfit.clone())
            .species(&cx.setup.content)
            .unwrap()
            .id(),
        "base:axolotl"
    );
}

#[test]
fn a_win_is_tracked_and_earns_knowledge_but_a_cheat_does_not() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 3);
    let mut player = Player::start(&sandbox, Start::Play(0));
    player.holds("D", 90).taps("F9");
    assert_eq!(player.total("base:distance", &[]), 0);
    player
        .wins()
        .is_told("Learned: First gate. Unlocked: Snorkel");
    let totals = ["base:distance", "base:fish_led", "base:gates"].map(|id| player.total(id, &[]));
    assert_eq!(totals, [5, 1, 1]);
    player
        .shell
        .apply(Transition::push(Logbook::at(&player.shell.cx, "")));
    player
        .taps("E")
        .sees("knowledge")
        .taps("Right Down E")
        .sees("statistics");
}
