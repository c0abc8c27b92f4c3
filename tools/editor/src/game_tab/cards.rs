//! The floors as cards with thumbnails and verdicts, under their Realities.

use scene::picture;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{Scroll, Ui};

use super::drag::CardDrag;
use super::layout::{CardLayout, HEADING_HEIGHT};
use crate::canvas::is_click;
use crate::history::Timeline;
use crate::project::generate;
use crate::tab::Workspace;
use crate::{EditorAction, panel};

#[derive(Default)]
pub struct Cards {
    scroll: Scroll,
    /// The selection that was last scrolled to.
    shown: Option<usize>,
    drag: Option<CardDrag>,
}

impl Cards {
    pub fn drop_what_is_carried(&mut self) {
        self.drag = None;
    }

    pub fn frame(&mut self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect, has_keys: bool) {
        let game = workspace.project.document().game().clone();
        let places = CardLayout::of(&game, rect.w - SPACE_L);
        if has_keys {
            take_keys(ui, workspace, &places);
        }
        let mut nudge = self
            .drag
            .as_ref()
            .map_or(0.0, |drag| drag.scrolling(ui, rect));
        let shown = &mut self.shown;
        let drag = &mut self.drag;
        ui.scroll(rect, &mut self.scroll, places.height, |ui, whole| {
            let on_screen = |place: &Rect| place.moved(whole.min());
            for (reality, place) in game.realities.iter().zip(&places.headings) {
                let style = Style::new(SIZE_BODY).bold().colour(theme::TEXT_SOFT);
                ui.label(&reality.name, on_screen(place), style);
            }
            let selected = workspace.project.document().selected();
            if let Some(place) = places
                .cards
                .get(selected)
                .filter(|_| shown.replace(selected) != Some(selected))
            {
                let place = on_screen(place);
                nudge = (place.bottom() - rect.bottom()).max(0.0)
                    + (place.y - HEADING_HEIGHT - rect.y).min(0.0);
            }
            let mut reviewed = None;
            for (index, (path, place)) in game
                .paths()
                .zip(places.cards.iter().map(on_screen))
                .enumerate()
            {
                if place.intersection(rect).is_empty() {
                    continue;
                }
                if ui.clicked(place) {
                    *drag = Some(CardDrag::new(ui.pointer(), index == selected));
                    workspace.project.look(|at| *at = index);
                }
                card(ui, workspace, place, (index, path), &mut reviewed);
            }
            workspace.project.document_mut().pause_reviews(reviewed);
            drag.take_if(|drag| !drag.frame(ui, workspace, &places, whole));
        });
        self.scroll.nudge(nudge);
    }
}

fn take_keys(ui: &mut Ui, workspace: &mut Workspace, places: &CardLayout) {
    let selected = workspace.project.document().selected();
    for action in [
        EditorAction::LEFT,
        EditorAction::RIGHT,
        EditorAction::UP,
        EditorAction::DOWN,
    ] {
        if let Some(next) = places
            .beside(selected, action)
            .filter(|_| ui.input().repeated(action))
        {
            workspace.project.look(|at| *at = next);
        }
    }
    if !is_click(ui) && workspace.wants(ui, EditorAction::PLACE) {
        workspace.ask(EditorAction::EDIT_FLOOR);
    }
    if !is_click(ui) && workspace.wants(ui, EditorAction::ERASE) {
        workspace.edit_game(ui, |project| generate::remove(project, selected));
    }
}

/// Floors are reviewed one at a time, so the first that needs it puts its path in `reviewed`.
fn card<'a>(
    ui: &mut Ui,
    workspace: &mut Workspace,
    rect: Rect,
    (index, path): (usize, &'a str),
    reviewed: &mut Option<&'a str>,
) {
    let project = workspace.project.document_mut();
    let is_start = index == project.game().start_level;
    ui.paint.rounded(
        rect,
        RADIUS_L,
        theme::PANEL.mix(theme::RAISED, 0.5 * f32::from(ui.hovers(rect))),
    );
    if index == project.selected() {
        ui.focus_ring(rect, RADIUS_L);
    }
    let mut inside = rect.inset(SPACE + 2.0);
    let verdict_line = inside.cut_bottom(16.0);
    let name_line = inside.cut_bottom(24.0);
    inside.cut_bottom(SPACE_S);
    let small = Style::new(SIZE_SMALL).middle();
    let (name, is_unsaved) = match project.fetch(path) {
        Ok(floor) => {
            if reviewed.is_none() {
                floor.review(&workspace.palette, ui.seconds);
                *reviewed = (!floor.reviewer.is_done()).then_some(path);
            }
            let document = floor.snapshot();
            picture::thumbnail(ui.paint, inside, &document, floor.draft().setup());
            let (verdict, colour) = floor.reviewer.chip(ui.strings);
            ui.label(&verdict, verdict_line, small.colour(colour));
            (floor.name(), floor.history.is_unsaved())
        }
        Err(problem) => {
            ui.clipped(inside, |ui| {
                ui.paint
                    .paragraph(&problem.cause, inside, small.colour(theme::CORAL))
            });
            (path.into(), false)
        }
    };
    let name = format!("{}  {name}", index + 1);
    panel::title(ui, &name, is_unsaved, name_line, SIZE_BODY);
    if is_start {
        ui.chip(
            Rect::new(rect.x + SPACE_S, rect.y + SPACE_S, 62.0, 22.0),
            &ui.tr("editor.game.start"),
            theme::GOLD,
        );
    }
}
