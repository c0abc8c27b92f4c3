//! Reading and building one level, on whichever thread, and noting the files that it came from.

use std::sync::Arc;

use engine::Problem;
use rules::{Dimension, DiverMachine, Floor, Level, Minimap, Setup};
use store::{Game, Watch};

use crate::Profile;

pub(crate) type Outcome = Result<Loaded, Vec<Problem>>;

pub struct Loaded {
    /// As its author wrote it, before any loader.
    pub floor: Floor,
    pub level: Level,
    pub dimension: Dimension,
    /// The floor's minimap as the loaders left it.
    pub marks: Minimap,
}

/// What a level came from.
pub(crate) struct Sources {
    pub files: Watch,
    pub mods_revision: u64,
    /// The diver's machine that the files came to, if not the built-in one.
    pub machine: Option<Arc<DiverMachine>>,
}

impl Sources {
    /// The profile's mods, and no file yet.
    pub(crate) fn none(profile: &Profile) -> Self {
        Self {
            files: Watch::default(),
            mods_revision: profile.mods_revision(),
            machine: None,
        }
    }

    pub(crate) fn have_changed(&self, profile: &Profile) -> bool {
        !self.files.take_changes().is_empty() || self.mods_revision != profile.mods_revision()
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
    pub sources: Sources,
}

impl Order {
    /// The sources are given even if the level is not, so that mending one can be noticed.
    pub(crate) fn load(mut self) -> (Outcome, Sources) {
        (self.build(), self.sources)
    }

    fn build(&mut self) -> Outcome {
        let is_draft = self.draft.is_some();
        let floor = match self.draft.take() {
            Some(draft) => draft,
            None => self.read_floor().map_err(|why| vec![why])?,
        };
        let mut played = floor.clone();
        // A play-test shows the very floor that is being edited.
        if !is_draft {
            self.dimension.load(&mut played, &mut self.setup);
        }
        let prepared = script::prepare(&self.setup, &self.game, self.index, &played);
        for file in &prepared.files {
            self.sources.files.add(file);
        }
        self.sources.machine = prepared.setup.machine.clone();
        if self.checks_game {
            check_scripts(&self.setup, &self.game)?;
        }
        let level = prepared.load(&played)?;
        Ok(Loaded {
            floor,
            level,
            dimension: self.dimension.clone(),
            marks: played.minimap,
        })
    }

    fn read_floor(&self) -> Result<Floor, Problem> {
        self.sources.files.add(&self.game.location_of(self.index)?);
        self.game.floor(self.index)
    }
}
