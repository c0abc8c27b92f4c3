//! Autosaving unsaved work into home, and taking it up again after a crash.
//!
//! The game's own draft is kept beside those of its floors, since it says which game they are of.

use std::path::PathBuf;
use std::thread::JoinHandle;

use engine::Problem;
use engine::machine::Machine;
use rules::{Floor, Setup};
use store::{Game, Home, Location};

use super::saving::file_at;
use super::{Machines, OpenFloor, Project};
use crate::history::{History, Timeline, Version};

/// The most seconds of work that a crash can cost.
const PERIOD: f32 = 3.0;

#[derive(Default)]
pub struct Autosave {
    waited: f32,
    /// The files that have a draft.
    kept: Vec<Location>,
    game: Option<Version>,
    /// Writing a large floor takes many frames.
    writing: Option<JoinHandle<Result<Option<PathBuf>, Problem>>>,
    /// The last write failed, so no draft is known to be up to date.
    has_failed: bool,
}

impl Autosave {
    /// Call on every frame. Returns what went wrong with the last autosave, once.
    pub fn tick(
        &mut self,
        project: &mut History<Project>,
        home: &Home,
        seconds: f32,
    ) -> Option<Problem> {
        self.waited += seconds;
        if self.waited < PERIOD || self.writing.as_ref().is_some_and(|job| !job.is_finished()) {
            return None;
        }
        self.catch_up(project, home)
    }

    /// As [`Self::tick`] when the time is up. It waits for an earlier write, but not for this one.
    pub fn catch_up(&mut self, project: &mut History<Project>, home: &Home) -> Option<Problem> {
        let is_known = self.has_failed;
        let trouble = self.finish().err().filter(|_| !is_known);
        self.begin(project, home, self.has_failed);
        trouble
    }

    /// Writes every draft before it returns, and says where one of them is.
    pub fn now(
        &mut self,
        project: &mut History<Project>,
        home: &Home,
    ) -> Result<Option<PathBuf>, Problem> {
        self.finish().ok();
        self.begin(project, home, true);
        self.finish()
    }

    /// Removes the drafts, for work that the author has given up.
    pub fn discard(&mut self, home: &Home) {
        self.finish().ok();
        self.kept.drain(..).for_each(|of| home.discard_draft(&of));
    }

    fn finish(&mut self) -> Result<Option<PathBuf>, Problem> {
        let job = self.writing.take();
        let written = job.and_then(|job| job.join().ok()).unwrap_or(Ok(None));
        self.has_failed = written.is_err();
        written
    }

    /// Starts to write the drafts that are out of date, or with `afresh` all of them.
    fn begin(&mut self, history: &mut History<Project>, home: &Home, afresh: bool) {
        self.waited = 0.0;
        let written = if afresh { &[] } else { &self.kept[..] };
        let is_lone = history.document().game.is_lone_floor() && !history.is_unsaved();
        let version = (history.has_unsaved_work() && !is_lone).then(|| history.version());
        let project = history.document_mut();
        let mut wanted = Vec::from_iter(version.map(|_| project.file.location().clone()));
        let is_new = std::mem::replace(&mut self.game, version) != version;
        let game = wanted
            .first()
            .filter(|of| is_new || !written.contains(of))
            .map(|of| (of.clone(), project.game.clone()));
        let mut machines = Vec::new();
        for open in project.machines.all() {
            let of = open.file.location().clone();
            if is_due(&open.history, &mut open.autosaved, &of, written) {
                machines.push((of.clone(), open.machine().clone()));
            }
            wanted.extend(open.autosaved.map(|_| of));
        }
        // With no game, only the floor's draft can say what a machine's belongs to.
        let is_named = is_lone && project.machines.is_unsaved();
        let mut floors = Vec::new();
        for (_, floor) in project.listed() {
            let of = floor.location().clone();
            let was_unsaved = floor.autosaved.is_some();
            if is_due(&floor.history, &mut floor.autosaved, &of, written)
                || (is_named
                    && floor.autosaved.is_none()
                    && (was_unsaved || !written.contains(&of)))
            {
                floors.push((of.clone(), floor.snapshot()));
            }
            wanted.extend((is_named || floor.autosaved.is_some()).then_some(of));
        }
        for stale in self.kept.iter().filter(|of| !wanted.contains(of)) {
            home.discard_draft(stale);
        }
        self.kept = wanted;
        if game.is_some() || !floors.is_empty() || !machines.is_empty() {
            let home = home.clone();
            self.writing = Some(std::thread::spawn(move || {
                let mut last = game
                    .map(|(of, game)| home.keep_draft(&of, &game))
                    .transpose()?;
                for (of, floor) in floors {
                    last = Some(home.keep_draft(&of, &*floor)?);
                }
                for (of, machine) in machines {
                    last = Some(home.keep_draft(&of, &machine)?);
                }
                Ok(last)
            }));
        }
    }
}

/// Notes in `autosaved` which version needs a draft, if one does. Returns whether to write it.
fn is_due(
    history: &impl Timeline,
    autosaved: &mut Option<Version>,
    of: &Location,
    written: &[Location],
) -> bool {
    let version = history.is_unsaved().then(|| history.version());
    let is_new = std::mem::replace(autosaved, version) != version;
    version.is_some() && (is_new || !written.contains(of))
}

/// The drafts that one run of the editor left behind.
pub struct AbandonedDrafts(Vec<store::Draft>);

impl AbandonedDrafts {
    /// Those of the latest run that left any of a game or a floor.
    pub fn find(home: &Home) -> Option<Self> {
        let mut drafts = home.drafts();
        let is_named = |draft: &&store::Draft| {
            draft.of.has_extension("game") || draft.of.has_extension("floor")
        };
        let run = drafts.iter().rfind(is_named)?.path.parent()?.to_owned();
        drafts.retain(|draft| draft.path.starts_with(&run));
        drafts.sort_by_key(|draft| draft.of.has_extension("machine"));
        Some(Self(drafts))
    }

    /// The names of the files, with commas between.
    pub fn names(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|draft| draft.of.name()).collect();
        names.join(", ")
    }

    pub fn discard(&self) {
        self.0.iter().for_each(store::Draft::discard);
    }

    /// The project as it was, turned to a floor with unsaved work. The files are not touched.
    pub fn restore(&self, setup: &Setup) -> Result<History<Project>, Problem> {
        let (games, floors): (Vec<_>, Vec<_>) = self
            .0
            .iter()
            .partition(|draft| draft.of.has_extension("game"));
        let (game, file, is_saved) = match games.first() {
            Some(draft) => {
                let game: Game = draft.read()?;
                let is_saved = Game::open(draft.of.clone()).is_ok_and(|on_disk| on_disk == game);
                (game, file_at::<Game>(draft.of.clone()), is_saved)
            }
            None => {
                let game = Game::open(self.0[0].of.clone())?;
                let file = store::OpenFile::unsaved(super::file_beside(&game)?);
                (game, file, true)
            }
        };
        let mut others = std::collections::BTreeMap::new();
        let mut selected = None;
        for (index, path) in game.paths().enumerate() {
            let location = game.location_of(index)?;
            if let Some(draft) = floors.iter().find(|draft| draft.of == location) {
                let floor = OpenFloor::unsaved(file_at::<Floor>(location), draft.read()?, setup);
                others.insert(path.clone(), Ok(floor));
                selected = Some(index);
            }
        }
        let selected = selected.unwrap_or(0);
        let path = game.paths().nth(selected).cloned().unwrap_or_default();
        let read = || OpenFloor::open(game.location_of(selected)?, setup);
        let floor = others.remove(&path).unwrap_or_else(read)?;
        let mut machines = Machines::beside(&game)?;
        for draft in self
            .0
            .iter()
            .filter(|draft| draft.of.has_extension("machine"))
        {
            machines.put_unsaved(file_at::<Machine>(draft.of.clone()), draft.read()?);
        }
        let mut history = History::new(Project {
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
}
