//! The Floor tab: the floor itself, the palette under it and the inspector beside it.

mod edges;
mod guide;
mod hand;
mod input;
mod inspector;
mod keyframes;
mod overlay;
mod palette_bar;
mod toolbar;

use engine::Action;
use shell::Context;
use ui::paint::Rect;
use ui::{List, Ui, theme};

use crate::EditorAction;
use crate::canvas::{self, Canvas};
use crate::history::Timeline;
use crate::panel::{self, Layout, Side};
use crate::phrase::content_name;
use crate::tab::{Bench, Tab};
use edges::Edges;
use guide::Guide;
use hand::Hand;
use inspector::Inspector;
use palette_bar::PaletteBar;

#[derive(Default)]
pub struct FloorTab {
    canvas: Canvas,
    hand: Hand,
    /// The action whose release ends the hand's drag.
    held: Option<Action>,
    edges: Edges,
    guide: Guide,
    bar: PaletteBar,
    side: Side,
    inspector: Inspector,
    flaws: List,
    /// The path of the floor that the selection is on.
    path: String,
}

impl Tab for FloorTab {
    fn name(&self) -> &'static str {
        "editor.tab.floor"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, bench: &mut Bench, area: Rect) {
        let mut layout = Layout::new(ui, area, palette_bar::HEIGHT);
        let views = layout.main.cut_left(toolbar::BUTTON);
        layout.main.cut_left(theme::SPACE);
        self.forget_what_is_gone(bench);
        self.side.leave_if_asked(ui, layout.main);
        let lens = self.canvas.lens(ui, bench, layout.main);
        self.take_input(ui, bench, &lens, layout.main);
        self.forget_what_is_gone(bench);
        self.guide.update(ui, bench);
        self.draw_floor(ui, bench, &lens, layout.main);
        let help = self.side_panel(ui, bench, &layout);
        layout.status(
            ui,
            &whereabouts(ui, bench),
            &help.unwrap_or_else(|| self.advice(ui)),
        );
        ui.set_navigable(false);
        self.palette_bar(ui, bench, layout.bar);
        self.views(ui, bench, views);
        if !(self.hand.is_dragging() || self.side.is_stepping(ui) || edges::is_resizing(ui)) {
            bench.floor().history.end_gesture();
        }
    }

    fn timeline<'a>(&'a mut self, bench: &'a mut Bench) -> Option<&'a mut dyn Timeline> {
        Some(&mut bench.floor().history)
    }

    fn actions(&self) -> &'static [Action] {
        &[
            EditorAction::CUT,
            EditorAction::COPY,
            EditorAction::PASTE,
            EditorAction::SELECT_ALL,
            EditorAction::MIRROR,
            EditorAction::SWAP_COLOURS,
            EditorAction::VIEW,
            EditorAction::TURN_VIEW,
            EditorAction::OTHER_COLOUR,
            EditorAction::FIT,
            EditorAction::ROUTE,
            EditorAction::REACHABLE,
            EditorAction::GHOST,
            EditorAction::PREVIEW,
        ]
    }

    fn interrupt(&mut self, bench: &mut Bench) {
        self.hand.abandon(&mut bench.floor().history);
        self.edges = Edges::default();
    }
}

impl FloorTab {
    /// Undo, a resize or another floor may have taken away what was selected.
    fn forget_what_is_gone(&mut self, bench: &Bench) {
        let (path, draft) = (bench.project.document().floor_path(), bench.draft());
        if self.path != path {
            self.path = path.into();
            (self.hand.selected, self.hand.selection) = (None, None);
        }
        self.hand
            .selected
            .take_if(|id| draft.things().get(*id).is_none());
        self.hand.selection = self.hand.selection.and_then(|area| draft.within(area));
    }

    /// Returns what the field under the pointer is for.
    fn side_panel(&mut self, ui: &mut Ui, bench: &mut Bench, layout: &Layout) -> Option<String> {
        let mut help = None;
        let mut rest = self.side.form(ui, layout.side, |ui, form| {
            self.inspector
                .rows(ui, form, bench, &mut self.hand.selected);
            help = form.help.take();
        });
        let count = bench.floor().reviewer.flaws().len();
        let problems = ui.fill("editor.panel.problems", &[("count", &count)]);
        self.side.pages(
            ui,
            &mut rest,
            &[ui.tr("editor.panel.history").into(), problems],
        );
        if self.side.page == 0 {
            if let Some(position) = self.side.steps(ui, rest, &bench.floor().history) {
                self.interrupt(bench);
                bench.floor().history.jump_to(position);
            }
            return help;
        }
        let flaws = bench.floor().reviewer.flaws();
        let line = |ui: &Ui, row: usize| (flaws[row].what.say(ui.strings), flaws[row].colour());
        let chosen = panel::lines(ui, rest, &mut self.flaws, count, line);
        let whole = flaws
            .get(self.flaws.selected)
            .map(|flaw| flaw.what.say(ui.strings));
        if let Some(cell) = chosen.and_then(|row| flaws[row].at) {
            canvas::go_to(bench, cell, layout.main);
            self.hand.selected = bench.draft().things().top(cell).map(|placed| placed.id);
            self.side.has_keys = false;
        }
        help.or(whole)
    }

    /// How to use what is in the hand.
    fn advice(&self, ui: &Ui) -> String {
        let key = match self.hand.tool {
            _ if self.hand.floating.is_some() => "editor.advice.floating",
            _ if self.hand.selection.is_some() => "editor.advice.selection",
            hand::Tool::Line | hand::Tool::Rectangle => "editor.advice.shape",
            hand::Tool::Select => "editor.advice.select",
            hand::Tool::Link => "editor.advice.link",
            hand::Tool::Brush | hand::Tool::Fill | hand::Tool::Eyedropper => "editor.advice.brush",
        };
        ui.with_bindings(&ui.tr(key))
    }
}

/// The cursor's cell and what is in it.
fn whereabouts(ui: &Ui, bench: &Bench) -> String {
    let (draft, cell) = (bench.draft(), bench.draft().model().cursor);
    let things = draft.things().at(cell).take(4);
    let names = things.map(|placed| content_name(ui.strings, &placed.thing.kind));
    let parts: Vec<_> = [format!("{}, {}", cell.x, cell.y)]
        .into_iter()
        .chain(names)
        .collect();
    parts.join("  ·  ")
}
