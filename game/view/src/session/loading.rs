//! Reading and building one level, on whichever thread, and noting the files that it came from.

use std::sync::Arc;
use std::time::SystemTime;

use engine::Problem;
use rules::{DiverMachine, Floor, Level, Setup};
use store::{Game, Location};

use super::Outcome;

pub struct Loaded {
    pub floor: Floor,
    pub level: Level,
}

/// Files, each as it was just before it was read.
#[derive(Default)]
pub(super) struct Files {
    stamps: Vec<(Location, Option<(SystemTime, u64)>)>,
    /// The diver's machine that they came to, if not the built-in one.
    pub machine: Option<Arc<DiverMachine>>,
}

impl Files {
    fn note(&mut self, file: Location) {
        let stamp = file.stamp();
        self.stamps.push((file, stamp));
    }

    pub(super) fn have_changed(&self) -> bool {
        self.stamps
            .iter()
            .any(|(file, stamp)| file.stamp() != *stamp)
    }

    pub(super) fn accept_changes(&mut self) {
        self.stamps
            .iter_mut()
            .for_each(|(file, stamp)| *stamp = file.stamp());
    }
}

/// Built-in games are checked by the tests, and so start without reading every floor.
pub fn check_scripts(setup: &Setup, game: &Game) -> Result<(), Vec<Problem>> {
    let is_checked = game.location().is_built_in();
    let problems = if is_checked {
        Vec::new()
    } else {
        script::check_launch(setup, game)
    };
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems)
    }
}

pub(super) struct Order {
    pub game: Game,
    pub index: usize,
    /// Used in place of the floor's file.
    pub draft: Option<Floor>,
    pub setup: Setup,
    /// Whether to check the scripts of all the game's floors, as is done once, before it starts.
    pub checks_game: bool,
}

impl Order {
    /// The files are given even if the level is not, so that mending one can be noticed.
    pub(super) fn load(self) -> (Outcome, Files) {
        let mut files = Files::default();
        (self.build(&mut files), files)
    }

    fn build(self, files: &mut Files) -> Outcome {
        let floor = match self.draft {
            Some(draft) => draft,
            None => {
                files.note(self.game.location_of(self.index).map_err(|why| vec![why])?);
                self.game.floor(self.index).map_err(|why| vec![why])?
            }
        };
        let prepared = script::prepare(&self.setup, &self.game, self.index, &floor);
        prepared
            .files
            .iter()
            .for_each(|file| files.note(file.clone()));
        files.machine = prepared.setup.machine.clone();
        if self.checks_game {
            check_scripts(&self.setup, &self.game)?;
        }
        let level = prepared.load(&floor)?;
        Ok(Loaded { floor, level })
    }
}
