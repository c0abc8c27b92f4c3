//! A file that is open in the editor: it remembers what was on disk, to notice another's changes.

use engine::Problem;
use engine::machine::Machine;
use rules::Floor;

use crate::Location;
use crate::disk::LockedFile;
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

    /// Follows a file whose folder has moved. What was last read still counts as what is there.
    pub fn move_to(&mut self, location: Location) {
        self.location = location;
    }

    /// The bytes that were last read or written here, on which any edits build.
    pub fn base(&self) -> Option<&[u8]> {
        self.on_disk.as_deref()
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

    fn lock(&self) -> Result<LockedFile, SaveError> {
        let path = self.location.disk_path().ok_or(SaveError::ReadOnly)?;
        Ok(LockedFile::new(&path)?)
    }

    fn write<T: Editable>(&mut self, file: &LockedFile, document: &T) -> Result<(), SaveError> {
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
mod tests;
