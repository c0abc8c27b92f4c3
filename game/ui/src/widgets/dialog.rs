//! Panels that take all the input while they are open.
//!
//! A dialog is open for as long as its screen goes on calling for it, which it should do last.

use super::{ROW, Scroll, Ui};
use crate::paint::{Rect, Vec2, vec2};
use crate::text::Style;
use crate::theme::{self, RADIUS_L, SIZE_BODY, SIZE_LARGE, SPACE, SPACE_L, SPACE_XL};

const WIDTH: f32 = 520.0;
const TITLE_HEIGHT: f32 = 36.0;
const BUTTON_HEIGHT: f32 = 36.0;
const FADE_SECONDS: f32 = 0.1;

/// How a dialog ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    Given(T),
    Cancelled,
}

impl Ui<'_> {
    /// A titled panel in the middle of the screen, with `size` for its contents if that fits.
    pub fn modal<R>(
        &mut self,
        title: &str,
        size: Vec2,
        contents: impl FnOnce(&mut Ui, Rect) -> R,
    ) -> R {
        self.layer(title, |ui| {
            let screen = ui.screen();
            let size = size + vec2(0.0, TITLE_HEIGHT) + 2.0 * SPACE_XL;
            let rect = Rect::centred(screen.centre(), size.min(screen.inset(SPACE_L).size()));
            ui.faded((ui.age() + ui.seconds) / FADE_SECONDS, |ui| {
                ui.paint.rect(screen, theme::VEIL);
                ui.panel(rect);
                ui.paint.border(rect, RADIUS_L, 1.0, theme::RAISED);
                let mut inside = rect.inset(SPACE_XL);
                let heading = inside.cut_top(TITLE_HEIGHT);
                ui.label(title, heading, Style::new(SIZE_LARGE).bold());
                contents(ui, inside)
            })
        })
    }

    /// A question and its answers. Returns the one chosen; going back chooses the last.
    pub fn dialog(
        &mut self,
        title: &str,
        body: &str,
        answers: &[impl AsRef<str>],
    ) -> Option<usize> {
        self.dialog_on(0, title, body, answers)
    }

    /// A [`Self::dialog`] that opens with the focus on answer number `first`.
    pub fn dialog_on(
        &mut self,
        first: usize,
        title: &str,
        body: &str,
        answers: &[impl AsRef<str>],
    ) -> Option<usize> {
        let style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        let height = style.measure(body, WIDTH).y + SPACE_XL + BUTTON_HEIGHT;
        self.modal(title, vec2(WIDTH, height), |ui, mut inside| {
            let mut row = inside.cut_bottom(BUTTON_HEIGHT);
            ui.clipped(inside, |ui| ui.paint.paragraph(body, inside, style));
            let width = (row.w + SPACE) / answers.len().max(2) as f32;
            row.cut_left(row.w + SPACE - width * answers.len() as f32);
            let mut chosen = ui.back().then(|| answers.len().saturating_sub(1));
            for (index, answer) in answers.iter().enumerate() {
                if index == first && ui.age() == 0.0 {
                    ui.focus_next();
                }
                if ui.button(row.cut_left(width - SPACE), answer.as_ref()) {
                    chosen = Some(index);
                }
                row.cut_left(SPACE);
            }
            chosen
        })
    }

    /// A column of buttons, which scrolls if it is long.
    pub fn menu(
        &mut self,
        title: &str,
        items: &[impl AsRef<str>],
        scroll: &mut Scroll,
    ) -> Option<Answer<usize>> {
        let height = items.len() as f32 * (BUTTON_HEIGHT + SPACE) - SPACE;
        self.modal(title, vec2(320.0, height), |ui, inside| {
            let clicked_away = ui.clicked(ui.screen()) && !ui.hovers(inside.inset(-SPACE_XL));
            // The button that opens a menu closes it too.
            let closes = ui.input().pressed(ui.lent.menu) || clicked_away;
            let mut answer = (ui.back() || closes).then_some(Answer::Cancelled);
            ui.scroll(inside, scroll, height, |ui, mut column| {
                for (index, item) in items.iter().enumerate() {
                    if ui.button(column.cut_top(BUTTON_HEIGHT), item.as_ref()) {
                        answer = Some(Answer::Given(index));
                    }
                    column.cut_top(SPACE);
                }
            });
            answer
        })
    }

    /// Asks for a line of text, starting from `text`.
    pub fn ask_text(&mut self, title: &str, text: &str) -> Option<Answer<String>> {
        self.modal(title, vec2(WIDTH, ROW + SPACE), |ui, inside| {
            let opens = ui.age() == 0.0;
            ui.edit_text(inside, text, opens)
        })
    }
}
