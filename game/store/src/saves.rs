//! The player's progress on disk.
//!
//! Each save first takes in what another running copy has saved. A damaged file is set aside,
//! never written over; one from a newer release is left where it is, and nothing is saved.

use std::path::PathBuf;

use engine::Problem;
use rules::Progress;

use crate::Home;
use crate::disk::{LockedFile, backups, last_set_aside};
use crate::envelope::{Envelope, Refusal};
use crate::location::read_disk;

const SAVE: Envelope = Envelope {
    magic: b"SHSV",
    version: 1,
};

#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// What the file held when it was last read or written here.
    base: Progress,
}

/// Why the game starts with no progress although there was a file.
#[derive(Debug, PartialEq)]
pub enum UnreadSave {
    Damaged {
        set_aside: PathBuf,
        /// The newest backup that is whole. To take it up, save it.
        backup: Option<Box<Progress>>,
    },
    /// It is from a newer release or cannot be read. It stays as it is, and saving fails.
    Refused(Problem),
}

impl SaveFile {
    pub fn open(home: &Home) -> (Self, Progress, Option<UnreadSave>) {
        let mut file = Self {
            path: home.path().join("progress.sav"),
            base: Progress::default(),
        };
        let trouble = file.load().unwrap_or_else(|problem| {
            Some(UnreadSave::Refused(problem.in_file(file.path.display())))
        });
        let progress = file.base.clone();
        (file, progress, trouble)
    }

    fn load(&mut self) -> Result<Option<UnreadSave>, Problem> {
        if !self.path.exists() {
            // Until something has been saved in a damaged file's place, the offer stands.
            let offer = last_set_aside(&self.path).zip(self.last_good_backup());
            return Ok(offer.map(|(set_aside, backup)| UnreadSave::Damaged {
                set_aside,
                backup: Some(backup),
            }));
        }
        match SAVE.open(&read_disk(&self.path)?) {
            Ok(progress) => {
                self.base = progress;
                Ok(None)
            }
            Err(Refusal::Newer(problem)) => Err(problem),
            Err(Refusal::Damaged) => {
                let set_aside = LockedFile::new(&self.path)?.set_aside()?;
                let backup = self.last_good_backup();
                Ok(Some(UnreadSave::Damaged { set_aside, backup }))
            }
        }
    }

    fn last_good_backup(&self) -> Option<Box<Progress>> {
        let whole = |path: &PathBuf| SAVE.open(&read_disk(path).ok()?).ok();
        backups(&self.path).iter().find_map(whole)
    }

    /// `progress` gains whatever another running copy has saved in the meantime.
    pub fn save(&mut self, progress: &mut Progress) -> Result<(), Problem> {
        let file = LockedFile::new(&self.path)?;
        match file.read()?.map(|bytes| SAVE.open::<Progress>(&bytes)) {
            Some(Ok(theirs)) => {
                progress.merge(&self.base, &theirs);
                self.base = theirs;
            }
            Some(Err(Refusal::Newer(problem))) => return Err(problem.in_file(self.path.display())),
            Some(Err(Refusal::Damaged)) => {
                log::warn!(
                    "a damaged save was set aside as {}",
                    file.set_aside()?.display()
                );
            }
            None => {}
        }
        file.replace(&SAVE.seal(progress)?, |bytes| Self::decode(bytes).map(drop))?;
        self.base.clone_from(progress);
        Ok(())
    }

    /// The progress in a save file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Progress, Problem> {
        Ok(SAVE.open(bytes)?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// A home in which each of `floors` was skipped and saved in turn.
    fn played(floors: &[&str]) -> (tempfile::TempDir, Home, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let (mut file, mut progress, _) = SaveFile::open(&home);
        for floor in floors {
            progress.game_mut("game").skip(floor);
            file.save(&mut progress).unwrap();
        }
        (folder, home, file.path)
    }

    fn skipped(floors: &[&str]) -> Progress {
        let mut progress = Progress::default();
        floors
            .iter()
            .for_each(|floor| progress.game_mut("game").skip(floor));
        progress
    }

    #[test]
    fn any_flipped_bit_or_cut_is_noticed() {
        let bytes = SAVE.seal(&skipped(&["a", "b"])).unwrap();
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1;
            assert!(SaveFile::decode(&flipped).is_err() && SaveFile::decode(&bytes[..at]).is_err());
        }
    }

    #[test]
    fn a_damaged_save_is_set_aside_and_the_last_good_backup_offered() {
        let (_folder, home, path) = played(&["a", "b", "c"]);
        fs::write(&path, "torn").unwrap();
        fs::write(&backups(&path)[0], "torn too").unwrap();
        let (mut file, mut progress, trouble) = SaveFile::open(&home);
        let Some(UnreadSave::Damaged { set_aside, backup }) = trouble else {
            panic!("{trouble:?}");
        };
        assert_eq!(backup, Some(skipped(&["a"]).into()));
        file.save(&mut progress).unwrap();
        assert_eq!(fs::read(set_aside).unwrap(), b"torn");
    }

    #[test]
    fn the_backup_is_offered_again_until_something_is_saved() {
        let (_folder, home, path) = played(&["a", "b"]);
        fs::write(&path, "torn").unwrap();
        let first = SaveFile::open(&home).2;
        let (mut file, mut progress, again) = SaveFile::open(&home);
        assert!(first.is_some() && first == again);
        file.save(&mut progress).unwrap();
        assert_eq!(SaveFile::open(&home).2, None);
    }

    #[test]
    fn a_newer_save_is_refused_and_left_alone() {
        let (_folder, home, path) = played(&[]);
        let newer = Envelope { version: 2, ..SAVE }.seal(&"later").unwrap();
        fs::write(&path, &newer).unwrap();
        let (mut file, mut progress, trouble) = SaveFile::open(&home);
        assert!(matches!(trouble, Some(UnreadSave::Refused(p)) if p.cause.contains("newer")));
        assert!(file.save(&mut progress).is_err());
        assert_eq!(fs::read(&path).unwrap(), newer);
    }

    #[test]
    fn two_copies_saving_at_once_lose_nothing_of_each_other() {
        let (_folder, home, _) = played(&[]);
        let play = |floors: [&str; 3]| {
            let (mut file, mut progress, _) = SaveFile::open(&home);
            for floor in floors {
                progress.game_mut("game").skip(floor);
                file.save(&mut progress).unwrap();
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| play(["a", "b", "c"]));
            play(["d", "e", "f"]);
        });
        assert_eq!(
            SaveFile::open(&home).1,
            skipped(&["a", "b", "c", "d", "e", "f"])
        );
    }
}
