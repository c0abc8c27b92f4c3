//! Work done on another thread, so that no frame waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use super::Pacing;

/// Dropping a job sets the flag that its work was given, which asks it to give up.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Arc<AtomicBool>) -> T + Send + 'static) -> Self {
        let cancelled = Arc::<AtomicBool>::default();
        let flag = cancelled.clone();
        Self {
            thread: Some(std::thread::spawn(move || work(&flag))),
            cancelled,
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
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
