//! Unsaved work, kept in home so that it can be offered back after a crash.
//!
//! A draft is the document's own text under one line that names its file, so it can also be
//! rescued with a text editor. Each process keeps drafts of its own, and holds a lock while it
//! lives, so that a second running copy neither overwrites them nor takes them for a crash's.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use engine::Problem;

use crate::disk::{unwritable, write_file};
use crate::{Editable, Home, Location};

const HEADING: &str = "# Unsaved changes to ";

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The file that was being edited.
    pub of: Location,
    /// Where the draft itself lies.
    pub path: PathBuf,
    text: String,
}

impl Draft {
    pub fn read<T: Editable>(&self) -> Result<T, Problem> {
        T::read(&self.text, &self.of).map_err(|problem| problem.in_file(self.path.display()))
    }

    /// Call this once the work has been taken up or turned down.
    pub fn discard(&self) {
        remove(&self.path);
    }

    fn open(file: &Location) -> Option<Self> {
        let text = file.text().ok()?;
        let (of, text) = text.strip_prefix(HEADING)?.split_once('\n')?;
        Some(Self {
            of: Location::typed(Path::new(of)),
            path: file.disk_path()?,
            text: text.into(),
        })
    }
}

impl Home {
    fn own_drafts(&self) -> PathBuf {
        self.path().join("drafts").join(&self.session().name)
    }

    /// The draft's path, and the line that it starts with.
    fn draft_of(&self, of: &Location) -> (PathBuf, String) {
        let absolute = of.disk_path().and_then(|p| std::path::absolute(p).ok());
        let name = absolute.map_or_else(|| of.to_string(), |path| path.display().to_string());
        let file = format!("{:08x}-{}", crc32fast::hash(name.as_bytes()), of.name());
        (
            self.own_drafts().join(file),
            format!("{HEADING}{}\n", name.replace('\n', " ")),
        )
    }

    /// Autosaves a document, and says where.
    pub fn keep_draft(&self, of: &Location, document: &impl Editable) -> Result<PathBuf, Problem> {
        let (path, heading) = self.draft_of(of);
        if self.session().lock.get().is_none() {
            let lock = fs::create_dir_all(self.own_drafts())
                .and_then(|()| File::create(self.own_drafts().join(".lock")))
                .and_then(|lock| lock.lock_shared().map(|()| lock))
                .map_err(|error| unwritable(&path, error))?;
            self.session().lock.get_or_init(|| lock);
        }
        write_file(&path, (heading + &document.write()?).as_bytes())?;
        Ok(path)
    }

    /// Call this once the document is saved, or its changes are given up.
    pub fn discard_draft(&self, of: &Location) {
        remove(&self.draft_of(of).0);
    }

    /// The drafts of copies that are no longer running, oldest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for folder in Location::disk(self.path().join("drafts")).list() {
            let path = folder.disk_path().unwrap_or_default();
            if File::open(path.join(".lock")).is_ok_and(|lock| lock.try_lock().is_ok()) {
                let files = folder.list();
                drafts.extend(files.iter().filter_map(Draft::open));
                if files.is_empty() {
                    // Only tidying: a folder that stays does no harm.
                    let _ = fs::remove_dir_all(path);
                }
            }
        }
        drafts
    }
}

fn remove(path: &Path) {
    if let Some(Err(error)) = path.exists().then(|| fs::remove_file(path)) {
        log::warn!("{}: cannot be removed: {error}", path.display());
    }
}

#[cfg(test)]
mod tests {
    use rules::Floor;

    use super::*;

    #[test]
    fn a_draft_is_offered_only_once_its_writer_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (Home::at(folder.path()), Home::at(folder.path()));
        let floor = Floor::parse("# mine\ngrid = '.#'").unwrap();
        let [saved, unsaved] = ["a.floor", "b.floor"].map(Location::asset);
        first.keep_draft(&saved, &floor).unwrap();
        first.keep_draft(&unsaved, &floor).unwrap();
        first.discard_draft(&saved);
        assert_eq!(second.drafts(), []);

        drop(first);
        let [draft] = &second.drafts()[..] else {
            panic!("one draft")
        };
        assert_eq!(draft.of, unsaved);
        assert_eq!(draft.read::<Floor>().unwrap().to_text(), floor.to_text());
        draft.discard();
        assert_eq!(second.drafts(), []);
    }
}
