//! A file that is open in the editor: it remembers what was on disk, to notice another's changes.

use engine::Problem;
use engine::machine::Machine;
use rules::Floor;

use crate::Location;
use crate::disk::Locked;
use crate::location::decode;

/// A document that people edit as text.
pub trait Editable: Sized {
    fn read(text: &str, location: &Location) -> Result<Self, Problem>;
    fn write(&self) -> Result<String, Problem>;
}

impl Editable for Floor {
    fn read(text: &str, _: &Location) -> Result<Self, Problem> {
        Self::parse(text)
    }

    fn write(&self) -> Result<String, Problem> {
        self.to_text()
    }
}

impl Editable for Machine {
    fn read(text: &str, _: &Location) -> Result<Self, Problem> {
        Self::parse(text)
    }

    fn write(&self) -> Result<String, Problem> {
        self.to_text()
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    /// Ask, then [`OpenFile::overwrite`] or open it again.
    #[error("the file has changed on disk")]
    ChangedOnDisk,
    /// It lies in the executable or a zip file: see [`Home::copy_game`](crate::Home::copy_game).
    #[error("the file is built in, or part of a zip file")]
    ReadOnly,
    #[error(transparent)]
    Failed(#[from] Problem),
}

#[derive(Clone, Debug)]
pub struct OpenFile {
    location: Location,
    /// As first read, so that undoing every edit also restores a byte-order mark.
    original: Vec<u8>,
    /// As last read or written here; `None` before a new file's first save.
    on_disk: Option<Vec<u8>>,
}

impl OpenFile {
    pub fn open<T: Editable>(location: Location) -> Result<(Self, T), Problem> {
        let original = location.bytes()?.into_owned();
        let document = decode(&original).and_then(|text| T::read(&text, &location));
        let document = document.map_err(|problem| problem.in_file(&location))?;
        let on_disk = Some(original.clone());
        Ok((
            Self {
                location,
                original,
                on_disk,
            },
            document,
        ))
    }

    /// A file that its first save will make.
    pub fn unsaved(location: Location) -> Self {
        Self {
            location,
            original: Vec::new(),
            on_disk: None,
        }
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// A file that has been deleted holds nothing to lose, so it does not count as changed.
    pub fn changed_on_disk(&self) -> bool {
        let now = self.location.bytes();
        now.is_ok_and(|now| Some(&*now) != self.on_disk.as_deref())
    }

    pub fn save(&mut self, document: &impl Editable) -> Result<(), SaveError> {
        let file = self.lock()?;
        if self.changed_on_disk() {
            return Err(SaveError::ChangedOnDisk);
        }
        self.write(&file, document)
    }

    /// Saves over another program's changes, which become the newest backup.
    pub fn overwrite(&mut self, document: &impl Editable) -> Result<(), SaveError> {
        self.write(&self.lock()?, document)
    }

    fn lock(&self) -> Result<Locked, SaveError> {
        let path = self.location.disk_path().ok_or(SaveError::ReadOnly)?;
        Ok(Locked::new(&path)?)
    }

    fn write<T: Editable>(&mut self, file: &Locked, document: &T) -> Result<(), SaveError> {
        let text = document.write().map_err(|p| p.in_file(&self.location))?;
        let bytes = match decode(&self.original) {
            Ok(original) if original == text => self.original.clone(),
            _ => text.into_bytes(),
        };
        file.replace(&bytes, |written| {
            T::read(&decode(written)?, &self.location).map(drop)
        })?;
        self.on_disk = Some(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use engine::Cell;
    use rules::Thing;

    use super::*;
    use crate::disk::backups;

    const TEXT: &str = "\u{feff}# mine\r\nname = 'A'\r\ngrid = '..'\r\n";

    fn opened() -> (tempfile::TempDir, PathBuf, OpenFile, Floor) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("étage un.floor");
        fs::write(&path, TEXT).unwrap();
        let (file, floor) = OpenFile::open(Location::disk(&path)).unwrap();
        (folder, path, file, floor)
    }

    #[test]
    fn saves_keep_five_backups_and_undoing_them_all_restores_the_bytes() {
        let (_folder, path, mut file, original) = opened();
        for par in 1..=7 {
            let par = Some(par);
            file.save(&Floor {
                par,
                ..original.clone()
            })
            .unwrap();
        }
        let par_of = |path| Location::disk(path).floor().unwrap().par.unwrap();
        let pars: Vec<_> = backups(&path).into_iter().map(par_of).collect();
        assert_eq!(pars, [6, 5, 4, 3, 2]);
        file.save(&original).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
    }

    #[test]
    fn a_change_on_disk_is_noticed_and_kept_as_a_backup_when_overwritten() {
        let (_folder, path, mut file, floor) = opened();
        fs::write(&path, "theirs").unwrap();
        assert_eq!(file.save(&floor), Err(SaveError::ChangedOnDisk));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        file.overwrite(&floor).unwrap();
        assert_eq!(fs::read(&backups(&path)[0]).unwrap(), b"theirs");
        assert!(!file.changed_on_disk());
    }

    #[test]
    fn a_floor_that_would_not_read_back_leaves_the_file_as_it_was() {
        let (folder, path, mut file, mut floor) = opened();
        floor.things.push(Thing::new("base:fish", Cell::new(9, 9)));
        let error = file.save(&floor).unwrap_err();
        assert!(error.to_string().contains("would not read back"), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
        assert_eq!(
            folder.path().read_dir().unwrap().count(),
            2,
            "no temporary file stays"
        );
    }

    #[test]
    fn a_read_only_file_says_so_and_is_not_replaced() {
        let (_folder, path, mut file, mut floor) = opened();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        floor.name = "B".into();
        assert!(
            file.save(&floor)
                .unwrap_err()
                .to_string()
                .contains("read-only")
        );
        assert_eq!(fs::read_to_string(path).unwrap(), TEXT);
    }
}
