//! Packets as bytes, sound and damaged.

use std::panic::{AssertUnwindSafe, catch_unwind};

use engine::content::ContentTree;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;
use rules::Outfit;
use store::Mods;

use crate::net::bits::{Reader, Writer};
use crate::net::dress::{read_outfit, write_outfit};
use crate::net::guard::{Expected, Mirror, MirrorBody, admit, encode};
use crate::net::packet::{
    Body, FORMAT, Lobby, MODS_A_PAGE, MOST_BYTES, Packet, Progress, Reason, Report, read_packet,
    seal,
};
use crate::net::terms::Listing;
use crate::rollback::Session;
use crate::tests::{plan, venue};
use crate::{Name, Plan};

const EXPECTED: Expected = Expected {
    players: 2,
    senders_players: 1,
    frame: 0,
};

/// The last species, with every optional part on and every option of every part set.
fn finery(tree: &ContentTree) -> Outfit {
    let mut outfit = Outfit::default();
    outfit.set_species(tree.all("base:species").last().unwrap());
    for fitted in outfit
        .parts(tree)
        .into_iter()
        .filter(|fitted| fitted.is_optional)
    {
        outfit.wear(fitted.part, true);
    }
    for fitted in outfit
        .parts(tree)
        .into_iter()
        .filter(|fitted| fitted.is_worn)
    {
        for option in Outfit::options(fitted.part) {
            outfit.choose(fitted.part, option, Outfit::choices(option).last());
        }
    }
    outfit
}

/// One of each kind, as long as it can be.
fn packets(tree: &ContentTree) -> Vec<Packet> {
    let (mut plan, name, long) = (plan(7), Name::new(&"🐟".repeat(99)), "x".repeat(127));
    for seat in &mut plan.seats {
        (seat.player.name, seat.player.outfit) = (name.clone(), finery(tree));
    }
    plan.rules.mutators = tree
        .all(crate::venue::MUTATOR)
        .map(|each| each.id().clone())
        .collect();
    let players = plan.seats.iter().map(|seat| seat.player.clone()).collect();
    let listing = Listing {
        name: long.as_str().into(),
        version: long.as_str().into(),
        hash: u64::MAX,
    };
    let bodies = [
        Body::Ask { first: 3 },
        Body::Terms {
            release: long.into(),
            total: 200,
            first: 3,
            mods: vec![listing; MODS_A_PAGE],
        },
        Body::Status {
            serial: 9,
            report: Report {
                players,
                round: 2,
                progress: Progress::Finished(u64::MAX - 1),
            },
        },
        Body::Wait,
        Body::Lobby {
            serial: 9,
            machine: 3,
            lobby: Lobby {
                round: 2,
                progress: Progress::Left(name),
                plan,
            },
        },
        Body::Game {
            round: 513,
            from: 2,
            to: 3,
            message: input(0, vec![8, 2, 0, 1, 0]),
        },
        Body::Farewell(Reason::Full),
    ];
    bodies
        .map(|body| Packet {
            token: 0x0102_0304_0506_0708,
            body,
        })
        .into()
}

/// ggrs's message of inputs from `start` on.
fn input(start: i32, runs: Vec<u8>) -> Vec<u8> {
    let body = MirrorBody::Input {
        players: vec![(false, -1); 2],
        disconnects: false,
        start,
        acknowledged: -1,
        runs,
    };
    encode(&Mirror { magic: 1, body }).unwrap()
}

#[test]
fn every_packet_comes_back_as_it_was_sent_and_not_at_all_if_cut_or_changed() {
    let tree = Mods::default().content().clone();
    for packet in packets(&tree) {
        let bytes = packet.write(&tree);
        assert_eq!(Packet::read(&bytes, &tree), Some(packet));
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1 << (at % 8);
            assert_eq!(
                (
                    Packet::read(&bytes[..at], &tree),
                    Packet::read(&changed, &tree)
                ),
                (None, None)
            );
        }
    }
}

#[test]
fn format_one_keeps_its_bytes() {
    let packet = Packet {
        token: 0x0102_0304_0506_0708,
        body: Body::Game {
            round: 513,
            from: 2,
            to: 3,
            message: vec![7],
        },
    };
    let bytes = packet.write(&ContentTree::default());
    assert_eq!(
        (&bytes[..4], &bytes[8..]),
        (
            &b"SHOL"[..],
            &[1, 8, 7, 6, 5, 4, 3, 2, 1, 0xe5, 1, 2, 7][..]
        )
    );
}

#[rstest]
#[case::oversized(seal(FORMAT, 0, &[3; MOST_BYTES]))]
#[case::a_question_shorter_than_its_answer(seal(FORMAT, 0, &[0, 0]))]
#[case::an_unknown_kind(seal(FORMAT, 0, &[15]))]
#[case::text_that_a_terminal_would_obey(seal(FORMAT, 0, &[0x11, 0xd8, 0, 0, 0, 0]))]
fn a_packet_with_a_true_checksum_is_still_dropped_if_it_is(#[case] bytes: Vec<u8>) {
    assert_eq!(Packet::read(&bytes, &ContentTree::default()), None);
}

#[test]
fn a_dressed_diver_is_a_tenth_the_size_of_its_names() {
    let tree = Mods::default().content().clone();
    let mut plain = Outfit::default();
    plain.set_species(tree.all("base:species").next().unwrap());
    for outfit in [plain, finery(&tree)] {
        let mut to = Writer::new(&tree);
        write_outfit(&mut to, &outfit);
        let (bits, bytes) = (to.bits(), to.into_bytes());
        assert_eq!(
            read_outfit(&mut Reader::new(&bytes, &tree)),
            Some(outfit.clone())
        );
        let by_name = encode(&outfit.0).unwrap().len();
        println!(
            "{} parts: {bits} bits, {} bytes; by name {by_name} bytes",
            outfit.0.len() - 1,
            bytes.len()
        );
        assert!(10 * bytes.len() < by_name);
    }
}

/// The two ends of a match for two, and their levels.
fn sessions_on(index: usize) -> ([Session; 2], [rules::Level; 2]) {
    let (mods, venue) = venue(index);
    let mut plan = Plan {
        seats: plan(index).seats[..2].to_vec(),
        ..plan(index)
    };
    plan.seats[1].machine = 1;
    let level = venue.load(&mods, &plan).unwrap();
    (
        [0, 1].map(|me| Session::new(&plan, me).unwrap()),
        [level.clone(), level],
    )
}

#[test]
fn a_result_is_final_only_once_the_last_inputs_have_been_played() {
    let (mut sessions, mut levels) = sessions_on(5);
    let (mut previous, mut finals) = (levels[0].clone(), [None; 2]);
    for turn in 0..20_000_usize {
        // The second machine is the slower, so the first keeps being told to wait.
        let me = usize::from(turn % 5 >= 3);
        let press = |_, _: &rules::Level| engine::Input::NONE.with(engine::Control::ALL[turn % 2]);
        assert!(
            sessions[me]
                .advance(&mut levels[me], &mut previous, press)
                .is_ok()
        );
        for (_, bytes) in sessions[me].take_mail() {
            sessions[1 - me].receive(me as u8, &bytes);
        }
        if sessions[me].has_settled(&levels[me]) {
            finals[me].get_or_insert_with(|| levels[me].hash());
        }
        if let [Some(first), Some(second)] = finals {
            return assert_eq!(first, second);
        }
    }
    panic!("the match did not end");
}

#[test]
fn the_guard_admits_all_that_ggrs_sends() {
    let (mut sessions, mut levels) = sessions_on(0);
    let mut previous = levels[0].clone();
    for tick in 0..400_u32 {
        for me in [0, 1] {
            let press = |_, _: &rules::Level| {
                engine::Input::NONE.with(engine::Control::ALL[(tick / 7 % 5) as usize])
            };
            assert!(
                sessions[me]
                    .advance(&mut levels[me], &mut previous, press)
                    .is_ok()
            );
            // Withholding the mail now and then makes for messages of many inputs.
            for (_, bytes) in if tick % 50 < 40 {
                sessions[me].take_mail()
            } else {
                Vec::new()
            } {
                assert!(
                    admit(
                        &bytes,
                        Expected {
                            frame: tick as i32,
                            ..EXPECTED
                        }
                    )
                    .is_some(),
                    "{bytes:?}"
                );
                sessions[1 - me].receive(me as u8, &bytes);
            }
        }
    }
    assert!(levels.iter().all(|level| level.ticks() > 300));
}

/// Gives ggrs one message, as its own socket would.
struct Unguarded(Option<ggrs::Message>);

impl ggrs::NonBlockingSocket<u8> for Unguarded {
    fn send_to(&mut self, _: &ggrs::Message, _: &u8) {}

    fn receive_all_messages(&mut self) -> Vec<(u8, ggrs::Message)> {
        self.0
            .take()
            .map(|message| (1, message))
            .into_iter()
            .collect()
    }
}

/// If a later ggrs survives one of these, that part of the guard can go.
#[rstest]
#[case::a_run_that_is_cut_off(input(0, vec![0x80]))]
#[case::a_run_longer_than_memory(input(0, [vec![0xfe; 8], vec![0x7f]].concat().repeat(5).into_iter().map(|byte| byte | 1).collect()))]
#[case::an_input_far_in_the_future(input(1000, vec![8, 2, 0, 1, 0]))]
#[case::more_inputs_than_its_queue_holds(input(0, [8, 2, 0, 1, 0].repeat(200)))]
fn the_guard_drops_what_makes_ggrs_panic(#[case] bytes: Vec<u8>) {
    assert!(admit(&bytes, EXPECTED).is_none());
    let (message, _) =
        bincode::serde::decode_from_slice(&bytes, bincode::config::standard()).unwrap();
    let builder = ggrs::SessionBuilder::<crate::Rollback>::new()
        .add_player(ggrs::PlayerType::Local, 0)
        .unwrap();
    let builder = builder.add_player(ggrs::PlayerType::Remote(1), 1).unwrap();
    let mut session = builder.start_p2p_session(Unguarded(Some(message))).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| session.poll_remote_clients())).is_err());
}

#[rstest]
#[case::a_gigabyte_of_zeros(input(0, vec![0x81, 0x80, 0x80, 0x80, 0x10]))]
#[case::an_input_of_another_size(input(0, vec![10, 3, 0, 1, 0, 0]))]
#[case::a_reply_from_long_ago(encode(&Mirror { magic: 1, body: MirrorBody::QualityReply { sent_at: 0 } }).unwrap())]
#[case::a_hash_before_the_start(encode(&Mirror { magic: 1, body: MirrorBody::ChecksumReport { hash: 0, frame: i32::MIN } }).unwrap())]
fn the_guard_drops(#[case] bytes: Vec<u8>) {
    assert!(admit(&input(0, vec![8, 2, 0, 1, 0]), EXPECTED).is_some());
    assert!(admit(&bytes, EXPECTED).is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_packet_that_is_read_can_be_written_and_read_again(kind in 0_u8..7, mut body in prop::collection::vec(any::<u8>(), 1..200)) {
        let tree = Mods::default().content().clone();
        body[0] = body[0] & 0xf0 | kind;
        if let Some(packet) = Packet::read(&seal(FORMAT, 0, &body), &tree) {
            prop_assert!(Packet::read(&packet.write(&tree), &tree).is_some());
        } else {
            prop_assert!(!read_packet(&body, &tree));
        }
    }
}

#[test]
fn a_session_survives_its_peers_messages_with_any_byte_changed() {
    let mut random = engine::Random::new(8);
    for _ in 0..30 {
        let (mut sessions, mut levels) = sessions_on(0);
        let (mut previous, mut is_going) = (levels[0].clone(), true);
        for me in (0..300).map(|turn| turn % 2) {
            is_going = is_going
                && sessions[me]
                    .advance(&mut levels[me], &mut previous, |_, _| engine::Input::NONE)
                    .is_ok();
            for (_, mut bytes) in sessions[me].take_mail() {
                if levels[1 - me].ticks() > 0 && random.one_in(5) {
                    let at = random.below(bytes.len());
                    bytes[at] = random.bits() as u8;
                }
                sessions[1 - me].receive(me as u8, &bytes);
            }
        }
        assert!(levels[0].ticks() > 0);
    }
}
