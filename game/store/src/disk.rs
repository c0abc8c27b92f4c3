//! The only code that writes files.
//!
//! New bytes go to a file beside the old one, are read back and checked, and only then take its
//! name. Whenever the process dies, the file is the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use engine::Problem;

use crate::Location;
use crate::location::read_disk;

/// The hidden folder, beside a file, of its earlier versions.
const BACKUPS: &str = ".backups";
const BACKUPS_KEPT: usize = 5;

pub(crate) fn unwritable(path: &Path, error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot be written: {error}")).in_file(path.display())
}

/// Writes a file that needs no backups, making its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
    let written = match path.exists() && !path.is_file() {
        true => fs::write(path, bytes),
        false => write_beside(&real_path(path), bytes).and_then(AtomicWriteFile::commit),
    };
    written.map_err(|error| unwritable(path, error))
}

/// Follows a link, so that saving changes its target and does not replace it.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    if path
        .metadata()
        .is_ok_and(|old| old.permissions().readonly())
    {
        return Err(io::Error::other("the file is read-only"));
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = AtomicWriteFile::options().read(true).open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

/// A path in `folder` that nothing has yet, in any case: `stem` and `ending`, with a number between
/// if need be.
pub(crate) fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let mut paths = numbered(folder.into(), stem.into(), ending);
    let is_free = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !path.exists() && Location::disk(folder).namesake(&name).is_none()
    };
    paths.find(is_free).unwrap_or_default()
}

/// With no number, and then with 2, 3 and so on for ever.
fn numbered(folder: PathBuf, stem: String, ending: &str) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(move |number| match number {
        1 => folder.join(format!("{stem}{ending}")),
        _ => folder.join(format!("{stem}-{number}{ending}")),
    })
}

/// Where damaged versions of a file go, in turn.
fn asides(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = real_path(path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = path.parent().unwrap_or(&path);
    numbered(folder.into(), name.into(), ".damaged")
}

pub(crate) fn last_set_aside(path: &Path) -> Option<PathBuf> {
    asides(path).take_while(|path| path.exists()).last()
}

/// The paths of a file's earlier versions, newest first. Not all of them need exist.
pub(crate) fn backups(path: &Path) -> Vec<PathBuf> {
    let path = real_path(path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let backup = |age| path.with_file_name(BACKUPS).join(format!("{name}.{age}"));
    (1..=BACKUPS_KEPT).map(backup).collect()
}

/// A file that no other running copy will write until this is dropped.
pub(crate) struct LockedFile {
    path: PathBuf,
    _lock: File,
}

impl LockedFile {
    pub fn new(path: &Path) -> Result<Self, Problem> {
        let real = real_path(path);
        let folder = real.with_file_name(BACKUPS);
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| File::create(folder.join("lock")))
            .and_then(|lock| lock.lock().map(|()| lock))
            .map_err(|error| unwritable(path, error))?;
        Ok(Self {
            path: real,
            _lock: lock,
        })
    }

    /// `None` if there is no file yet.
    pub fn read(&self) -> Result<Option<Vec<u8>>, Problem> {
        let bytes = self.path.exists().then(|| read_disk(&self.path));
        bytes
            .transpose()
            .map_err(|problem| problem.in_file(self.path.display()))
    }

    /// Replaces the file, if `check` accepts what was written, and keeps the old one as a backup.
    pub fn replace(
        &self,
        bytes: &[u8],
        check: impl FnOnce(&[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let old = self.read()?;
        if old.as_deref() == Some(bytes) {
            return Ok(());
        }
        let failed = |error| unwritable(&self.path, error);
        let mut file = write_beside(&self.path, bytes).map_err(failed)?;
        let mut written = Vec::new();
        file.rewind().map_err(failed)?;
        file.read_to_end(&mut written).map_err(failed)?;
        check(&written).map_err(|problem| {
            unwritable(
                &self.path,
                format!("it would not read back: {}", problem.cause),
            )
        })?;
        if let Some(old) = old {
            self.back_up(&old).map_err(failed)?;
        }
        file.commit().map_err(failed)
    }

    fn back_up(&self, old: &[u8]) -> io::Result<()> {
        let backups = backups(&self.path);
        let newest = write_beside(&backups[0], old)?;
        for pair in backups.windows(2).rev().filter(|pair| pair[0].exists()) {
            fs::rename(&pair[0], &pair[1])?;
        }
        newest.commit()
    }

    /// Moves a damaged file out of the way, and says where to.
    pub fn set_aside(&self) -> Result<PathBuf, Problem> {
        let aside = asides(&self.path).find(|path| !path.exists());
        let aside = aside.unwrap_or_default();
        fs::rename(&self.path, &aside).map_err(|error| unwritable(&aside, error))?;
        Ok(aside)
    }
}
