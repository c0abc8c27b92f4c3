//! Hosts and guests in one process, on real loopback sockets.

use std::fs;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use engine::Value;
use rstest::rstest;
use rules::Input;
use store::{Home, Mods};

use crate::net::guest::resolve;
use crate::net::packet::{FORMAT, seal};
use crate::{Difference, Driver, Name, Party, Place, Player, Reception, Rules, Trouble};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A host, first, and its guests. They tick as fast as they can.
struct Meeting(Vec<Party>);

fn computer(name: &str) -> Vec<Player> {
    vec![Player {
        name: Name::new(name),
        driver: Driver::Computer,
        ..Player::default()
    }]
}

impl Meeting {
    fn new(mods: Mods) -> Self {
        let mut host = Party::host(mods, "127.0.0.1", 0).unwrap();
        host.set_players(computer("Host"));
        host.set_rules(Rules {
            length: 1,
            ..Rules::default()
        });
        Self(vec![host])
    }

    fn address(&self) -> String {
        let Place::Host(address) = self.0[0].place() else {
            panic!("the first is the host")
        };
        address.to_string()
    }

    /// Returns once the guest is at the door, or has gone.
    fn call(&mut self, name: &str, mods: Mods) {
        let mut guest = Party::join(mods, &self.address()).unwrap();
        guest.set_players(computer(name));
        self.0.push(guest);
        self.until(|all| {
            !all[0].knocks().is_empty() || all[all.len() - 1].place() == Place::Parted
        });
    }

    fn answer(&mut self, admits: bool) {
        let knock = self.0[0].knocks().remove(0);
        self.0[0].answer(&knock, admits);
        self.until(|all| {
            !matches!(
                all[all.len() - 1].place(),
                Place::Guest(_, Reception::Knocking)
            )
        });
    }

    fn of(guests: &[&str]) -> Self {
        let mut meeting = Self::new(Mods::default());
        for name in guests {
            meeting.call(name, Mods::default());
            meeting.answer(true);
        }
        meeting
    }

    fn start(&mut self) {
        self.0[0].start();
        self.until(|all| {
            all.iter_mut().all(|each| {
                each.contest()
                    .is_some_and(|it| (1..100).contains(&it.level().ticks()))
            })
        });
    }

    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut [Party]) -> bool) {
        let began = Instant::now();
        while !is_done(&mut self.0) {
            assert!(
                began.elapsed() < PATIENCE,
                "{:?}",
                self.0
                    .iter_mut()
                    .map(Party::take_troubles)
                    .collect::<Vec<_>>()
            );
            self.0
                .iter_mut()
                .for_each(|party| party.tick(|_| Input::NONE));
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    /// What each machine is told, once none has a match.
    fn troubles(&mut self) -> Vec<Vec<Trouble>> {
        self.until(|all| all.iter_mut().all(|each| each.contest().is_none()));
        self.0.iter_mut().map(Party::take_troubles).collect()
    }
}

/// A home with mods, each as its name, its version and one more file's text.
fn home_with(mods: &[(&str, &str, &str)], disabled: &[String]) -> (tempfile::TempDir, Mods) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().to_owned());
    for (name, version, notes) in mods {
        let root = home.mods_path().join(name);
        fs::create_dir_all(root.join("content")).unwrap();
        let manifest = format!(
            "format = 1\nname = '{name}'\nversion = '{version}'\ndepends = {{ base = '*' }}\n"
        );
        fs::write(root.join("mod.toml"), manifest).unwrap();
        let species = format!("# {notes}\n[[content]]\nid = 'kin'\nparent = 'base:species'\n");
        fs::write(root.join("content/kin.toml"), species).unwrap();
    }
    let mods = Mods::load(&home, &[], disabled, None);
    assert_eq!(mods.problems().next(), None);
    (folder, mods)
}

#[test]
fn four_machines_agree_on_a_match_and_on_its_rematch() {
    let mut meeting = Meeting::of(&["A", "B", "C"]);
    for round in 1..=2 {
        meeting.start();
        meeting.until(|all| all.iter().all(Party::is_agreed));
        let wins: Vec<_> = meeting.0.iter().map(Party::wins).collect();
        assert!(wins.iter().all(|each| *each == wins[0]) && wins[0].iter().sum::<u32>() >= round);
    }
    meeting.call("Fifth", Mods::default());
    assert_eq!(meeting.0[4].take_troubles(), [Trouble::Full]);
}

#[test]
fn a_guest_has_no_seat_until_admitted_and_is_told_if_turned_away() {
    let mut meeting = Meeting::new(Mods::default());
    meeting.call("Ada", Mods::default());
    assert_eq!(meeting.0[0].knocks()[0].name.as_str(), "Ada");
    assert!(
        meeting.0[0]
            .plan()
            .seats
            .iter()
            .all(|seat| seat.machine == 0)
            && meeting.0[1].plan().seats.is_empty()
    );
    meeting.answer(false);
    assert_eq!(meeting.troubles(), [vec![], vec![Trouble::TurnedAway]]);
}

#[test]
fn a_guest_loads_the_hosts_mods_and_no_others() {
    let names = ["a", "b", "c", "d", "e", "f", "g"].map(|name| (name, "1.0.0", ""));
    let (_hosts, hosts) = home_with(&names[1..], &[]);
    let (_guests, guests) = home_with(&names, &["c".into()]);
    let mut meeting = Meeting::new(hosts);
    meeting.call("Ada", guests);
    meeting.answer(true);
    let [host, guest] = &meeting.0[..] else {
        unreachable!()
    };
    assert_eq!(
        guest.mods().content().packages(),
        ["base", "b", "c", "d", "e", "f", "g"]
    );
    assert_eq!(guest.plan().seats[3], host.plan().seats[3]);
    assert_eq!(
        guest.plan().seats[3]
            .player
            .outfit
            .species(guest.mods().content())
            .unwrap()
            .id(),
        "b:kin"
    );
}

#[test]
fn a_guest_is_told_each_mod_that_is_missing_or_differs() {
    let (_hosts, hosts) = home_with(
        &[
            ("a", "1.0.0", ""),
            ("b", "2.0.0", ""),
            ("c", "1.0.0", ""),
            ("d", "1.0.0", ""),
        ],
        &[],
    );
    let (_guests, guests) = home_with(
        &[
            ("b", "1.5.0", ""),
            ("c", "1.0.0", "edited"),
            ("d", "1.0.0", ""),
        ],
        &[],
    );
    let mut meeting = Meeting::new(hosts);
    meeting.call("Ada", guests);
    let expected = vec![
        Difference::Missing {
            name: "a".into(),
            version: "1.0.0".into(),
        },
        Difference::Version {
            name: "b".into(),
            hosts: "2.0.0".into(),
            ours: "1.5.0".into(),
        },
        Difference::Files {
            name: "c".into(),
            version: "1.0.0".into(),
        },
    ];
    assert_eq!(
        meeting.troubles(),
        [vec![], vec![Trouble::Differences(expected)]]
    );
}

#[test]
fn a_guest_is_told_of_another_release() {
    let met = crate::net::terms::meet(&Mods::default(), &"9.0.0".into(), &[]);
    let expected = Difference::Release {
        hosts: "9.0.0".into(),
        ours: env!("CARGO_PKG_VERSION").into(),
    };
    assert_eq!(met.err(), Some(Trouble::Differences(vec![expected])));
}

#[test]
fn a_guest_is_told_of_another_wire_format() {
    let newer = UdpSocket::bind("127.0.0.1:0").unwrap();
    newer.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut meeting = Meeting(vec![
        Party::join(Mods::default(), &newer.local_addr().unwrap().to_string()).unwrap(),
    ]);
    meeting.0[0].tick(|_| Input::NONE);
    let mut asked = [0; 2048];
    let (_, guest) = newer.recv_from(&mut asked).unwrap();
    let token = u64::from_le_bytes(asked[9..17].try_into().unwrap());
    newer
        .send_to(&seal(FORMAT + 1, token, &[3]), guest)
        .unwrap();
    meeting.until(|all| all[0].place() == Place::Parted);
    assert_eq!(
        meeting.troubles(),
        [[Trouble::Differences(vec![Difference::Wire {
            hosts: 2,
            ours: 1
        }])]]
    );
}

#[test]
fn a_guest_who_leaves_ends_the_match_for_all_and_the_rest_can_play_again() {
    let mut meeting = Meeting::of(&["Ada", "Bo"]);
    meeting.start();
    meeting.0.pop();
    assert_eq!(
        meeting.troubles(),
        vec![vec![Trouble::Left(Name::new("Bo"))]; 2]
    );
    meeting.start();
    meeting.until(|all| all.iter().all(Party::is_agreed));
}

#[test]
fn a_host_who_leaves_tells_its_guests() {
    let mut meeting = Meeting::of(&["Ada"]);
    meeting.start();
    meeting.0.remove(0);
    assert_eq!(meeting.troubles(), [[Trouble::Closed]]);
}

#[test]
fn a_desync_is_found_and_told_on_every_machine() {
    let mut meeting = Meeting::of(&["Ada", "Bo"]);
    meeting.start();
    // On every tick, since a rollback would undo it.
    meeting.until(|all| {
        let Some(contest) = all[2].contest() else {
            return true;
        };
        contest
            .level_mut()
            .world_mut()
            .state
            .set_parameter("stray", Value::Int(1));
        false
    });
    for troubles in meeting.troubles() {
        assert!(
            matches!(troubles[..], [Trouble::Desync(..600)]),
            "{troubles:?}"
        );
    }
}

#[rstest]
#[case("127.0.0.1", Some("127.0.0.1:7457"))]
#[case(" 127.0.0.1:9 ", Some("127.0.0.1:9"))]
#[case("::1", Some("[::1]:7457"))]
#[case("[::1]:9", Some("[::1]:9"))]
#[case("127.0.0.1:port", None)]
#[case("127.0.0.1:99999", None)]
fn an_address_is_read_with_or_without_its_port(
    #[case] typed: &str,
    #[case] expected: Option<&str>,
) {
    assert_eq!(
        resolve(typed)
            .ok()
            .map(|address| address.to_string())
            .as_deref(),
        expected
    );
}
