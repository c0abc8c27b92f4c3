//! Which widget has the focus, and how the focus moves.
//!
//! A widget is known by its place in the order of calls within its layer: the screen, or one
//! dialog. The focus moves at the end of a frame, to the nearest widget in the direction asked.

use engine::{Action, Text};

use super::field::TextEdit;
use super::{Feedback, Ui};
use crate::paint::{Rect, Vec2};
use crate::{MenuAction, theme};

pub(super) const DIRECTIONS: [(Action, Vec2); 4] = [
    (MenuAction::UP, Vec2::NEG_Y),
    (MenuAction::DOWN, Vec2::Y),
    (MenuAction::LEFT, Vec2::NEG_X),
    (MenuAction::RIGHT, Vec2::X),
];
/// How much worse a step to the side is than a step ahead, when choosing the nearest widget.
const SIDEWAYS_COST: f32 = 4.0;

/// How the player is treating one widget.
#[derive(Clone, Copy, Debug)]
pub struct Response {
    pub focused: bool,
    pub hovered: bool,
    /// Clicked, or accepted while it had the focus.
    pub activated: bool,
    pub(super) id: usize,
}

#[derive(Debug, Default)]
struct Layer {
    name: Text,
    focus: usize,
    /// This frame's widgets; `None` for one that only the mouse can reach.
    widgets: Vec<Option<Rect>>,
    age: f32,
    drawn: bool,
}

/// What one screen's widgets remember between frames.
#[derive(Debug, Default)]
pub struct Memory {
    /// The screen's own layer comes first.
    layers: Vec<Layer>,
    current: usize,
    /// The name of the layer that has the input, and of the one that will have it next frame.
    live: Text,
    topmost: Text,
    mouse_only: bool,
    /// Nothing more may act on this frame's input.
    spent: bool,
    /// The focused widget has a use of its own for this frame's direction.
    pub(super) steered: bool,
    /// The focus was moved without the mouse, and may need scrolling into view.
    pub(super) reveal: bool,
    pub(super) dragged: Option<usize>,
    /// Where the click is that closed the screen's text field in this frame.
    pub(super) closing_click: Option<Vec2>,
    pub(super) editing: Option<TextEdit>,
}

impl Memory {
    pub(super) fn begin_frame(&mut self) {
        self.layers
            .resize_with(self.layers.len().max(1), Layer::default);
        for layer in &mut self.layers {
            layer.widgets.clear();
            layer.drawn = layer.name.is_empty();
        }
        self.topmost = Text::default();
        self.spent = false;
        self.mouse_only = false;
        self.steered = false;
        self.closing_click = None;
    }

    /// Whether the input has passed from one layer to another.
    pub(super) fn end_frame(&mut self) -> bool {
        self.layers.retain(|layer| layer.drawn);
        self.editing.take_if(|editing| !editing.end_frame());
        std::mem::replace(&mut self.live, self.topmost.clone()) != self.live
    }

    pub(super) fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    pub(super) fn is_live(&self) -> bool {
        self.layers[self.current].name == self.live && !self.spent && !self.is_editing()
    }

    pub(super) fn layer_name(&self) -> Text {
        self.layers[self.current].name.clone()
    }

    fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }
}

impl Ui<'_> {
    /// Claims `rect` as a widget that draws itself. All the other widgets are built on this.
    pub fn spot(&mut self, rect: Rect) -> Response {
        let input = self.input();
        let hovered = self.hovers(rect);
        let clicked = self.clicked(rect);
        let navigable = !self.memory.mouse_only;
        let layer = self.memory.layer();
        let id = layer.widgets.len();
        layer.widgets.push(navigable.then_some(rect));
        if clicked || (hovered && navigable && input.pointer_travel() != Vec2::ZERO) {
            layer.focus = id;
        }
        let focused = navigable && layer.focus == id;
        Response {
            focused,
            hovered,
            activated: clicked || (focused && input.pressed(MenuAction::ACCEPT)),
            id,
        }
    }

    /// A [`Self::spot`] that sounds when activated, and keeps that press from everything after it.
    pub fn pressable(&mut self, rect: Rect) -> Response {
        let response = self.spot(rect);
        if response.activated {
            self.report(Feedback::Confirmed);
            self.spend_input();
        }
        response
    }

    /// Whether the player asked to go back. Nothing after this sees the same press.
    pub fn back(&mut self) -> bool {
        let pressed = self.input().pressed(MenuAction::BACK);
        if pressed {
            self.report(Feedback::WentBack);
            self.spend_input();
        }
        pressed
    }

    /// Puts the input at rest for the remainder of this frame.
    pub fn spend_input(&mut self) {
        self.memory.spent = true;
    }

    /// Whether keys and the pad reach the widgets that follow. The mouse always does.
    pub fn set_navigable(&mut self, navigable: bool) {
        self.memory.mouse_only = !navigable;
    }

    /// Gives the focus to the next widget called for.
    pub fn focus_next(&mut self) {
        let layer = self.memory.layer();
        layer.focus = layer.widgets.len();
        self.memory.reveal = true;
    }

    /// Seconds for which this screen or dialog has been open; 0 on its first frame.
    pub fn age(&self) -> f32 {
        self.memory.layers[self.memory.current].age
    }

    /// Whether a dialog or a text field had the input when this frame began.
    pub fn is_busy(&self) -> bool {
        !self.memory.live.is_empty() || self.memory.is_editing()
    }

    /// Whether a dialog has been drawn in this frame.
    pub fn shows_dialog(&self) -> bool {
        !self.memory.topmost.is_empty()
    }

    pub fn focus_ring(&mut self, rect: Rect, radius: f32) {
        let width = theme::FOCUS_WIDTH;
        let around = rect.inset(1.0 - width);
        self.paint
            .border(around, radius + width - 1.0, width, theme::TEAL);
    }

    pub(super) fn widget_count(&mut self) -> usize {
        self.memory.layer().widgets.len()
    }

    /// Where the focus is, if it is on widget number `first` or a later one.
    pub(super) fn focus_since(&mut self, first: usize) -> Option<Rect> {
        let layer = self.memory.layer();
        let rect = *layer.widgets.get(layer.focus)?;
        rect.filter(|_| layer.focus >= first)
    }

    /// Runs `contents` in the layer called `name`, which takes the input from the next frame on.
    pub(super) fn layer<R>(&mut self, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let name = Text::from(format!("/{name}"));
        let memory = &mut *self.memory;
        let known = memory.layers.iter().position(|layer| layer.name == name);
        let index = known.unwrap_or_else(|| {
            memory.layers.push(Layer::default());
            memory.layers.len() - 1
        });
        memory.layers[index].name = name.clone();
        memory.layers[index].drawn = true;
        memory.topmost = name;
        let outer = std::mem::replace(&mut memory.current, index);
        let mouse_only = std::mem::take(&mut memory.mouse_only);
        let result = contents(self);
        self.memory.current = outer;
        self.memory.mouse_only = mouse_only;
        result
    }

    pub(super) fn move_focus(&mut self) {
        let memory = &mut *self.memory;
        let is_free = !(memory.spent || memory.steered || memory.is_editing());
        let asked = DIRECTIONS.iter().find(|(a, _)| self.controls.repeated(*a));
        memory.reveal = false;
        for layer in &mut memory.layers {
            layer.age += self.seconds.max(f32::EPSILON);
            let Some(&Some(from)) = layer.widgets.get(layer.focus) else {
                let reachable = (0..layer.widgets.len()).filter(|id| layer.widgets[*id].is_some());
                let nearest = reachable.min_by_key(|id| id.abs_diff(layer.focus));
                layer.focus = nearest.unwrap_or(0);
                continue;
            };
            if let Some((_, way)) = asked.filter(|_| is_free && layer.name == memory.live)
                && let Some(next) = neighbour(&layer.widgets, from, *way)
            {
                layer.focus = next;
                memory.reveal = true;
                self.requests.feedback.push(Feedback::Moved);
            }
        }
    }
}

/// The nearest widget along `way`; failing that, round to the furthest one in line behind.
fn neighbour(widgets: &[Option<Rect>], from: Rect, way: Vec2) -> Option<usize> {
    let costs = widgets.iter().enumerate().filter_map(|(id, rect)| {
        let rect = (*rect)?;
        let apart = rect.centre() - from.centre();
        let gap = apart.abs() - (rect.size() + from.size()) / 2.0;
        let side = way.perp().abs();
        let ahead = apart.dot(way);
        let aside = gap.dot(side).max(0.0);
        let is_behind = ahead < 0.0;
        let is_candidate = gap.dot(way.abs()) > -1.0 && (!is_behind || aside == 0.0);
        let cost = ahead + SIDEWAYS_COST * aside + 0.01 * apart.abs().dot(side);
        is_candidate.then_some((id, is_behind, cost))
    });
    let best = costs.min_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
    best.map(|(id, ..)| id)
}
