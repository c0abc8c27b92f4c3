//! Keeps the watcher looking, and the mods as their files are, on every screen.

use engine::Problem;
use store::{Changes, Game, Location, Mods, Watch, Watcher};

use super::Profile;
use crate::Job;
use crate::loader::first_parameters;

/// Seconds between looks at the disk.
const WATCH_PERIOD: f32 = 0.5;
/// Files that are read each time they are used, so that the mods hold nothing of them.
const READ_ON_USE: [&str; 3] = ["floor", "game", "inputs"];

#[derive(Default)]
pub(super) struct Reloading {
    since_look: f32,
    looking: Option<Job<()>>,
    mod_files: Watch,
    mods_revision: u64,
    mod_problems: Vec<Problem>,
}

impl Reloading {
    pub(super) fn new(watcher: &Watcher, mods: &Mods) -> Self {
        let reloading = Self::default();
        watcher.follow(&reloading.mod_files);
        reloading.watch(mods);
        reloading
    }

    fn watch(&self, mods: &Mods) {
        for (each, _) in mods.installed() {
            self.mod_files.add_tree(each.root());
        }
    }
}

impl Profile {
    /// Call it on every frame. The disk is looked at on another thread, so no frame waits for it.
    pub fn follow_files(&mut self, seconds: f32) {
        let reloading = &mut self.reloading;
        reloading.since_look += seconds;
        if reloading.since_look >= WATCH_PERIOD && reloading.looking.is_none() {
            let watcher = self.watcher.clone();
            reloading.looking = Some(Job::start(move |_| watcher.look()));
            reloading.since_look = 0.0;
        }
        reloading
            .looking
            .take_if(|job| job.take(self.pacing).is_some());
        self.take_mod_changes();
    }

    /// As [`Self::follow_files`] would soon do, but now.
    pub(crate) fn reread_changed_mods(&mut self) {
        self.reloading.mod_files.look();
        self.take_mod_changes();
    }

    /// Goes up whenever the mods are replaced, or a change to their files is refused.
    pub fn mods_revision(&self) -> u64 {
        self.reloading.mods_revision
    }

    /// Why the mods are not as their files are. Empty when they are.
    pub(crate) fn mod_problems(&self) -> &[Problem] {
        &self.reloading.mod_problems
    }

    /// Levels that are loaded from now on have these mods' kinds and content.
    pub fn take_up(&mut self, mods: Mods) {
        log::info!("mods: {}", mods.content().packages().join(" "));
        let fresh = mods.setup();
        self.setup.kinds = fresh.kinds;
        self.setup.content = fresh.content;
        self.config.disabled_mods = mods.disabled();
        self.reloading.watch(&mods);
        self.reloading.mod_problems.clear();
        self.reloading.mods_revision += 1;
        self.mods = mods;
    }

    /// Gets ready to play a game. To or from a pack the mods change, and so does the title's game.
    pub fn turn_to(&mut self, game: &Game) -> Result<(), Problem> {
        let is_packed = |game: &Game| game.location().pack().is_some();
        let mods = self.mods.for_game(&self.home, game);
        let failed = mods.problems().find(|_| is_packed(game)).cloned();
        if let Some(problem) = failed.or_else(|| mods.unmet_by(game).into_iter().next()) {
            return Err(problem);
        }
        if is_packed(game) || is_packed(&self.game) {
            self.take_up(mods);
            self.committed = first_parameters(game, self.progress.game(&game.key(&self.home)));
            self.game = game.clone();
        }
        Ok(())
    }

    /// If a change would turn a mod off, the mods stay as they were, so that the author can mend
    /// the file and go on.
    fn take_mod_changes(&mut self) {
        if !self.touches_mods(&self.reloading.mod_files.take_changes()) {
            return;
        }
        let fresh = self.mods.reread(&self.home);
        let is_new = |problem: &&Problem| self.mods.problems().all(|old| old != *problem);
        let problems: Vec<_> = fresh.problems().filter(is_new).cloned().collect();
        let stays_on = |name| fresh.loaded().any(|each| each.name() == name);
        let loses_one = !self.mods.loaded().all(|each| stays_on(each.name()));
        self.warnings.extend(problems.iter().cloned());
        if loses_one && !problems.is_empty() {
            self.reloading.mod_problems = problems;
            self.reloading.mods_revision += 1;
        } else {
            self.take_up(fresh);
        }
    }

    fn touches_mods(&self, changes: &Changes) -> bool {
        // Any file may be the one whose absence keeps a mod off.
        let is_all_well = self.mod_problems().is_empty() && self.mods.problems().next().is_none();
        let is_read_on_use = |file: Location| READ_ON_USE.iter().any(|it| file.has_extension(it));
        let mut files = changes.files();
        files.any(|file| !(is_all_well && is_read_on_use(file)))
    }
}
