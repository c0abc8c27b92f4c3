//! One game from floor to floor: its commands, and what a frame does to it.
//!
//! The clock runs only in [`Phase::Playing`] and while unpaused, so anything else resumes exactly.

mod console;
mod editing;
mod finishing;
mod opening;
mod replays;
#[cfg(test)]
mod tests;

use engine::{Cell, Problem, Text};
use rules::{Cheat, Outcome, Run};
use store::Game;

pub use editing::{PlayTest, Visit};

use crate::endless::Endless;
use crate::hints::{Finding, Hints};
use crate::loader::LevelLoader;
use crate::{Attempt, Command, HintStatus, Lost, Notice, Playback, Profile, Results, Steering};

/// What a run is for, which decides what winning it does.
pub enum Purpose {
    Progress,
    /// It came from the editor, and goes back there. The diver starts in `from`, if that is set.
    Test {
        from: Option<Cell>,
    },
    Watch(Playback),
    Endless(Endless),
}

pub enum Phase {
    /// Waiting for the generator's floor.
    Generating,
    /// Waiting for the level to be built.
    Opening,
    Playing,
    /// A hint found no way on. It waits for the player's answer.
    Lost(Lost),
    /// It waits for [`Command::GoOn`].
    Won(Results),
    /// A play-test has reached the gate, or been skipped.
    Tested {
        won: bool,
    },
    /// The floor cannot load, or a script has failed. It waits for the fix.
    Broken(Vec<Problem>),
}

pub struct Session {
    loader: LevelLoader,
    purpose: Purpose,
    phase: Phase,
    /// It was entered by a Gateway or a portal, and ends with its Reality.
    is_inside: bool,
    is_paused: bool,
    /// The console has stopped the clock. Unlike in a pause, a single tick may still end the level.
    is_held: bool,
    /// `None` until a level has loaded, and while the floor cannot be.
    attempt: Option<Attempt>,
    /// Where the run is played, in the trackers' terms, until it has been counted.
    uncounted: Option<Vec<Text>>,
    /// What the player holds, which carries over to the next floor.
    steering: Steering,
    hints: Hints,
    /// The floor that follows this one, once it has ended.
    next: Option<usize>,
    notices: Vec<Notice>,
}

impl Session {
    pub fn game(&self) -> &Game {
        self.loader.game()
    }

    /// Which of the game's floors is being played.
    pub fn index(&self) -> usize {
        self.loader.index()
    }

    pub fn purpose(&self) -> &Purpose {
        &self.purpose
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// Whether it was entered from a hub or by a portal, and so has somewhere to step out to.
    pub fn is_inside(&self) -> bool {
        self.is_inside
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    /// A replay can always be wound back.
    pub fn has_rewind(&self) -> bool {
        self.game().has_rewind || matches!(self.purpose, Purpose::Watch(_))
    }

    pub fn hint(&self) -> HintStatus<'_> {
        self.hints.status()
    }

    /// What has happened since the last call, in order.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// A command that means nothing in the present phase is ignored.
    pub fn act(&mut self, profile: &mut Profile, command: Command) {
        match (command, &self.phase) {
            (Command::Pause, _) => {
                self.is_paused = true;
                self.steering = Steering::default();
                self.attempt.iter_mut().for_each(Attempt::stop);
            }
            (Command::Resume, _) => self.is_paused = false,
            (Command::Reload, Phase::Generating) => {}
            (Command::Reload, _) => self.reload(profile),
            (Command::GoOn, Phase::Won(_)) => self.go_on(profile),
            (Command::RewindToWinnable, Phase::Lost(lost)) => {
                self.attempt.iter().for_each(|attempt| lost.rewind(attempt));
                self.phase = Phase::Playing;
            }
            (Command::PlayOn, Phase::Lost(_)) => self.phase = Phase::Playing,
            (_, Phase::Playing) => self.act_in_play(profile, command),
            (Command::Steer(steering), _) => self.steering = Steering::holding(steering.held),
            _ => {}
        }
    }

    fn act_in_play(&mut self, profile: &mut Profile, command: Command) {
        let Some(attempt) = &self.attempt else {
            return;
        };
        let has_rewind = self.has_rewind();
        match (command, &mut self.purpose) {
            (Command::Restart, _) if has_rewind => attempt.restart(),
            (Command::Restart, _) => self.begin_again(profile),
            (Command::Steer(mut steering), purpose) => {
                steering.presses_rewind &= has_rewind;
                if let Purpose::Watch(playback) = purpose {
                    playback.is_paused &= !steering.presses_rewind;
                }
                self.steering = Steering::holding(steering.held);
                attempt.steer(steering);
            }
            (Command::Playback(command), Purpose::Watch(playback)) => {
                playback.act(command, attempt);
            }
            (_, Purpose::Watch(_)) => {}
            (Command::Button(number), _) => {
                attempt.ticker.with(|running| running.pending.click(number));
            }
            (Command::Point { held, pressed }, _) => {
                attempt
                    .ticker
                    .with(|running| running.pending_game.set(held, pressed));
            }
            (Command::Hint, _) => {
                self.hints.deepen(&attempt.level);
                self.seek_hint(profile);
            }
            (Command::Cheat, _) if profile.config.has_cheat_key() => {
                match attempt.ticker.with(|running| running.jump(Run::cheat)) {
                    Cheat::Skip => self.finish(profile),
                    Cheat::Carried => {
                        log::info!("cheat: carried");
                        self.notices.push(Notice::Carried);
                    }
                }
            }
            _ => {}
        }
    }

    /// One frame of `seconds`: takes in what other threads have finished, and lets the clock run.
    pub fn update(&mut self, profile: &mut Profile, seconds: f32) {
        self.follow_files(profile);
        if matches!(self.purpose, Purpose::Endless(_)) {
            profile.prepare_endless();
        }
        match &mut self.phase {
            Phase::Generating => self.take_generated(profile),
            Phase::Opening => self.take_level(profile, profile.pacing),
            Phase::Won(results) => results.update(profile.pacing),
            _ => {}
        }
        let speed = self.speed(profile);
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        attempt.advance(speed, seconds);
        if self.is_paused || !matches!(self.phase, Phase::Playing) {
            return;
        }
        // A single replay stays on its last tick, to be stepped back through.
        let stays = matches!(&self.purpose, Purpose::Watch(it) if it.recording.is_some());
        if let Some(fault) = attempt.level.fault().cloned() {
            self.break_down(vec![fault]);
        } else if attempt.level.outcome() == Outcome::Won && !stays {
            self.finish(profile);
        } else if attempt.level.exit().is_some() && !stays {
            self.give_up(profile);
        } else {
            self.hints.follow(attempt, seconds * speed);
            self.seek_hint(profile);
        }
    }

    /// Game seconds to a real one.
    fn speed(&self, profile: &Profile) -> f32 {
        match &self.purpose {
            _ if self.is_paused || self.is_held || !matches!(self.phase, Phase::Playing) => 0.0,
            Purpose::Watch(playback) if playback.is_paused => 0.0,
            Purpose::Watch(playback) => playback.speed(),
            _ => profile.speed(),
        }
    }

    fn seek_hint(&mut self, profile: &Profile) {
        let attempt = self.attempt.as_ref();
        let content = &profile.setup.content;
        match attempt.and_then(|attempt| self.hints.work(attempt, content, profile.pacing)) {
            Some(Finding::Way) => {
                log::info!("hint: found");
                self.notices.push(Notice::HintFound);
            }
            Some(Finding::Lost(lost)) => {
                log::info!("hint: lost");
                self.interrupt(Phase::Lost(lost));
            }
            Some(Finding::Unknown) => self.notices.push(Notice::NoHint),
            None => {}
        }
    }

    /// Stops play until the files are mended. A screen calls it for a script that fails to draw.
    pub fn break_down(&mut self, problems: Vec<Problem>) {
        for problem in &problems {
            log::info!("problem: {problem}");
        }
        log::info!("mode: error");
        self.interrupt(Phase::Broken(problems));
    }

    /// Leaves [`Phase::Playing`], with no further tick.
    fn interrupt(&mut self, phase: Phase) {
        self.attempt.iter_mut().for_each(Attempt::stop);
        self.phase = phase;
    }
}
