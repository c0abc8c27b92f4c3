//! Watching a replay: its speed, a pause, single steps both ways, and seeking.

use rules::Recording;

use crate::{Attempt, PlaybackCommand};

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;

pub struct Playback {
    /// `None` on a tour, where each floor has a file of inputs beside it.
    pub(crate) recording: Option<Recording>,
    /// An index into [`SPEEDS`].
    speed: usize,
    pub is_paused: bool,
}

impl Playback {
    pub(crate) fn new(recording: Option<Recording>) -> Self {
        Self {
            recording,
            speed: USUAL_SPEED,
            is_paused: false,
        }
    }

    pub fn is_tour(&self) -> bool {
        self.recording.is_none()
    }

    /// Game seconds to a real one, when it is not paused.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub(crate) fn act(&mut self, command: PlaybackCommand, attempt: &Attempt) {
        match command {
            PlaybackCommand::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            PlaybackCommand::Slower => self.speed = self.speed.saturating_sub(1),
            PlaybackCommand::TogglePause => self.is_paused = !self.is_paused,
            PlaybackCommand::StepOn | PlaybackCommand::StepBack => {
                self.is_paused = true;
                step(attempt, command == PlaybackCommand::StepBack);
            }
            PlaybackCommand::Seek(share) => seek(attempt, share),
        }
    }
}

fn step(attempt: &Attempt, goes_back: bool) {
    attempt.ticker.with(|running| {
        if !goes_back {
            running.tick();
        }
        running.jump(|run| run.rewind_by(goes_back.into()));
        log::info!("replay: tick={}", running.run.moment());
    });
}

fn seek(attempt: &Attempt, share: f32) {
    let (now, length) = attempt.replay_position();
    let moment = (length as f32 * share.clamp(0.0, 1.0)) as usize;
    attempt.ticker.with(|running| {
        (now..moment).for_each(|_| running.tick());
        running.jump(|run| run.rewind_to(moment));
        running.cues.clear();
    });
}
