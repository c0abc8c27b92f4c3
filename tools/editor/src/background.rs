//! Work on another thread that no frame waits for, and that stops when nobody wants it any more.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use solver::Cancel;

/// Dropping it cancels the work.
pub struct Background<T> {
    results: Receiver<T>,
    cancel: Cancel,
    is_over: bool,
}

/// Hands over a result, and gives `None` once nobody is listening.
pub type Deliver<'a, T> = &'a dyn Fn(T) -> Option<()>;

impl<T: Send + 'static> Background<T> {
    /// `work` may deliver several results, each better than the last.
    pub fn start(work: impl FnOnce(&Cancel, Deliver<T>) -> Option<()> + Send + 'static) -> Self {
        let (sender, results) = channel();
        let cancel = Cancel::default();
        let theirs = cancel.clone();
        std::thread::spawn(move || work(&theirs, &|result| sender.send(result).ok()));
        Self {
            results,
            cancel,
            is_over: false,
        }
    }

    /// The last of the results that have come since the last call.
    pub fn latest(&mut self) -> Option<T> {
        let mut latest = None;
        loop {
            match self.results.try_recv() {
                Ok(result) => latest = Some(result),
                Err(error) => {
                    self.is_over = error == TryRecvError::Disconnected;
                    return latest;
                }
            }
        }
    }

    /// Whether [`Self::latest`] has given all that there will be.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_it_stops_the_work() {
        let (stopped, news) = channel();
        let job = Background::<()>::start(move |cancel, _| {
            while !cancel.is_cancelled() {
                std::thread::yield_now();
            }
            stopped.send(()).ok()
        });
        assert!(news.try_recv().is_err());
        drop(job);
        news.recv().unwrap();
    }
}
