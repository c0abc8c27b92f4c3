//! When a search has to stop.

use std::time::Instant;

use crate::{Options, Reason};

pub(crate) struct Limits<'a> {
    options: &'a Options,
    deadline: Option<Instant>,
}

impl<'a> Limits<'a> {
    /// The time counts from this call.
    pub fn new(options: &'a Options) -> Self {
        let deadline = |time| Instant::now().checked_add(time);
        Self {
            options,
            deadline: options.time.and_then(deadline),
        }
    }

    pub fn must_stop_now(&self) -> Option<Reason> {
        if self.options.cancel.is_cancelled() {
            return Some(Reason::Cancelled);
        }
        let is_late = self.deadline.is_some_and(|it| Instant::now() >= it);
        is_late.then_some(Reason::OutOfTime)
    }

    pub fn must_stop(&self, states: usize, bytes: usize) -> Option<Reason> {
        // A quarter is left for what is not counted: the allocator's slack, and tables as they grow.
        let is_full = bytes > self.options.memory / 4 * 3;
        (self.must_stop_now())
            .or(is_full.then_some(Reason::OutOfMemory))
            .or((states > self.options.states).then_some(Reason::OutOfStates))
    }
}
