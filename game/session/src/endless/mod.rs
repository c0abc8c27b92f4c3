//! Endless: generated floors that grow harder, all made before they are wanted.
//!
//! The player's seed, depth and stock of floors are kept with the progress, so the same floor
//! waits for them. One who skips faster than floors can be made meets a skipped floor again.

mod stock;

use std::collections::VecDeque;

use rules::Floor;
use store::{Game, Location};

pub(crate) use stock::Stock;

use crate::{Pacing, Profile};

/// A skipped floor comes back only after at least so many others.
const LEAST_BETWEEN: usize = 2;

pub struct Endless {
    /// Floors passed so far.
    pub depth: u32,
    /// The last few that were skipped, the oldest first.
    skipped: VecDeque<Floor>,
}

impl Endless {
    /// Goes on from where the player left it.
    pub(crate) fn resume(profile: &mut Profile) -> Self {
        let depth = stock::depth(&profile.progress);
        stock::set_depth(&mut profile.progress, depth);
        profile.prepare_endless();
        profile.save_progress();
        Self {
            depth,
            skipped: VecDeque::new(),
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

    /// The floor of the present depth, if there is one yet.
    pub(crate) fn take(&mut self, profile: &mut Profile) -> Option<Floor> {
        profile.prepare_endless();
        if profile.pacing == Pacing::ByFrame {
            profile.stock.finish(&mut profile.progress, self.depth);
        }
        stock::floor(&profile.progress, self.depth).or_else(|| {
            let has_spare = self.skipped.len() > LEAST_BETWEEN;
            let spare = has_spare.then(|| self.skipped.pop_front())??;
            stock::keep(&mut profile.progress, self.depth, &spare);
            Some(spare)
        })
    }

    /// Saves the present floor as passed. `skipped` is that floor, if it was not won.
    pub(crate) fn pass(&mut self, profile: &mut Profile, skipped: Option<&Floor>) {
        self.skipped.extend(skipped.cloned());
        if self.skipped.len() > stock::AHEAD as usize {
            self.skipped.pop_front();
        }
        stock::set_depth(&mut profile.progress, self.depth.saturating_add(1));
        profile.save_progress();
    }
}

impl Profile {
    /// Keeps Endless's next floors in the making. Call it on each frame that can spare a core.
    pub fn prepare_endless(&mut self) {
        let has_grown = self.stock.work(&mut self.progress);
        if has_grown && stock::is_begun(&self.progress) {
            self.save_progress();
        }
    }
}
