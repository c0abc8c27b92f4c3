//! What only shows: panels, labels, chips, key caps and prompts.

use engine::Action;

use super::Ui;
use crate::paint::{Rect, Rgba, Vec2, vec2};
use crate::strings::fill_in;
use crate::text::Style;
use crate::theme::{self, RADIUS, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};

const CAP_HEIGHT: f32 = 24.0;
const CAP_STYLE: Style = Style::new(SIZE_SMALL).bold();
const PROMPT_STYLE: Style = Style::new(SIZE_BODY).middle();
/// Text that is too wide shrinks to this share of its size, and after that is cut short.
const LEAST_SHRINK: f32 = 0.75;

impl<'a> Ui<'a> {
    /// Draws a panel, and returns the space inside it.
    pub fn panel(&mut self, rect: Rect) -> Rect {
        self.paint.rounded(rect, RADIUS_L, theme::PANEL);
        rect.inset(SPACE_L)
    }

    /// One line aligned in `rect` as `style` says, shrunk or cut short until it fits.
    pub fn label(&mut self, line: &str, rect: Rect, style: Style) -> Rect {
        let size = style.fitted(line, rect.w - 0.5).size;
        let size = size.max(style.size * LEAST_SHRINK);
        self.paint.label(line, rect, Style { size, ..style })
    }

    /// A [`Self::label`] in the middle of `rect`, clear of its sides.
    pub fn fit(&mut self, line: &str, rect: Rect, style: Style) {
        self.label(line, rect.inset_by(SPACE, 0.0), style.centre().middle());
    }

    /// Names a row on its left, and returns the `width` on its right for the row's widget.
    pub fn row(&mut self, mut rect: Rect, name: &str, width: f32) -> Rect {
        let widget = rect.cut_right(width);
        rect.cut_right(SPACE);
        let style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT).middle();
        self.label(name, rect, style);
        widget
    }

    /// A pill of tinted text, such as a verdict.
    pub fn chip(&mut self, rect: Rect, text: &str, colour: Rgba) {
        let fill = theme::PANEL.mix(colour, 0.16);
        self.paint.rounded(rect, rect.h / 2.0, fill);
        self.fit(text, rect, Style::new(SIZE_BODY).bold().colour(colour));
    }

    /// What the player presses for `action`, on the device last used.
    pub fn caption(&self, action: Action) -> Option<String> {
        let binding = self.controls.prompt(action)?;
        Some(self.controls.caption(binding, self.strings))
    }

    /// `text` with each `{jump}` or `{editor.undo}` replaced by the player's own binding.
    pub fn with_bindings(&self, text: &str) -> String {
        self.wording()(text)
    }

    /// Turns what an author wrote into what the player reads: translated, with their bindings.
    pub fn wording(&self) -> impl Fn(&str) -> String + use<'a> {
        let strings = self.strings;
        let controls = self.controls;
        let menu = self.lent.menu;
        move |text| {
            fill_in(strings.authored(text), |name| {
                let bindings = controls.bindings();
                // A game's own actions, and then the first scope's, go by their own names alone.
                let own = bindings.actions().filter(|it| it.label().is_some());
                let mut short = own.chain(bindings.scopes().first()?.actions());
                let action = bindings
                    .find(name)
                    .or(short.find(|it| it.own_name() == name))?;
                // What a pad has no button for is in the pause menu.
                let binding = controls.prompt(action).or(controls.prompt(menu))?;
                Some(format!("[{}]", controls.caption(binding, strings)))
            })
        }
    }

    pub fn key_cap_width(caption: &str) -> f32 {
        (CAP_STYLE.width(caption) + 2.0 * SPACE + 1.0).max(CAP_HEIGHT)
    }

    /// A key cap whose left edge has its middle at `at`. Returns where it lies.
    pub fn key_cap(&mut self, at: Vec2, caption: &str) -> Rect {
        let width = Self::key_cap_width(caption);
        let cap = Rect::new(at.x, at.y - CAP_HEIGHT / 2.0, width, CAP_HEIGHT);
        self.paint.rounded(cap, RADIUS, theme::RAISED);
        let style = CAP_STYLE.centre().middle();
        self.paint.text(caption, cap.centre(), style);
        cap
    }

    /// A row of key caps from the left of `rect`, each with the key of its text. Clicking one
    /// presses its action. Those that are unbound, or do not fit, are left out.
    pub fn prompts(&mut self, mut rect: Rect, prompts: &[(Action, &str)]) {
        for &(action, key) in prompts {
            let (Some(caption), width) = (self.caption(action), self.prompt_width(action, key))
            else {
                continue;
            };
            if width > rect.w + SPACE_L + SPACE_S + 0.5 {
                continue;
            }
            let place = rect.cut_left(width);
            let cap = self.key_cap(place.at(0.0, 0.5), &caption);
            let colour = match self.hovers(place) {
                true => theme::TEXT,
                false => theme::TEXT_SOFT,
            };
            let at = cap.at(1.0, 0.5) + vec2(SPACE, 0.0);
            self.paint
                .text(&self.tr(key), at, PROMPT_STYLE.colour(colour));
            if self.memory.is_live() {
                self.requests.prompts.push((action, place));
            }
            if self.clicked(place) {
                self.requests.next_action = Some(action);
                self.spend_input();
            }
        }
    }

    /// The width that [`Self::prompts`] needs to show them all.
    pub fn prompts_width(&self, prompts: &[(Action, &str)]) -> f32 {
        let widths = prompts.iter().map(|(a, key)| self.prompt_width(*a, key));
        (widths.sum::<f32>() - SPACE_L - SPACE_S).max(0.0)
    }

    fn prompt_width(&self, action: Action, key: &str) -> f32 {
        let words = SPACE + PROMPT_STYLE.width(&self.tr(key)) + SPACE_L + SPACE_S;
        let width = |caption: String| Self::key_cap_width(&caption) + words;
        self.caption(action).map_or(0.0, width)
    }
}
