//! The on-screen keyboard, shown while a text field is edited with a pad.

use engine::Action;

use super::field::TextEdit;
use super::focus::DIRECTIONS;
use super::{Feedback, ROW, Ui};
use crate::input::{Device, Keystroke};
use crate::paint::{Rect, vec2};
use crate::text::Style;
use crate::theme::{self, RADIUS, SIZE_LARGE, SPACE, SPACE_L, SPACE_S};
use crate::{LentActions, MenuAction};

const COLUMNS: i32 = 13;
const ROWS: i32 = 4;
/// Row by row. The second page has the capitals.
const PAGES: [&str; 2] = [
    "abcdefghijklmnopqrstuvwxyz0123456789.-_,:/'!?éèñäöüß",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ()[]{}<>=+*#&;@\"%~áíóúÄÖÜç",
];
const KEY_SIZE: f32 = 44.0;

fn prompts(lent: LentActions) -> [(Action, &'static str); 6] {
    [
        (MenuAction::ACCEPT, "ui.keyboard.type"),
        (MenuAction::BACK, "ui.keyboard.erase"),
        (lent.space, "ui.keyboard.space"),
        (lent.capitals, "ui.keyboard.case"),
        (lent.menu, "ui.keyboard.done"),
        (lent.cancel, "ui.cancel"),
    ]
}

fn shortcuts(lent: LentActions) -> [(Action, Keystroke); 6] {
    [
        (MenuAction::BACK, Keystroke::Backspace),
        (lent.space, Keystroke::Insert(' ')),
        (MenuAction::PREVIOUS_TAB, Keystroke::Left),
        (MenuAction::NEXT_TAB, Keystroke::Right),
        (lent.menu, Keystroke::Commit),
        (lent.cancel, Keystroke::Cancel),
    ]
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    page: usize,
    column: i32,
    row: i32,
}

impl Keyboard {
    fn key(&self) -> usize {
        (self.row * COLUMNS + self.column) as usize
    }
}

impl Ui<'_> {
    pub(super) fn type_on_screen(&mut self) {
        let is_on_pad = self.controls.last_device() != Device::Keyboard;
        if let Some(mut editing) = self.memory.editing.take_if(|_| is_on_pad) {
            if !editing.is_new {
                self.press_keys(&mut editing);
            }
            self.draw_keyboard(&editing);
            self.memory.editing = Some(editing);
        }
    }

    fn press_keys(&mut self, editing: &mut TextEdit) {
        let input = self.controls;
        let keyboard = &mut editing.keyboard;
        for (_, way) in DIRECTIONS.iter().filter(|(a, _)| input.repeated(*a)) {
            keyboard.column = (keyboard.column + way.x as i32).rem_euclid(COLUMNS);
            keyboard.row = (keyboard.row + way.y as i32).rem_euclid(ROWS);
        }
        keyboard.page ^= usize::from(input.pressed(self.lent.capitals));
        let letter = PAGES[keyboard.page].chars().nth(keyboard.key());
        let typed = letter.filter(|_| input.pressed(MenuAction::ACCEPT));
        let shortcuts = shortcuts(self.lent)
            .into_iter()
            .filter(|(a, _)| input.repeated(*a));
        let shortcuts = shortcuts.map(|(_, keystroke)| keystroke);
        for keystroke in shortcuts.chain(typed.map(Keystroke::Insert)) {
            editing.apply(keystroke);
            self.report(Feedback::Moved);
        }
    }

    fn draw_keyboard(&mut self, editing: &TextEdit) {
        let screen = self.screen();
        let width = (COLUMNS as f32 * KEY_SIZE).max(self.prompts_width(&prompts(self.lent)));
        let height = ROWS as f32 * KEY_SIZE + 2.0 * (ROW + SPACE);
        self.paint.rect(screen, theme::VEIL);
        let size = vec2(width, height) + 2.0 * SPACE_L;
        let mut inside = self.panel(Rect::centred(screen.centre(), size));
        editing.draw(self, inside.cut_top(ROW));
        self.prompts(inside.cut_bottom(ROW), &prompts(self.lent));
        let pitch = vec2(inside.w / COLUMNS as f32, KEY_SIZE);
        for (index, letter) in PAGES[editing.keyboard.page].chars().enumerate() {
            let row = index as i32 / COLUMNS;
            let column = index as i32 % COLUMNS;
            let corner = inside.min() + vec2(0.0, SPACE) + vec2(column as f32, row as f32) * pitch;
            let key = Rect::between(corner, corner + pitch).inset(SPACE_S / 2.0);
            let (fill, ink) = match index == editing.keyboard.key() {
                true => (theme::TEAL, theme::INK),
                false => (theme::RAISED, theme::TEXT),
            };
            self.paint.rounded(key, RADIUS, fill);
            self.fit(&letter.to_string(), key, Style::new(SIZE_LARGE).colour(ink));
        }
    }
}
