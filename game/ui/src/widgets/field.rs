//! The text field. While one is being edited, it alone has the input.

use engine::Text;
use unicode_segmentation::UnicodeSegmentation;

use super::keyboard::Keyboard;
use super::{Answer, LEFT_CLICK, Ui};
use crate::input::Keystroke;
use crate::paint::{Rect, vec2};
use crate::text::Style;
use crate::theme::{self, RADIUS, SIZE_BODY, SPACE};

const MOST_BYTES: usize = 4096;
const STYLE: Style = Style::new(SIZE_BODY).middle();

#[derive(Debug, Default)]
pub(super) struct TextEdit {
    /// The layer and the place in it.
    field: (Text, usize),
    text: String,
    /// A byte offset.
    caret: usize,
    /// The whole text is selected, so that typing replaces it.
    selected: bool,
    answer: Option<Answer<String>>,
    /// Whether the field was called for in this frame, and whether for the first time.
    drawn: bool,
    pub(super) is_new: bool,
    pub(super) keyboard: Keyboard,
}

impl TextEdit {
    pub(super) fn apply(&mut self, keystroke: Keystroke) {
        let erases = matches!(keystroke, Keystroke::Backspace | Keystroke::Delete);
        let replaces = erases || matches!(keystroke, Keystroke::Insert(_));
        if std::mem::take(&mut self.selected) && replaces {
            self.text.clear();
            self.caret = 0;
        }
        let (head, tail) = self.text.split_at(self.caret);
        let before = self.caret - head.graphemes(true).next_back().map_or(0, str::len);
        let after = self.caret + tail.graphemes(true).next().map_or(0, str::len);
        match keystroke {
            Keystroke::Insert(_) if self.text.len() >= MOST_BYTES => {}
            Keystroke::Insert(letter) => {
                self.text.insert(self.caret, letter);
                self.caret += letter.len_utf8();
            }
            Keystroke::Backspace => {
                self.text.drain(before..self.caret);
                self.caret = before;
            }
            Keystroke::Delete => drop(self.text.drain(self.caret..after)),
            Keystroke::Left => self.caret = STYLE.caret_beside(&self.text, self.caret, -1),
            Keystroke::Right => self.caret = STYLE.caret_beside(&self.text, self.caret, 1),
            Keystroke::Home => self.caret = 0,
            Keystroke::End => self.caret = self.text.len(),
            Keystroke::SelectAll => self.selected = true,
            Keystroke::Commit => self.answer = Some(Answer::Given(self.text.clone())),
            Keystroke::Cancel => self.answer = Some(Answer::Cancelled),
        }
    }

    /// Whether the field is still on screen.
    pub(super) fn end_frame(&mut self) -> bool {
        self.is_new = false;
        std::mem::take(&mut self.drawn)
    }

    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect) {
        ui.paint.rounded(rect, RADIUS, theme::WELL);
        ui.focus_ring(rect, RADIUS);
        let inside = rect.inset_by(SPACE, 0.0);
        let left = self.left_edge(inside);
        let line = |x, width| Rect::new(x, rect.centre().y - 10.0, width, 20.0);
        let blinks_on = ui.time.fract() < 0.65;
        ui.paint.clipped(inside.inset(-2.0), |paint| {
            if self.selected {
                paint.rect(line(left, STYLE.width(&self.text)), theme::TEAL.alpha(0.35));
            }
            paint.text(&self.text, vec2(left, rect.centre().y), STYLE);
            if blinks_on {
                paint.rect(line(left + self.caret_offset(), 1.5), theme::TEAL);
            }
        });
    }

    fn caret_offset(&self) -> f32 {
        STYLE.caret_x(&self.text, self.caret)
    }

    /// Where the text starts, slid left as far as keeps the caret in sight.
    fn left_edge(&self, inside: Rect) -> f32 {
        inside.x - (self.caret_offset() - inside.w).max(0.0)
    }
}

impl Ui<'_> {
    /// Shows `text`, and returns the new text when the player finishes changing it.
    pub fn text_field(&mut self, rect: Rect, text: &str) -> Option<String> {
        match self.edit_text(rect, text, false)? {
            Answer::Given(new) => (new != text).then_some(new),
            Answer::Cancelled => None,
        }
    }

    /// Whether the typing in a field was ended by its key in this frame, and not by a click.
    pub fn is_enter_pressed(&self) -> bool {
        self.controls.keystrokes().contains(&Keystroke::Commit)
    }

    /// As [`Self::text_field`], but it tells of every answer, and `opens` begins the typing.
    pub fn edit_text(&mut self, rect: Rect, text: &str, opens: bool) -> Option<Answer<String>> {
        let response = self.well(rect);
        let field = (self.memory.layer_name(), response.id);
        if response.activated || opens {
            self.memory.editing = Some(TextEdit {
                field: field.clone(),
                text: text.to_owned(),
                caret: text.len(),
                selected: true,
                is_new: true,
                ..TextEdit::default()
            });
        }
        let Some(mut editing) = self.memory.editing.take_if(|each| each.field == field) else {
            self.fit(text, rect, STYLE);
            return None;
        };
        let pointer = self.controls.pointer() * self.paint.pixel();
        if !editing.is_new && self.controls.buttons_pressed().contains(&LEFT_CLICK) {
            let along = pointer.x - editing.left_edge(rect.inset_by(SPACE, 0.0));
            editing.caret = STYLE.caret_at(&editing.text, along);
            editing.selected = false;
            if !rect.contains(pointer) {
                editing.apply(Keystroke::Commit);
                self.memory.closing_click = field.0.is_empty().then_some(pointer);
            }
        }
        for keystroke in self.controls.keystrokes() {
            editing.apply(*keystroke);
        }
        if self.requests.commits && field.0.is_empty() && editing.answer.is_none() {
            editing.apply(Keystroke::Commit);
        }
        editing.draw(self, rect);
        editing.drawn = true;
        self.spend_input();
        let answer = editing.answer.take();
        self.memory.editing = answer.is_none().then_some(editing);
        answer
    }
}
