//! Unsaved work, kept in home so that it can be offered back after a crash.
//!
//! A draft is the document's own text under two comment lines, so it can also be rescued with a
//! text editor. One names its file, and one has the checksum of the version that the edits began
//! from. Each process keeps drafts of its own, and holds a lock while it lives, so that a second
//! running copy neither overwrites them nor takes them for a crash's.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use engine::Problem;

use crate::disk::{unwritable, write_file};
use crate::location::decode;
use crate::{Editable, Home, Location, OpenFile};

const HEADING: &str = "# Unsaved changes to ";
const BASE: &str = "# Begun from version ";
/// The version of a file that did not exist.
const NO_FILE: &str = "none";

/// A short name for a file's contents, whatever its encoding.
fn version_of(bytes: &[u8]) -> String {
    let text = decode(bytes);
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    format!("{:08x}", crc32fast::hash(bytes))
}

/// Which file a draft is of, and which version of it.
#[derive(Clone, Debug)]
pub struct DraftOrigin {
    pub file: Location,
    version: String,
}

impl From<&OpenFile> for DraftOrigin {
    fn from(file: &OpenFile) -> Self {
        Self {
            file: file.location().clone(),
            version: file.base().map_or(NO_FILE.into(), version_of),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The file that was being edited.
    pub of: Location,
    /// Where the draft itself lies.
    pub path: PathBuf,
    /// The version of the file that the edits began from. A draft of release 0.1 does not say.
    base: Option<String>,
    text: String,
}

impl Draft {
    pub fn read<T: Editable>(&self) -> Result<T, Problem> {
        T::read(&self.text, &self.of).map_err(|problem| problem.in_file(self.path.display()))
    }

    /// Whether the file holds just what the draft does, so that there is nothing to restore.
    pub fn is_saved(&self) -> bool {
        self.of.text().is_ok_and(|text| text == self.text)
    }

    /// Whether it has no edits, and was kept only to say which game other drafts belong to.
    pub fn is_unedited(&self) -> bool {
        self.base == Some(version_of(self.text.as_bytes()))
    }

    /// Whether the file has been written to since the edits began, so that it holds work which
    /// the draft does not.
    pub fn is_older_than_file(&self) -> bool {
        let Ok(bytes) = self.of.bytes() else {
            return false;
        };
        let written = |path: PathBuf| path.metadata().and_then(|facts| facts.modified()).ok();
        let has_changed = match &self.base {
            Some(base) => *base != version_of(&bytes),
            None => self.of.disk_path().and_then(written) > written(self.path.clone()),
        };
        has_changed && !self.is_saved()
    }

    /// Call this once the work has been taken up or turned down.
    pub fn discard(&self) {
        remove(&self.path);
    }

    fn open(file: &Location) -> Option<Self> {
        let text = file.text().ok()?;
        let (of, text) = text.strip_prefix(HEADING)?.split_once('\n')?;
        let based = text
            .strip_prefix(BASE)
            .and_then(|rest| rest.split_once('\n'));
        let text = based.map_or(text, |(_, text)| text);
        Some(Self {
            of: Location::typed(Path::new(of)),
            base: based.map(|(base, _)| base.into()),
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
    pub fn keep_draft(
        &self,
        of: &DraftOrigin,
        document: &impl Editable,
    ) -> Result<PathBuf, Problem> {
        let (path, heading) = self.draft_of(&of.file);
        if self.session().lock.get().is_none() {
            let lock = fs::create_dir_all(self.own_drafts())
                .and_then(|()| File::create(self.own_drafts().join(".lock")))
                .and_then(|lock| lock.lock_shared().map(|()| lock))
                .map_err(|error| unwritable(&path, error))?;
            self.session().lock.get_or_init(|| lock);
        }
        let text = format!("{heading}{BASE}{}\n{}", of.version, document.write()?);
        write_file(&path, text.as_bytes())?;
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
        let first = Home::at(folder.path());
        let second = Home::at(folder.path());
        let floor = Floor::parse("# mine\ngrid = '.#'").unwrap();
        let [saved, unsaved] = ["a.floor", "b.floor"].map(Location::asset);
        for file in [&saved, &unsaved] {
            let origin = DraftOrigin::from(&OpenFile::unsaved(file.clone()));
            first.keep_draft(&origin, &floor).unwrap();
        }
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

    #[test]
    fn a_draft_that_names_no_version_is_judged_by_its_age() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.floor");
        let kept = folder.path().join("kept");
        fs::write(&file, "grid = '..'").unwrap();
        fs::write(&kept, format!("{HEADING}{}\ngrid = '.#'", file.display())).unwrap();
        let draft = Draft::open(&Location::disk(&kept)).unwrap();
        assert_eq!(draft.read::<Floor>(), Floor::parse("grid = '.#'"));
        let is_older_when_written = |time| {
            let file = File::options().write(true).open(&file).unwrap();
            file.set_modified(time).unwrap();
            draft.is_older_than_file()
        };
        let now = std::time::SystemTime::now();
        let hour = std::time::Duration::from_secs(3600);
        assert!(!is_older_when_written(now - hour));
        assert!(is_older_when_written(now + hour));
    }
}
