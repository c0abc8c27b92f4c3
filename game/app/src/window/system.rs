//! What the window needs from the operating system beyond what miniquad gives.

use engine::{KeyboardLayout, Problem};
use macroquad::miniquad::window;

#[cfg(target_os = "linux")]
pub use super::x11::Desktop;
#[cfg(any(windows, target_os = "macos"))]
pub use crate::native::Desktop;

/// The system's own account of a key that miniquad reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyReport {
    /// One of [`engine::POSITIONS`], if it is a key that prints.
    pub position: Option<char>,
    /// What the press typed, where that is not miniquad's character: after a dead key.
    pub typed: Option<[Option<char>; 2]>,
}

pub trait System: Sized {
    /// What miniquad reports for one notch of the wheel.
    const WHEEL_NOTCH: f32;
    /// Whether miniquad may open the window at full screen. If not, it is switched once open.
    const OPENS_FULLSCREEN: bool = true;

    /// The title under which the window opens.
    fn first_title(title: &str) -> String {
        title.into()
    }

    /// Call it on the window's thread, once the window is open. It gives the window `title`, and
    /// scales its size as the display asks.
    fn open(title: &str) -> Result<Self, Problem>;

    /// The keyboard's layout, on the first call and whenever it may have changed.
    fn new_layout(&mut self) -> Option<KeyboardLayout>;

    /// Called once for each press and release that miniquad reports, with the character that it
    /// reported just before. `None` where miniquad's own code for a key is its position.
    fn next_key(&mut self, _typed: Option<char>) -> Option<KeyReport> {
        None
    }

    /// How many frames a second the display can show.
    fn refresh_rate(&self) -> Option<f32>;

    /// Asked when miniquad says that the focus is lost.
    fn keeps_focus(&self) -> bool {
        false
    }

    /// A file that was dropped on the window, where miniquad is not trusted to tell of it.
    fn dropped_file(&mut self) -> Option<std::path::PathBuf> {
        None
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        window::set_fullscreen(is_on);
    }
}

/// The PC scan code of each of the [`engine::POSITIONS`], which both Windows and Linux use.
#[cfg(not(target_os = "macos"))]
pub fn scan_codes() -> impl Iterator<Item = (char, u8)> {
    let rows = [
        0x02..=0x0d,
        0x10..=0x1b,
        0x1e..=0x29,
        0x2b..=0x35,
        0x56..=0x56,
    ];
    engine::POSITIONS.chars().zip(rows.into_iter().flatten())
}

/// A size in the config, times the display's scale, shrunk in proportion until it fits `room`.
#[cfg(not(target_os = "macos"))]
pub fn scaled_size(size: [f32; 2], scale: f32, room: [f32; 2]) -> [u32; 2] {
    let most = (room[0] / size[0]).min(room[1] / size[1]);
    size.map(|side| (side * scale.min(most).max(1.0)).round() as u32)
}

#[cfg(all(test, not(target_os = "macos")))]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::unscaled(1.0, [1920.0, 1080.0], [1280, 720])]
    #[case::on_4k(2.0, [3840.0, 2160.0], [2560, 1440])]
    #[case::on_a_small_laptop(1.5, [1920.0, 900.0], [1600, 900])]
    #[case::never_under_what_was_asked(1.0, [640.0, 400.0], [1280, 720])]
    fn the_window_grows_with_the_displays_scale(
        #[case] scale: f32,
        #[case] room: [f32; 2],
        #[case] size: [u32; 2],
    ) {
        assert_eq!(scaled_size([1280.0, 720.0], scale, room), size);
    }
}
