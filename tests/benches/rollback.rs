//! What rolling back eight ticks costs with four divers, on every party level, beside one plain tick.
//!
//! The requests are ggrs's own: a load, then eight ticks with a save before each, and the tick
//! that is due. Every save is hashed, where a real session hashes one in thirty.

use std::time::{Duration, Instant};

use engine::{Random, TICKS_PER_SECOND};
use party::{Plan, Player, Seat, Venue, serve, sync_test};
use rules::{Control, Input};
use store::Mods;

const DISTANCE: usize = 8;
const DIVERS: usize = 4;
/// The countdown, in which nobody moves, is not measured.
const UNMEASURED: u32 = 4 * TICKS_PER_SECOND;
const MEASURED: u32 = 40 * TICKS_PER_SECOND;

fn main() {
    let mods = Mods::default();
    let mut random = Random::new(8);
    let plan = Plan {
        seats: vec![
            Seat {
                machine: 0,
                player: Player::default()
            };
            DIVERS
        ],
        ..Plan::default()
    };
    let budget = Duration::from_secs(1) / TICKS_PER_SECOND / 10;
    println!(
        "{:<12} {:>10} {:>10} {:>10}  share of {budget:.2?}",
        "level", "one tick", "rollback", "99th"
    );
    for venue in Venue::of_mods(&mods).unwrap() {
        let mut level = venue.load(&mods, &plan).unwrap();
        let mut plain = level.clone();
        let mut session = sync_test(DIVERS, DISTANCE).unwrap();
        let (mut inputs, mut ticks, mut rollbacks) =
            ([Input::NONE; DIVERS], Vec::new(), Vec::new());
        for tick in 0..UNMEASURED + MEASURED {
            for (player, input) in inputs.iter_mut().enumerate() {
                if random.one_in(12) {
                    let held = [Control::Right, Control::Jump, Control::Shift]
                        .into_iter()
                        .zip([1, 2, 9]);
                    *input = held
                        .filter(|(_, odds)| random.one_in(*odds))
                        .fold(Input::NONE, |all, (each, _)| all.with(each));
                }
                session.add_local_input(player, *input).unwrap();
            }
            let began = Instant::now();
            plain.tick(&inputs);
            let ticked = Instant::now();
            session
                .advance_frame()
                .unwrap()
                .into_iter()
                .for_each(|request| serve(&mut level, request, 1));
            if tick >= UNMEASURED && level.outcome() == rules::Outcome::Playing {
                rollbacks.push(ticked.elapsed());
                ticks.push(ticked - began);
            }
        }
        assert_eq!(level.hash(), plain.hash());
        let [tick, median, worst] = [
            percentile(&mut ticks, 50),
            percentile(&mut rollbacks, 50),
            percentile(&mut rollbacks, 99),
        ];
        let share = 100.0 * median.as_secs_f64() / budget.as_secs_f64();
        println!(
            "{:<12} {tick:>10.1?} {median:>10.1?} {worst:>10.1?}  {share:.0}%",
            venue.floor.name
        );
    }
}

fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    *times.select_nth_unstable(times.len() * percent / 100).1
}
