//! Work done on another thread, so that no frame waits for it.

use std::thread::JoinHandle;

use solver::Cancel;

use crate::Pacing;

/// Dropping a job asks its work to give up.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(Cancel) -> T + Send + 'static) -> Self {
        let cancel = Cancel::default();
        let flag = cancel.clone();
        Self {
            thread: Some(std::thread::spawn(move || work(flag))),
            cancel,
        }
    }

    /// The result, once. Paced by frames, it waits, so that tests do not depend on the machine.
    pub fn take(&mut self, pacing: Pacing) -> Option<T> {
        let is_due = |thread: &mut JoinHandle<T>| pacing == Pacing::ByFrame || thread.is_finished();
        let joined = self.thread.take_if(is_due)?.join();
        Some(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
