//! What a player has done, kept by game and floor id and never by position, so that an author can
//! reorder floors and a mod can come and go.
//!
//! These types are the save file's current version, field for field. A change to any of them needs
//! a new version in the store's `saves`; its fixture test fails otherwise.

use std::collections::{BTreeMap, BTreeSet};

use engine::{Text, Value};
use serde::{Deserialize, Serialize};

use crate::Standing;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    games: BTreeMap<String, GameProgress>,
    /// Each tracker's numbers by context, a context being the ids of the content involved.
    pub trackers: BTreeMap<Text, BTreeMap<Vec<Text>, u64>>,
    /// The wardrobe's settings by body part, then by what is set on it.
    pub outfit: BTreeMap<Text, BTreeMap<Text, Value>>,
    /// The ids of content that has been earned.
    pub unlocked: BTreeSet<Text>,
    /// Small things to remember by name: the species, the mutators picked, the prompts shown.
    pub choices: BTreeMap<Text, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameProgress {
    /// A floor with no record was skipped.
    passed: BTreeMap<String, Option<Record>>,
    /// The floor last entered.
    pub current: Option<String>,
    /// The game parameters that are marked persistent.
    pub parameters: BTreeMap<Text, Value>,
}

/// The best of each, not always from one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub ticks: u32,
    pub shifts: u32,
    pub pearl: bool,
}

impl Progress {
    pub fn game(&self, key: &str) -> &GameProgress {
        static UNPLAYED: GameProgress = GameProgress {
            passed: BTreeMap::new(),
            current: None,
            parameters: BTreeMap::new(),
        };
        self.games.get(key).unwrap_or(&UNPLAYED)
    }

    pub fn game_mut(&mut self, key: &str) -> &mut GameProgress {
        self.games.entry(key.into()).or_default()
    }

    /// Takes in what another running copy has saved since both of them read `base`. Wins and
    /// unlocks unite, counts add up, and where both changed a setting this one's stays.
    pub fn merge(&mut self, base: &Self, theirs: &Self) {
        for (key, their_game) in &theirs.games {
            let game = self.game_mut(key);
            let base = base.game(key);
            for (floor, record) in &their_game.passed {
                game.pass(floor, *record);
            }
            if game.current == base.current {
                game.current.clone_from(&their_game.current);
            }
            merge_settings(
                &mut game.parameters,
                &base.parameters,
                &their_game.parameters,
            );
        }
        for (tracker, counts) in &theirs.trackers {
            let ours = self.trackers.entry(tracker.clone()).or_default();
            for (context, count) in counts {
                let before = base.trackers.get(tracker).and_then(|all| all.get(context));
                let total = ours.entry(context.clone()).or_default();
                *total = total.saturating_add(count.saturating_sub(*before.unwrap_or(&0)));
            }
        }
        self.unlocked.extend(theirs.unlocked.iter().cloned());
        merge_settings(&mut self.outfit, &base.outfit, &theirs.outfit);
        merge_settings(&mut self.choices, &base.choices, &theirs.choices);
    }
}

fn merge_settings<V: Clone + PartialEq>(
    ours: &mut BTreeMap<Text, V>,
    base: &BTreeMap<Text, V>,
    theirs: &BTreeMap<Text, V>,
) {
    for key in base.keys().chain(theirs.keys()) {
        if ours.get(key) == base.get(key) {
            match theirs.get(key) {
                Some(value) => ours.insert(key.clone(), value.clone()),
                None => ours.remove(key),
            };
        }
    }
}

impl GameProgress {
    pub fn is_begun(&self) -> bool {
        self.current.is_some() || !self.passed.is_empty()
    }

    pub fn win(&mut self, floor: &str, run: Record) {
        self.pass(floor, Some(run));
    }

    /// Unlocks what follows, and earns no record.
    pub fn skip(&mut self, floor: &str) {
        self.pass(floor, None);
    }

    fn pass(&mut self, floor: &str, run: Option<Record>) {
        let best = self.passed.entry(floor.into()).or_default();
        *best = [*best, run].into_iter().flatten().reduce(|a, b| Record {
            ticks: a.ticks.min(b.ticks),
            shifts: a.shifts.min(b.shifts),
            pearl: a.pearl || b.pearl,
        });
    }

    pub fn record(&self, floor: &str) -> Option<Record> {
        *self.passed.get(floor)?
    }

    /// `None` unless the floor has been won or skipped.
    pub(crate) fn standing(&self, floor: &str) -> Option<Standing> {
        Some(
            self.passed
                .get(floor)?
                .map_or(Standing::Skipped, Standing::Won),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(ticks: u32, shifts: u32, pearl: bool) -> Record {
        Record {
            ticks,
            shifts,
            pearl,
        }
    }

    #[test]
    fn a_record_keeps_the_best_of_each_and_outlives_a_skip() {
        let mut game = GameProgress::default();
        game.win("a", run(100, 5, true));
        game.win("a", run(200, 2, false));
        game.skip("a");
        assert_eq!(game.record("a"), Some(run(100, 2, true)));
    }

    #[test]
    fn merging_keeps_what_each_of_two_copies_did() {
        let counted = |count| {
            let mut progress = Progress::default();
            progress
                .trackers
                .insert("shifts".into(), [(vec![], count)].into());
            progress
        };
        let base = counted(10);
        let mut ours = counted(12);
        let mut theirs = counted(15);
        ours.game_mut("game").skip("a");
        theirs.game_mut("game").skip("b");
        theirs
            .choices
            .insert("species".into(), Value::text("base:eel"));
        ours.merge(&base, &theirs);
        assert_eq!(ours.trackers, counted(17).trackers);
        let standing = |floor| ours.game("game").standing(floor);
        assert_eq!(["a", "b"].map(standing), [Some(Standing::Skipped); 2]);
        assert_eq!(ours.choices, theirs.choices);
    }
}
