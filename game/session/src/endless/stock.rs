//! The floors that lie ahead in Endless. Each is kept in the progress, as a share code.

use std::time::SystemTime;

use engine::{Text, Value};
use rules::{Floor, Progress};
use solver::Recipe;

use crate::{Job, Pacing};

const SEED: &str = "endless.seed";
const DEPTH: &str = "endless.depth";
/// Followed by a depth.
const FLOOR: &str = "endless.floor.";

/// How many floors are kept ready, the present one among them.
pub(super) const AHEAD: u32 = 12;
/// A floor that is wanted sooner than this is made on every core, and a later one on one.
const URGENT: u32 = 3;

/// Makes the first floor that is missing, one at a time.
#[derive(Default)]
pub(crate) struct Stock {
    making: Option<Job<Option<Floor>>>,
}

impl Stock {
    /// Takes in a floor that is finished, and begins the next. Returns whether there is a new one.
    pub fn work(&mut self, progress: &mut Progress) -> bool {
        let has_grown = self.take_in(progress, Pacing::RealTime);
        if self.making.is_none()
            && let Some(missing) = first_missing(progress)
        {
            let is_urgent = missing - depth(progress) < URGENT;
            self.making = Some(order(seed(progress), missing, is_urgent));
        }
        has_grown
    }

    /// Waits until there is a floor for `depth`.
    pub fn finish(&mut self, progress: &mut Progress, depth: u32) {
        while first_missing(progress).is_some_and(|missing| missing <= depth) {
            self.work(progress);
            self.take_in(progress, Pacing::ByFrame);
        }
    }

    /// A floor that comes too late for its own depth fills the next gap.
    fn take_in(&mut self, progress: &mut Progress, pacing: Pacing) -> bool {
        let Some(made) = self.making.as_mut().and_then(|job| job.take(pacing)) else {
            return false;
        };
        self.making = None;
        let kept = made.zip(first_missing(progress));
        kept.map(|(floor, depth)| keep(progress, depth, &floor))
            .is_some()
    }
}

fn order(seed: u32, depth: u32, is_urgent: bool) -> Job<Option<Floor>> {
    let generate = if is_urgent {
        solver::generate
    } else {
        solver::generate_on_one_core
    };
    Job::start(move |cancel| {
        let recipe = Recipe::endless(depth);
        let first = u64::from(seed) ^ u64::from(depth) << 32;
        let mut seeds = (first..).take_while(|_| !cancel.is_cancelled());
        let floor = seeds.find_map(|seed| generate(&recipe, seed, &cancel))?;
        log::info!("endless: made depth={depth}");
        Some(floor)
    })
}

fn key(depth: u32) -> Text {
    engine::format_text!("{FLOOR}{depth}")
}

fn number(progress: &Progress, key: &str) -> Option<u32> {
    progress.choices.get(key)?.as_int()?.try_into().ok()
}

/// A new player's comes from the clock.
fn seed(progress: &mut Progress) -> u32 {
    number(progress, SEED).unwrap_or_else(|| {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let seed = now.subsec_nanos();
        (progress.choices).insert(SEED.into(), Value::Int(seed.into()));
        seed
    })
}

/// Whether the player has ever entered Endless.
pub(super) fn is_begun(progress: &Progress) -> bool {
    progress.choices.contains_key(DEPTH)
}

pub(super) fn depth(progress: &Progress) -> u32 {
    number(progress, DEPTH).unwrap_or(0)
}

/// Also forgets the floors that are now behind, and any whose code cannot be read.
pub(super) fn set_depth(progress: &mut Progress, depth: u32) {
    progress.choices.retain(|key, code| {
        let is_wanted = |at: &str| at.parse().is_ok_and(|at: u32| at >= depth);
        (key.strip_prefix(FLOOR)).is_none_or(|at| is_wanted(at) && decode(code).is_some())
    });
    (progress.choices).insert(DEPTH.into(), Value::Int(depth.into()));
}

fn first_missing(progress: &Progress) -> Option<u32> {
    let depth = depth(progress);
    (depth..=depth.saturating_add(AHEAD - 1)).find(|at| !progress.choices.contains_key(&key(*at)))
}

fn decode(code: &Value) -> Option<Floor> {
    store::from_share_code(code.as_text()?).ok()
}

pub(super) fn floor(progress: &Progress, depth: u32) -> Option<Floor> {
    decode(progress.choices.get(&key(depth))?)
}

pub(super) fn keep(progress: &mut Progress, depth: u32, floor: &Floor) {
    if let Ok(code) = store::to_share_code(floor) {
        progress.choices.insert(key(depth), Value::text(&code));
    }
}
