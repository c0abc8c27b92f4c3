//! What the console does to a run. From then on, winning it counts as a skip.

use std::sync::Arc;

use engine::{Handle, Problem, Text};

use super::{Phase, Session};
use crate::running::Running;

impl Session {
    /// Marks the run, and while it `is_held` stops the clock. Call it on each frame of the console.
    pub fn watch_from_console(&mut self, is_held: bool) {
        self.is_held = is_held;
        self.with_running(|running| running.run.mark_skipped());
    }

    pub fn close_console(&mut self) {
        self.is_held = false;
    }

    pub fn step(&mut self) {
        self.with_running(|running| {
            running.tick();
            running.jump(|_| ());
        });
    }

    /// Runs a line of Luau, which a rewind can take back, and returns what it printed. One that
    /// fails changes nothing.
    pub fn run_line(&mut self, line: &str, watched: Option<Handle>) -> Result<Vec<Text>, Problem> {
        let run = |running: &mut Running| {
            let mut trial = running.run.level().clone();
            script::run_line(&mut trial, line, watched)?;
            running.cues.extend_from_slice(trial.cues());
            let line = line.to_owned();
            let change = move |level: &mut _| drop(script::run_line(level, &line, watched));
            running.jump(|run| run.intervene(Arc::new(change)));
            Ok(trial.world().printed().to_vec())
        };
        self.with_running(run).unwrap_or(Ok(Vec::new()))
    }

    /// Only in play: a replay's inputs go by its moments, which a line would shift.
    fn with_running<R>(&self, act: impl FnOnce(&mut Running) -> R) -> Option<R> {
        let is_played = !matches!(self.purpose, super::Purpose::Watch(_));
        let attempt = self.attempt.as_ref().filter(|_| is_played)?;
        matches!(self.phase, Phase::Playing).then(|| attempt.ticker.with(act))
    }
}
