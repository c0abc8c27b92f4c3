//! Reading and building one level, on whichever thread, and noting the files that it came from.

use std::sync::Arc;
use std::time::SystemTime;

use engine::Problem;
use rules::{Dimension, DiverMachine, Floor, Level, Minimap, Setup};
use store::{Game, Location};

use crate::floors::Outcome;

pub struct Loaded {
    /// As its author wrote it, before any loader.
    pub floor: Floor,
    pub level: Level,
    pub dimension: Dimension,
    /// The floor's minimap as the loaders left it.
    pub marks: Minimap,
}

/// Files, each as it was just before it was read.
#[derive(Default)]
pub(crate) struct Files {
    stamps: Vec<(Location, Option<(SystemTime, u64)>)>,
    /// The diver's machine that they came to, if not the built-in one.
    pub machine: Option<Arc<DiverMachine>>,
}

impl Files {
    fn note(&mut self, file: Location) {
        let stamp = file.stamp();
        self.stamps.push((file, stamp));
    }

    pub(crate) fn have_changed(&self) -> bool {
        self.stamps
            .iter()
            .any(|(file, stamp)| file.stamp() != *stamp)
    }

    pub(crate) fn accept_changes(&mut self) {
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

pub(crate) struct Order {
    pub game: Game,
    pub index: usize,
    /// Used in place of the floor's file.
    pub draft: Option<Floor>,
    pub setup: Setup,
    /// Whether to check the scripts of all the game's floors, as is done once, before it starts.
    pub checks_game: bool,
    pub dimension: Dimension,
}

impl Order {
    /// The files are given even if the level is not, so that mending one can be noticed.
    pub(crate) fn load(self) -> (Outcome, Files) {
        let mut files = Files::default();
        (self.build(&mut files), files)
    }

    fn build(self, files: &mut Files) -> Outcome {
        let is_draft = self.draft.is_some();
        let floor = match self.draft {
            Some(draft) => draft,
            None => {
                files.note(self.game.location_of(self.index).map_err(|why| vec![why])?);
                self.game.floor(self.index).map_err(|why| vec![why])?
            }
        };
        let (mut played, mut setup) = (floor.clone(), self.setup);
        // A play-test shows the very floor that is being edited.
        if !is_draft {
            self.dimension.load(&mut played, &mut setup);
        }
        let prepared = script::prepare(&setup, &self.game, self.index, &played);
        prepared
            .files
            .iter()
            .for_each(|file| files.note(file.clone()));
        files.machine = prepared.setup.machine.clone();
        if self.checks_game {
            check_scripts(&setup, &self.game)?;
        }
        let level = prepared.load(&played)?;
        Ok(Loaded {
            floor,
            level,
            dimension: self.dimension,
            marks: played.minimap,
        })
    }
}
