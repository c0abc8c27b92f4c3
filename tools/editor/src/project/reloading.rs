//! Following what other programs write to a project's files, and to the mods that it runs on.
//!
//! A file with unsaved edits here is left alone: saving over another's changes asks first.

use engine::Problem;
use session::Profile;
use store::Changes;

use super::{Project, open_floors};
use crate::history::{History, Timeline};

impl History<Project> {
    /// Call it on every frame. Returns whether anything that the author can see was read again.
    pub fn follow_files(&mut self, profile: &Profile) -> Result<bool, Problem> {
        let project = self.document_mut();
        project.watch_files();
        profile.watcher.follow(&project.watch);
        let changes = project.watch.take_changes();
        let has_new_types = project.follow_mods(profile) | project.follow_scripts(&changes);
        let has_new_files = !changes.is_empty() && self.reread()?;
        Ok(has_new_types || has_new_files)
    }

    /// Reads again each file that is not what it was. Returns whether the game's or the current
    /// floor's was one.
    pub fn reread(&mut self) -> Result<bool, Problem> {
        let has_new_game = self.reread_game()?;
        Ok(self.document_mut().reread_floors()? || has_new_game)
    }

    fn reread_game(&mut self) -> Result<bool, Problem> {
        let project = self.document();
        if self.is_unsaved() || project.game.is_lone_floor() || !project.file.changed_on_disk() {
            return Ok(false);
        }
        // Reverting closes the floors that the file no longer lists, edits and all.
        let listed = store::Game::open(project.file.location().clone())?;
        let is_at_risk = |path: &String| {
            let is_unsaved = project.peek(path).is_some_and(|it| it.history.is_unsaved());
            is_unsaved && listed.paths().all(|each| each != path)
        };
        if project.game.paths().any(is_at_risk) {
            return Ok(false);
        }
        let shown = listed.paths().position(|path| path == project.floor_path());
        self.revert(listed.location())?;
        self.document_mut().turn_to(shown.unwrap_or(0))?;
        Ok(true)
    }
}

impl Project {
    fn watch_files(&mut self) {
        // The folder tells of new machines.
        self.watch.add(&self.game.location().folder());
        self.watch.add(self.file.location());
        for machine in self.machines.all() {
            self.watch.add(machine.file.location());
        }
        for (_, floor) in open_floors(&mut self.others, &mut self.current) {
            self.watch.add(floor.location());
            for script in floor.draft().script_files() {
                self.watch.add(script);
            }
        }
        // A floor that could not be read is tried again when it changes.
        for (path, _) in self.others.iter().filter(|(_, floor)| floor.is_err()) {
            let file = self.game.location().sibling(path);
            file.iter().for_each(|file| self.watch.add(file));
        }
    }

    fn follow_mods(&mut self, profile: &Profile) -> bool {
        if std::sync::Arc::ptr_eq(&self.setup.content, &profile.setup.content) {
            return false;
        }
        self.setup.kinds = profile.setup.kinds.clone();
        self.setup.content = profile.setup.content.clone();
        for (_, floor) in open_floors(&mut self.others, &mut self.current) {
            floor.take_setup(&self.setup, &self.game);
        }
        true
    }

    fn follow_scripts(&mut self, changes: &Changes) -> bool {
        let mut has_changed = false;
        for (_, floor) in open_floors(&mut self.others, &mut self.current) {
            // Machines are the editor's own documents, and come by way of `follow_machines`.
            let mut scripts = floor.draft().script_files().iter();
            if scripts.any(|file| !file.has_extension("machine") && changes.includes(file)) {
                floor.take_setup(&self.setup, &self.game);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Returns whether the current floor was read again.
    fn reread_floors(&mut self) -> Result<bool, Problem> {
        self.machines.refresh(&self.game);
        let is_fresh = |floor: &super::OpenFloor| !floor.is_stale();
        self.others
            .retain(|_, floor| floor.as_ref().is_ok_and(is_fresh));
        let is_stale = self.floor().is_stale();
        if is_stale {
            self.floor_mut().reload()?;
            self.read_scripts();
        }
        Ok(is_stale)
    }
}
