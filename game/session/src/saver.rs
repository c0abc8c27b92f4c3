//! Saves the progress on another thread, so that no frame waits for the disk.

use engine::Problem;
use rules::Progress;
use store::SaveFile;

use crate::{Job, Pacing};

/// A save that has ended.
struct Saved {
    file: SaveFile,
    /// The progress as it was handed over, and as it was written with another copy's merged in.
    given: Progress,
    written: Result<Progress, Problem>,
}

pub(crate) struct Saver {
    /// `None` while the job has it.
    file: Option<SaveFile>,
    job: Option<Job<Saved>>,
    pub is_due: bool,
}

impl Saver {
    pub(crate) fn new(file: SaveFile) -> Self {
        Self {
            file: Some(file),
            job: None,
            is_due: false,
        }
    }

    /// Takes in a save that has ended, and starts one that is due. Paced by frames, it waits for both.
    pub(crate) fn work(&mut self, progress: &mut Progress, pacing: Pacing) -> Result<(), Problem> {
        let earlier = self.take_in(progress, pacing);
        if let Some(mut file) = self.file.take_if(|_| self.is_due) {
            let given = progress.clone();
            self.is_due = false;
            self.job = Some(Job::start(move |_| {
                let mut written = given.clone();
                let written = file.save(&mut written).map(|()| written);
                Saved {
                    file,
                    given,
                    written,
                }
            }));
        }
        earlier.and(self.take_in(progress, pacing))
    }

    fn take_in(&mut self, progress: &mut Progress, pacing: Pacing) -> Result<(), Problem> {
        if let Some(saved) = self.job.as_mut().and_then(|job| job.take(pacing)) {
            self.file = Some(saved.file);
            progress.merge(&saved.given, &saved.written?);
        }
        Ok(())
    }
}
