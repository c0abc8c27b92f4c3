//! Whether anyone is looking, and so whether the window may idle.
//!
//! While it idles, what moves only for show stands still. Frames then come out alike, and the
//! window need not draw them again.

use ui::ease;
use ui::input::Event;

/// Seconds from the last event until the window idles, which lets eased motion end.
const SETTLING: f32 = 1.5;
/// The last part of that, in which the show slows to a stop.
const SLOWING: f32 = 0.7;

/// What a screen is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// A level is running, and has to be shown even in a window with no focus.
    Playing,
    /// It waits for the player, and moves only for show.
    Waiting,
    Paused,
}

#[derive(Debug, Default)]
pub(super) struct Attention {
    is_elsewhere: bool,
    /// Seconds since the last event.
    quiet: f32,
}

impl Attention {
    pub fn follow(&mut self, seconds: f32, events: &[Event]) {
        self.quiet = SETTLING.min(self.quiet + seconds);
        for event in events {
            self.quiet = 0.0;
            if let Event::Focus(has_focus) = event {
                self.is_elsewhere = !has_focus;
            }
        }
    }

    pub fn idles(&self, activity: Activity) -> bool {
        self.is_away(activity) && self.quiet >= SETTLING
    }

    /// How fast the show runs, from 0 to 1.
    pub fn liveliness(&self, activity: Activity) -> f32 {
        match self.is_away(activity) && activity != Activity::Playing {
            true => ease::smooth((SETTLING - self.quiet) / SLOWING),
            false => 1.0,
        }
    }

    fn is_away(&self, activity: Activity) -> bool {
        self.is_elsewhere || activity == Activity::Paused
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use Activity::{Paused, Playing, Waiting};

    #[rstest]
    #[case::playing(true, Playing, 5.0, (false, 1.0))]
    #[case::in_a_menu(true, Waiting, 5.0, (false, 1.0))]
    #[case::just_paused(true, Paused, 0.1, (false, 1.0))]
    #[case::paused(true, Paused, 5.0, (true, 0.0))]
    #[case::left_in_a_menu(false, Waiting, 5.0, (true, 0.0))]
    #[case::left_watching_a_replay(false, Playing, 5.0, (true, 1.0))]
    fn the_window_idles_when_paused_or_unfocused(
        #[case] has_focus: bool,
        #[case] activity: Activity,
        #[case] seconds_later: f32,
        #[case] expected: (bool, f32),
    ) {
        let mut attention = Attention::default();
        attention.follow(0.0, &[Event::Focus(has_focus)]);
        attention.follow(seconds_later, &[]);
        let found = (attention.idles(activity), attention.liveliness(activity));
        assert_eq!(found, expected);
    }
}
