//! Saving a project. Floors are written before the game that lists them.

use engine::Problem;
use engine::machine::Machine;
use store::{Editable, Game, Home, Location, Mods, OpenFile, SaveError};

use super::machines::OpenMachine;
use super::{OpenFloor, Project, SpareCopies, generate, open_floors};
use crate::Phrase;
use crate::history::{History, Timeline};
use crate::naming::unused_name;

/// Why a save stopped. What was not written stays open and unsaved.
#[derive(Debug, PartialEq)]
pub enum SaveFailure {
    ChangedOnDisk(Location),
    /// The game's file is not where it was, and most likely neither is its folder.
    Gone,
    Failed(Problem),
}

impl From<Problem> for SaveFailure {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// What the author has agreed to, in answer to a [`SaveFailure`].
#[derive(Clone, Copy, Debug, Default)]
pub enum Consent<'a> {
    #[default]
    Nothing,
    /// Another program's changes to this file may be written over.
    Overwrite(&'a Location),
    /// The game, which is gone from its place, goes into this folder.
    SaveIn(&'a Location),
}

impl History<Project> {
    pub fn has_unsaved_work(&self) -> bool {
        let project = self.document();
        self.is_unsaved() || project.has_unsaved_floors() || project.machines.is_unsaved()
    }

    /// Makes the game's `depends` name the mods that its floors use now.
    pub fn follow_mods(&mut self, mods: &Mods) {
        let project = self.document_mut();
        let paths: Vec<_> = project.game.paths().cloned().collect();
        let read = |path: &String| Some(project.fetch(path).ok()?.snapshot());
        // A floor that cannot be read may use any mod.
        let floors: Option<Vec<_>> = paths.iter().map(read).collect();
        let Some(floors) = floors.filter(|_| !project.game.is_lone_floor()) else {
            return;
        };
        let floors: Vec<_> = floors.iter().map(|floor| &**floor).collect();
        if project.game.follow_mods(mods, &floors) {
            self.set_saved(None);
        }
    }

    /// Writes every file that has changed, and every one of the game's that is missing. A game
    /// that cannot be written to is first copied into home.
    pub fn save(&mut self, home: &Home, consent: Consent) -> Result<(), SaveFailure> {
        let has_unsaved_work = self.has_unsaved_work();
        let is_unsaved = self.is_unsaved();
        let version = self.version();
        let project = self.document_mut();
        match consent {
            Consent::SaveIn(folder) => project.move_to(folder)?,
            _ if project.game.location().disk_path().is_some() => {}
            _ if has_unsaved_work => project.move_into(home)?,
            _ => return Ok(()),
        }
        if project.is_gone() && matches!(consent, Consent::Nothing) {
            return Err(SaveFailure::Gone);
        }
        project.save_floors(consent)?;
        let machines = project.machines.all();
        for open in machines.filter(|open| open.history.is_unsaved()) {
            write(&mut open.file, &open.history.document().machine, consent)?;
            open.history.set_saved(Some(open.history.version()));
        }
        if is_unsaved || project.is_gone() {
            write(&mut project.file, &project.game, consent)?;
            if project.game.is_lone_floor() {
                project.game = Game::open(project.file.location().clone())?;
            }
        }
        project.spares = SpareCopies::of(&project.game);
        self.set_saved(Some(version));
        Ok(())
    }

    /// Takes one file as it is on disk, and keeps what was open of it under a new name, which it
    /// returns. A floor's second version joins the game, and is written by the next save.
    pub fn keep_both(&mut self, location: &Location) -> Result<String, Phrase> {
        let project = self.document_mut();
        let is_this = |(_, floor): &(&String, &mut OpenFloor)| floor.location() == location;
        let found = project.listed().find(is_this);
        if let Some((path, mine)) = found.map(|(path, floor)| (path.clone(), floor.snapshot())) {
            project.fetch(&path)?.reload()?;
            let index = project.game.paths().position(|each| *each == path);
            self.look(|selected| *selected = index.unwrap_or(0));
            self.perform(|project| generate::add(project, (*mine).clone()))?;
            return Ok(self.document().floor_path().into());
        }
        let is_this = |open: &&mut OpenMachine| open.file.location() == location;
        let machine = project.machines.all().find(is_this);
        let name = match machine.map(|open| open.machine().clone()) {
            Some(machine) => write_beside(location, "machine", &machine)?,
            None => {
                // Progress is kept under the id, which no two games may share.
                let mut game = project.game.clone();
                game.id = None;
                write_beside(location, "game", &game)?
            }
        };
        self.revert(location)?;
        Ok(name)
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

/// Writes a new file whose name is like that of `file`, and returns that name.
fn write_beside(
    file: &Location,
    extension: &str,
    document: &impl Editable,
) -> Result<String, Problem> {
    let beside = |stem: &str| file.sibling(&format!("{stem}.{extension}"));
    let is_taken = |stem: &str| beside(stem).is_ok_and(|file| file.is_file());
    let copy = beside(&unused_name(&file.stem(), is_taken))?;
    let saved = OpenFile::unsaved(copy.clone()).save(document);
    saved.map_err(Problem::new)?;
    Ok(copy.name().into())
}

fn write(
    file: &mut OpenFile,
    document: &impl Editable,
    consent: Consent,
) -> Result<(), SaveFailure> {
    let written = match consent {
        Consent::Overwrite(location) if location == file.location() => file.overwrite(document),
        _ => file.save(document),
    };
    written.map_err(|error| match error {
        SaveError::ChangedOnDisk => SaveFailure::ChangedOnDisk(file.location().clone()),
        SaveError::Failed(problem) => SaveFailure::Failed(problem),
        SaveError::ReadOnly => SaveFailure::Failed(Problem::new(error).in_file(file.location())),
    })
}

impl Project {
    fn save_floors(&mut self, consent: Consent) -> Result<(), SaveFailure> {
        for (_, floor) in self.listed() {
            if floor.history.is_unsaved() || !floor.location().is_file() {
                let document = floor.snapshot();
                write(&mut floor.file, &*document, consent)?;
                floor.history.set_saved(Some(floor.history.version()));
            }
        }
        for path in self.game.paths() {
            self.spares.put_back(&self.game, path)?;
        }
        Ok(())
    }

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
