//! Reading and building one level, on whichever thread, and noting the files that it came from.

use std::time::SystemTime;

use rules::{Floor, Level, Setup};
use store::{Game, Location};

use super::Outcome;

pub struct Loaded {
    pub floor: Floor,
    pub level: Level,
}

/// Files, each as it was just before it was read.
#[derive(Default)]
pub(super) struct Files(Vec<(Location, Option<(SystemTime, u64)>)>);

impl Files {
    fn note(&mut self, file: Location) {
        let stamp = file.stamp();
        self.0.push((file, stamp));
    }

    pub(super) fn have_changed(&self) -> bool {
        self.0.iter().any(|(file, stamp)| file.stamp() != *stamp)
    }

    pub(super) fn accept_changes(&mut self) {
        self.0
            .iter_mut()
            .for_each(|(file, stamp)| *stamp = file.stamp());
    }
}

pub(super) struct Order {
    pub game: Game,
    pub index: usize,
    /// Used in place of the floor's file.
    pub draft: Option<Floor>,
    pub setup: Setup,
}

impl Order {
    /// The files are given even if the level is not, so that mending one can be noticed.
    pub(super) fn load(self) -> (Outcome, Files) {
        let mut files = Files::default();
        (self.build(&mut files), files)
    }

    fn build(self, files: &mut Files) -> Outcome {
        let location = self.game.location_of(self.index).map_err(|why| vec![why])?;
        let floor = match self.draft {
            Some(draft) => draft,
            None => {
                files.note(location.clone());
                self.game.floor(self.index).map_err(|why| vec![why])?
            }
        };
        match Level::load(&floor, &self.setup) {
            Ok(level) => Ok(Loaded { floor, level }),
            Err(problems) => Err(problems.into_iter().map(|p| p.in_file(&location)).collect()),
        }
    }
}
