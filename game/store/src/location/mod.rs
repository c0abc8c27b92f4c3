//! One way to address a file, whether it is in the executable, on disk or in a mod.
//!
//! No read returns more than the file limit, and no path that starts inside a mod leaves it.

mod archive;
mod read;

use std::borrow::Cow;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use engine::Problem;
use include_dir::{Dir, include_dir};
use rules::{Floor, Recording};

use archive::Archive;
use read::read_inside;
pub(crate) use read::{decode, read_disk, read_limited};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
/// What marks a path as one among the embedded assets, in messages and on the command line.
const BUILT_IN: &str = "builtin:";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Root {
    Assets,
    Disk,
    /// A mod's folder.
    Folder(Arc<Path>),
    Zip(Arc<Archive>),
}

/// A file or a folder, which need not exist.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    root: Root,
    path: PathBuf,
}

impl Location {
    /// A path under `assets/`.
    pub fn asset(path: &str) -> Self {
        Self::under(Root::Assets, path)
    }

    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self::under(Root::Disk, path)
    }

    /// What a user typed: a path on disk, or `builtin:` and a path under `assets/`.
    pub fn typed(path: &Path) -> Self {
        let asset = path.to_str().and_then(|path| path.strip_prefix(BUILT_IN));
        asset.map_or_else(|| Self::disk(path), Self::asset)
    }

    /// The top of a folder or zip file that no path may leave.
    pub(crate) fn sealed(path: &Path) -> Result<Self, Problem> {
        let root = match path.is_dir() {
            true => Root::Folder(path.into()),
            false => Root::Zip(
                Archive::open(path)
                    .map_err(|p| p.in_file(path.display()))?
                    .into(),
            ),
        };
        Ok(Self::under(root, ""))
    }

    fn under(root: Root, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { root, path }
    }

    /// A path relative to this folder, with either kind of slash.
    pub fn join(&self, relative: &str) -> Result<Self, Problem> {
        let relative = relative.replace('\\', "/");
        let mut path = self.path.clone();
        for part in Path::new(&relative).components() {
            match part {
                Component::CurDir => {}
                Component::Normal(name) => path.push(name),
                outward if self.root == Root::Disk => path.push(outward),
                Component::ParentDir if path.pop() => {}
                _ => return Err(leaves_mod(&relative)),
            }
        }
        Ok(Self::under(self.root.clone(), path))
    }

    pub fn folder(&self) -> Self {
        Self::under(self.root.clone(), self.path.parent().unwrap_or(&self.path))
    }

    /// A path relative to this file.
    pub fn sibling(&self, relative: &str) -> Result<Self, Problem> {
        self.folder().join(relative)
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    /// The name without its extension.
    pub fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        let own = self.path.extension();
        own.is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    pub fn is_built_in(&self) -> bool {
        self.root == Root::Assets
    }

    /// `None` in the executable or a zip file, where nothing can be written.
    pub fn disk_path(&self) -> Option<PathBuf> {
        match &self.root {
            Root::Disk if self.path.as_os_str().is_empty() => Some(".".into()),
            Root::Disk => Some(self.path.clone()),
            Root::Folder(folder) => Some(folder.join(&self.path)),
            Root::Assets | Root::Zip(_) => None,
        }
    }

    /// The same file by its absolute path, with links followed.
    pub(crate) fn real(&self) -> Self {
        let real = self.disk_path().and_then(|path| path.canonicalize().ok());
        real.map_or_else(|| self.clone(), Self::disk)
    }

    /// The same however the file's folder was reached, and whether or not the file exists yet.
    pub fn identity(&self) -> String {
        let folder = self.folder();
        let folder = folder
            .disk_path()
            .map_or(folder, |path| Self::disk(Path::new(".").join(path)));
        format!("{}/{}", folder.real(), self.name())
    }

    /// The path on disk of this file, or of the zip file that holds it.
    pub(crate) fn holder(&self) -> Option<PathBuf> {
        match &self.root {
            Root::Zip(archive) => Some(archive.path().into()),
            _ => self.disk_path(),
        }
    }

    pub fn is_file(&self) -> bool {
        match &self.root {
            Root::Assets => ASSETS.get_file(&self.path).is_some(),
            Root::Zip(archive) => archive.file(&self.path).is_some(),
            _ => self.disk_path().is_some_and(|path| path.is_file()),
        }
    }

    /// The files and folders directly in this folder, by name, save the hidden ones.
    pub fn list(&self) -> Vec<Self> {
        let mut names: Vec<std::ffi::OsString> = match &self.root {
            Root::Assets => {
                let is_top = self.path.as_os_str().is_empty();
                let folder = ASSETS.get_dir(&self.path).or(is_top.then_some(&ASSETS));
                let entries = folder.into_iter().flat_map(Dir::entries);
                let names = entries.filter_map(|entry| entry.path().file_name());
                names.map(Into::into).collect()
            }
            Root::Zip(archive) => archive.names_in(&self.path).map(Into::into).collect(),
            _ => {
                let entries = self.disk_path().and_then(|path| path.read_dir().ok());
                let entries = entries.into_iter().flatten().flatten();
                entries.map(|entry| entry.file_name()).collect()
            }
        };
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        names.dedup();
        let child = |name| Self::under(self.root.clone(), self.path.join(name));
        names.iter().map(child).collect()
    }

    /// Every file in this folder and those below it. Linked folders are not entered.
    pub fn walk(&self) -> Vec<Self> {
        let below = |entry: Self| match entry.disk_path() {
            _ if entry.is_file() => vec![entry],
            Some(path) if path.is_symlink() => Vec::new(),
            _ => entry.walk(),
        };
        self.list().into_iter().flat_map(below).collect()
    }

    /// The way here from `folder`, with forward slashes.
    pub fn relative_to(&self, folder: &Self) -> Option<String> {
        let below = self.path.strip_prefix(&folder.path).ok()?;
        (self.root == folder.root).then(|| slashed(below))
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Problem> {
        let missing = || Problem::new("no such file");
        let bytes = match &self.root {
            Root::Assets => {
                let file = ASSETS.get_file(&self.path).ok_or_else(missing);
                file.map(|file| file.contents().into())
            }
            Root::Zip(archive) => archive.file(&self.path).map(Into::into).ok_or_else(missing),
            Root::Disk => read_disk(&self.path).map(Into::into),
            Root::Folder(folder) => read_inside(folder, &self.path).map(Into::into),
        };
        bytes.map_err(|problem| problem.in_file(self))
    }

    pub fn text(&self) -> Result<String, Problem> {
        decode(&self.bytes()?).map_err(|problem| problem.in_file(self))
    }

    /// Reads the file's text with `parse`, and names the file in any problem.
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
        parse(&self.text()?).map_err(|problem| problem.in_file(self))
    }

    pub fn floor(&self) -> Result<Floor, Problem> {
        self.parse(Floor::parse)
    }

    pub fn recording(&self) -> Result<Recording, Problem> {
        self.parse(Recording::parse)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.root {
            Root::Assets => write!(f, "{BUILT_IN}{}", slashed(&self.path)),
            Root::Disk => self.path.display().fmt(f),
            Root::Folder(folder) => folder.join(&self.path).display().fmt(f),
            Root::Zip(archive) => archive.path().join(&self.path).display().fmt(f),
        }
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn leaves_mod(path: &str) -> Problem {
    Problem::new(format!("the path `{path}` leaves the mod's folder"))
}
