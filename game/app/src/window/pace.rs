//! How often the window draws. Vertical sync is only a hint, so the loop keeps its own pace.

use std::time::{Duration, Instant};

use view::input::Event;

const BUSY: Duration = Duration::from_micros(16_667);
/// For a still screen or an unfocused window. A key pressed then waits at most this long.
const IDLE: Duration = Duration::from_millis(200);
/// How long after the last event the window stays busy, for eased motion to end.
const SETTLING: Duration = Duration::from_secs(1);

pub struct Pace {
    began: Instant,
    due: Instant,
    last_event: Instant,
    has_focus: bool,
}

impl Default for Pace {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            began: now,
            due: now,
            last_event: now,
            has_focus: true,
        }
    }
}

impl Pace {
    /// Returns the seconds since the last frame began.
    pub fn begin(&mut self, events: &[Event]) -> f32 {
        let before = std::mem::replace(&mut self.began, Instant::now());
        for event in events {
            self.last_event = self.began;
            if let Event::Focus(has_focus) = event {
                self.has_focus = *has_focus;
            }
        }
        (self.began - before).as_secs_f32()
    }

    pub fn wait(&mut self, is_still: bool) {
        let now = Instant::now();
        self.due = now.max(self.due + self.period(is_still, now));
        std::thread::sleep(self.due - now);
    }

    fn period(&self, is_still: bool, now: Instant) -> Duration {
        let idles = (is_still || !self.has_focus) && now - self.last_event > SETTLING;
        if idles { IDLE } else { BUSY }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::playing(true, false, 5, BUSY)]
    #[case::just_paused(true, true, 0, BUSY)]
    #[case::paused(true, true, 5, IDLE)]
    #[case::unfocused(false, false, 5, IDLE)]
    fn the_window_idles_when_still_or_unfocused(
        #[case] has_focus: bool,
        #[case] is_still: bool,
        #[case] seconds_later: u64,
        #[case] period: Duration,
    ) {
        let mut pace = Pace::default();
        pace.begin(&[Event::Focus(has_focus)]);
        let now = pace.began + Duration::from_secs(seconds_later);
        assert_eq!(pace.period(is_still, now), period);
    }
}
