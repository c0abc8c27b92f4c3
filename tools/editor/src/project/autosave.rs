//! Autosaving unsaved work into home.
//!
//! The game's own draft is kept beside those of its floors, since it says which game they are of.

use std::path::PathBuf;
use std::thread::JoinHandle;

use engine::Problem;
use store::{DraftOrigin, Home, Location};

use super::Project;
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
            .map(|_| (DraftOrigin::from(&project.file), project.game.clone()));
        let mut machines = Vec::new();
        for open in project.machines.all() {
            let of = open.file.location().clone();
            if is_due(&open.history, &mut open.autosaved, &of, written) {
                machines.push((DraftOrigin::from(&open.file), open.machine().clone()));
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
                floors.push((DraftOrigin::from(&floor.file), floor.snapshot()));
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
                // Floors first, so that no draft of a game lists a floor that is nowhere.
                let mut last = None;
                for (of, floor) in floors {
                    last = Some(home.keep_draft(&of, &*floor)?);
                }
                if let Some((of, game)) = game {
                    last = last.or(Some(home.keep_draft(&of, &game)?));
                }
                for (of, machine) in machines {
                    last = Some(home.keep_draft(&of, &machine)?);
                }
                log::info!("drafts: kept");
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
