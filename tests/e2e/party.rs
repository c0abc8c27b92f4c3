//! Party mode: separate processes over loopback, and the lobby and split screen with no window.

use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStderr, Stdio};

use engine::Random;
use party::{Party, Place};
use rstest::rstest;
use shell::Start;
use store::{Game, Location, Mods};
use ui::input::{Device, Event};

use crate::headless::Player;
use crate::relay::Relay;
use crate::sandbox::{Ran, Sandbox};

/// A process that plays with no window. It gives up by itself if no match begins.
struct Machine {
    child: Child,
    log: BufReader<ChildStderr>,
    _home: Sandbox,
}

impl Machine {
    fn run(sandbox: Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
        command.args(["--no-window", "--json", "--verbose"]);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            log: BufReader::new(child.stderr.take().unwrap()),
            child,
            _home: sandbox,
        }
    }

    fn host(sandbox: Sandbox, options: &str) -> (Self, SocketAddr) {
        let mut host = Self::run(
            sandbox,
            &format!("host --listen 127.0.0.1 --port 0 --name Host {options}"),
        );
        let address = host.logs("listening on ").trim().parse().unwrap();
        (host, address)
    }

    fn guest(address: SocketAddr, name: &str) -> Self {
        Self::run(Sandbox::new(), &format!("join {address} --name {name}"))
    }

    /// Waits for a line that starts with `words`, and returns the rest of it.
    #[track_caller]
    fn logs(&mut self, words: &str) -> String {
        let mut lines = self.log.by_ref().lines().map_while(Result::ok);
        lines
            .find_map(|line| Some(line.strip_prefix(words)?.into()))
            .expect(words)
    }

    fn ends(mut self) -> Ran {
        let mut stdout = String::new();
        let mut stderr = String::new();
        self.child
            .stdout
            .take()
            .unwrap()
            .read_to_string(&mut stdout)
            .unwrap();
        self.log.read_to_string(&mut stderr).unwrap();
        Ran {
            code: self.child.wait().unwrap().code().unwrap(),
            stdout,
            stderr,
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[rstest]
fn three_processes_finish_with_equal_hashes(
    #[values(("the_wheel", "race"), ("dunes", "tag"))] (level, mode): (&str, &str),
    #[values(false, true)] is_relayed: bool,
) {
    let (host, address) = Machine::host(
        Sandbox::new(),
        &format!("--admit 2 --length 1 --level {level}"),
    );
    let relays = [1, 2].map(|seed| is_relayed.then(|| Relay::to(address, seed)));
    let guests = [0, 1].map(|guest| {
        Machine::guest(
            relays[guest]
                .as_ref()
                .map_or(address, |relay| relay.address),
            ["Ada", "Bo"][guest],
        )
    });
    let result = host.ends().exits(0).json();
    assert_eq!(
        (&result["mode"], result["players"].as_array().unwrap().len()),
        (&mode.into(), 4)
    );
    assert!(
        result["players"]
            .as_array()
            .unwrap()
            .iter()
            .any(|player| player["ticks"].as_u64() > Some(60))
    );
    for guest in guests {
        let theirs = guest.ends().exits(0).json();
        for key in ["hash", "ticks", "players"] {
            assert_eq!(theirs[key], result[key]);
        }
        assert!(
            !is_relayed || theirs["rollbacks"].as_u64() > Some(10),
            "{theirs}"
        );
    }
    for tally in relays.into_iter().flatten().map(Relay::stop) {
        assert!(
            tally.lost > tally.passed / 40 && tally.overtaken > 0,
            "{tally:?}"
        );
    }
}

#[test]
fn stray_datagrams_do_not_disturb_a_match() {
    let (mut host, address) = Machine::host(Sandbox::new(), "--admit 1 --length 1");
    let guest = Machine::guest(address, "Ada");
    host.logs("party: round 1");
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut random = Random::new(8);
    for length in [0, 1, 4, 8, 17, 60, 1200, 1201, 9000].repeat(20) {
        let noise = std::iter::repeat_with(|| random.bits() as u8);
        let bytes: Vec<_> = b"SHOL".iter().copied().chain(noise).take(length).collect();
        stranger.send_to(&bytes, address).unwrap();
    }
    assert_eq!(
        host.ends().exits(0).json()["hash"],
        guest.ends().exits(0).json()["hash"]
    );
}

#[test]
fn a_guest_that_is_killed_ends_the_match_with_a_message() {
    let (host, address) = Machine::host(Sandbox::new(), "--admit 2 --level dunes");
    let stays = Machine::guest(address, "Ada");
    let mut vanishes = Machine::guest(address, "Bo");
    vanishes.logs("party: round 1");
    drop(vanishes);
    host.ends().exits(1).says("Bo has left the party.");
    stays.ends().exits(1).says("Bo has left the party.");
}

#[test]
fn a_guest_without_the_hosts_mod_is_told_which() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "home/mods/fins/mod.toml",
        "format = 1\nname = 'fins'\nversion = '1.2.0'\n",
    );
    let (_host, address) = Machine::host(sandbox, "--admit 1");
    Machine::guest(address, "Ada")
        .ends()
        .exits(1)
        .says("You lack the mod fins 1.2.0.");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let ran = Sandbox::new().run(&format!("host --listen 127.0.0.1 --port {port}"));
    ran.exits(2).says(&format!("Port {port} is in use"));
}

#[test]
fn a_host_that_does_not_answer_is_named() {
    let closed = UdpSocket::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let ran = Sandbox::new().run(&format!("join {closed}"));
    ran.exits(2).says(&format!("No host answers at {closed}"));
}

#[rstest]
#[case("host --listen 127.0.0.1 --port 0 --level dune", "base:dunes")]
#[case("host --listen here", "“here” is not an address")]
#[case(
    "host --listen 127.0.0.1 --port 0 --no-window --admit 1 --wait 0",
    "no match began"
)]
#[case("join 127.0.0.1:port", "is not an address")]
fn a_mistake_on_the_command_line_is_explained(#[case] line: &str, #[case] words: &str) {
    Sandbox::new().run(line).exits(2).says(words);
}

fn launch(sandbox: &Sandbox, start: Start) -> Player {
    let game = Game::open(Location::asset("games/party/party.game")).unwrap();
    Player::launch(sandbox, game, start)
}

fn columns(player: &Player) -> Vec<f32> {
    player
        .level()
        .divers()
        .map(|diver| diver.position.x.to_f32())
        .collect()
}

#[test]
fn two_halves_of_the_keyboard_and_a_pad_each_drive_their_own_diver() {
    let sandbox = Sandbox::new();
    let mut player = launch(&sandbox, Start::Play(0));
    player
        .sees("party_room")
        .taps("W Up pad:A W Enter")
        .wait(185);
    for (seat, key) in ["D", "Right", "pad:Right"].into_iter().enumerate() {
        let before = columns(&player);
        let after = columns(player.holds(key, 20).wait(10));
        let moved: Vec<_> = (0..3)
            .filter(|each| after[*each] > before[*each] + 1.0)
            .collect();
        assert_eq!(moved, [seat]);
    }
    player.frame(0.0, &[Event::Unplugged(Device::Pad(0))]);
    let paused_at = player.level().ticks();
    assert_eq!(player.wait(10).level().ticks(), paused_at);
}

#[test]
fn one_player_with_a_pad_plays_the_computer_from_the_title_to_a_rematch() {
    let sandbox = Sandbox::new();
    let mut player = launch(&sandbox, Start::Title);
    player
        .taps("pad:Down pad:A")
        .sees("party_network")
        .taps("pad:A")
        .sees("party_room");
    player.taps("pad:A pad:A pad:Down pad:Left pad:Left pad:Up pad:A");
    assert_eq!(player.level().divers().count(), 4);
    for _ in 0..40 {
        player.wait(60);
    }
    let scores = party::Scores::of(player.level());
    assert_eq!(
        (scores.phase, scores.laps, scores.players[0].place),
        (party::Phase::Over, Some(1), 4)
    );
    assert!(player.taps("pad:A").level().ticks() < 10);
}

#[test]
fn a_host_admits_a_guest_from_its_lobby_and_both_are_in_the_match() {
    let sandbox = Sandbox::new();
    let host = Party::host(Mods::default(), "127.0.0.1", 0).unwrap();
    let Place::Host(address) = host.place() else {
        unreachable!()
    };
    let guest = Party::join(Mods::default(), &address.to_string()).unwrap();
    let [mut host, mut guest] =
        [host, guest].map(|party| launch(&sandbox, Start::Party(Box::new(party))));
    let mut both_wait = |host: &mut Player, ticks: u32| {
        for _ in 0..ticks {
            host.wait(1);
            guest.wait(1);
        }
        guest.shell.level().map(|level| level.ticks())
    };
    assert_eq!(both_wait(&mut host, 10), None);
    // The first press admits the guest; then the host joins, goes on, and starts.
    host.taps("Enter Enter Enter Enter");
    assert!(both_wait(&mut host, 40) > Some(0));
}
