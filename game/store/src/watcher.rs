//! The one place that notices when a file changes on disk.
//!
//! Whoever has read some files keeps a [`Watch`] of them, and the program's one [`Watcher`] looks
//! at every watch that is still kept. It compares times and sizes, which works on any file system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::SystemTime;

use crate::Location;

/// When a file was last written, and its size. `None` for one that is not there.
type Stamp = Option<(SystemTime, u64)>;

/// Its clones are the same watcher, so one may look from another thread.
#[derive(Clone, Default)]
pub struct Watcher {
    watches: Arc<Mutex<Vec<Weak<Watched>>>>,
}

/// Some files, and which of them have changed since their owner last asked.
#[derive(Default)]
pub struct Watch(Arc<Watched>);

#[derive(Default)]
struct Watched {
    stamps: Mutex<Stamps>,
    /// Locked apart from the stamps, so that asking never waits for the disk.
    changes: Mutex<Changes>,
}

#[derive(Default)]
struct Stamps {
    files: BTreeMap<PathBuf, Stamp>,
    /// The folders whose every file is watched, even one that is yet to be made.
    trees: BTreeSet<PathBuf>,
}

/// The files that have been written, made or deleted.
#[derive(Debug, Default)]
pub struct Changes(BTreeSet<PathBuf>);

impl Watcher {
    /// Looks at `watch` from now on, until it is dropped.
    pub fn follow(&self, watch: &Watch) {
        let watch = Arc::downgrade(&watch.0);
        let mut watches = lock(&self.watches);
        watches.retain(|each| each.strong_count() > 0 && !each.ptr_eq(&watch));
        watches.push(watch);
    }

    pub fn look(&self) {
        let watches = lock(&self.watches).clone();
        for watch in watches.iter().filter_map(Weak::upgrade) {
            Watch(watch).look();
        }
    }
}

impl Watch {
    /// Watches a file, which need not exist. A folder changes when it gains or loses an entry.
    pub fn add(&self, file: &Location) {
        if let Some(path) = file.holder() {
            let mut stamps = lock(&self.0.stamps);
            stamps.files.entry(path).or_insert_with_key(|it| stamp(it));
        }
    }

    /// Watches every file in and below a folder, or the zip file that holds that folder.
    pub fn add_tree(&self, folder: &Location) {
        let Some(path) = folder.disk_path().filter(|path| path.is_dir()) else {
            return self.add(folder);
        };
        if lock(&self.0.stamps).trees.insert(path) {
            folder.walk().iter().for_each(|file| self.add(file));
        }
    }

    /// Looks now, without waiting for the watcher.
    pub fn look(&self) {
        let mut stamps = lock(&self.0.stamps);
        let Stamps { files, trees } = &mut *stamps;
        let present = trees.iter().flat_map(|tree| Location::disk(tree).walk());
        for path in present.filter_map(|file| file.disk_path()) {
            files.entry(path).or_default();
        }
        for (path, before) in files {
            let now = stamp(path);
            if std::mem::replace(before, now) != now {
                lock(&self.0.changes).0.insert(path.clone());
            }
        }
    }

    /// What has been seen to change since the last call.
    pub fn take_changes(&self) -> Changes {
        std::mem::take(&mut lock(&self.0.changes))
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn includes(&self, file: &Location) -> bool {
        file.holder().is_some_and(|path| self.0.contains(&path))
    }

    pub fn files(&self) -> impl Iterator<Item = Location> {
        self.0.iter().map(Location::disk)
    }
}

fn stamp(path: &Path) -> Stamp {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

/// What is locked here is whole between any two statements, so a panic elsewhere spoils nothing.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn names(watch: &Watch) -> Vec<String> {
        let changes = watch.take_changes();
        changes.files().map(|file| file.name().into()).collect()
    }

    #[test]
    fn each_watch_hears_once_of_its_own_file_being_made_written_and_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("one.floor");
        let watcher = Watcher::default();
        let [first, second, other] = [(); 3].map(|()| Watch::default());
        first.add(&Location::disk(&path));
        second.add(&Location::disk(&path));
        other.add(&Location::disk(folder.path().join("two.floor")));
        for watch in [&first, &second, &other] {
            watcher.follow(watch);
        }
        for text in [Some("a"), Some("ab"), None] {
            text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text))
                .unwrap();
            watcher.look();
            assert_eq!(names(&first), ["one.floor"]);
            assert_eq!(names(&second), ["one.floor"]);
            watcher.look();
            assert!(names(&first).is_empty() && names(&other).is_empty());
        }
    }

    #[test]
    fn a_tree_reports_new_files_at_any_depth_but_not_hidden_ones() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mod.toml"), "").unwrap();
        let watch = Watch::default();
        watch.add_tree(&Location::disk(folder.path()));
        fs::create_dir_all(folder.path().join("lang/en")).unwrap();
        fs::write(folder.path().join("lang/en/words.toml"), "").unwrap();
        fs::write(folder.path().join(".mod.toml.swp"), "").unwrap();
        watch.look();
        assert_eq!(names(&watch), ["words.toml"]);
    }
}
