//! One mod as it lies in a folder or a zip file, read and checked as far as it can be alone.

use std::path::Path;

use engine::content::{Package, Setting};
use engine::{Problem, Text};
use xxhash_rust::xxh3::Xxh3;

use super::Manifest;
use super::manifest::Tie;
use crate::Location;

pub(super) const MANIFEST: &str = "mod.toml";
/// A field whose text ends in one of these names a file of the mod.
const FILE_ENDINGS: [&str; 6] = [".png", ".wav", ".luau", ".floor", ".game", ".machine"];
/// So does one of these fields, if its text holds a slash.
const FILE_FIELDS: [&str; 5] = ["icon", "image", "file", "script", "floor"];

#[derive(Debug)]
pub struct Mod {
    /// That of its folder, if the manifest cannot be read.
    name: Text,
    root: Location,
    manifest: Option<Manifest>,
    package: Result<Package, Problem>,
}

impl Mod {
    /// Every folder and zip file in a folder of mods.
    pub(super) fn all_in(folder: &Path) -> Vec<Self> {
        let entries = Location::disk(folder).list().into_iter();
        let entries = entries.filter(|entry| !entry.is_file() || entry.has_extension("zip"));
        entries
            .filter_map(|entry| Some(Self::open(&entry.disk_path()?)))
            .collect()
    }

    /// What `--mod` names: one mod, or a folder of them.
    pub(super) fn all_at(path: &Path) -> Vec<Self> {
        let holds_mod = |entry: &Location| entry.has_extension("zip") || has_manifest(entry);
        let folder = Location::disk(path);
        match !has_manifest(&folder) && folder.list().iter().any(holds_mod) {
            true => Self::all_in(path),
            false => vec![Self::open(path)],
        }
    }

    fn open(path: &Path) -> Self {
        let outside = Location::disk(path);
        match Location::sealed(path) {
            // Zipping or unzipping a folder usually puts the mod one level down.
            Ok(root) => match &root.list()[..] {
                [only] if has_manifest(only) => Self::read(only.clone(), &outside.stem()),
                _ => Self::read(root, &outside.stem()),
            },
            Err(problem) => Self::unreadable(outside.clone(), &outside.stem(), problem),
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

    pub fn manifest(&self) -> Option<&Manifest> {
        self.manifest.as_ref()
    }

    pub(super) fn package(&self) -> Option<&Package> {
        self.package.as_ref().ok()
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.package.as_ref().err()
    }

    /// Of the names and bytes of all its files, read now. A folder and its zip file agree.
    pub fn hash(&self) -> Result<u64, Problem> {
        let mut hasher = Xxh3::new();
        for file in self.root.walk() {
            let name = file.relative_to(&self.root).unwrap_or_default();
            for part in [name.as_bytes(), &file.bytes()?] {
                hasher.update(&(part.len() as u64).to_le_bytes());
                hasher.update(part);
            }
        }
        Ok(hasher.digest())
    }
}

fn has_manifest(folder: &Location) -> bool {
    folder.join(MANIFEST).is_ok_and(|file| file.is_file())
}

fn read_package(root: &Location, manifest: &Manifest) -> Result<Package, Problem> {
    let optional = manifest.tied(Tie::Optional).cloned().collect();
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

fn path_in(setting: &Setting) -> Option<&str> {
    let text = setting.data.as_value()?.as_text()?;
    let is_path = match setting.path.as_str() {
        "name" | "description" => false,
        field if FILE_FIELDS.contains(&field) && text.contains(['/', '\\']) => true,
        _ => FILE_ENDINGS.iter().any(|ending| text.ends_with(ending)),
    };
    is_path.then_some(text)
}
