//! How a floor was won, beside the player's best and the floor's par.

use rules::Record;

use crate::hints::limits;
use crate::{Attempt, Job, Pacing};

pub struct Results {
    pub record: Record,
    pub best_before: Option<Record>,
    /// For a floor that does not state its par, `None` unless the solver has proved it.
    pub par: Option<u32>,
    finding_par: Option<Job<Option<u32>>>,
}

impl Results {
    pub(crate) fn new(attempt: &Attempt, record: Record, best_before: Option<Record>) -> Self {
        let par = attempt.floor.par;
        Self {
            record,
            best_before,
            par,
            finding_par: par.is_none().then(|| find_par(attempt)),
        }
    }

    pub(crate) fn update(&mut self, pacing: Pacing) {
        if let Some(par) = self.finding_par.as_mut().and_then(|job| job.take(pacing)) {
            self.par = par.map(|par| par.min(self.record.shifts));
        }
    }
}

fn find_par(attempt: &Attempt) -> Job<Option<u32>> {
    let start = attempt.with_run(|run| run.start().clone());
    Job::start(move |cancel| {
        let report = solver::solve_level(&start, &limits(cancel)).ok()?;
        report
            .solution
            .filter(|_| report.optimal)
            .map(|way| way.shifts)
    })
}
