//! The window's icon: a fish over a black and a white cell.

use macroquad::miniquad::conf::Icon;
use view::paint::Vec2;
use view::{looks, picture, theme};

pub fn draw() -> Option<Icon> {
    Some(Icon {
        small: pixels(16.0)?,
        medium: pixels(32.0)?,
        big: pixels(64.0)?,
    })
}

fn pixels<const BYTES: usize>(side: f32) -> Option<[u8; BYTES]> {
    let image = picture::offscreen(Vec2::splat(side), |paint| {
        let whole = paint.screen();
        paint.rect(whole, theme::PAPER);
        paint.rect({ whole }.cut_bottom(side / 2.0), theme::INK);
        looks::fish_icon(paint, whole);
    });
    image.bytes().try_into().ok()
}
