//! What is worked out about one version of a floor once it has its verdict: the roles of its
//! things, its graph of situations, and edits to suggest. Each part begins when it is first asked
//! for, and dropping the study cancels them all.

use std::cell::RefCell;
use std::sync::Arc;

use rules::{Floor, Level, Setup};
use solver::{Intent, Overview, Report, Roles, Suggestions};

use super::limits;
use crate::background::{Background, Deliver};

/// The floor and what the review found, which every part starts from.
pub struct ReviewedFloor {
    pub floor: Arc<Floor>,
    pub setup: Setup,
    pub report: Report,
    pub intent: Option<Intent>,
}

/// One result that is worked out in the background, and may come in instalments.
pub struct Part<T> {
    job: Option<Background<T>>,
    latest: Option<Arc<T>>,
    instalments: usize,
}

impl<T> Default for Part<T> {
    fn default() -> Self {
        Self {
            job: None,
            latest: None,
            instalments: 0,
        }
    }
}

impl<T: Send + 'static> Part<T> {
    pub fn get(&self) -> Option<&Arc<T>> {
        self.latest.as_ref()
    }

    pub fn is_done(&self) -> bool {
        self.job.as_ref().is_some_and(Background::is_over)
    }

    /// It changes whenever there is something new to show.
    pub fn revision(&self) -> (usize, bool) {
        (self.instalments, self.is_done())
    }

    fn pursue(&mut self, subject: &Arc<ReviewedFloor>, work: Work<T>) {
        let job = self.job.get_or_insert_with(|| {
            let subject = subject.clone();
            Background::start(move |cancel, deliver| work(&subject, &limits(cancel), deliver))
        });
        if let Some(latest) = job.latest() {
            self.latest = Some(latest.into());
            self.instalments += 1;
        }
    }

    /// Work that is under way begins again when it is next asked for.
    fn pause(&mut self) {
        if !self.is_done() {
            *self = Self::default();
        }
    }
}

type Work<T> = fn(&ReviewedFloor, &solver::Options, Deliver<T>) -> Option<()>;

pub struct Study {
    pub subject: Arc<ReviewedFloor>,
    pub roles: Part<Roles>,
    pub overview: Part<Overview>,
    pub suggestions: Part<Suggestions>,
}

impl Study {
    pub(super) fn new(subject: Arc<ReviewedFloor>) -> Self {
        Self {
            subject,
            roles: Part::default(),
            overview: Part::default(),
            suggestions: Part::default(),
        }
    }

    /// These three begin their part, or take in what it has found. Call one on each frame that
    /// shows its part.
    pub fn pursue_roles(&mut self) {
        self.roles.pursue(&self.subject, find_roles);
    }

    pub fn pursue_overview(&mut self) {
        self.overview.pursue(&self.subject, find_overview);
    }

    pub fn pursue_suggestions(&mut self) {
        self.suggestions.pursue(&self.subject, find_suggestions);
    }

    pub(super) fn pause(&mut self) {
        self.roles.pause();
        self.overview.pause();
        self.suggestions.pause();
    }
}

fn find_roles(
    of: &ReviewedFloor,
    options: &solver::Options,
    deliver: Deliver<Roles>,
) -> Option<()> {
    let so_far = RefCell::new(Roles::default());
    let found = |role| {
        so_far.borrow_mut().things.push(role);
        deliver(so_far.borrow().clone());
    };
    deliver(solver::roles(
        &of.floor, &of.setup, &of.report, options, &found,
    ))
}

fn find_overview(
    of: &ReviewedFloor,
    options: &solver::Options,
    deliver: Deliver<Overview>,
) -> Option<()> {
    let start = Level::load(&of.floor, &of.setup).ok()?;
    deliver(solver::overview(&start, &of.setup, &of.report, options).ok()?)
}

fn find_suggestions(
    of: &ReviewedFloor,
    options: &solver::Options,
    deliver: Deliver<Suggestions>,
) -> Option<()> {
    let known = (&of.report, of.intent.as_ref());
    let progress = |so_far: &Suggestions| {
        deliver(so_far.clone());
    };
    deliver(solver::suggest(
        &of.floor, &of.setup, known, options, &progress,
    )?)
}
