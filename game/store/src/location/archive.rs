//! A zip file, unpacked into memory once. It is never unpacked onto the disk.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::hash::{Hash, Hasher};
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};

use engine::Problem;
use engine::toml::MAX_FILE_BYTES;

use super::{leaves_mod, read_disk, read_limited};

const MAX_ENTRIES: usize = 10_000;
/// Folders are walked by recursion.
const MAX_DEPTH: usize = 32;

pub struct Archive {
    path: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let damaged = |error| Problem::new(format!("not a readable zip file: {error}"));
        let oversized = |what| Problem::new(format!("the archive is too large: it {what}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(read_disk(path)?)).map_err(damaged)?;
        if zip.len() > MAX_ENTRIES {
            return Err(oversized("holds over the limit of 10,000 files"));
        }
        let (mut files, mut room) = (BTreeMap::new(), MAX_FILE_BYTES);
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(damaged)?;
            let name = entry.name().replace('\\', "/");
            let parts = Path::new(&name).components();
            let parts = parts.filter(|part| *part != Component::CurDir);
            if entry.is_symlink() || parts.clone().any(|p| !matches!(p, Component::Normal(_))) {
                return Err(leaves_mod(&name));
            }
            if parts.clone().count() > MAX_DEPTH {
                return Err(oversized("nests over the limit of 32 folders"));
            }
            if entry.size() > room as u64 {
                return Err(oversized("unpacks to over the limit of 64 MiB"));
            }
            if entry.is_file() && !name.starts_with("__MACOSX/") {
                let bytes = read_limited(entry, room)?;
                room -= bytes.len();
                files.insert(parts.collect(), bytes);
            }
        }
        let path = path.into();
        Ok(Self { path, files })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, path: &Path) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// In order, with a folder named once for each file below it.
    pub fn names_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a OsStr> {
        let onward = self.files.range(folder.to_owned()..);
        let below = onward.map_while(move |(path, _)| path.strip_prefix(folder).ok());
        below.filter_map(|path| path.iter().next())
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl PartialEq for Archive {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Archive {}

impl Hash for Archive {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}
