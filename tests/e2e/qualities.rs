//! What the GPU really puts in the window, at each level of quality.

use engine::draw::Rgba;
use rstest::rstest;
use ui::theme;

use crate::display::{WIDTH, Window};
use crate::sandbox::Sandbox;

fn open(quality: &str, args: &[&str]) -> (Window, Sandbox) {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", format!("view.quality = '{quality}'\n"));
    (Window::open(&sandbox, args), sandbox)
}

#[rstest]
fn a_floor_shows_its_sea_its_two_colours_and_its_fish(
    #[values("low", "medium", "high")] quality: &str,
) {
    let (window, _sandbox) = open(quality, &["--game-level", "3"]);
    window.shows("a lit floor", |pixels| {
        let count = |is_wanted: fn([u8; 4]) -> bool| {
            pixels.iter().filter(|pixel| is_wanted(pixel.0)).count()
        };
        let sea = count(|[red, _, blue, _]| red < 80 && blue > 140);
        let white = count(|[red, green, blue, _]| red.min(green).min(blue) > 170);
        let black = count(|[red, green, blue, _]| red.max(green).max(blue) < 70);
        let fish = count(|[red, green, blue, _]| red > 220 && green < 140 && blue < 110);
        (sea.min(white).min(black) > pixels.len() / 20 && fish > 20).then_some(())
    });
}

/// The page of levels ends with a list that is clipped to its own part of the window.
#[rstest]
fn a_new_page_replaces_the_whole_of_the_last(#[values("medium", "high")] quality: &str) {
    let heading = |pixels: &[Rgba]| -> Option<Vec<usize>> {
        let lettered = (0..30 * WIDTH).filter(|&at| pixels[at] == theme::TEXT);
        Some(lettered.collect()).filter(|it: &Vec<_>| !it.is_empty())
    };
    let (mut window, _sandbox) = open(quality, &["--game", "party"]);
    let first = window.shows("a heading", heading);
    window.taps_until("space", "party: showing rules");
    window.shows("another heading", |pixels| {
        heading(pixels).filter(|it| *it != first)
    });
}
