//! What a level's scripts put before the player: a message, and buttons.
//!
//! A press goes into the next tick's input, so it is recorded and rewound like any other.

use session::{Attempt, PlayAction};
use ui::Ui;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, RADIUS_L, SIZE_LARGE, SPACE, SPACE_L};

const MESSAGE_WIDTH: f32 = 620.0;
const BUTTON: glam::Vec2 = vec2(200.0, 36.0);
const MOST_COLUMNS: usize = 4;

pub(super) fn draw_message(ui: &mut Ui, attempt: &Attempt, within: Rect) {
    let Some(message) = attempt.level.message() else {
        return;
    };
    let text = ui.with_bindings(message);
    let style = Style::new(SIZE_LARGE).centre();
    let size = style
        .measure(&text, MESSAGE_WIDTH)
        .min(within.size() / vec2(1.0, 2.0));
    let centre = within.at(0.5, 0.0) + vec2(0.0, SPACE_L + SPACE + size.y / 2.0);
    let panel = Rect::centred(centre, size).inset_by(-SPACE_L, -SPACE);
    ui.panel(panel);
    ui.paint.border(panel, RADIUS_L, 1.5, theme::TEAL);
    let lines = Rect::centred(centre, vec2(MESSAGE_WIDTH, size.y));
    ui.paint
        .clipped(panel, |paint| paint.paragraph(&text, lines, style));
}

/// Rows of buttons up from the foot of `within`. `chosen` is the one that keys and the pad press.
/// Returns the number of the one that was pressed.
pub(super) fn buttons(
    ui: &mut Ui,
    attempt: &Attempt,
    within: Rect,
    chosen: &mut usize,
) -> Option<u8> {
    if attempt.level.menu().is_some() {
        return None;
    }
    let input = ui.input();
    let count = attempt.level.buttons().count();
    *chosen = (*chosen + usize::from(input.repeated(PlayAction::NEXT_BUTTON))) % count.max(1);
    let columns = count.min(MOST_COLUMNS);
    let pitch = BUTTON + SPACE;
    let first = within.at(0.5, 1.0)
        - vec2(
            (columns as f32 - 1.0) / 2.0,
            count.div_ceil(MOST_COLUMNS) as f32 - 0.3,
        ) * pitch;
    let mut pressed = None;
    // The arrows and the jump button belong to the level.
    ui.set_navigable(false);
    for (index, button) in attempt.level.buttons().enumerate() {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::centred(first + place * pitch, BUTTON);
        let is_keyed = index == *chosen && input.pressed(PlayAction::BUTTON);
        if ui.button(rect, &ui.with_bindings(&button.label)) || is_keyed {
            pressed = Some(button.number);
        }
        if index == *chosen {
            ui.focus_ring(rect, RADIUS);
        }
    }
    ui.set_navigable(true);
    pressed
}
