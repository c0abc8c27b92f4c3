//! The mods in a zip file, or the pack that it is, each unpacked into memory once. Nothing is unpacked onto the disk.
//!
//! A mod's top is the folder of its manifest. Whatever lies outside every top is never unpacked,
//! and counts toward no limit.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::hash::{Hash, Hasher};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use engine::Problem;
use engine::toml::MAX_FILE_BYTES;
use zip::read::ZipFile;

use super::names::{composed, folded, is_litter};
use super::{MANIFEST, leaves_mod, read_disk, read_limited};

const MAX_ENTRIES: usize = 10_000;
/// Folders are walked by recursion.
const MAX_DEPTH: usize = 32;
/// The bits of a Unix mode that give the file's type, and their value for a folder.
const FILE_TYPE: u32 = 0o170_000;
const FOLDER: u32 = 0o040_000;

pub struct Archive {
    path: PathBuf,
    /// The mod's folder within the zip file.
    top: PathBuf,
    /// The name of the file that marks its top.
    pub manifest: &'static str,
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// The path of each file and folder, by its folded form.
    spellings: HashMap<String, PathBuf>,
}

/// A file in the zip file's directory.
struct Entry {
    index: usize,
    path: PathBuf,
}

fn damaged(error: zip::result::ZipError) -> Problem {
    Problem::new(format!("not a readable zip file: {error}"))
}

fn oversized(what: &str) -> Problem {
    Problem::new(format!("the archive is too large: it {what}"))
}

impl Archive {
    /// The mods that lie least deep in the file. There is at least one.
    pub fn open_all(path: &Path) -> Result<Vec<Self>, Problem> {
        let mods = Self::unpack(&read_disk(path)?, path, MANIFEST)?;
        let cause = format!("this zip file is not a mod: there is no {MANIFEST} in it");
        let is_any = !mods.is_empty();
        is_any.then_some(mods).ok_or_else(|| Problem::new(cause))
    }

    /// The folders that lie least deep of those that hold a file called `manifest`.
    pub fn unpack(bytes: &[u8], path: &Path, manifest: &'static str) -> Result<Vec<Self>, Problem> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            entries.extend(path_of(&file)?.map(|path| Entry { index, path }));
        }
        let tops = tops(&entries, manifest);
        let depth = tops.first().map_or(0, |top| top.iter().count());
        let empty = tops.iter().map(|&at| (at, Self::new(path, at, manifest)));
        let mut mods: BTreeMap<_, _> = empty.collect();
        let mut files = 0;
        let mut room = MAX_FILE_BYTES;
        for Entry { index, path } in &entries {
            let top: PathBuf = path.iter().take(depth).collect();
            let inside: PathBuf = path.iter().skip(depth).collect();
            let owner = mods.get_mut(top.as_path());
            if owner.is_none() && depth > 0 {
                continue;
            }
            let file = zip.by_index(*index).map_err(damaged)?;
            files += 1;
            if files > MAX_ENTRIES {
                return Err(oversized("holds over the limit of 10,000 files"));
            }
            if file.size() > room as u64 {
                return Err(oversized("unpacks to over the limit of 64 MiB"));
            }
            if file.is_symlink() {
                return Err(leaves_mod(&path.to_string_lossy()));
            }
            if let Some(owner) = owner {
                let bytes = read_limited(file, room)?;
                room -= bytes.len();
                owner.add(inside, bytes);
            }
        }
        Ok(mods.into_values().collect())
    }

    /// One of its folders, as a mod by itself.
    pub fn part(&self, folder: &Path) -> Self {
        let mut part = Self::new(&self.path, &self.top.join(folder), MANIFEST);
        let onward = self.files.range(folder.to_owned()..);
        let below =
            onward.map_while(|(path, bytes)| Some((path.strip_prefix(folder).ok()?, bytes)));
        below.for_each(|(path, bytes)| part.add(path.into(), bytes.clone()));
        part
    }

    fn new(path: &Path, top: &Path, manifest: &'static str) -> Self {
        Self {
            manifest,
            path: path.into(),
            top: top.into(),
            files: BTreeMap::new(),
            spellings: HashMap::new(),
        }
    }

    fn add(&mut self, path: PathBuf, bytes: Vec<u8>) {
        for holder in path.ancestors() {
            let spelling = self.spellings.entry(folded(&holder.to_string_lossy()));
            spelling.or_insert_with(|| holder.into());
        }
        self.files.insert(path, bytes);
    }

    /// Of the zip file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where one of its files is, for messages.
    pub fn place_of(&self, path: &Path) -> PathBuf {
        self.path.join(&self.top).join(path)
    }

    pub fn file(&self, path: &Path) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// The path of the file or folder that differs from `path` at most in case and accents' form.
    pub fn spelling(&self, path: &Path) -> Option<&Path> {
        let exact = self.files.get_key_value(path).map(|(path, _)| path);
        let loose = || self.spellings.get(&folded(&path.to_string_lossy()));
        exact.or_else(loose).map(PathBuf::as_path)
    }

    /// In order, with a folder named once for each file below it.
    pub fn names_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a OsStr> {
        let onward = self.files.range(folder.to_owned()..);
        let below = onward.map_while(move |(path, _)| path.strip_prefix(folder).ok());
        below.filter_map(|path| path.iter().next())
    }
}

/// `None` for a folder, and for litter.
fn path_of(file: &ZipFile<impl Read>) -> Result<Option<PathBuf>, Problem> {
    // The format says code page 437 unless a flag is set, but macOS and Info-ZIP write UTF-8
    // without it. Text in that code page is next to never valid UTF-8.
    let name = composed(str::from_utf8(file.name_raw()).unwrap_or(file.name()));
    let parts = name.split(['/', '\\']);
    let parts: Vec<_> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    let marked_as_folder = file
        .unix_mode()
        .is_some_and(|mode| mode & FILE_TYPE == FOLDER);
    let is_folder = marked_as_folder || name.ends_with(['/', '\\']);
    if parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
        return Ok(None);
    }
    let has_drive = parts[0].ends_with(':');
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        return Err(leaves_mod(&name));
    }
    if parts.len() > MAX_DEPTH {
        return Err(oversized("nests over the limit of 32 folders"));
    }
    Ok((!is_folder).then(|| parts.into_iter().collect()))
}

/// The folders of the manifests that lie least deep.
fn tops<'a>(entries: &'a [Entry], manifest: &str) -> Vec<&'a Path> {
    let is_manifest = |path: &&Path| {
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let name = path.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case(manifest) && !path.iter().any(is_hidden)
    };
    let paths = entries.iter().map(|entry| entry.path.as_path());
    let mut tops: Vec<_> = paths.filter(is_manifest).filter_map(Path::parent).collect();
    let least = tops.iter().map(|top| top.iter().count()).min();
    tops.retain(|top| Some(top.iter().count()) == least);
    tops
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.place_of(Path::new("")).fmt(f)
    }
}

impl PartialEq for Archive {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.top == other.top
    }
}

impl Eq for Archive {}

impl Hash for Archive {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}
