//! Where a mod or a pack begins. A location below that top reaches nothing outside it.

use std::path::{Component, Path, PathBuf};

use engine::Problem;

use super::archive::Archive;
use super::{Location, MANIFEST, Root};
use crate::{Pack, pack};

/// How many folders may be wrapped around a mod on disk. Zipping adds one, and unzipping another.
const MOST_WRAPPERS: usize = 3;

impl Location {
    /// The top of each mod in a folder or a zip file: the folders of the manifests that lie least
    /// deep. A folder that holds none is its own top, and so lacks its manifest.
    pub(crate) fn mod_tops(path: &Path) -> Result<Vec<Self>, Problem> {
        if !path.is_dir() {
            let archives = Archive::open_all(path).map_err(|p| p.in_file(path.display()))?;
            let top = |archive: Archive| Self::under(Root::Zip(archive.into()), "");
            return Ok(archives.into_iter().map(top).collect());
        }
        let whole = Self::sealed(path);
        let mut folders = vec![whole.clone()];
        for _ in 0..=MOST_WRAPPERS {
            let tops = folders.iter().filter(|folder| folder.has_manifest());
            let tops: Vec<_> = tops.filter_map(Self::disk_path).collect();
            if !tops.is_empty() {
                return Ok(tops.iter().map(|top| Self::sealed(top)).collect());
            }
            folders = folders.iter().flat_map(Self::list).collect();
        }
        Ok(vec![whole])
    }

    pub(crate) fn pack_top(bytes: &[u8], file: &Path) -> Result<Self, Problem> {
        let cause = format!("this is not a pack: there is no {} in it", pack::MANIFEST);
        let top = Archive::unpack(bytes, file, pack::MANIFEST)
            .and_then(|all| all.into_iter().next().ok_or_else(|| Problem::new(cause)))
            .map_err(|problem| problem.in_file(file.display()))?;
        Ok(Self::under(Root::Zip(top.into()), ""))
    }

    /// The pack that holds this file, if one does.
    pub fn pack(&self) -> Option<Pack> {
        let is_in_one = matches!(&self.root, Root::Zip(it) if it.manifest == pack::MANIFEST);
        is_in_one.then(|| Pack::at(Self::under(self.root.clone(), "")).ok())?
    }

    /// This folder of a zip file, as the top of a mod.
    pub(crate) fn as_own_top(&self) -> Option<Self> {
        let Root::Zip(archive) = &self.root else {
            return None;
        };
        let top = Self::under(Root::Zip(archive.part(&self.path).into()), "");
        Some(top).filter(Self::has_manifest)
    }

    fn sealed(folder: &Path) -> Self {
        Self::under(Root::Folder(folder.into()), "")
    }

    /// Whether this folder is a mod's top.
    pub(crate) fn has_manifest(&self) -> bool {
        self.join(MANIFEST).is_ok_and(|file| file.is_file())
    }

    /// This file as a part of the mod whose folder holds it, if one does. So a mod's game reaches
    /// no further when it is opened by its path than when it is opened through the mod.
    pub(crate) fn within_its_mod(&self) -> Self {
        let sealed = || {
            let reached = self.path.parent().filter(|_| self.root == Root::Disk)?;
            let real = real_path(reached)?;
            let top = real.ancestors().find(|at| at.join(MANIFEST).is_file())?;
            let inside = real.strip_prefix(top).ok()?;
            // Messages name the file as the user did, unless a link makes that another place.
            let typed = climb(reached, inside.iter().count());
            let is_top = real_path(&typed).is_some_and(|typed| typed == top);
            let root = Root::Folder(if is_top { typed.into() } else { top.into() });
            Some(Self::under(root, inside.join(self.path.file_name()?)))
        };
        sealed().unwrap_or_else(|| self.clone())
    }

    /// Whether a link on the way here points out of the mod. What does not exist yet is judged by
    /// the nearest folder that does.
    pub(super) fn leads_out(&self) -> bool {
        let Root::Folder(top) = &self.root else {
            return false;
        };
        let mut holders = self.path.ancestors();
        let real = holders.find_map(|holder| real_path(&top.join(holder)));
        real.zip(real_path(top))
            .is_some_and(|(real, top)| !real.starts_with(top))
    }
}

/// With links followed. The empty path is the working folder.
fn real_path(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path).canonicalize().ok()
}

/// The path of the folder that is `levels` above this one.
fn climb(folder: &Path, levels: usize) -> PathBuf {
    let mut path = folder.to_owned();
    for _ in 0..levels {
        match path.components().next_back() {
            Some(Component::Normal(_)) => drop(path.pop()),
            _ => path.push(".."),
        }
    }
    path
}
