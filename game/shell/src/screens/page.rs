//! The frame that every menu screen shares: the sea, a heading, and prompts along the foot.

use engine::{Action, TICKS_PER_SECOND};
use scene::sea::SeaView;
use ui::paint::{Rect, Vec2, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_HEADING, SPACE, SPACE_L, SPACE_XL};
use ui::{MenuAction, ROW, Ui, ease};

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
pub(crate) fn scenery_time(ui: &Ui, cx: &Context) -> f32 {
    if cx.config.access.reduced_motion {
        0.0
    } else {
        ui.time
    }
}

/// Draws the sea, and returns the part of the window that a page may fill.
pub fn sea(ui: &mut Ui, cx: &mut Context) -> Rect {
    let screen = ui.screen();
    let view = SeaView {
        seconds: scenery_time(ui, cx),
        night: 0.7,
        ..SeaView::default()
    };
    cx.world.draw(ui.paint, screen, view);
    // A veiled dusk, against which pale text is plain in every world.
    ui.paint.rect(screen, theme::WELL.alpha(0.45));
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

/// Darkens the water behind text that stands at the left of a bright sea.
pub fn shade_left(ui: &mut Ui, rect: Rect) {
    let rect = Rect {
        w: 1.25 * rect.w,
        ..rect
    };
    let [a, b, c, d] = rect.corners();
    let dark = theme::WELL.alpha(0.5);
    let clear = dark.alpha(0.0);
    ui.paint
        .shaded([(a, dark), (b, clear), (c, clear), (d, dark)]);
}

/// -1, 0 or 1, as one of two keys is pressed or repeats.
pub fn steps(ui: &Ui, back: Action, on: Action) -> isize {
    isize::from(ui.input().repeated(on)) - isize::from(ui.input().repeated(back))
}

/// Whether the pointer has just moved within `rect`, or clicked there.
pub fn is_pointed_at(ui: &mut Ui, rect: Rect) -> bool {
    ui.clicked(rect) || (ui.hovers(rect) && ui.input().pointer_travel() != Vec2::ZERO)
}

/// The golden bar beside the line that is chosen. It glides from one to the next.
#[derive(Default)]
pub struct Marker {
    y: Option<f32>,
}

impl Marker {
    pub const ROOM: f32 = 20.0;

    pub fn draw(&mut self, ui: &mut Ui, beside: Rect) {
        let goal = beside.centre().y;
        let y = *self
            .y
            .insert(ease::follow(self.y.unwrap_or(goal), goal, 0.04, ui.seconds));
        let bar = Rect::centred(vec2(beside.x + 3.0, y), vec2(6.0, 28.0));
        ui.paint.rounded(bar, 3.0, theme::GOLD);
    }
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
