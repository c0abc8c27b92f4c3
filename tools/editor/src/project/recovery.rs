//! Taking up the drafts of an editor that was not closed properly.
//!
//! Restoring touches no file. Where a file is newer than its draft, the draft is opened as if that
//! file had never been read, so that saving asks whose to keep.

use engine::Problem;
use engine::machine::Machine;
use rules::{Floor, Setup};
use store::{Draft, Editable, Game, Home, OpenFile};

use super::saving::file_at;
use super::{Machines, OpenFloor, OtherFloors, Project, SpareCopies};
use crate::history::{History, Timeline};

/// The drafts that one run of the editor left behind.
pub struct AbandonedDrafts {
    drafts: Vec<Draft>,
    /// The names of the files that have changed since their drafts were begun.
    newer: Vec<String>,
}

impl AbandonedDrafts {
    /// Those of the latest run that left unsaved work on a game or a floor.
    pub fn find(home: &Home) -> Option<Self> {
        let mut drafts = home.drafts();
        loop {
            let is_named = |draft: &&Draft| !draft.of.has_extension("machine");
            let run = drafts.iter().rfind(is_named)?.path.parent()?.to_owned();
            let of_run = drafts.extract_if(.., |draft| draft.path.starts_with(&run));
            let found = Self::new(of_run.collect());
            if !found.drafts.iter().all(holds_no_work) {
                return Some(found);
            }
            // That run ended between a save and the removal of its drafts.
            found.discard();
        }
    }

    fn new(mut drafts: Vec<Draft>) -> Self {
        drafts.sort_by_key(|draft| draft.of.has_extension("machine"));
        let newer = drafts
            .iter()
            .filter(|draft| !draft.is_unedited() && draft.is_older_than_file())
            .map(|draft| draft.of.name().into())
            .collect();
        Self { drafts, newer }
    }

    /// The names of the files, with commas between.
    pub fn names(&self) -> String {
        let edited = self.drafts.iter().filter(|draft| !draft.is_unedited());
        let names: Vec<_> = edited.map(|draft| draft.of.name()).collect();
        names.join(", ")
    }

    /// The same, of those files that are newer than their drafts, if any are.
    pub fn newer_names(&self) -> Option<String> {
        (!self.newer.is_empty()).then(|| self.newer.join(", "))
    }

    pub fn discard(&self) {
        self.drafts.iter().for_each(Draft::discard);
    }

    fn of_kind(&self, extension: &'static str) -> impl Iterator<Item = &Draft> {
        let drafts = self.drafts.iter();
        drafts.filter(move |draft| draft.of.has_extension(extension))
    }

    /// The floors' drafts, less any that only named the floor.
    fn floors(&self) -> impl Iterator<Item = &Draft> {
        let drafts = self.drafts.iter();
        drafts.filter(|draft| {
            let is_floor = !draft.of.has_extension("game") && !draft.of.has_extension("machine");
            is_floor && !holds_no_work(draft)
        })
    }

    /// The project as it was, turned to a floor with unsaved work.
    pub fn restore(&self, setup: &Setup) -> Result<History<Project>, Problem> {
        let (file, mut game, mut is_saved) = self.game()?;
        let mut others = OtherFloors::new();
        let mut selected = 0;
        for draft in self.floors() {
            let identity = draft.of.identity();
            let is_this = |path: &String| {
                let location = game.location().sibling(path);
                location.is_ok_and(|at| at.identity() == identity)
            };
            let listed = game.paths().position(is_this);
            // A floor that the game has lost in the meantime goes back in, at the end.
            selected = listed.unwrap_or_else(|| {
                is_saved = false;
                append(&mut game, draft)
            });
            let path = game.paths().nth(selected).cloned().unwrap_or_default();
            let floor = OpenFloor::unsaved(file_of::<Floor>(draft), draft.read()?, setup);
            others.insert(path, Ok(floor));
        }
        let path = game.paths().nth(selected).cloned().unwrap_or_default();
        let read = || OpenFloor::open(game.location_of(selected)?, setup);
        let floor = others.remove(&path).unwrap_or_else(read)?;
        let mut machines = Machines::beside(&game)?;
        for draft in self.of_kind("machine") {
            machines.put_unsaved(file_of::<Machine>(draft), draft.read()?);
        }
        let mut history = History::new(Project {
            spares: SpareCopies::of(&game),
            machines,
            game,
            file,
            setup: setup.clone(),
            current: (path, floor),
            others,
            selected,
            watch: store::Watch::default(),
        });
        if !is_saved {
            history.set_saved(None);
        }
        Ok(history)
    }

    /// The game's file, the game, and whether the one holds the other.
    fn game(&self) -> Result<(OpenFile, Game, bool), Problem> {
        let Some(draft) = self.of_kind("game").next() else {
            let floor = &self.drafts[0];
            let game = Game::of_floor(floor.of.clone(), &floor.read()?);
            return Ok((OpenFile::unsaved(super::file_beside(&game)?), game, true));
        };
        let drafted: Game = draft.read()?;
        match OpenFile::open(draft.of.clone()) {
            Ok((file, game)) if draft.is_unedited() || game == drafted => Ok((file, game, true)),
            _ => Ok((file_of::<Game>(draft), drafted, false)),
        }
    }
}

fn holds_no_work(draft: &Draft) -> bool {
    draft.is_saved() || (draft.is_unedited() && draft.of.is_file())
}

/// Adds the draft's floor to the end of the game, and returns its index.
fn append(game: &mut Game, draft: &Draft) -> usize {
    let path = draft.of.relative_to(&game.location().folder());
    let path = path.unwrap_or_else(|| draft.of.to_string());
    match game.realities.last_mut() {
        Some(reality) => reality.floors.push(path),
        None => game.floors.push(path),
    }
    game.len() - 1
}

fn file_of<T: Editable>(draft: &Draft) -> OpenFile {
    match draft.is_older_than_file() {
        true => OpenFile::unsaved(draft.of.clone()),
        false => file_at::<T>(draft.of.clone()),
    }
}
