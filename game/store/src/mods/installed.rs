//! One mod as it lies in a folder or a zip file, read and checked as far as it can be alone.

use std::path::Path;

use engine::content::Package;
use engine::{Problem, Text};
use xxhash_rust::xxh3::Xxh3;

use super::Manifest;
use super::files::path_in;
use super::manifest::RelationKind;
use crate::Location;
use crate::location::{MANIFEST, composed, decode};

#[derive(Debug)]
pub struct Mod {
    /// That of its folder, if the manifest cannot be read.
    name: Text,
    root: Location,
    manifest: Option<Manifest>,
    package: Result<Package, Problem>,
}

impl Mod {
    /// Whether a folder is a mod, or is wrapped around one.
    pub fn is_in_folder(path: &Path) -> bool {
        let tops = Location::mod_tops(path).ok().filter(|_| path.is_dir());
        tops.is_some_and(|tops| tops.iter().any(Location::has_manifest))
    }

    /// Every folder and zip file in a folder of mods.
    pub(crate) fn all_in(folder: &Path) -> Vec<Self> {
        let entries = Location::disk(folder).list().into_iter();
        let entries = entries.filter(|entry| !entry.is_file() || entry.has_extension("zip"));
        let paths = entries.filter_map(|entry| entry.disk_path());
        paths.flat_map(|path| Self::open(&path)).collect()
    }

    /// What `--mod` names: one mod, or a folder of them.
    pub(super) fn all_at(path: &Path) -> Vec<Self> {
        let holds_mod = |entry: &Location| entry.has_extension("zip") || entry.has_manifest();
        let folder = Location::disk(path);
        match !folder.has_manifest() && folder.list().iter().any(holds_mod) {
            true => Self::all_in(path),
            false => Self::open(path),
        }
    }

    /// The mod in a folder or zip file, or the several that its author bundled there.
    fn open(path: &Path) -> Vec<Self> {
        let outside = Location::disk(path);
        let read = |top| Self::read(top, &outside.stem());
        match Location::mod_tops(path) {
            Ok(tops) => tops.into_iter().map(read).collect(),
            Err(problem) => vec![Self::unreadable(outside.clone(), &outside.stem(), problem)],
        }
    }

    pub(super) fn read(root: Location, fallback_name: &str) -> Self {
        match root
            .join(MANIFEST)
            .and_then(|file| file.parse(Manifest::parse))
        {
            Ok(manifest) => {
                let name = manifest.name.clone();
                for warning in &manifest.warnings {
                    log::warn!("{}", warning.clone().in_file(format!("{root}/{MANIFEST}")));
                }
                let package = read_package(&root, &manifest);
                Self {
                    name,
                    root,
                    manifest: Some(manifest),
                    package,
                }
            }
            Err(problem) => Self::unreadable(root, fallback_name, problem),
        }
    }

    fn unreadable(root: Location, name: &str, problem: Problem) -> Self {
        Self {
            name: name.into(),
            root,
            manifest: None,
            package: Err(problem),
        }
    }

    pub fn name(&self) -> &Text {
        &self.name
    }

    pub fn root(&self) -> &Location {
        &self.root
    }

    /// Whether it came from this folder or zip file.
    pub fn lies_in(&self, path: &Path) -> bool {
        self.root.holder().is_some_and(|own| own.starts_with(path))
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        self.manifest.as_ref()
    }

    pub(super) fn package(&self) -> Option<&Package> {
        self.package.as_ref().ok()
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.package.as_ref().err()
    }

    /// Of the names and contents of all its files, read now. A folder and its zip file agree, and
    /// so do copies that differ only in litter, line ends and byte-order marks.
    pub fn hash(&self) -> Result<u64, Problem> {
        let mut hasher = Xxh3::new();
        for file in self.root.walk() {
            let name = composed(&file.relative_to(&self.root).unwrap_or_default());
            let bytes = file.bytes()?;
            // As git does, it takes a file with no zero in it for text.
            let text = decode(&bytes).ok().filter(|text| !text.contains('\0'));
            let text = text.map(|text| text.replace("\r\n", "\n"));
            let contents = text.as_ref().map_or(&*bytes, String::as_bytes);
            for part in [name.as_bytes(), contents] {
                hasher.update(&(part.len() as u64).to_le_bytes());
                hasher.update(part);
            }
        }
        Ok(hasher.digest())
    }
}

fn read_package(root: &Location, manifest: &Manifest) -> Result<Package, Problem> {
    let optional = manifest.tied(RelationKind::Optional).cloned().collect();
    let mut package = Package::new(&manifest.name, optional);
    let files = root.join("content")?.walk();
    for file in files.iter().filter(|file| file.has_extension("toml")) {
        package.read(&file.to_string(), &file.text()?)?;
    }
    let mut checked = std::collections::HashSet::new();
    for setting in package.settings() {
        if let Some(path) = path_in(setting).filter(|path| checked.insert(*path)) {
            let read = root.join(path).and_then(|file| file.bytes().map(drop));
            let field = &setting.path;
            read.map_err(|problem| setting.place.problem(format!("`{field}`: {problem}")))?;
        }
    }
    Ok(package)
}
