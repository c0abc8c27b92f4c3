//! One way to address a file, whether it is in the executable, on disk or in a mod.
//!
//! No read returns more than the file limit, and no path that starts inside a mod leaves it.

mod archive;
mod names;
mod read;
mod seal;

use std::borrow::Cow;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use engine::Problem;
use include_dir::{Dir, include_dir};
use rules::{Floor, Recording};

use archive::Archive;
use names::is_litter;
pub(crate) use names::{composed, folded, is_device, refusal_by_windows};
pub(crate) use read::{decode, read_disk, read_limited, sort_of_file};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
/// What marks a path as one among the embedded assets, in messages and on the command line.
const BUILT_IN: &str = "builtin:";
/// The file that makes a folder a mod.
pub(crate) const MANIFEST: &str = "mod.toml";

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

    fn under(root: Root, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { root, path }
    }

    /// A path relative to this folder, with either kind of slash.
    pub fn join(&self, relative: &str) -> Result<Self, Problem> {
        let relative = relative.replace('\\', "/");
        let mut joined = self.clone();
        for part in Path::new(&relative).components() {
            match part {
                Component::CurDir => {}
                Component::Normal(name) => joined = joined.child(&name.to_string_lossy()),
                outward if self.root == Root::Disk => joined.path.push(outward),
                Component::ParentDir if joined.path.pop() => {}
                _ => return Err(leaves_mod(&relative)),
            }
        }
        match joined.leads_out() {
            true => Err(leaves_mod(&relative)),
            false => Ok(joined),
        }
    }

    /// The entry of this name. Failing that, the one that its author's system took it for: in a
    /// mod whatever its case, and anywhere whichever way its accents are written.
    fn child(&self, name: &str) -> Self {
        let exact = Self::under(self.root.clone(), self.path.join(name));
        let alike = match &self.root {
            Root::Assets => None,
            Root::Disk if name.is_ascii() => None,
            Root::Zip(archive) => {
                let path = archive.spelling(&exact.path);
                path.map(|path| Self::under(self.root.clone(), path))
            }
            _ if exact.disk_path().is_some_and(|path| path.exists()) => None,
            _ => self.namesake(name),
        };
        alike.unwrap_or(exact)
    }

    /// The entry of this folder that some system would take for `name`.
    pub fn namesake(&self, name: &str) -> Option<Self> {
        let name = folded(name);
        self.list()
            .into_iter()
            .find(|it| folded(&it.name()) == name)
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
        let path = match &self.root {
            Root::Disk => self.path.clone(),
            Root::Folder(folder) => folder.join(&self.path),
            Root::Assets | Root::Zip(_) => return None,
        };
        Some(if path == Path::new("") {
            ".".into()
        } else {
            path
        })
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

    /// The files and folders directly in this folder, by name, save hidden ones and litter.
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
            _ if self.leads_out() => Vec::new(),
            _ => {
                let entries = self.disk_path().and_then(|path| path.read_dir().ok());
                let entries = entries.into_iter().flatten().flatten();
                entries.map(|entry| entry.file_name()).collect()
            }
        };
        names.retain(|name| {
            let name = name.to_string_lossy();
            !name.starts_with('.') && !is_litter(&name)
        });
        names.sort_by_cached_key(|name| (composed(&name.to_string_lossy()), name.clone()));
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

    /// The names that lead here from `folder`, of which the first may be `..`. There is at least one.
    pub(crate) fn way_from(&self, folder: &Self) -> Option<Vec<String>> {
        let parts = |at: &Self| {
            let absolute = at.disk_path().and_then(|it| std::path::absolute(it).ok());
            let mut parts = Vec::new();
            for part in absolute.as_ref().unwrap_or(&at.path).components() {
                match part {
                    Component::ParentDir => drop(parts.pop()),
                    name => parts.push(name.as_os_str().to_string_lossy().into_owned()),
                }
            }
            parts
        };
        let on_disk = self.disk_path().and(folder.disk_path()).is_some();
        let (here, there) = (parts(self), parts(folder));
        let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
        let up = there[shared..].iter().map(|_| "..".into());
        let way: Vec<_> = up.chain(here[shared..].iter().cloned()).collect();
        (!way.is_empty() && (on_disk || self.root == folder.root)).then_some(way)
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
            Root::Folder(_) if self.leads_out() => Err(leaves_mod(&slashed(&self.path))),
            // Opening a pipe or a device could wait for ever.
            Root::Folder(_) if !self.is_file() => Err(missing()),
            Root::Folder(folder) => read_disk(&folder.join(&self.path)).map(Into::into),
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

    /// Where this floor's own replay lies, if it has one.
    pub fn inputs_beside(&self) -> Result<Self, Problem> {
        self.sibling(&format!("{}.inputs", self.stem()))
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
            Root::Zip(archive) => archive.place_of(&self.path).display().fmt(f),
        }
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn leaves_mod(path: &str) -> Problem {
    Problem::new(format!("the path `{path}` leaves the mod's folder"))
}
