//! Hunters, which swim toward the nearest resting fish on each tide.

use std::collections::VecDeque;
use std::iter::successors;

use engine::{Behaviour, Cell, Direction, Handle, Method, Value};
use rustc_hash::FxHashMap;

use crate::{BuiltIn, Colour, Declare, LevelState, Play, Role, cues, events, shoal, with_role};

/// Of a longer way to its prey, only this many cells and the last are traced.
const MOST_TRACED: usize = 96;

engine::reflect! {
    pub struct Hunter {
        /// How many cells it swims on each tide.
        #[field(Setting, 0..=64)]
        pub pace: u8 = 3,
        /// Of equal ways it tries its top first, and then its right; with this, its left.
        #[field(Setting)]
        pub left_handed: bool = false,
    }
}

impl BuiltIn for Hunter {
    const ID: &str = "base:hunter";

    fn declare(kind: Declare<Self>) -> Declare<Self> {
        kind.is(Role::Loose)
            .is(Role::Heavy)
            .is(Role::GoesByLine)
            .mirrored_by("left_handed")
    }
}

impl Behaviour<LevelState> for Hunter {
    const METHODS: &[(&str, Method<LevelState>)] = &[(events::TIDE, hunt)];

    super::reshapes_level!(stir);
}

fn hunt(play: &mut Play, me: Handle, _: &[Value]) {
    let (Some(hunter), Some(from), Some(top)) =
        (play.get::<Hunter>(me), play.cell(me), play.facing(me))
    else {
        return;
    };
    let hand = if hunter.left_handed { -1 } else { 1 };
    let ways = [0, 1, 2, 3].map(|quarters| top.turned(quarters * hand));
    let Some(way) = way_to_prey(play, from, ways) else {
        return;
    };
    let (swum, ahead) = way.split_at(way.len().min(hunter.pace.into()));
    for cell in swum {
        cues::give_at(play, cues::trace::WAY, me, *cell);
    }
    let traced = ahead.iter().take(MOST_TRACED);
    for cell in traced.chain(ahead.iter().skip(MOST_TRACED).next_back()) {
        cues::give_at(play, cues::trace::AIM, me, *cell);
    }
    let to = swum.last().copied().unwrap_or(from);
    play.place(me, to.centre());
    play.state.stir();
    if ahead.is_empty() && shoal::eat_last(play, &shoal::resting_in(play, to)) {
        cues::give(play, cues::BITE, me);
    } else if to != from {
        cues::give(play, cues::HUNTER, me);
    }
}

/// The cells after `from`, up to the nearest with a resting fish. Each step is the first of `ways`
/// that is on a shortest way.
fn way_to_prey(play: &Play, from: Cell, ways: [Direction; 4]) -> Option<Vec<Cell>> {
    let terrain = &play.state.terrain;
    let colour = Some(terrain.colour(from)).filter(|colour| *colour != Colour::Stone)?;
    let is_open = |cell: Cell| terrain.colour(cell) == colour;
    let is_prey = |fish| shoal::is_resting(play, fish) && play.cell(fish).is_some_and(is_open);
    with_role(play, Role::Follower).find(|fish| is_prey(*fish))?;

    let mut came_from = FxHashMap::from_iter([(from, from)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        if play.in_cell(cell).into_iter().any(is_prey) {
            let back = successors(Some(cell), |cell| came_from.get(cell).copied());
            let mut way: Vec<_> = back.take_while(|cell| *cell != from).collect();
            way.reverse();
            return Some(way);
        }
        for next in ways.map(|way| cell.step(way)) {
            if is_open(next) && !came_from.contains_key(&next) {
                came_from.insert(next, cell);
                queue.push_back(next);
            }
        }
    }
    None
}
