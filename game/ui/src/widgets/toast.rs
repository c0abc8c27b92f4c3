//! Short notices that show over every screen and leave by themselves.

use super::{Feedback, Ui};
use crate::paint::{Painter, Rect, Rgba, vec2};
use crate::text::Style;
use crate::theme::{self, RADIUS_L, SIZE_BODY, SPACE, SPACE_L};

const MOST_SHOWN: usize = 3;
const MOST_WIDTH: f32 = 640.0;
const TOP: f32 = 96.0;
const FADE_SECONDS: f32 = 0.2;

#[derive(Debug)]
struct Toast {
    text: String,
    accent: Rgba,
    age: f32,
}

impl Toast {
    /// Long enough to read at a slow pace.
    fn lifetime(&self) -> f32 {
        (1.8 + 0.06 * self.text.len() as f32).min(12.0)
    }
}

#[derive(Debug, Default)]
pub(super) struct Toasts(Vec<Toast>);

impl Toasts {
    fn push(&mut self, text: String, accent: Rgba) {
        let same = self.0.iter().position(|toast| toast.text == text);
        let age = same.map_or(0.0, |index| self.0.remove(index).age.min(FADE_SECONDS));
        self.0.push(Toast { text, accent, age });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub(super) fn draw(&mut self, paint: &mut Painter, seconds: f32) {
        self.0.retain(|toast| toast.age < toast.lifetime());
        let style = Style::new(SIZE_BODY).centre().middle();
        let mut top = TOP;
        for toast in &mut self.0 {
            toast.age += seconds;
            let presence = (toast.age.min(toast.lifetime() - toast.age) / FADE_SECONDS).min(1.0);
            let size = style.measure(&toast.text, MOST_WIDTH) + 2.0 * vec2(SPACE_L, SPACE + 2.0);
            let centre = vec2(paint.screen().centre().x, top + size.y / 2.0);
            let rect = Rect::centred(centre, size);
            paint.faded(presence, |paint| {
                paint.rounded(rect, RADIUS_L, theme::PANEL);
                paint.border(rect, RADIUS_L, 1.5, toast.accent);
                let lines = Rect::centred(centre, vec2(MOST_WIDTH, size.y));
                paint.paragraph(&toast.text, lines, style);
            });
            top += (size.y + SPACE) * presence.max(0.0);
        }
    }
}

impl Ui<'_> {
    pub fn toast(&mut self, text: impl ToString) {
        self.requests.toasts.push(text.to_string(), theme::TEAL);
    }

    /// Takes down the toasts that are showing, when what they say no longer holds.
    pub fn clear_toasts(&mut self) {
        self.requests.toasts.0.clear();
    }

    /// A toast for what went wrong or was refused.
    pub fn warn(&mut self, text: impl ToString) {
        self.report(Feedback::Refused);
        self.requests.toasts.push(text.to_string(), theme::DANGER);
    }
}

impl super::Requests {
    /// The texts of the toasts now showing, oldest first.
    pub fn toasts(&self) -> impl Iterator<Item = &str> {
        self.toasts.0.iter().map(|toast| toast.text.as_str())
    }
}
