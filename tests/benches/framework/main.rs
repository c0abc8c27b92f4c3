//! The framework on 100,000 entities: beside a plain `Vec`, hecs and bevy_ecs, and on its own.
//!
//! `cargo bench -p engine --bench framework --features peers`
//!
//! Rivals take turns, and each figure is the best of many short runs, so that a busy machine
//! slows them alike.

mod ours;
#[cfg(feature = "peers")]
mod peers;
mod systems;

use std::hint::black_box;
use std::time::Instant;

use engine::{Fixed, Node, Point, Random};

const ENTITIES: usize = 100_000;
const ROUNDS: usize = 8;
/// Enough for a rival to take the cache back from the one before.
const CALLS_PER_TURN: usize = 30;
/// How many entities one round of churn removes and creates.
const CHURNED: usize = ENTITIES / 10;
/// Entities begin one to a cell, in rows this long.
const ROW: usize = 316;

/// One way of doing some work. Each call does it once.
struct Rival(&'static str, Box<dyn FnMut()>);

impl Rival {
    fn new(name: &'static str, work: impl FnMut() + 'static) -> Self {
        Self(name, Box::new(work))
    }
}

fn place(number: usize) -> Point {
    let [x, y] = [number % ROW, number / ROW].map(|at| Fixed::from_int(at as i32));
    Point::new(x, y)
}

fn node(number: usize) -> Node {
    let mut node = Node::default();
    node.transform.position = place(number);
    node
}

const VELOCITY: Point = Point::new(Fixed::from_raw(3), Fixed::from_raw(-2));

/// The same order for every rival.
fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    let mut random = Random::new(7);
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
    items
}

/// Gives a closure that replaces the next [`CHURNED`] of `entities`, which are in scattered order.
fn churning<E>(entities: Vec<E>, mut replace: impl FnMut(&mut [E])) -> impl FnMut() {
    let (mut entities, mut round) = (shuffled(entities), 0);
    move || {
        round = (round + 1) % (ENTITIES / CHURNED);
        replace(&mut entities[round * CHURNED..][..CHURNED]);
    }
}

/// Prints each rival's nanoseconds for one of the `units` that a call does.
fn race(title: &str, units: usize, mut rivals: Vec<Rival>) {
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

fn plain_vec() -> Rival {
    let mut nodes: Vec<_> = (0..ENTITIES).map(node).collect();
    let velocities = vec![VELOCITY; ENTITIES];
    Rival::new("plain Vec", move || {
        for (node, velocity) in nodes.iter_mut().zip(&velocities) {
            node.transform.position += *velocity;
        }
        black_box(&mut nodes);
    })
}

fn main() {
    let races = [
        vec![ours::movement(), plain_vec()],
        vec![
            ours::churn::<ours::Mote>("ours, from the pool"),
            ours::churn::<ours::Post>("ours, also in the spatial index"),
        ],
        vec![ours::look_up()],
    ];
    #[cfg(feature = "peers")]
    let races = peers::join(races);
    let [movement, churn, look_up] = races;
    race("position += velocity, each", ENTITIES, movement);
    race("remove and create, each", CHURNED, churn);
    race("look-up by handle, scattered", ENTITIES, look_up);
    systems::area_event();
    systems::spread_of_tasks();
}
