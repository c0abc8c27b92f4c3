//! The Floor tab: the floor itself, the palette under it and the inspector beside it.

mod guide;
mod input;
mod inspector;
mod keyframes;
mod overlay;
mod palette_bar;
mod resize;
mod toolbar;
mod tools;

use engine::Action;
use shell::Context;
use ui::paint::Rect;
use ui::{List, Ui, theme};

use crate::EditorAction;
use crate::canvas::{self, Canvas};
use crate::history::Timeline;
use crate::panel::{self, Layout, SidePanel};
use crate::phrase::content_name;
use crate::tab::{Tab, Workspace};
use guide::RouteOverlay;
use inspector::Inspector;
use palette_bar::PaletteBar;
use resize::ResizeHandles;
use tools::ToolState;

#[derive(Default)]
pub struct FloorTab {
    canvas: Canvas,
    world: overlay::ShownWorld,
    tools: ToolState,
    /// The action whose release ends the tool's drag.
    held: Option<Action>,
    edges: ResizeHandles,
    guide: RouteOverlay,
    bar: PaletteBar,
    side: SidePanel,
    inspector: Inspector,
    flaws: List,
    /// The path of the floor that the selection is on.
    path: String,
}

impl Tab for FloorTab {
    fn name(&self) -> &'static str {
        "editor.tab.floor"
    }

    fn frame(&mut self, ui: &mut Ui, _: &mut Context, workspace: &mut Workspace, area: Rect) {
        let mut layout = Layout::new(ui, area, palette_bar::HEIGHT);
        let views = layout.main.cut_left(toolbar::BUTTON);
        layout.main.cut_left(theme::SPACE);
        self.forget_what_is_gone(workspace);
        self.side.leave_if_asked(ui, layout.main);
        self.canvas.orbit(ui, workspace);
        let lens = self.canvas.lens(ui, workspace, layout.main);
        self.take_input(ui, workspace, &lens, layout.main);
        self.forget_what_is_gone(workspace);
        self.guide.update(ui, workspace);
        self.draw_floor(ui, workspace, &lens, layout.main);
        let help = self.side_panel(ui, workspace, &layout);
        layout.status(
            ui,
            &whereabouts(ui, workspace),
            &help.unwrap_or_else(|| self.advice(ui)),
        );
        ui.set_navigable(false);
        self.palette_bar(ui, workspace, layout.bar);
        self.views(ui, workspace, views);
        if !(self.tools.is_dragging() || self.side.is_stepping(ui) || resize::is_resizing(ui)) {
            workspace.floor().history.end_gesture();
        }
    }

    fn timeline<'a>(&'a mut self, workspace: &'a mut Workspace) -> Option<&'a mut dyn Timeline> {
        Some(&mut workspace.floor().history)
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
            EditorAction::ROLES,
            EditorAction::GHOST,
            EditorAction::PREVIEW,
        ]
    }

    fn interrupt(&mut self, workspace: &mut Workspace) {
        self.tools.abandon(&mut workspace.floor().history);
        self.edges = ResizeHandles::default();
    }
}

impl FloorTab {
    /// Undo, a resize or another floor may have taken away what was selected.
    fn forget_what_is_gone(&mut self, workspace: &Workspace) {
        let path = workspace.project.document().floor_path();
        let draft = workspace.draft();
        if self.path != path {
            self.path = path.into();
            self.tools.selected = None;
            self.tools.selection = None;
        }
        self.tools
            .selected
            .take_if(|id| draft.things().get(*id).is_none());
        self.tools.selection = self.tools.selection.and_then(|area| draft.within(area));
    }

    /// Returns what the field under the pointer is for.
    fn side_panel(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        layout: &Layout,
    ) -> Option<String> {
        let mut help = None;
        let mut rest = self.side.form(ui, layout.side, |ui, form| {
            self.inspector
                .rows(ui, form, workspace, &mut self.tools.selected);
            help = form.help.take();
        });
        let count = workspace.floor().reviewer.flaws().len();
        let problems = ui.fill("editor.panel.problems", &[("count", &count)]);
        self.side.pages(
            ui,
            &mut rest,
            &[ui.tr("editor.panel.history").into(), problems],
        );
        if self.side.page == 0 {
            if let Some(position) = self.side.steps(ui, rest, &workspace.floor().history) {
                self.interrupt(workspace);
                workspace.floor().history.jump_to(position);
            }
            return help;
        }
        let flaws = workspace.floor().reviewer.flaws();
        let line = |ui: &Ui, row: usize| (flaws[row].what.say(ui.strings), flaws[row].colour());
        let chosen = panel::lines(ui, rest, &mut self.flaws, count, line);
        let whole = flaws
            .get(self.flaws.selected)
            .map(|flaw| flaw.what.say(ui.strings));
        if let Some(cell) = chosen.and_then(|row| flaws[row].at) {
            canvas::go_to(workspace, cell, layout.main);
            self.tools.selected = workspace.draft().things().top(cell).map(|placed| placed.id);
            self.side.has_keys = false;
        }
        help.or(whole)
    }

    /// How to use the present tool.
    fn advice(&self, ui: &Ui) -> String {
        let key = match self.tools.tool {
            _ if self.tools.floating.is_some() => "editor.advice.floating",
            _ if self.tools.selection.is_some() => "editor.advice.selection",
            tools::Tool::Line | tools::Tool::Rectangle => "editor.advice.shape",
            tools::Tool::Select => "editor.advice.select",
            tools::Tool::Link => "editor.advice.link",
            tools::Tool::Brush | tools::Tool::Fill | tools::Tool::Eyedropper => {
                "editor.advice.brush"
            }
        };
        ui.with_bindings(&ui.tr(key))
    }
}

/// The cursor's cell and what is in it.
fn whereabouts(ui: &Ui, workspace: &Workspace) -> String {
    let draft = workspace.draft();
    let cell = workspace.draft().model().cursor;
    let things = draft.things().at(cell).take(4);
    let names = things.map(|placed| content_name(ui.strings, &placed.thing.kind));
    let parts: Vec<_> = [format!("{}, {}", cell.x, cell.y)]
        .into_iter()
        .chain(names)
        .collect();
    parts.join("  ·  ")
}
