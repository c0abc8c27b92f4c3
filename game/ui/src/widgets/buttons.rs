//! Buttons, steppers, toggles, sliders and tabs.

use std::ops::RangeInclusive;

use engine::Action;

use super::{Feedback, LEFT_CLICK, Response, Ui};
use crate::MenuAction;
use crate::paint::{Rect, Rgba, vec2};
use crate::text::Style;
use crate::theme::{self, RADIUS, SIZE_BODY, SIZE_LARGE, SPACE, SPACE_L};

/// A button at least this tall has large text.
const TALL: f32 = 40.0;
const ARROW_WIDTH: f32 = 22.0;

impl Ui<'_> {
    pub fn button(&mut self, rect: Rect, label: &str) -> bool {
        let response = self.pressable(rect);
        let (fill, ink) = match response {
            Response { focused: true, .. } => (theme::TEAL, theme::INK),
            Response { hovered: true, .. } => (theme::RAISED.mix(theme::TEAL, 0.25), theme::TEXT),
            _ => (theme::RAISED, theme::TEXT),
        };
        self.paint.rounded(rect, RADIUS, fill);
        let size = if rect.h < TALL { SIZE_BODY } else { SIZE_LARGE };
        self.fit(label, rect, Style::new(size).bold().colour(ink));
        response.activated
    }

    /// `‹ value ›`. Returns the step asked for: -1, 0 or 1.
    pub fn stepper(&mut self, rect: Rect, value: &str) -> i32 {
        let response = self.well(rect);
        let mut middle = rect;
        let ends = [middle.cut_left(ARROW_WIDTH), middle.cut_right(ARROW_WIDTH)];
        let pointed = if self.pointer().x < rect.centre().x {
            -1
        } else {
            1
        };
        for (end, way) in ends.into_iter().zip([-1, 1]) {
            let is_lit = response.hovered && pointed == way;
            let colour = if is_lit {
                theme::TEAL
            } else {
                theme::TEXT_SOFT
            };
            let point = |x: f32, y| end.centre() + vec2(x * way as f32, y);
            let chevron = [point(-2.0, -4.5), point(2.0, 0.0), point(-2.0, 4.5)];
            self.paint.path(&chevron, 1.8, colour);
        }
        self.fit(value, middle.inset_by(-SPACE, 0.0), Style::new(SIZE_BODY));
        let step = match self.clicked(rect) {
            true => pointed,
            false => self.steer(response) + i32::from(response.activated),
        };
        self.tick_if(step != 0);
        step
    }

    /// A stepper that goes round `options`. Returns whether `chosen` changed.
    pub fn choice(&mut self, rect: Rect, options: &[impl AsRef<str>], chosen: &mut usize) -> bool {
        let step = self.stepper(rect, options.get(*chosen).map_or("", AsRef::as_ref));
        step_round(chosen, step, options.len())
    }

    /// Returns whether `on` changed.
    pub fn toggle(&mut self, rect: Rect, on: &mut bool) -> bool {
        let response = self.well(rect);
        let changed = response.activated || self.steer(response) == if *on { -1 } else { 1 };
        *on ^= changed;
        self.tick_if(changed);
        let mut inside = rect.inset_by(SPACE, 0.0);
        let track = Rect::centred(inside.cut_right(34.0).centre(), vec2(34.0, 18.0));
        let (colour, across, word) = match *on {
            true => (theme::TEAL, 0.74, "ui.on"),
            false => (theme::RAISED, 0.26, "ui.off"),
        };
        self.paint.rounded(track, track.h / 2.0, colour);
        self.paint.circle(track.at(across, 0.5), 6.5, theme::PAPER);
        self.fit(&self.tr(word), inside, Style::new(SIZE_BODY));
        changed
    }

    /// A percentage within `range`, in fives. Returns whether it changed.
    pub fn slider(&mut self, rect: Rect, percent: &mut u32, range: RangeInclusive<u32>) -> bool {
        let response = self.well(rect);
        let mut inside = rect.inset_by(SPACE_L, 0.0);
        let figure = inside.cut_right(64.0);
        let track = inside.inset_by(0.0, inside.h / 2.0 - 2.0);
        let least = *range.start() as f32;
        let span = (range.end() - range.start()) as f32;
        let pointed = least + span * (self.pointer().x - track.x) / track.w;
        let is_pressed = response.activated && !self.clicked(rect);
        let asked = match self.drags(response.id, rect) {
            true => 5 * (pointed / 5.0).round() as u32,
            // Like a choice, it goes round for whoever presses the one key again and again.
            false if is_pressed && percent == range.end() => *range.start(),
            false => {
                percent.saturating_add_signed(5 * (self.steer(response) + i32::from(is_pressed)))
            }
        };
        let asked = asked.clamp(*range.start(), *range.end());
        let changed = std::mem::replace(percent, asked) != asked;
        self.tick_if(changed);
        let share = (asked as f32 - least) / span;
        self.progress_bar(track, share, theme::TEAL);
        self.paint.circle(track.at(share, 0.5), 7.0, theme::PAPER);
        let text = self.fill("ui.percent", &[("value", percent)]);
        let style = Style::new(SIZE_BODY).right().middle();
        self.paint.label(&text, figure, style);
        changed
    }

    /// Tabs from the left of `rect`, changed by a click or by the two `keys`, previous and next.
    /// Returns whether `chosen` changed.
    pub fn tabs(
        &mut self,
        mut rect: Rect,
        labels: &[impl AsRef<str>],
        chosen: &mut usize,
        keys: [Action; 2],
    ) -> bool {
        let before = *chosen;
        let [back, on] = keys.map(|key| i32::from(self.input().repeated(key)));
        step_round(chosen, on - back, labels.len());
        let style = Style::new(SIZE_BODY);
        let width_of = |label: &str| style.width(label) + 2.0 * SPACE_L;
        let wanted: f32 = labels.iter().map(|label| width_of(label.as_ref())).sum();
        let squeeze = (rect.w / wanted).min(1.0);
        for (index, label) in labels.iter().map(AsRef::as_ref).enumerate() {
            let tab = rect.cut_left(width_of(label) * squeeze);
            let closing_click = self.memory.closing_click;
            if self.clicked(tab) || closing_click.is_some_and(|at| tab.contains(at)) {
                *chosen = index;
            }
            let is_lit = index == *chosen || self.hovers(tab);
            let colour = if is_lit {
                theme::TEXT
            } else {
                theme::TEXT_SOFT
            };
            self.fit(label, tab, style.colour(colour));
            if index == *chosen {
                let line = tab.inset_by(SPACE, 0.0).cut_bottom(4.0);
                self.paint.rounded(line, 2.0, theme::TEAL);
            }
        }
        self.tick_if(*chosen != before);
        *chosen != before
    }

    pub fn progress_bar(&mut self, rect: Rect, share: f32, colour: Rgba) {
        let done = Rect {
            w: rect.w * share.clamp(0.0, 1.0),
            ..rect
        };
        self.paint.rounded(rect, rect.h / 2.0, theme::RAISED);
        self.paint.rounded(done, rect.h / 2.0, colour);
    }

    /// The recess that a value sits in.
    pub(super) fn well(&mut self, rect: Rect) -> Response {
        let response = self.spot(rect);
        let lit = if response.hovered { 0.35 } else { 0.0 };
        let colour = theme::WELL.mix(theme::RAISED, lit);
        self.paint.rounded(rect, RADIUS, colour);
        if response.focused {
            self.focus_ring(rect, RADIUS);
        }
        response
    }

    /// Whether the mouse went down in `rect` and has not been let go since.
    pub(super) fn drags(&mut self, id: usize, rect: Rect) -> bool {
        let (device, button) = LEFT_CLICK;
        if self.clicked(rect) {
            self.memory.dragged = Some(id);
        } else if !self.controls.is_down(device, button) {
            self.memory.dragged = None;
        }
        self.memory.dragged == Some(id) && self.memory.is_live()
    }

    /// Left or right, as -1 or 1, taken by a focused widget in place of moving the focus.
    fn steer(&mut self, response: Response) -> i32 {
        let asks = |action| i32::from(response.focused && self.input().repeated(action));
        let step = asks(MenuAction::RIGHT) - asks(MenuAction::LEFT);
        self.memory.steered |= step != 0;
        step
    }

    pub(super) fn tick_if(&mut self, changed: bool) {
        if changed {
            self.report(Feedback::Moved);
        }
    }
}

fn step_round(index: &mut usize, step: i32, count: usize) -> bool {
    let moves = step != 0 && count > 1;
    if moves {
        *index = (*index as i32 + step).rem_euclid(count as i32) as usize;
    }
    moves
}
