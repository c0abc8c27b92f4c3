//! One limit of time, shared out among many searches.

use std::time::Instant;

use crate::{Options, Reason};

pub(crate) struct Budget {
    options: Options,
    deadline: Option<Instant>,
}

impl Budget {
    /// The time in `options` runs from now. Its limits of memory and states hold for each search.
    pub fn new(options: &Options) -> Self {
        let deadline = (options.time).and_then(|time| Instant::now().checked_add(time));
        let options = Options {
            memory: options.memory,
            states: options.states,
            cancel: options.cancel.clone(),
            ..Options::default()
        };
        Self { options, deadline }
    }

    /// For a search that may take one of `parts` equal parts of the time that is left.
    pub fn share(&self, parts: usize) -> Options {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        let parts = parts.clamp(1, u32::MAX as usize) as u32;
        Options {
            time: self.deadline.map(|deadline| left(deadline) / parts),
            ..self.options.clone()
        }
    }

    /// Why nothing more may be begun.
    pub fn spent(&self) -> Option<Reason> {
        if self.options.cancel.is_cancelled() {
            return Some(Reason::Cancelled);
        }
        let is_late = self.deadline.is_some_and(|end| Instant::now() >= end);
        is_late.then_some(Reason::OutOfTime)
    }
}
