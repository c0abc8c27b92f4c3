//! The frame that every menu screen shares: the sea, a heading, and prompts along the foot.

use engine::{Action, TICKS_PER_SECOND};
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{SIZE_HEADING, SPACE, SPACE_L, SPACE_XL};
use ui::{MenuAction, ROW, Ui};

use crate::Context;

const MOST_WIDTH: f32 = 1040.0;
const HEADING_HEIGHT: f32 = 56.0;

/// What turns the tabs of every page that has some.
pub const TAB_KEYS: [Action; 2] = [MenuAction::PREVIOUS_TAB, MenuAction::NEXT_TAB];

pub const CHOOSE_OR_BACK: &[(Action, &str)] = &[
    (MenuAction::ACCEPT, "ui.choose"),
    (MenuAction::BACK, "ui.back"),
];

/// The clock of motion that is only for show, which reduced motion stops.
pub(super) fn scenery_time(ui: &Ui, cx: &Context) -> f32 {
    if cx.config.access.reduced_motion {
        0.0
    } else {
        ui.time
    }
}

/// Draws the sea, and returns the part of the window that a page may fill.
pub fn sea(ui: &mut Ui, cx: &mut Context) -> Rect {
    let screen = ui.screen();
    let time = scenery_time(ui, cx);
    cx.backdrop.draw(ui.paint, screen, time);
    let margin = ((screen.w - MOST_WIDTH) / 2.0).max(SPACE_XL + SPACE);
    screen.inset_by(margin, SPACE_L)
}

/// Draws a page, and returns the space for its contents.
pub fn open(ui: &mut Ui, cx: &mut Context, heading: &str, prompts: &[(Action, &str)]) -> Rect {
    let mut page = sea(ui, cx);
    let style = Style::new(SIZE_HEADING).bold().middle();
    ui.label(heading, page.cut_top(HEADING_HEIGHT), style);
    ui.prompts(page.cut_bottom(ROW + SPACE), prompts);
    page.inset_by(0.0, SPACE)
}

/// The place of card number `index` in rows of `columns`, from the top of `area`.
pub fn card(area: Rect, columns: usize, height: f32, index: usize) -> Rect {
    let pitch = (area.w + SPACE_L) / columns as f32;
    let column = (index % columns) as f32;
    let row = (index / columns) as f32;
    let top = area.y + row * (height + SPACE_L);
    Rect::new(area.x + column * pitch, top, pitch - SPACE_L, height)
}

/// Ticks as `1:05.3`.
pub fn clock(ticks: u32) -> String {
    let tenths = u64::from(ticks) * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
