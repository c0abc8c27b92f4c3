//! The layout that the tabs share, and the side panel: a form above, and lists below.

mod form;
pub mod icons;

use engine::Action;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};
use ui::{List, MenuAction, Scroll, Ui};

pub use form::{Form, NUMBER_STEP};

use crate::history::Timeline;
use crate::tab::Workspace;

pub const HEADER_HEIGHT: f32 = 52.0;
/// The margin at the window's left and right.
pub const GUTTER: f32 = SPACE_XL;
/// For a [`button_bar`].
pub const BUTTON_BAR_HEIGHT: f32 = 96.0;
const PANEL_WIDTH: f32 = 276.0;
const STATUS_HEIGHT: f32 = 26.0;
const BUTTON_HEIGHT: f32 = 36.0;
const LIST_ROW: f32 = 25.0;
/// The most of the side panel's height that the form may take.
const FORM_SHARE: f32 = 0.7;

pub struct Layout {
    pub main: Rect,
    pub side: Rect,
    /// A line of small print under `main` and `side`.
    pub status: Rect,
    /// Inside the bar along the bottom.
    pub bar: Rect,
}

impl Layout {
    /// Divides a tab's area, and draws the background of a bar of `bar_height`.
    pub fn new(ui: &mut Ui, mut area: Rect, bar_height: f32) -> Self {
        let bar = area.cut_bottom(bar_height);
        ui.paint.rect(bar, theme::PANEL);
        area = area.inset_by(GUTTER, 0.0);
        area.cut_top(SPACE_L);
        let status = area.cut_bottom(STATUS_HEIGHT);
        let side = area.cut_right(PANEL_WIDTH);
        area.cut_right(SPACE_L);
        Self {
            main: area,
            side,
            status,
            bar: bar.inset_by(GUTTER, SPACE),
        }
    }

    pub fn status(&self, ui: &mut Ui, left: &str, right: &str) {
        let style = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle();
        let mut rest = self.status;
        let used = ui.paint.label(left, rest, style);
        rest.cut_left(used.w + SPACE_XL);
        ui.paint.label(right, rest, style.right());
    }
}

/// A name, with a dot while there are unsaved edits. The dot stays when the name is cut short.
pub fn title(ui: &mut Ui, name: &str, is_unsaved: bool, mut rect: Rect, size: f32) {
    let style = Style::new(size).bold().middle();
    let dot = if is_unsaved { " •" } else { "" };
    let place = rect.cut_right(style.width(dot) + 1.0);
    let x = ui.label(name, rect, style).right();
    ui.paint.label(dot, Rect { x, ..place }, style);
}

/// Whether the mouse was pressed clear of a dialog's contents, which fill `inside`.
pub fn is_clicked_away(ui: &Ui, inside: Rect) -> bool {
    ui.clicked(ui.screen()) && !ui.hovers(inside.inset(-SPACE_L))
}

/// Prompts from the right of `rect`.
pub fn prompts(ui: &mut Ui, mut rect: Rect, prompts: &[(Action, &str)]) {
    let width = ui.prompts_width(prompts).min(rect.w);
    ui.prompts(rect.cut_right(width), prompts);
}

/// A row of buttons for actions, over the tab's own prompts and those of every tab.
pub fn button_bar(
    ui: &mut Ui,
    workspace: &mut Workspace,
    mut bar: Rect,
    buttons: &[Action],
    own: &[(Action, &str)],
) {
    let mut row = bar
        .cut_top(BUTTON_HEIGHT + SPACE)
        .cut_bottom(BUTTON_HEIGHT + SPACE / 2.0)
        .cut_top(BUTTON_HEIGHT);
    let width = (row.w + SPACE) / buttons.len() as f32;
    for &action in buttons {
        let rect = row.cut_left(width.min(190.0));
        if ui.button(
            Rect {
                w: rect.w - SPACE,
                ..rect
            },
            &crate::main_view::action_name(ui, action),
        ) {
            workspace.ask(action);
        }
    }

    // In a narrow window, undo and redo give way to the tab's own prompts.
    let room = bar.w - ui.prompts_width(&crate::main_view::PROMPTS[..2]) - SPACE_L;
    ui.prompts(bar.cut_left(ui.prompts_width(own).min(room)), own);
    bar.cut_left(SPACE_L);
    prompts(ui, bar, &crate::main_view::PROMPTS);
}

/// What the side panel remembers. The keys and the pad are either in it or in the main area.
#[derive(Default)]
pub struct SidePanel {
    pub has_keys: bool,
    is_entering: bool,
    scroll: Scroll,
    form_height: f32,
    /// Which of the lists is showing.
    pub page: usize,
    steps: List,
    /// The position and the height that `steps` was last scrolled for.
    shown: (usize, f32),
}

impl SidePanel {
    /// Gives the keys to the panel's first field, from the next frame.
    pub fn enter(&mut self, ui: &mut Ui) {
        self.has_keys = true;
        self.is_entering = true;
        ui.spend_input();
    }

    /// Hands the keys back on Back, or on a click in `main`.
    pub fn leave_if_asked(&mut self, ui: &mut Ui, main: Rect) {
        if self.has_keys && (ui.back() || ui.clicked(main)) {
            self.has_keys = false;
        }
    }

    /// Whether a stepper is being held, so that its steps are still one gesture.
    pub fn is_stepping(&self, ui: &Ui) -> bool {
        self.has_keys && (ui.input().held(MenuAction::LEFT) || ui.input().held(MenuAction::RIGHT))
    }

    /// Draws the panel and its form, and returns the room that is left for lists.
    pub fn form(&mut self, ui: &mut Ui, rect: Rect, rows: impl FnOnce(&mut Ui, &mut Form)) -> Rect {
        let mut inside = ui.panel(rect);
        ui.set_navigable(self.has_keys);
        let view = inside.cut_top(self.form_height.min(inside.h * FORM_SHARE));
        let is_entering = std::mem::take(&mut self.is_entering);
        self.form_height = ui.scroll(view, &mut self.scroll, self.form_height, |ui, whole| {
            let mut form = Form::new(whole, is_entering);
            rows(ui, &mut form);
            form.height()
        });
        inside.cut_top(SPACE);
        inside
    }

    /// The names of the lists along the top of `rect`; pressing one shows it.
    pub fn pages(&mut self, ui: &mut Ui, rect: &mut Rect, names: &[String]) {
        let mut row = rect.cut_top(LIST_ROW);
        rect.cut_top(theme::SPACE_S);
        for (page, name) in names.iter().enumerate() {
            let name = name.to_uppercase();
            let style = Style::new(SIZE_SMALL).bold().middle();
            let place = row.cut_left(style.width(&name) + 1.0);
            row.cut_left(SPACE_L);
            let response = ui.pressable(place);
            if response.activated {
                self.page = page;
            }
            if response.focused {
                ui.focus_ring(place.inset_by(-SPACE / 2.0, 2.0), theme::RADIUS);
            }
            let is_lit = page == self.page || response.hovered;
            let colour = if is_lit {
                theme::TEXT_SOFT
            } else {
                theme::TEXT_FAINT
            };
            ui.paint.label(&name, place, style.colour(colour));
        }
    }

    /// The steps of a history. Returns the position to jump to, if one was chosen.
    pub fn steps(&mut self, ui: &mut Ui, rect: Rect, timeline: &dyn Timeline) -> Option<usize> {
        let position = timeline.position();
        let (before, height) = std::mem::replace(&mut self.shown, (position, rect.h));
        if height != rect.h {
            self.steps = List::default();
        }
        if (before, height) != self.shown {
            self.steps.selected = position;
        }
        lines(
            ui,
            rect,
            &mut self.steps,
            timeline.count() + 1,
            |ui, row| {
                let name = row.checked_sub(1).and_then(|step| timeline.name(step));
                let name = name.map_or_else(
                    || ui.tr("editor.step.opened").into(),
                    |name| name.say(ui.strings),
                );
                let colour = match row.cmp(&position) {
                    std::cmp::Ordering::Less => theme::TEXT_SOFT,
                    std::cmp::Ordering::Equal => theme::TEXT,
                    std::cmp::Ordering::Greater => theme::TEXT_FAINT,
                };
                (name, colour)
            },
        )
    }

    /// The history as the panel's only list, and jumps in it.
    pub fn history(&mut self, ui: &mut Ui, mut rect: Rect, timeline: &mut dyn Timeline) {
        self.pages(ui, &mut rect, &[ui.tr("editor.panel.history").into()]);
        if let Some(position) = self.steps(ui, rect, timeline) {
            timeline.jump_to(position);
        }
    }
}

/// A list of one-line texts. Returns the one chosen.
pub fn lines(
    ui: &mut Ui,
    rect: Rect,
    list: &mut List,
    count: usize,
    line: impl Fn(&Ui, usize) -> (String, ui::paint::Rgba),
) -> Option<usize> {
    ui.list(
        rect.inset_by(-SPACE, 0.0),
        list,
        (count, LIST_ROW),
        |ui, rect, row| {
            let (text, colour) = line(ui, row);
            ui.label(
                &text,
                rect,
                Style::new(SIZE_BODY - 1.0).colour(colour).middle(),
            );
        },
    )
}
