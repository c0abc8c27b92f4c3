//! Saving a project. Floors are written before the game that lists them.

use engine::Problem;
use engine::machine::Machine;
use store::{Editable, Game, Home, Location, OpenFile, SaveError};

use super::{Project, open_floors};
use crate::history::{History, Timeline};

/// Why a save stopped. What was not written stays open and unsaved.
#[derive(Debug, PartialEq)]
pub enum SaveFailure {
    ChangedOnDisk(Location),
    Failed(Problem),
}

impl History<Project> {
    pub fn has_unsaved_work(&self) -> bool {
        let project = self.document();
        self.is_unsaved() || project.has_unsaved_floors() || project.machines.is_unsaved()
    }

    /// Writes every file that has changed. A game that cannot be written to is first copied into
    /// home. Another program's changes are written over only in the file `overwrite`.
    pub fn save(&mut self, home: &Home, overwrite: Option<&Location>) -> Result<(), SaveFailure> {
        if self.has_unsaved_work() && self.document().game.location().disk_path().is_none() {
            let moved = self.document_mut().move_into(home);
            moved.map_err(SaveFailure::Failed)?;
        }
        let is_unsaved = self.is_unsaved();
        let version = self.version();
        let project = self.document_mut();
        for (_, floor) in project.listed() {
            if floor.history.is_unsaved() || !floor.location().is_file() {
                let document = floor.snapshot();
                write(&mut floor.file, &*document, overwrite)?;
                floor.history.set_saved(Some(floor.history.version()));
            }
        }
        for open in project
            .machines
            .all()
            .filter(|open| open.history.is_unsaved())
        {
            write(&mut open.file, &open.history.document().machine, overwrite)?;
            open.history.set_saved(Some(open.history.version()));
        }
        if is_unsaved {
            write(&mut project.file, &project.game, overwrite)?;
            if project.game.is_lone_floor() {
                project.game =
                    Game::open(project.file.location().clone()).map_err(SaveFailure::Failed)?;
            }
            self.set_saved(Some(version));
        }
        Ok(())
    }

    /// Gives up the edits to one file for what is on disk.
    pub fn revert(&mut self, location: &Location) -> Result<(), Problem> {
        let project = self.document_mut();
        if let Some((_, floor)) = project
            .listed()
            .find(|(_, floor)| floor.location() == location)
        {
            return floor.reload();
        }
        if location.has_extension("machine") {
            return project.machines.reload(location.clone());
        }
        let game = Game::open(location.clone())?;
        game.check_launch()?;
        let fresh = Project::open(game, 0, project.setup.clone())?;
        let mut old = std::mem::replace(self, History::new(fresh));
        let old = old.document_mut();
        let new = self.document_mut();
        std::mem::swap(&mut old.machines, &mut new.machines);
        for (path, floor) in old.listed() {
            if let Ok(twin) = new.fetch(path) {
                std::mem::swap(twin, floor);
            }
        }
        Ok(())
    }
}

fn write(
    file: &mut OpenFile,
    document: &impl Editable,
    overwrite: Option<&Location>,
) -> Result<(), SaveFailure> {
    let written = match overwrite == Some(file.location()) {
        true => file.overwrite(document),
        false => file.save(document),
    };
    written.map_err(|error| match error {
        SaveError::ChangedOnDisk => SaveFailure::ChangedOnDisk(file.location().clone()),
        SaveError::Failed(problem) => SaveFailure::Failed(problem),
        SaveError::ReadOnly => SaveFailure::Failed(Problem::new(error).in_file(file.location())),
    })
}

impl Project {
    /// Carries on in a copy under My Games, with every history as it was.
    fn move_into(&mut self, home: &Home) -> Result<(), Problem> {
        let copy = home.copy_game(&self.game)?;
        (self.file, self.game) = OpenFile::open(copy.location().clone())?;
        for (path, floor) in open_floors(&mut self.others, &mut self.current) {
            floor.file = file_at::<rules::Floor>(copy.location().sibling(path)?);
        }
        for open in self.machines.all() {
            open.file = file_at::<Machine>(copy.location().sibling(&open.file.location().name())?);
        }
        Ok(())
    }
}

/// The file as it is on disk, or one yet to be made. Saving over a file that cannot be read asks.
pub(super) fn file_at<T: Editable>(location: Location) -> OpenFile {
    let opened = OpenFile::open::<T>(location.clone());
    opened.map_or_else(|_| OpenFile::unsaved(location), |(file, _)| file)
}
