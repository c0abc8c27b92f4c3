//! The end of a floor: what it adds to the progress, and which floor follows.

use engine::Problem;
use rules::{Exit, Outcome, Outfit, Record, Run};

use super::{Phase, Purpose, Session};
use crate::{Notice, Profile, Results};

impl Session {
    /// The run has reached the gate, or is being skipped.
    pub(super) fn finish(&mut self, profile: &mut Profile) {
        let learned = self.count_run(profile).then(|| profile.learn());
        let is_skipped = self.attempt.iter().any(|it| it.with_run(Run::is_skipped));
        self.notices.extend(is_skipped.then_some(Notice::Skipped));
        self.notices
            .extend(learned.into_iter().flatten().map(Notice::Learned));
        let is_test = matches!(self.purpose, Purpose::Test { .. });
        if !is_test && let Err(problem) = self.end_level(profile) {
            return self.break_down(vec![problem]);
        }
        let Some(attempt) = &self.attempt else {
            return;
        };
        let level = &attempt.level;
        let record = Record {
            ticks: level.ticks(),
            shifts: level.diver(0).map_or(0, |diver| diver.shifts),
            pearl: level.pearls().0 > 0,
        };
        let how = if is_skipped { "skipped" } else { "won" };
        log::info!("{how}: index={}", self.game().number_of(self.index()));
        let mut best_before = None;
        match &mut self.purpose {
            Purpose::Test { .. } => {
                let won = level.outcome() == Outcome::Won && !is_skipped;
                return self.interrupt(Phase::Tested { won });
            }
            Purpose::Watch(_) => {}
            Purpose::Endless(endless) => {
                endless.pass(profile, is_skipped.then_some(&attempt.floor))
            }
            Purpose::Progress => {
                let earned = (!is_skipped).then_some(record);
                best_before = self.loader.pass(profile, &attempt.floor, earned);
            }
        }
        // A script that names the next floor, as a menu does, has no results to show.
        if is_skipped || level.exit().is_some() {
            return self.go_on(profile);
        }
        let results = Results::new(attempt, record, best_before);
        self.loader.prepare(profile, self.next.unwrap_or_default());
        self.interrupt(Phase::Won(results));
    }

    /// A script has left the level unwon. Its parameters are carried on, and no record is made.
    pub(super) fn give_up(&mut self, profile: &mut Profile) {
        log::info!("given up: index={}", self.game().number_of(self.index()));
        self.count_run(profile);
        let exit = self.attempt.as_ref().and_then(|it| it.level.exit());
        match self.purpose {
            Purpose::Test { .. } if exit == Some(Exit::Floor(self.index())) => {
                return self.begin_again(profile);
            }
            Purpose::Test { .. } => return self.interrupt(Phase::Tested { won: false }),
            _ => {}
        }
        match (self.end_level(profile), exit) {
            (Err(problem), _) => self.break_down(vec![problem]),
            (Ok(()), Some(Exit::Floor(_))) => self.go_on(profile),
            (Ok(()), _) => self.notices.push(Notice::SteppedOut),
        }
    }

    /// Loads the floor afresh, with the parameters as they are now.
    pub(super) fn begin_again(&mut self, profile: &mut Profile) {
        match self.end_level(profile) {
            Ok(()) => self.reload(profile),
            Err(problem) => self.break_down(vec![problem]),
        }
    }

    /// Adds the run to the trackers, once. Returns whether there was anything to add.
    pub(super) fn count_run(&mut self, profile: &mut Profile) -> bool {
        let Some((attempt, mut place)) = self.attempt.as_ref().zip(self.uncounted.take()) else {
            return false;
        };
        let tree = &profile.setup.content;
        let species = Outfit(profile.progress.outfit.clone()).species(tree);
        place.extend(species.map(|item| item.id().clone()));
        let Some(tally) = attempt.tally(tree) else {
            return false;
        };
        tally.add_to(&mut profile.progress, &place);
        true
    }

    /// Runs the level's shutdown hooks, commits its parameters, and settles which floor follows.
    fn end_level(&mut self, profile: &mut Profile) -> Result<(), Problem> {
        let Some(attempt) = &self.attempt else {
            return Ok(());
        };
        let mut level = attempt.level.clone();
        level.shut_down();
        if let Some(fault) = level.fault() {
            return Err(fault.clone());
        }
        // A player goes on along the main path. A tour and the cheat key leave out no floor.
        let is_earned =
            matches!(self.purpose, Purpose::Progress) && !attempt.with_run(Run::is_skipped);
        let onward = match is_earned {
            true => self.game().next_on_path(self.index()),
            false => self.index() + 1,
        };
        self.next = Some(match level.exit() {
            Some(Exit::Floor(index)) => index,
            _ => onward,
        });
        self.loader.commit(profile, &level);
        if matches!(self.purpose, Purpose::Progress) {
            self.loader.save_parameters(profile);
        }
        Ok(())
    }

    pub(super) fn go_on(&mut self, profile: &Profile) {
        if let Purpose::Endless(endless) = &mut self.purpose {
            endless.depth = endless.depth.saturating_add(1);
            return self.interrupt(Phase::Generating);
        }
        let game = self.game();
        let next = self.next.filter(|next| *next < game.len());
        let is_last_of_reality = (game.groups())
            .any(|(_, its)| its.contains(&self.index()) && Some(its.end) == self.next);
        // The game's last floor leads to its ending, however it was reached.
        if self.is_inside && is_last_of_reality && (game.is_lone_floor() || next.is_some()) {
            return self.notices.push(Notice::SteppedOut);
        }
        let Some(next) = next else {
            return self.notices.push(Notice::GameEnded);
        };
        self.loader.open(profile, next);
        self.interrupt(Phase::Opening);
    }

    /// The player is leaving: counts the run, and shuts down a level that is under way.
    pub fn close(&mut self, profile: &mut Profile) {
        if self.count_run(profile) {
            profile.save_progress();
        }
        let is_under_way = self.next.is_none() && !matches!(self.phase, Phase::Broken(_));
        if is_under_way && matches!(self.purpose, Purpose::Progress) {
            let ended = self.end_level(profile);
            profile.report(ended);
        }
    }
}
