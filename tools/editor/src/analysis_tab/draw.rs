//! Draws the Analysis tab: the floor with its marks, the graph under it, the list, and the prompts.

use engine::Action;
use scene::board::Lens;
use scene::looks::DrawnThing;
use ui::Ui;
use ui::paint::{Painter, Rect};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};

use super::graph::GraphView;
use super::pages::{Finding, Page, Row};
use super::{AnalysisTab, Chosen};
use crate::EditorAction;
use crate::canvas::{LONGEST_REACH, things_in_sight};
use crate::panel::Layout;
use crate::review::{Study, marks};
use crate::tab::Workspace;

/// The most of the main area's height that the graph takes.
const GRAPH_SHARE: f32 = 0.42;
const PAGES_HEIGHT: f32 = 26.0;
const ROW_HEIGHT: f32 = 44.0;

impl AnalysisTab {
    pub(super) fn draw(&mut self, ui: &mut Ui, workspace: &mut Workspace, layout: &Layout) {
        let mut view = layout.main;
        if self.page.shows_graph() {
            let rect = view.cut_bottom(view.h * GRAPH_SHARE);
            view.cut_bottom(SPACE);
            self.draw_graph(ui, workspace, rect);
        }
        let lens = self.canvas.lens(ui, workspace, view);
        self.canvas.steer(ui, workspace, &lens, view, false);
        ui.clipped(view, |ui| self.draw_floor(ui, workspace, &lens));
        self.draw_panel(ui, workspace, layout.side);
        let key = if self.page.shows_graph() {
            "analysis.key.circles"
        } else {
            "analysis.key.background"
        };
        layout.status(ui, &ui.tr(key), "");
        self.draw_bar(ui, workspace, layout.bar);
    }

    fn seen(&self) -> Option<&Chosen> {
        self.shown.as_ref()?.chosen.as_ref()
    }

    fn draw_floor(&mut self, ui: &mut Ui, workspace: &mut Workspace, lens: &Lens) {
        let in_sight = things_in_sight(workspace.draft(), lens);
        let (board, draft) = self.canvas.board(workspace.floor(), 0.0);
        let (changed, playback) = match self.chosen() {
            Some(chosen) => (chosen.changed.as_mut(), chosen.playback.as_ref()),
            None => (None, None),
        };
        let (board, model, things) = match changed {
            Some(changed) => (&mut changed.board, &changed.model, &changed.floor.things),
            None => (board, draft.model(), &in_sight),
        };
        match playback.filter(|playback| playback.has_begun()) {
            Some(playback) => {
                let seen = lens.visible().grown(LONGEST_REACH);
                let things = DrawnThing::of_level(&playback.level, seen);
                board.draw(ui.paint, (model, lens), &things);
                lens.on_floor(ui.paint, |paint| playback.ghost.draw(paint));
            }
            None => board.draw_document(ui.paint, lens, model, draft.setup(), things),
        }
        if let Some(study) = workspace.floor().study() {
            self.draw_marks(ui.paint, study, lens, ui.time);
        }
    }

    fn draw_marks(&self, paint: &mut Painter, study: &Study, lens: &Lens, seconds: f32) {
        let floor = &study.subject.floor;
        let setup = &study.subject.setup;
        let Some(chosen) = self.seen() else { return };
        match &chosen.finding {
            Finding::Role(role) => {
                let rect = marks::thing_rect(lens, setup, &floor.things[role.index]);
                paint.border(rect.inset(-4.0), RADIUS, theme::FOCUS_WIDTH, theme::TEAL);
                if let Some(roles) = study.roles.get() {
                    marks::roles(paint, lens, floor, setup, roles);
                }
            }
            Finding::Way(way, _) => marks::route(paint, lens, way, seconds),
            Finding::BrokenWay(_) => {}
            Finding::DeadEnd(index) => {
                let dead_ends = study.overview.get().map_or(&[][..], |it| &it.dead_ends);
                for (each, dead_end) in dead_ends.iter().enumerate() {
                    marks::dead_end(paint, lens, &dead_end.cells, each == *index);
                }
            }
            Finding::Edit(suggestion) => {
                marks::route(paint, lens, &suggestion.way, seconds);
                marks::change(paint, lens, floor, setup, &suggestion.change);
            }
        }
        if let Some(playback) = &chosen.playback {
            marks::steps(paint, lens, &playback.deeds, playback.deed());
        }
    }

    fn draw_graph(&self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect) {
        ui.paint.rounded(rect, theme::RADIUS_L, theme::PANEL);
        let study = workspace.floor().study();
        let overview = study.as_ref().and_then(|study| study.overview.get());
        let shown = self.shown.as_ref();
        let Some(((shown, layout), overview)) = shown
            .and_then(|it| Some((it, it.graph.as_ref()?)))
            .zip(overview)
        else {
            return;
        };
        let lit = match self.seen().map(|chosen| &chosen.finding) {
            Some(Finding::Way(_, links)) => links.clone(),
            Some(Finding::DeadEnd(index)) => {
                let before = |link: &usize| overview.nodes[overview.links[*link].from].reached_by;
                let links = std::iter::successors(Some(overview.dead_ends[*index].link), before);
                links.take(overview.nodes.len()).collect()
            }
            _ => Vec::new(),
        };
        let view = GraphView {
            overview,
            layout,
            setup: &shown.subject.setup,
            strings: ui.strings,
            lit: &lit,
        };
        view.draw(ui.paint, rect.inset(SPACE));
    }

    fn draw_panel(&mut self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect) {
        let mut inside = ui.panel(rect);
        self.draw_pages(ui, inside.cut_top(PAGES_HEIGHT));
        inside.cut_top(SPACE);
        let mut note = |ui: &mut Ui, text: &str, colour| {
            let style = Style::new(SIZE_SMALL + 1.0).colour(colour);
            let rect = inside.cut_top(style.measure(text, inside.w).y + SPACE);
            ui.paint.paragraph(text, rect, style);
        };
        let Some(shown) = &self.shown else {
            let key = match workspace.floor().reviewer.is_done() {
                true => "analysis.nothing",
                false => "analysis.waiting",
            };
            return note(ui, &ui.tr(key), theme::TEXT_SOFT);
        };
        note(ui, &shown.listing.summary, theme::TEXT);
        if let Some(caveat) = &shown.listing.caveat {
            note(ui, caveat, theme::GOLD);
        }
        let rows = &shown.listing.rows;
        let selected = self.list.selected;
        let view = inside.inset_by(-SPACE, 0.0);
        ui.list(
            view,
            &mut self.list,
            (rows.len(), ROW_HEIGHT),
            |ui, rect, index| {
                draw_row(ui, rect, &rows[index], index == selected);
            },
        );
    }

    fn draw_pages(&mut self, ui: &mut Ui, mut line: Rect) {
        let names = Page::ALL.map(|page| ui.tr(page.name()));
        let style = Style::new(SIZE_SMALL + 1.0).bold();
        let width = |name: &str| style.width(name) + SPACE_L;
        let scale = line.w / names.iter().map(|name| width(name)).sum::<f32>();
        for (page, name) in Page::ALL.into_iter().zip(&names) {
            let mut place = line.cut_left(width(name) * scale);
            if ui.clicked(place) {
                self.turn_to(page);
            }
            let is_lit = page == self.page || ui.hovers(place);
            let colour = if is_lit {
                theme::TEXT
            } else {
                theme::TEXT_FAINT
            };
            let rule = place.cut_bottom(3.0);
            ui.label(name, place, style.colour(colour).centre().middle());
            if page == self.page {
                ui.paint.rounded(rule, 1.5, theme::TEAL);
            }
        }
    }

    /// The step that the ghost is on, over the prompts.
    fn draw_bar(&self, ui: &mut Ui, workspace: &Workspace, mut bar: Rect) {
        let mut top = bar.cut_top(bar.h / 2.0);
        let everywhere = &crate::main_view::PROMPTS;
        ui.prompts(top.cut_right(ui.prompts_width(everywhere)), everywhere);
        let playback = self.seen().and_then(|chosen| chosen.playback.as_ref());
        if let Some((playback, index)) = playback.and_then(|it| Some((it, it.deed()?))) {
            let content = &workspace.draft().setup().content;
            let text = shell::sentence(ui.strings, content, &playback.deeds[index], true);
            let text = format!("{}/{}  {text}", index + 1, playback.deeds.len());
            ui.label(&text, top, Style::new(SIZE_LARGE).bold().middle());
        }
        let play = match playback.is_some_and(|it| it.is_playing()) {
            true => "analysis.prompt.pause",
            false => "analysis.prompt.play",
        };
        let mut prompts: Vec<(Action, &str)> = vec![
            (EditorAction::NEXT_ENTRY, "analysis.prompt.page"),
            (EditorAction::DOWN, "analysis.prompt.choose"),
        ];
        let step = (EditorAction::RIGHT, "analysis.prompt.step");
        prompts.extend(match self.page {
            Page::Roles => vec![(EditorAction::FLIP, "analysis.prompt.feature")],
            Page::Ways => vec![
                (EditorAction::PLACE, play),
                step,
                (EditorAction::FLIP, "actions.editor.record_way"),
            ],
            Page::DeadEnds => vec![(EditorAction::PLACE, play), step],
            Page::Edits => vec![
                (EditorAction::PLACE, "analysis.prompt.apply"),
                (EditorAction::FLIP, play),
                step,
            ],
        });
        if self.page == Page::Ways && workspace.draft().rest.intended.is_some() {
            prompts.push((EditorAction::ERASE, "analysis.prompt.forget"));
        }
        ui.prompts(bar, &prompts);
    }
}

fn draw_row(ui: &mut Ui, mut rect: Rect, row: &Row, is_selected: bool) {
    if is_selected {
        let plate = rect.inset_by(-SPACE_S, 1.0);
        ui.paint.rounded(plate, RADIUS, theme::RAISED);
        ui.paint.border(plate, RADIUS, 1.5, theme::TEAL);
    }
    let at = rect.cut_left(SPACE_L + SPACE).at(0.42, 0.5);
    match &row.finding {
        Finding::Role(found) => marks::role_badge(ui.paint, at, 7.5, found.role),
        Finding::DeadEnd(_) => marks::cross(ui.paint, at, 7.0),
        _ => ui.paint.circle(at, 4.5, row.colour),
    }
    let mut lines = rect.inset_by(0.0, SPACE_S);
    let title = lines.cut_top(lines.h * 0.55);
    ui.label(&row.title, title, Style::new(SIZE_BODY - 1.0).middle());
    let small = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT).middle();
    ui.label(&row.detail, lines, small);
}
