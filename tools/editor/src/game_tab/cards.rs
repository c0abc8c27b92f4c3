//! The floors as cards with thumbnails and verdicts, under their Realities.

use scene::picture;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{Scroll, Ui};

use super::carry::Carry;
use super::places::{HEADING_HEIGHT, Places};
use crate::canvas::is_click;
use crate::history::Timeline;
use crate::project::generate;
use crate::tab::Bench;
use crate::{EditorAction, panel};

#[derive(Default)]
pub struct Cards {
    scroll: Scroll,
    /// The selection that was last scrolled to.
    shown: Option<usize>,
    carry: Option<Carry>,
}

impl Cards {
    pub fn drop_what_is_carried(&mut self) {
        self.carry = None;
    }

    pub fn frame(&mut self, ui: &mut Ui, bench: &mut Bench, rect: Rect, has_keys: bool) {
        let game = bench.project.document().game().clone();
        let places = Places::of(&game, rect.w - SPACE_L);
        if has_keys {
            take_keys(ui, bench, &places);
        }
        let mut nudge = self
            .carry
            .as_ref()
            .map_or(0.0, |carry| carry.scrolling(ui, rect));
        let (shown, carry) = (&mut self.shown, &mut self.carry);
        ui.scroll(rect, &mut self.scroll, places.height, |ui, whole| {
            let on_screen = |place: &Rect| place.moved(whole.min());
            for (reality, place) in game.realities.iter().zip(&places.headings) {
                let style = Style::new(SIZE_BODY).bold().colour(theme::TEXT_SOFT);
                ui.label(&reality.name, on_screen(place), style);
            }
            let selected = bench.project.document().selected();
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
                    *carry = Some(Carry::new(ui.pointer(), index == selected));
                    bench.project.look(|at| *at = index);
                }
                card(ui, bench, place, (index, path), &mut reviewed);
            }
            bench.project.document_mut().pause_reviews(reviewed);
            carry.take_if(|carry| !carry.frame(ui, bench, &places, whole));
        });
        self.scroll.nudge(nudge);
    }
}

fn take_keys(ui: &mut Ui, bench: &mut Bench, places: &Places) {
    let selected = bench.project.document().selected();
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
            bench.project.look(|at| *at = next);
        }
    }
    if !is_click(ui) && bench.wants(ui, EditorAction::PLACE) {
        bench.ask(EditorAction::EDIT_FLOOR);
    }
    if !is_click(ui) && bench.wants(ui, EditorAction::ERASE) {
        bench.edit_game(ui, |project| generate::remove(project, selected));
    }
}

/// Floors are reviewed one at a time, so the first that needs it puts its path in `reviewed`.
fn card<'a>(
    ui: &mut Ui,
    bench: &mut Bench,
    rect: Rect,
    (index, path): (usize, &'a str),
    reviewed: &mut Option<&'a str>,
) {
    let project = bench.project.document_mut();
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
    let (verdict_line, name_line) = (inside.cut_bottom(16.0), inside.cut_bottom(24.0));
    inside.cut_bottom(SPACE_S);
    let small = Style::new(SIZE_SMALL).middle();
    let (name, is_unsaved) = match project.fetch(path) {
        Ok(floor) => {
            if reviewed.is_none() {
                floor.review(&bench.palette, ui.seconds);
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
