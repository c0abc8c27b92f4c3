//! Areas and lists that are taller than their place.

use super::{Feedback, Ui};
use crate::paint::{Rect, Vec2, vec2};
use crate::theme::{self, FOCUS_WIDTH, RADIUS, SPACE};
use crate::{MenuAction, ease};

/// Units for one notch of the wheel, and per second at full tilt of the right stick.
const WHEEL_STEP: f32 = 64.0;
const STICK_SPEED: f32 = 900.0;
/// Seconds by which the view trails its goal.
const LAG: f32 = 0.05;
const BAR_WIDTH: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    offset: f32,
    goal: f32,
}

impl Scroll {
    /// Scrolls by `distance`, downward if it is positive.
    pub fn nudge(&mut self, distance: f32) {
        self.goal += distance;
    }

    fn reveal(&mut self, view: Rect, widget: Rect) {
        // With a margin, so that a heading or the next row shows beside the focus.
        let margin = ((view.h - widget.h) / 2.0).clamp(0.0, 48.0);
        let top = widget.y - view.y + self.offset;
        let least = top + widget.h + margin - view.h;
        self.goal = self.goal.max(least).min(top - margin);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub selected: usize,
    /// The selection that was last scrolled to.
    shown: usize,
    scroll: Scroll,
}

impl Ui<'_> {
    /// Shows `height` of contents through `view`, and keeps the focus in sight.
    /// `contents` is given the rectangle to lay out in, already scrolled.
    pub fn scroll<R>(
        &mut self,
        view: Rect,
        scroll: &mut Scroll,
        height: f32,
        contents: impl FnOnce(&mut Ui, Rect) -> R,
    ) -> R {
        let most = (height - view.h).max(0.0);
        let mut inside = view;
        if self.hovers(view) {
            scroll.goal -= self.input().wheel() * WHEEL_STEP;
        }
        scroll.goal += self.input().look().y * STICK_SPEED * self.seconds;
        if most > 0.0 {
            self.scroll_bar(inside.cut_right(BAR_WIDTH), scroll, height);
        }
        scroll.goal = scroll.goal.clamp(0.0, most);
        scroll.offset = ease::follow(scroll.offset, scroll.goal, LAG, self.seconds);
        scroll.offset = scroll.offset.min(most);
        let first = self.widget_count();
        let whole = Rect::new(inside.x, inside.y - scroll.offset.round(), inside.w, height);
        let result = self.clipped(inside.inset(-FOCUS_WIDTH), |ui| contents(ui, whole));
        let focus = self.focus_since(first);
        if let Some(focus) = focus.filter(|_| self.memory.reveal) {
            scroll.reveal(view, focus);
        }
        result
    }

    fn scroll_bar(&mut self, track: Rect, scroll: &mut Scroll, height: f32) {
        let length = (track.h * track.h / height).max(24.0);
        let travel = (track.h - length).max(1.0);
        let most = height - track.h;
        // A bar is not in the focus order, so it takes its id from the far end.
        let id = usize::MAX - self.widget_count();
        if self.drags(id, track) {
            scroll.goal = (self.pointer().y - track.y - length / 2.0) / travel * most;
        }
        let top = track.y + travel * (scroll.offset / most).min(1.0);
        let thumb = Rect::new(track.right() - 5.0, top, 4.0, length);
        self.paint.rounded(thumb, 2.0, theme::TEXT_FAINT);
    }

    /// `count` rows of one `height`, of which only those in sight are drawn, by `row`.
    /// Returns the row that was clicked or accepted.
    pub fn list(
        &mut self,
        view: Rect,
        list: &mut List,
        (count, height): (usize, f32),
        mut row: impl FnMut(&mut Ui, Rect, usize),
    ) -> Option<usize> {
        let response = self.spot(view);
        let input = self.input();
        let asks = |action| usize::from(response.focused && input.repeated(action));
        let last = count.saturating_sub(1);
        let before = list.selected.min(last);
        let next = (before + asks(MenuAction::DOWN)).saturating_sub(asks(MenuAction::UP));
        list.selected = next.min(last);
        self.memory.steered |= list.selected != before;
        self.tick_if(list.selected != before);
        let place = |whole: Rect, index: usize| {
            Rect::new(whole.x, whole.y + index as f32 * height, whole.w, height)
        };
        if list.shown != list.selected {
            let whole = view.moved(vec2(0.0, -list.scroll.offset));
            list.scroll.reveal(view, place(whole, list.selected));
        }
        let mut chosen = (response.focused && input.pressed(MenuAction::ACCEPT) && count > 0)
            .then_some(list.selected);
        let selected = &mut list.selected;
        self.scroll(
            view,
            &mut list.scroll,
            count as f32 * height,
            |ui, whole| {
                let first = ((view.y - whole.y) / height) as usize;
                for index in (first..count).take((view.h / height) as usize + 2) {
                    let rect = place(whole, index);
                    if ui.clicked(rect) {
                        *selected = index;
                        chosen = Some(index);
                    } else if response.focused
                        && ui.hovers(rect)
                        && input.pointer_travel() != Vec2::ZERO
                    {
                        *selected = index;
                    }
                    if index == *selected || ui.hovers(rect) {
                        ui.paint.rounded(rect, RADIUS, theme::RAISED.alpha(0.7));
                    }
                    if index == *selected && response.focused {
                        ui.focus_ring(rect.inset(2.0), RADIUS - 2.0);
                    }
                    row(ui, rect.inset_by(SPACE + 2.0, 0.0), index);
                }
            },
        );
        list.shown = list.selected;
        if chosen.is_some() {
            self.report(Feedback::Confirmed);
            self.spend_input();
        }
        chosen
    }
}
