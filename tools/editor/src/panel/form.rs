//! Rows of named fields, laid out downward as they are called for.

use engine::{Fixed, Text};
use ui::Ui;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_S};

use crate::phrase::content_name;

/// What a stepper adds to a number that need not be whole.
pub const NUMBER_STEP: Fixed = Fixed::HALF;
const ROW: f32 = 29.0;
const GAP: f32 = 6.0;
/// The share of a row that its field takes.
const FIELD_SHARE: f32 = 0.52;

pub struct Form {
    top: f32,
    rest: Rect,
    /// The next field takes the focus.
    is_entering: bool,
    /// What the field under the pointer is for.
    pub help: Option<String>,
}

impl Form {
    pub fn new(rect: Rect, is_entering: bool) -> Self {
        let rest = Rect {
            h: f32::MAX,
            ..rect
        };
        Self {
            top: rect.y,
            rest,
            is_entering,
            help: None,
        }
    }

    pub(super) fn height(&self) -> f32 {
        self.rest.y - self.top
    }

    /// A name, with small print under it. Returns a corner for a button.
    pub fn title(&mut self, ui: &mut Ui, title: &str, detail: &str) -> Rect {
        let mut line = self.rest.cut_top(24.0);
        let corner = line.cut_right(24.0);
        ui.label(title, line, Style::new(SIZE_LARGE).bold());
        let style = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT);
        ui.label(detail, self.rest.cut_top(18.0), style);
        self.rest.cut_top(SPACE);
        corner
    }

    pub fn heading(&mut self, ui: &mut Ui, text: &str) {
        let style = Style::new(SIZE_SMALL)
            .bold()
            .colour(theme::TEXT_FAINT)
            .bottom();
        ui.label(&text.to_uppercase(), self.rest.cut_top(22.0), style);
        self.rest.cut_top(SPACE_S);
    }

    /// A paragraph of small print.
    pub fn note(&mut self, ui: &mut Ui, text: &str) {
        let style = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT);
        let rect = self.rest.cut_top(style.measure(text, self.rest.w).y);
        ui.paint.paragraph(text, rect, style);
        self.rest.cut_top(GAP);
    }

    /// Room for something that only shows.
    pub fn picture(&mut self, height: f32) -> Rect {
        self.rest.cut_top(height + GAP).cut_top(height)
    }

    /// A whole row, for the widget that is called for next.
    pub fn line(&mut self, ui: &mut Ui) -> Rect {
        if std::mem::take(&mut self.is_entering) {
            ui.focus_next();
        }
        let line = self.rest.cut_top(ROW);
        self.rest.cut_top(GAP);
        line
    }

    /// A row in `N` equal parts.
    fn columns<const N: usize>(&mut self, ui: &mut Ui) -> [Rect; N] {
        let line = self.line(ui);
        let pitch = (line.w + GAP) / N as f32;
        std::array::from_fn(|n| Rect::new(line.x + pitch * n as f32, line.y, pitch - GAP, line.h))
    }

    /// Names a row, and returns the place of its field.
    pub fn field(&mut self, ui: &mut Ui, name: &str) -> Rect {
        let line = self.line(ui);
        ui.row(line, name, line.w * FIELD_SHARE)
    }

    /// The methods from here on take the key of the row's name. This one returns -1, 0 or 1.
    pub fn stepper(&mut self, ui: &mut Ui, key: &str, value: &str) -> i32 {
        let rect = self.field(ui, &ui.tr(key));
        ui.stepper(rect, value)
    }

    /// Returns the new text, once it has been changed.
    pub fn text(&mut self, ui: &mut Ui, key: &str, text: &str) -> Option<String> {
        let rect = self.field(ui, &ui.tr(key));
        ui.text_field(rect, text)
    }

    /// Returns the new state, if it was changed.
    pub fn toggle(&mut self, ui: &mut Ui, key: &str, mut on: bool) -> Option<bool> {
        let rect = self.field(ui, &ui.tr(key));
        ui.toggle(rect, &mut on).then_some(on)
    }

    /// Returns the new choice, if it was changed.
    pub fn choice(
        &mut self,
        ui: &mut Ui,
        key: &str,
        options: &[impl AsRef<str>],
        mut chosen: usize,
    ) -> Option<usize> {
        let rect = self.field(ui, &ui.tr(key));
        ui.choice(rect, options, &mut chosen).then_some(chosen)
    }

    /// A choice of one in `count`, shown as `2/3`.
    pub fn nth(&mut self, ui: &mut Ui, key: &str, count: usize, chosen: usize) -> Option<usize> {
        let places: Vec<_> = (1..=count).map(|n| format!("{n}/{count}")).collect();
        self.choice(ui, key, &places, chosen)
    }

    /// A choice among content ids, where `None` is shown as "None". Returns whether it changed.
    pub fn content(
        &mut self,
        ui: &mut Ui,
        key: &str,
        ids: &[Option<Text>],
        chosen: &mut Option<Text>,
    ) -> bool {
        let name = |id: &Option<Text>| match id {
            Some(id) => content_name(ui.strings, id),
            None => ui.tr("editor.panel.none").into(),
        };
        let names: Vec<_> = ids.iter().map(name).collect();
        let now = ids.iter().position(|id| id == chosen).unwrap_or(0);
        let new = self.choice(ui, key, &names, now);
        new.map(|at| chosen.clone_from(&ids[at])).is_some()
    }

    /// Buttons side by side. Returns whether each was pressed.
    pub fn buttons<const N: usize>(&mut self, ui: &mut Ui, keys: [&str; N]) -> [bool; N] {
        let places = self.columns::<N>(ui);
        std::array::from_fn(|n| ui.button(places[n], &ui.tr(keys[n])))
    }
}
