//! How often the window draws.
//!
//! Vertical sync sets the pace where it works, and then nothing sleeps. But it is only a hint, so
//! the loop also keeps to the display's rate by itself. It waits before a frame, never between
//! drawing one and showing it, and not at all for a frame that answers a key.

use std::time::{Duration, Instant};

/// For a display that does not tell.
const USUAL_RATE: f32 = 60.0;
/// Displays round their rate. Were the loop any slower than the display, it would drop frames.
const HEADROOM: f32 = 1.02;
/// Events are read only between frames, so a key pressed in an idle window waits up to this long.
const IDLE: Duration = Duration::from_millis(250);

pub struct Pace {
    period: Duration,
    /// When the last frame was due.
    due: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self {
            period: period(None),
            due: now,
        }
    }

    pub fn follow_display(&mut self, refresh_rate: Option<f32>) {
        self.period = period(refresh_rate);
    }

    /// How long to sleep before the next frame.
    pub fn wait(&mut self, now: Instant, idles: bool, has_input: bool) -> Duration {
        let period = if idles && !has_input {
            IDLE
        } else {
            self.period
        };
        self.due = now.max(self.due + period);
        // Input may borrow one period. The next frame pays it back, so a moving mouse adds none.
        let early = if has_input { period } else { Duration::ZERO };
        (self.due - now).saturating_sub(early)
    }
}

fn period(refresh_rate: Option<f32>) -> Duration {
    let rate = refresh_rate.filter(|rate| (20.0..=1000.0).contains(rate));
    Duration::from_secs_f32(1.0 / rate.map_or(USUAL_RATE, |rate| rate * HEADROOM))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// The frames of one second, and the time slept in it, when a frame and its swap take `busy`.
    fn second(rate: Option<f32>, busy: f32, idles: bool, has_input: bool) -> (u32, Duration) {
        let start = Instant::now();
        let mut pace = Pace::new(start);
        pace.follow_display(rate);
        let mut now = start;
        let mut frames = 0;
        let mut slept = Duration::ZERO;
        while now < start + Duration::from_secs(1) {
            now += Duration::from_secs_f32(busy);
            let wait = pace.wait(now, idles, has_input);
            now += wait;
            slept += wait;
            frames += 1;
        }
        (frames, slept)
    }

    #[rstest]
    fn under_vertical_sync_it_never_sleeps(#[values(60.0, 144.0, 240.0)] rate: f32) {
        assert_eq!(
            second(Some(rate), 1.0 / rate, false, false).1,
            Duration::ZERO
        );
    }

    #[rstest]
    #[case::unknown_display(None, false, false, 60)]
    #[case::fast_display(Some(144.0), false, false, 147)]
    #[case::moving_mouse(None, false, true, 61)]
    #[case::idle(Some(144.0), true, false, 4)]
    fn without_it_the_displays_rate_is_kept(
        #[case] rate: Option<f32>,
        #[case] idles: bool,
        #[case] has_input: bool,
        #[case] expected: u32,
    ) {
        let (frames, _) = second(rate, 0.001, idles, has_input);
        assert!(frames.abs_diff(expected) <= 1, "{frames}");
    }

    #[rstest]
    fn a_key_is_answered_at_once(#[values(false, true)] idles: bool) {
        let mut now = Instant::now();
        let mut pace = Pace::new(now);
        now += pace.wait(now, idles, false);
        assert_eq!(pace.wait(now, idles, true), Duration::ZERO);
    }
}
