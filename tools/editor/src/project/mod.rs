//! The game that is open, with those of its floors that have been looked at.
//!
//! The game has one history and each floor its own. Floors are known by their paths in the game's
//! file, and one that is taken out of the game stays open, so that undo brings back its edits too.

mod autosave;
mod folder;
pub mod generate;
mod machines;
mod open_floor;
mod recovery;
mod reloading;
mod saving;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use engine::Problem;
use rules::Setup;
use rustc_hash::FxHashSet;
use store::{Game, Location, OpenFile, Watch};

pub use autosave::Autosave;
use folder::SpareCopies;
pub use machines::Machines;
pub use open_floor::OpenFloor;
pub use recovery::AbandonedDrafts;
pub use saving::{Consent, SaveFailure};

use crate::history::{Document, Timeline};

type OtherFloors = BTreeMap<String, Result<OpenFloor, Problem>>;

pub struct Project {
    game: Game,
    file: OpenFile,
    setup: Setup,
    /// The floor in the Floor and Minimap tabs. It is not also in `others`.
    current: (String, OpenFloor),
    others: OtherFloors,
    /// The Game tab's cursor, as an index among the game's floors.
    selected: usize,
    machines: Machines,
    watch: Watch,
    spares: SpareCopies,
}

impl Project {
    /// Opens `game` at one of its floors.
    pub fn open(game: Game, index: usize, setup: Setup) -> Result<Self, Problem> {
        let (file, game) = match game.is_lone_floor() {
            true => (OpenFile::unsaved(file_beside(&game)?), game),
            false => OpenFile::open(game.location().clone())?,
        };
        let floor = OpenFloor::open(game.location_of(index)?, &setup)?;
        let path = game.paths().nth(index).cloned().unwrap_or_default();
        Ok(Self {
            machines: Machines::beside(&game)?,
            spares: SpareCopies::of(&game),
            game,
            file,
            setup,
            current: (path, floor),
            others: BTreeMap::new(),
            selected: index,
            watch: Watch::default(),
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn floor(&self) -> &OpenFloor {
        &self.current.1
    }

    pub fn floor_mut(&mut self) -> &mut OpenFloor {
        &mut self.current.1
    }

    pub fn floor_path(&self) -> &str {
        &self.current.0
    }

    /// The place of the current floor in the game, unless it has been taken out.
    pub fn index(&self) -> Option<usize> {
        let is_current = |path: &String| *path == self.current.0;
        match self.game.paths().nth(self.selected).is_some_and(is_current) {
            true => Some(self.selected),
            false => self.game.paths().position(is_current),
        }
    }

    /// The floor at `path`, if it has been read.
    pub fn peek(&self, path: &str) -> Option<&OpenFloor> {
        match path == self.current.0 {
            true => Some(&self.current.1),
            false => self.others.get(path)?.as_ref().ok(),
        }
    }

    /// The floor at `path`, read now if it has not been yet.
    pub fn fetch(&mut self, path: &str) -> Result<&mut OpenFloor, Problem> {
        if path == self.current.0 {
            return Ok(&mut self.current.1);
        }
        let read = || {
            let mut floor = OpenFloor::open(self.game.location().sibling(path)?, &self.setup)?;
            floor.read_scripts(&self.game);
            Ok(floor)
        };
        let floor = self.others.entry(path.into()).or_insert_with(read);
        floor.as_mut().map_err(|problem| problem.clone())
    }

    /// Selects a floor, and makes it the current one unless it cannot be read.
    pub fn turn_to(&mut self, index: usize) -> Result<(), Problem> {
        self.selected = index.min(self.game.len().saturating_sub(1));
        let path = self.game.paths().nth(self.selected).cloned();
        let path = path.unwrap_or_default();
        self.fetch(&path)?;
        if let Some(Ok(floor)) = self.others.remove(&path) {
            let (path, mut floor) = std::mem::replace(&mut self.current, (path, floor));
            floor.reviewer.pause();
            self.others.insert(path, Ok(floor));
        }
        self.read_scripts();
        Ok(())
    }

    /// Stops the solver on every floor but the current one and that at `except`.
    pub fn pause_reviews(&mut self, except: Option<&str>) {
        for (path, floor) in &mut self.others {
            if let Ok(floor) = floor
                && Some(path.as_str()) != except
            {
                floor.reviewer.pause();
            }
        }
    }

    /// Gives the current floor the types and logic that the game's scripts have now.
    pub fn read_scripts(&mut self) {
        self.current.1.read_scripts(&self.game);
    }

    /// The open floors that are part of the game.
    fn listed(&mut self) -> impl Iterator<Item = (&String, &mut OpenFloor)> {
        let paths: FxHashSet<_> = self.game.paths().collect();
        open_floors(&mut self.others, &mut self.current)
            .filter(move |(path, _)| paths.contains(path))
    }

    pub fn has_unsaved_floors(&self) -> bool {
        let mut floors = self.game.paths().filter_map(|path| self.peek(path));
        floors.any(|floor| floor.history.is_unsaved())
    }
}

/// Every floor that has been read, with its path. It leaves the rest of the project free to borrow.
fn open_floors<'a>(
    others: &'a mut OtherFloors,
    (path, current): &'a mut (String, OpenFloor),
) -> impl Iterator<Item = (&'a String, &'a mut OpenFloor)> {
    let shelved = others.iter_mut();
    let shelved = shelved.filter_map(|(path, floor)| Some((path, floor.as_mut().ok()?)));
    shelved.chain([(&*path, current)])
}

/// Where a floor that was opened by itself gets a game file, should it gain company.
fn file_beside(lone: &Game) -> Result<Location, Problem> {
    let floor = lone.location();
    let file = |stem: &str| floor.sibling(&format!("{stem}.game"));
    let is_taken = |stem: &str| file(stem).is_ok_and(|file| file.is_file());
    file(&crate::naming::unused_name(&floor.stem(), is_taken))
}

impl Document for Project {
    type Viewpoint = usize;

    fn viewpoint(&self) -> usize {
        self.selected
    }

    fn set_viewpoint(&mut self, selected: usize) {
        // The Game tab shows the problem on the floor's card.
        self.turn_to(selected).ok();
    }
}
