//! Endless: generated floors that grow harder, each made while the one before is played.
//!
//! The player's seed and depth are kept with the progress, so the same floor waits for them.

use std::time::SystemTime;

use engine::Value;
use rules::Floor;
use solver::Recipe;
use store::{Game, Location};

use crate::{Job, Pacing, Profile};

const SEED: &str = "endless.seed";
const DEPTH: &str = "endless.depth";

pub struct Endless {
    seed: u64,
    /// Floors passed so far.
    pub depth: u32,
    coming: Job<Floor>,
}

impl Endless {
    /// Goes on from where the player left it, or begins with a seed from the clock.
    pub(crate) fn resume(profile: &mut Profile) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let seed = remembered(profile, SEED, now.subsec_nanos()).into();
        let depth = remembered(profile, DEPTH, 0);
        profile.save_progress();
        Self {
            seed,
            depth,
            coming: order(seed, depth),
        }
    }

    /// No such file exists: every floor of it is a draft.
    pub(crate) fn game() -> Game {
        let floor = Floor {
            name: "Endless".into(),
            ..Floor::default()
        };
        Game::of_floor(Location::asset("endless.floor"), &floor)
    }

    /// The floor of the present depth, once it is made. The next one is then begun.
    pub(crate) fn take(&mut self, pacing: Pacing) -> Option<Floor> {
        let floor = self.coming.take(pacing)?;
        self.coming = order(self.seed, self.depth + 1);
        Some(floor)
    }

    /// Saves the present floor as passed.
    pub(crate) fn pass(&self, profile: &mut Profile) {
        let passed = Value::Int(i64::from(self.depth) + 1);
        profile.progress.choices.insert(DEPTH.into(), passed);
        profile.save_progress();
    }
}

fn order(seed: u64, depth: u32) -> Job<Floor> {
    Job::start(move |cancel| {
        let recipe = Recipe::endless(depth);
        let first = seed ^ u64::from(depth) << 32;
        let seeds = (first..).take_while(|_| !cancel.is_cancelled());
        let mut floors = seeds.filter_map(|seed| solver::generate(&recipe, seed, &cancel));
        floors.next().unwrap_or_default()
    })
}

/// The number that the progress keeps under `key`, which is `first` if it had none.
fn remembered(profile: &mut Profile, key: &str, first: u32) -> u32 {
    let entry = profile.progress.choices.entry(key.into());
    let whole = entry.or_insert(Value::Int(first.into())).as_int();
    whole.and_then(|it| it.try_into().ok()).unwrap_or(first)
}
