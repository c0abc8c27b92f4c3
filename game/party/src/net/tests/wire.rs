//! Packets as bytes, sound and damaged.

use engine::content::ContentTree;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;
use rules::Outfit;
use store::Mods;

use super::sessions::input;
use crate::Name;
use crate::net::bits::{Reader, Writer};
use crate::net::dress::{read_outfit, write_outfit};
use crate::net::guard::encode;
use crate::net::lobby::{Lobby, Progress, Report};
use crate::net::packet::{
    Body, FORMAT, MODS_A_PAGE, MOST_BYTES, Packet, Reason, read_packet, seal,
};
use crate::net::terms::Listing;
use crate::tests::plan;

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
    let mut plan = plan(7);
    let name = Name::new(&"🐟".repeat(99));
    let long = "x".repeat(127);
    for seat in &mut plan.seats {
        seat.player.name = name.clone();
        seat.player.outfit = finery(tree);
    }
    plan.rules.mutators = tree
        .all(rules::ids::MUTATOR)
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
        let bits = to.bits();
        let bytes = to.into_bytes();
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
