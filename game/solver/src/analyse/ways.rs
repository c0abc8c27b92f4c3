//! The ways at par that differ in what they do.
//!
//! A way is known by the set of its acts, each with the number of shifts made by then. So the
//! order between two shifts does not count, nor the very cell of a shift. A way that does all that
//! another does, and more, is that way with something needless, and is left out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use engine::{Cell, Handle};
use rules::{Role, ThingRef};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::acts::{Act, Acts};
use super::distances::Distances;
use crate::budget::Budget;
use crate::{Graph, Reason};

/// The most ways that are counted.
pub(super) const MOST_WAYS: usize = 200;
/// The most partial ways that are kept in all. With many situations, each keeps fewer.
const MOST_PARTIAL_WAYS: usize = 300_000;

/// An act, less whatever does not tell two ways apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    Shift(u32),
    LeaveOn(Handle),
    /// A fish, from the cell that it began in.
    Fetch(Cell),
    /// A fish that had been left somewhere, and how many such came before it since the last shift.
    Regather(u32),
    Use(Handle),
    UseAt(Cell),
}

/// The numbers of a way's tokens, sorted.
type Signature = SmallVec<[u32; 12]>;

struct Partial {
    at: usize,
    signature: Signature,
    /// The partial way that this extends, and the edge that it does so by.
    after: Option<(usize, usize)>,
}

/// Gives each token, with its number of shifts, a number.
struct Tokens {
    numbers: FxHashMap<(u8, Token), u32>,
    homes: FxHashSet<Cell>,
}

impl Tokens {
    fn number(&mut self, shifts: u8, token: Token) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry((shifts, token)).or_insert(next)
    }

    fn has(&self, signature: &Signature, shifts: u8, token: Token) -> bool {
        let number = self.numbers.get(&(shifts, token));
        number.is_some_and(|number| signature.binary_search(number).is_ok())
    }

    fn add(&mut self, signature: &mut Signature, shifts: u8, act: Act) {
        let token = match act {
            Act::Shift { patch } => Token::Shift(patch),
            Act::LeaveOn(thing) => Token::LeaveOn(thing),
            Act::Use { at, thing } => thing.map_or(Token::UseAt(at), Token::Use),
            Act::Gather { at, .. } => {
                let is_fetched = (0..=shifts).any(|n| self.has(signature, n, Token::Fetch(at)));
                let is_taken = |nth: &u32| self.has(signature, shifts, Token::Regather(*nth));
                match self.homes.contains(&at) && !is_fetched {
                    true => Token::Fetch(at),
                    false => Token::Regather((0..).take_while(is_taken).count() as u32),
                }
            }
        };
        let number = self.number(shifts, token);
        if let Err(place) = signature.binary_search(&number) {
            signature.insert(place, number);
        }
    }
}

fn is_within(small: &[u32], large: &[u32]) -> bool {
    let mut large = large.iter();
    (small.iter()).all(|wanted| large.find(|number| *number >= wanted) == Some(wanted))
}

/// The edges of each way, the one with the fewest acts first; and why there may be more.
pub(super) fn distinct(
    graph: &Graph,
    distances: &Distances,
    acts: &Acts,
    budget: &Budget,
) -> (Vec<Vec<usize>>, Option<Reason>) {
    let Some((won, par)) = graph.won.zip(distances.through(0)) else {
        return (Vec::new(), None);
    };
    let count = graph.situations.len();
    let at_par = (0..count).filter(|at| distances.through(*at) == Some(par));
    let room = (MOST_PARTIAL_WAYS / at_par.count().max(1)).clamp(4, MOST_WAYS);
    let world = acts.start().world();
    let fish = world
        .entities()
        .filter_map(|it| ThingRef::of_entity(world, it));
    let fish = fish.filter(|thing| thing.is(Role::Follower));
    let mut tokens = Tokens {
        numbers: FxHashMap::default(),
        homes: fish.map(ThingRef::cell).collect(),
    };

    let mut partials = vec![Partial {
        at: 0,
        signature: Signature::new(),
        after: None,
    }];
    // Smaller sets come first, so one that is kept is never found to be needless later.
    let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
    let mut kept: Vec<Vec<usize>> = vec![Vec::new(); count];
    let mut cut_short = None;
    let is_needless = |kept: &[usize], partials: &[Partial], signature: &Signature| {
        (kept.iter()).any(|other| is_within(&partials[*other].signature, signature))
    };
    while let Some(Reverse((_, moves, number))) = queue.pop() {
        let at = partials[number].at;
        if is_needless(&kept[at], &partials, &partials[number].signature) {
            continue;
        }
        let is_late = budget.spent();
        // Past the budget, one way to each situation is still enough to find one that wins.
        if kept[at].len() >= if is_late.is_some() { 1 } else { room } {
            cut_short = is_late.or(Some(Reason::OutOfStates));
            continue;
        }
        kept[at].push(number);
        for index in graph.edges_from(at).filter(|it| distances.keeps_par(*it)) {
            let edge = &graph.edges[index];
            let shifts = graph.situations[edge.to].cost.shifts;
            let mut signature = partials[number].signature.clone();
            for act in acts.of(edge) {
                tokens.add(&mut signature, shifts, act);
            }
            if !is_needless(&kept[edge.to], &partials, &signature) {
                let moves = moves + u32::from(edge.cost.moves);
                queue.push(Reverse((signature.len(), moves, partials.len())));
                partials.push(Partial {
                    at: edge.to,
                    signature,
                    after: Some((number, index)),
                });
            }
        }
    }
    let edges_of = |last: &usize| {
        let before = |(number, _): &(usize, usize)| partials[*number].after;
        let steps = std::iter::successors(partials[*last].after, before);
        let mut edges: Vec<_> = steps.map(|(_, edge)| edge).collect();
        edges.reverse();
        edges
    };
    (kept[won].iter().map(edges_of).collect(), cut_short)
}
