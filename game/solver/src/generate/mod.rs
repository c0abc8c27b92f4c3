//! The floor generator: sketch a floor, let the solver choose its gate, furnish it, then tidy.
//!
//! Every budget is counted in states and attempts, never in seconds, and attempts that run side by
//! side are judged in order. So a recipe and a seed give the same floor on any machine.

mod attempt;
mod furnish;
mod landscape;

use std::ops::RangeInclusive;

use engine::{Problem, Random, Text};
use rayon::prelude::*;
use rules::{Floor, Setup};

use crate::Cancel;
use attempt::Attempt;

const MOST_ATTEMPTS: u32 = 600;
/// A small floor may have no room for its difficulty, so after this many attempts, and each as
/// many again, one shift fewer will do.
const ATTEMPTS_PER_CONCESSION: u32 = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub width: i32,
    pub height: i32,
    pub difficulty: u8,
    /// The types that the floor must have, beside the start, the gate and fish.
    pub things: Vec<Text>,
    /// Whether its fish count as different numbers.
    pub has_sums: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            width: 14,
            height: 8,
            difficulty: 2,
            things: Vec::new(),
            has_sums: false,
        }
    }
}

impl Recipe {
    pub const WIDTHS: RangeInclusive<i32> = 8..=40;
    pub const HEIGHTS: RangeInclusive<i32> = 6..=24;
    pub const DIFFICULTIES: RangeInclusive<u8> = 1..=5;

    /// The floor that lies `depth` floors into Endless mode, from 0.
    pub fn endless(depth: u32) -> Self {
        const THINGS: [&str; 15] = [
            "base:spikes",
            "base:door",
            "base:net",
            "base:flounder",
            "base:crate",
            "base:pike",
            "base:goby",
            "base:fan",
            "base:ink",
            "base:sieve",
            "base:hunter",
            "base:whirlpool",
            "base:tally",
            "base:moon",
            "base:eel",
        ];
        let step = (depth / 3).min(4) as u8;
        let thing = depth
            .checked_sub(2)
            .map(|turn| THINGS[turn as usize % THINGS.len()].into());
        Self {
            width: 12 + i32::from(step),
            height: 7 + i32::from(step / 2),
            difficulty: 1 + step,
            things: thing.into_iter().collect(),
            has_sums: depth % 4 == 3 && depth > 4,
        }
    }

    /// Says why no floor can be made to this recipe, if that is plain.
    pub fn check(&self, setup: &Setup) -> Result<(), Problem> {
        let widths = Self::WIDTHS;
        let heights = Self::HEIGHTS;
        if !widths.contains(&self.width) || !heights.contains(&self.height) {
            return Err(Problem::new(format!(
                "a generated floor is {} to {} cells wide and {} to {} high, not {}×{}",
                widths.start(),
                widths.end(),
                heights.start(),
                heights.end(),
                self.width,
                self.height
            )));
        }
        if !Self::DIFFICULTIES.contains(&self.difficulty) {
            return Err(Problem::new(format!(
                "difficulty is 1 to 5, not {}",
                self.difficulty
            )));
        }
        for id in &self.things {
            setup.kinds.require(id)?;
            if furnish::NEVER_MATTER.contains(&id.as_str()) {
                return Err(Problem::new(format!(
                    "{id} cannot matter to a solution, so it is never generated"
                )));
            }
        }
        Ok(())
    }

    /// The fewest shifts that its floors should need.
    fn shifts(&self) -> u32 {
        [1, 2, 3, 5, 6][usize::from(self.difficulty - 1)]
    }

    fn fish(&self) -> u32 {
        let fewest = if self.has_sums { 3 } else { 1 };
        [1, 2, 2, 3, 3][usize::from(self.difficulty - 1)].max(fewest)
    }
}

/// A floor that can be won with no tight move, cannot be won without shifting, and has no stray
/// cell and no thing that does not matter. `None` if cancelled, or if none could be found.
pub fn generate(recipe: &Recipe, seed: u64, cancel: &Cancel) -> Option<Floor> {
    let setup = Setup::default();
    recipe.check(&setup).ok()?;
    let batch = rayon::current_num_threads() as u32;
    (0..MOST_ATTEMPTS)
        .step_by(batch as usize)
        .take_while(|_| !cancel.is_cancelled())
        .find_map(|first| {
            let numbers = first..(first + batch).min(MOST_ATTEMPTS);
            numbers
                .into_par_iter()
                .find_map_first(|number| attempt(recipe, &setup, seed, number, cancel))
        })
}

/// What [`generate`] gives, but more slowly, since it leaves the other cores alone.
pub fn generate_on_one_core(recipe: &Recipe, seed: u64, cancel: &Cancel) -> Option<Floor> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.ok()?.install(|| generate(recipe, seed, cancel))
}

/// What [`generate`] gives for each seed, with the things of `setup`. Each floor has a core to
/// itself, so no attempt is wasted. `made` is called as each is finished.
pub fn generate_many(
    recipe: &Recipe,
    setup: &Setup,
    seeds: &[u64],
    made: impl Fn() + Sync,
) -> Result<Vec<Floor>, Problem> {
    recipe.check(setup)?;
    let one = |seed: &u64| {
        let floor = (0..MOST_ATTEMPTS)
            .find_map(|number| attempt(recipe, setup, *seed, number, &Cancel::default()));
        made();
        floor.ok_or_else(|| {
            Problem::new(format!(
                "seed {seed} gave no floor: try a larger size or fewer things"
            ))
        })
    };
    let floors: Vec<_> = seeds.par_iter().with_max_len(1).map(one).collect();
    floors.into_iter().collect()
}

fn attempt(
    recipe: &Recipe,
    setup: &Setup,
    seed: u64,
    number: u32,
    cancel: &Cancel,
) -> Option<Floor> {
    let random = Random::new(Random::new(seed).bits() ^ u64::from(number));
    let shifts = recipe
        .shifts()
        .saturating_sub(number / ATTEMPTS_PER_CONCESSION)
        .max(1);
    let floor = Attempt::new(recipe, setup, random, cancel).run(shifts)?;
    Some(Floor {
        name: format!("No. {seed}"),
        ..floor
    })
}
