//! The framework beside hecs and bevy_ecs, on the paths that the game takes, and on its own.
//!
//! `cargo bench -p engine --bench framework --features peers [-- WORD]`, where a word picks the
//! races that have it in their title.
//!
//! Rivals take turns, and each figure is the best of many short runs, so that a busy machine
//! slows them alike.

#[cfg(feature = "peers")]
mod bevy_races;
#[cfg(feature = "peers")]
mod hecs_races;
mod ours;
mod systems;
mod work;

use std::time::Instant;

use engine::{Fixed, Point, Random};

/// A crowded stage, which fits the processor's cache, and a crowd that does not.
const CROWDS: [usize; 2] = [2_000, 100_000];
const ROUNDS: usize = 20;
/// Enough for a rival to take the cache back from the one before.
const CALLS_PER_TURN: usize = 30;
/// One round of churn replaces one entity in this many.
const CHURN_SHARE: usize = 10;
const FRAMES_PER_SECOND: usize = 60;
/// Entities begin one to a cell, in a square with this many on a side.
const SIDE: usize = 317;

/// One way of doing some work. Each call does it once.
struct Rival(&'static str, Box<dyn FnMut()>);

impl Rival {
    fn new(name: &'static str, work: impl FnMut() + 'static) -> Self {
        Self(name, Box::new(work))
    }

    /// For work that differs from frame to frame, where the best frame would say nothing.
    fn over_a_second(mut self) -> Self {
        Self::new(self.0, move || {
            (0..FRAMES_PER_SECOND).for_each(|_| self.1())
        })
    }
}

fn place(number: usize) -> Point {
    let [x, y] = [number, number / SIDE].map(|at| Fixed::from_int((at % SIDE) as i32));
    Point::new(x, y)
}

#[cfg(feature = "peers")]
fn node(number: usize) -> engine::Node {
    let mut node = engine::Node::default();
    node.transform.position = place(number);
    node
}

/// The same order for every rival.
fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    let mut random = Random::new(7);
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
    items
}

/// Gives a closure that replaces the next share of `entities`, which it takes in scattered order.
fn churning<E>(entities: Vec<E>, mut replace: impl FnMut(&mut [E])) -> impl FnMut() {
    let share = entities.len() / CHURN_SHARE;
    let mut entities = shuffled(entities);
    let mut round = 0;
    move || {
        round = (round + 1) % CHURN_SHARE;
        replace(&mut entities[round * share..][..share]);
    }
}

/// Prints each rival's nanoseconds for one of the `units` that a call does.
fn race(title: &str, units: usize, mut rivals: Vec<Rival>) {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    if wanted.is_some_and(|word| !title.contains(&word)) {
        return;
    }
    let mut best = vec![f64::INFINITY; rivals.len()];
    for _ in 0..ROUNDS {
        for (Rival(_, work), best) in rivals.iter_mut().zip(&mut best) {
            for _ in 0..CALLS_PER_TURN {
                let began = Instant::now();
                work();
                *best = best.min(began.elapsed().as_nanos() as f64 / units as f64);
            }
        }
    }
    println!("{title}");
    for (Rival(name, _), nanoseconds) in rivals.iter().zip(&best) {
        let ratio = nanoseconds / best[0];
        println!("  {name:<36}{nanoseconds:>12.2} ns{ratio:>9.2} x");
    }
}

/// Each library's entry for one race.
macro_rules! rivals {
    ($race:ident, $count:expr) => {
        Vec::from([
            ours::$race($count),
            #[cfg(feature = "peers")]
            hecs_races::$race($count),
            #[cfg(feature = "peers")]
            bevy_races::$race($count),
        ])
    };
}

fn main() {
    for count in CROWDS {
        println!("== {count} entities; the time is for one");
        race(
            "contiguous update",
            count,
            rivals!(contiguous_update, count),
        );
        race("update by handle", count, rivals!(update_by_handle, count));
        let mut churn = rivals!(churn, count);
        churn.push(ours::indexed_churn(count));
        race("remove and create, scattered", count / CHURN_SHARE, churn);
        race(
            "look-up by handle, scattered",
            count,
            rivals!(look_up, count),
        );
    }
    let frames = rivals!(frame, CROWDS[0])
        .into_iter()
        .map(Rival::over_a_second);
    let units = CROWDS[0] * FRAMES_PER_SECOND;
    race("a frame of 2,000 brief particles", units, frames.collect());
    systems::area_event();
    systems::spread_of_tasks();
}
