//! How often the window draws. Vertical sync is only a hint, so the loop keeps its own pace.

use std::time::{Duration, Instant};

const BUSY: Duration = Duration::from_micros(16_667);
/// Events are read only between frames, so a key pressed in an idle window waits up to this long.
const IDLE: Duration = Duration::from_millis(250);

pub struct Pace {
    began: Instant,
    due: Instant,
}

impl Default for Pace {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            began: now,
            due: now,
        }
    }
}

impl Pace {
    /// Returns the seconds since the last frame began.
    pub fn begin(&mut self) -> f32 {
        let before = std::mem::replace(&mut self.began, Instant::now());
        (self.began - before).as_secs_f32()
    }

    pub fn wait(&mut self, idles: bool) {
        let now = Instant::now();
        self.due = now.max(self.due + if idles { IDLE } else { BUSY });
        std::thread::sleep(self.due - now);
    }
}
