//! The table of one scope's bindings, and the dialogs that change them.

use engine::{Action, Binding, Bindings, Button, Scope};
use ui::input::Device;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_S};
use ui::{Answer, MenuAction, ROW, Scroll, Ui};

const ROW_HEIGHT: f32 = ROW + SPACE;
const COLUMN_WIDTH: f32 = 250.0;
/// Any button may be the one to bind, so waiting is the only way to cancel.
const LISTEN_SECONDS: f32 = 5.0;
const CHOICES: [&str; 4] = ["replace", "add", "reset", "clear"];

/// One action's bindings on the keyboard and mouse, or on the pad.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    action: Action,
    for_pad: bool,
}

impl Slot {
    fn of(self, bindings: &Bindings) -> Vec<Binding> {
        let all = bindings.of(self.action).iter();
        all.filter(|b| b.is_for_pad() == self.for_pad)
            .cloned()
            .collect()
    }

    fn set(self, ui: &Ui, bindings: &mut Bindings, new: Vec<Binding>) {
        let for_pad = !self.for_pad;
        let others = Self { for_pad, ..self }.of(bindings);
        let mut all = [new, others].concat();
        all.sort_by_key(Binding::is_for_pad);
        bindings.change(self.action, all, ui.input().layout());
    }
}

#[derive(Default)]
pub(super) enum Rebinding {
    #[default]
    Browsing,
    Choosing(Slot, Scroll),
    Listening {
        slot: Slot,
        /// The slot's bindings that stay beside the new one.
        kept: Vec<Binding>,
        /// The binding is made when one of these is let go.
        pressed: Vec<(Device, Button)>,
    },
}

impl Rebinding {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        scroll: &mut Scroll,
        scope: Scope,
        bindings: &mut Bindings,
    ) {
        let mut heads = area.cut_top(ROW - SPACE);
        let style = Style::new(SIZE_SMALL).bold().colour(theme::TEXT_SOFT);
        for key in ["options.bind.pad", "options.bind.keys"] {
            ui.label(&ui.tr(key), heads.cut_right(COLUMN_WIDTH), style.centre());
        }
        let height = (scope.actions().count() + 1) as f32 * ROW_HEIGHT;
        ui.scroll(area, scroll, height, |ui, mut rows| {
            for action in scope.actions() {
                if let Some(slot) = row(ui, rows.cut_top(ROW_HEIGHT), action) {
                    *self = Self::Choosing(slot, Scroll::default());
                }
            }
            let button = rows.cut_right(2.0 * COLUMN_WIDTH).inset(SPACE_S);
            if ui.button(button, &ui.tr("options.bind.reset_all")) {
                scope.actions().for_each(|a| bindings.set(a, a.defaults()));
            }
        });
        if let Some(next) = self.dialog(ui, bindings) {
            *self = next;
        }
    }

    fn dialog(&mut self, ui: &mut Ui, bindings: &mut Bindings) -> Option<Self> {
        match self {
            Self::Browsing => None,
            Self::Choosing(slot, scroll) => choose(ui, *slot, scroll, bindings),
            Self::Listening {
                slot,
                kept,
                pressed,
            } => {
                if let Answer::Given(binding) = listen(ui, *slot, pressed)? {
                    kept.retain(|each| *each != binding);
                    kept.push(binding);
                    slot.set(ui, bindings, std::mem::take(kept));
                }
                Some(Self::Browsing)
            }
        }
    }
}

fn name(ui: &Ui, action: Action) -> engine::Text {
    match action.label() {
        Some(label) => ui.strings.authored(label).into(),
        None => ui.tr(&format!("actions.{}", action.name())),
    }
}

/// `bindings` name keys by their places, so the defaults are located before they are compared.
fn is_default(ui: &Ui, action: Action) -> bool {
    let input = ui.input();
    let defaults = Bindings::new(input.bindings().scopes()).on(input.layout());
    defaults.of(action) == input.bindings().of(action)
}

/// Returns the slot that was activated.
fn row(ui: &mut Ui, mut rect: Rect, action: Action) -> Option<Slot> {
    let input = ui.input();
    let bindings = input.bindings();
    let mut cells = rect.cut_right(2.0 * COLUMN_WIDTH);
    let mut activated = None;
    let mut clash = None;
    for slot in [false, true].map(|for_pad| Slot { action, for_pad }) {
        let cell = cells.cut_left(COLUMN_WIDTH).inset(SPACE_S);
        let own = slot.of(bindings);
        // A game may mean two of its actions to share a button.
        let is_meant = |other: Action| {
            let is_as_given = |it: Action| it.label().is_some() && is_default(ui, it);
            is_as_given(action) && is_as_given(other)
        };
        let mut others = own.iter().flat_map(|b| bindings.conflicts(action, b));
        let other = others.find(|other| !is_meant(*other));
        let captions: Vec<_> = own.iter().map(|b| input.caption(b, ui.strings)).collect();
        let response = ui.pressable(cell);
        let warning = if other.is_some() { 0.35 } else { 0.0 };
        ui.paint
            .rounded(cell, RADIUS, theme::WELL.mix(theme::DANGER, warning));
        if response.focused {
            ui.focus_ring(cell, RADIUS);
        }
        let text = if own.is_empty() {
            "–".into()
        } else {
            captions.join("  ·  ")
        };
        ui.fit(&text, cell, Style::new(SIZE_BODY));
        activated = activated.or(response.activated.then_some(slot));
        clash = clash.or(other);
    }
    if let Some(other) = clash {
        let text = ui.fill("options.bind.conflict", &[("action", &name(ui, other))]);
        let style = Style::new(SIZE_SMALL).colour(theme::CORAL);
        ui.label(&text, rect.cut_bottom(SIZE_SMALL + SPACE_S), style);
    }
    ui.label(&name(ui, action), rect, Style::new(SIZE_BODY).middle());
    activated
}

fn choose(ui: &mut Ui, slot: Slot, scroll: &mut Scroll, all: &mut Bindings) -> Option<Rebinding> {
    // With a menu's action cleared there might be no way back here.
    let count = CHOICES.len() - usize::from(MenuAction::SCOPE.has(slot.action));
    let labels = CHOICES.map(|key| ui.tr(&format!("options.bind.{key}")));
    let listening = |kept| Rebinding::Listening {
        slot,
        kept,
        pressed: Vec::new(),
    };
    match ui.menu(&name(ui, slot.action), &labels[..count], scroll)? {
        Answer::Given(0) => return Some(listening(Vec::new())),
        Answer::Given(1) => return Some(listening(slot.of(all))),
        Answer::Given(2) => slot.set(ui, all, slot.of(&Bindings::new(all.scopes()))),
        Answer::Given(_) => slot.set(ui, all, Vec::new()),
        Answer::Cancelled => {}
    }
    Some(Rebinding::Browsing)
}

fn listen(ui: &mut Ui, slot: Slot, pressed: &mut Vec<(Device, Button)>) -> Option<Answer<Binding>> {
    let key = ["options.bind.press_key", "options.bind.press_pad"][usize::from(slot.for_pad)];
    let title = ui.fill(key, &[("action", &name(ui, slot.action))]);
    ui.modal(&title, vec2(440.0, 44.0), |ui, mut inside| {
        let input = ui.input();
        // A pad that is pulled out, or Alt+Tab, lets go of buttons that the player did not.
        if input.interrupted() {
            return Some(Answer::Cancelled);
        }
        let suits = |(device, _): &&(Device, Button)| (*device != Device::Keyboard) == slot.for_pad;
        pressed.extend(input.buttons_pressed().iter().filter(suits));
        let left = 1.0 - ui.age() / LISTEN_SECONDS;
        ui.progress_bar(inside.cut_bottom(SPACE_S), left, theme::TEAL);
        let style = Style::new(SIZE_BODY).colour(theme::TEXT_SOFT);
        ui.label(&ui.tr("options.bind.wait"), inside, style);
        let Some((&(_, last), held)) = pressed.split_last() else {
            return (left <= 0.0).then_some(Answer::Cancelled);
        };
        let is_done = pressed.iter().any(|(on, b)| !input.is_down(*on, *b));
        let held = held.iter().map(|(_, button)| *button);
        let chord = Binding::chord(held, last);
        is_done.then(|| Answer::Given(slot.action.binding_for(&chord, input.layout())))
    })
}
