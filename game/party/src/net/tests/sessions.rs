//! Two rollback sessions with the guard between them, on sound and damaged messages.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rstest::rstest;

use crate::Plan;
use crate::net::guard::{Expected, Mirror, MirrorBody, admit, encode};
use crate::rollback::Session;
use crate::tests::{plan, venue};

const EXPECTED: Expected = Expected {
    players: 2,
    senders_players: 1,
    frame: 0,
};

/// ggrs's message of inputs from `start` on.
pub(super) fn input(start: i32, runs: Vec<u8>) -> Vec<u8> {
    let body = MirrorBody::Input {
        players: vec![(false, -1); 2],
        disconnects: false,
        start,
        acknowledged: -1,
        runs,
    };
    encode(&Mirror { magic: 1, body }).unwrap()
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
    let mut previous = levels[0].clone();
    let mut finals = [None; 2];
    for turn in 0..20_000_usize {
        // The second machine is the slower, so the first keeps being told to wait.
        let me = usize::from(turn % 5 >= 3);
        let press = |_, _: &rules::Level| rules::Input::NONE.with(rules::Control::ALL[turn % 2]);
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
                rules::Input::NONE.with(rules::Control::ALL[(tick / 7 % 5) as usize])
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

#[test]
fn a_session_survives_its_peers_messages_with_any_byte_changed() {
    let mut random = engine::Random::new(8);
    for _ in 0..30 {
        let (mut sessions, mut levels) = sessions_on(0);
        let mut previous = levels[0].clone();
        let mut is_going = true;
        for me in (0..300).map(|turn| turn % 2) {
            is_going = is_going
                && sessions[me]
                    .advance(&mut levels[me], &mut previous, |_, _| rules::Input::NONE)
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
