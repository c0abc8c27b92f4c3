//! The floors as cards with thumbnails and verdicts, under their Realities. A card can be dragged.

use engine::Action;
use store::Game;
use view::paint::{Rect, Vec2, vec2};
use view::picture;
use view::text::Style;
use view::theme::{self, RADIUS_L, SIZE_BODY, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use view::ui::{Scroll, Ui};

use crate::canvas::is_click;
use crate::project::generate::{self, place_of};
use crate::tab::Bench;

const LEAST_WIDTH: f32 = 190.0;
const CARD_HEIGHT: f32 = 160.0;
const HEADING_HEIGHT: f32 = 30.0;
/// Units that the mouse must travel before a press becomes a drag.
const DRAG_DISTANCE: f32 = 12.0;

#[derive(Default)]
pub struct Cards {
    scroll: Scroll,
    /// The selection that was last scrolled to.
    shown: Option<usize>,
    /// Where the selected card was pressed, and whether it was selected before that.
    pressed: Option<(Vec2, bool)>,
}

/// Where everything lies, from the top left of the list.
#[derive(Default)]
struct Places {
    cards: Vec<Rect>,
    /// One for each Reality.
    headings: Vec<Rect>,
    height: f32,
}

impl Places {
    fn of(game: &Game, width: f32) -> Self {
        let columns = ((width + SPACE_L) / (LEAST_WIDTH + SPACE_L)).max(1.0) as usize;
        let pitch = vec2((width + SPACE_L) / columns as f32, CARD_HEIGHT + SPACE_L);
        let mut places = Self::default();
        let counts = game.realities.iter().map(|reality| reality.floors.len());
        for (group, count) in [game.floors.len()].into_iter().chain(counts).enumerate() {
            if group > 0 {
                places
                    .headings
                    .push(Rect::new(0.0, places.height, width, HEADING_HEIGHT));
                places.height += HEADING_HEIGHT;
            }
            for n in 0..count {
                let at = pitch * vec2((n % columns) as f32, (n / columns) as f32);
                places.cards.push(Rect::new(
                    at.x,
                    places.height + at.y,
                    pitch.x - SPACE_L,
                    CARD_HEIGHT,
                ));
            }
            places.height += count.div_ceil(columns) as f32 * pitch.y;
        }
        places
    }

    /// The card that a cursor key leads to.
    fn beside(&self, from: usize, action: Action) -> Option<usize> {
        let here = self.cards.get(from)?.centre();
        let toward = |way: f32| {
            let ahead =
                (0..self.cards.len()).filter(|n| (self.cards[*n].centre().y - here.y) * way > 1.0);
            ahead.min_by_key(|n| (self.cards[*n].centre() - here).abs().dot(vec2(1.0, 16.0)) as i32)
        };
        match action {
            Action::CursorLeft => from.checked_sub(1),
            Action::CursorRight => Some(from + 1),
            Action::CursorUp => toward(-1.0),
            _ => toward(1.0),
        }
    }
}

impl Cards {
    pub fn drop_what_is_carried(&mut self) {
        self.pressed = None;
    }

    pub fn frame(&mut self, ui: &mut Ui, bench: &mut Bench, rect: Rect, has_keys: bool) {
        let game = bench.project.document().game().clone();
        let places = Places::of(&game, rect.w - SPACE_L);
        if has_keys {
            take_keys(ui, bench, &places);
        }
        let mut nudge = 0.0;
        let (shown, pressed) = (&mut self.shown, &mut self.pressed);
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
            let mut is_reviewing = false;
            for (index, (path, place)) in game
                .paths()
                .zip(places.cards.iter().map(on_screen))
                .enumerate()
            {
                if place.intersection(rect).is_empty() {
                    continue;
                }
                if ui.clicked(place) {
                    *pressed = Some((ui.pointer(), index == selected));
                    bench.project.look(|at| *at = index);
                }
                card(ui, bench, place, (index, path), &mut is_reviewing);
            }
            let cards = places.cards.iter().map(on_screen);
            let headings = places.headings.iter().map(on_screen);
            drag(
                ui,
                bench,
                pressed,
                (&cards.collect::<Vec<_>>(), &headings.collect::<Vec<_>>()),
            );
        });
        self.scroll.nudge(nudge);
    }
}

fn take_keys(ui: &mut Ui, bench: &mut Bench, places: &Places) {
    let selected = bench.project.document().selected();
    for action in [
        Action::CursorLeft,
        Action::CursorRight,
        Action::CursorUp,
        Action::CursorDown,
    ] {
        if let Some(next) = places
            .beside(selected, action)
            .filter(|_| ui.input().repeated(action))
        {
            bench.project.look(|at| *at = next);
        }
    }
    if !is_click(ui) && bench.wants(ui, Action::Place) {
        bench.ask(Action::EditFloor);
    }
    if !is_click(ui) && bench.wants(ui, Action::Erase) {
        bench.edit_game(ui, |project| generate::remove(project, selected));
    }
}

/// Moves the selected floor to where it is dropped. A second click on it opens it.
fn drag(
    ui: &mut Ui,
    bench: &mut Bench,
    pressed: &mut Option<(Vec2, bool)>,
    (cards, headings): (&[Rect], &[Rect]),
) {
    let Some((from, was_selected)) = *pressed else {
        return;
    };
    let (game, selected) = (
        bench.project.document().game(),
        bench.project.document().selected(),
    );
    let has_moved = from.distance(ui.pointer()) > DRAG_DISTANCE;
    let on_card = cards
        .iter()
        .position(|card| ui.hovers(*card))
        .map(|at| (cards[at], place_of(game, at)));
    let on_heading = headings
        .iter()
        .position(|each| ui.hovers(*each))
        .map(|at| (headings[at], (at + 1, 0)));
    let target = on_card.or(on_heading).filter(|_| has_moved);
    if let Some((rect, _)) = target {
        crate::canvas::marching_border(ui, rect);
    }
    if !ui.input().held(Action::Place) {
        *pressed = None;
        if let Some((_, (group, place))) = target {
            bench.edit_game(ui, |project| {
                generate::regroup(project, selected, group, place)
            });
        } else if was_selected && !has_moved {
            bench.ask(Action::EditFloor);
        }
    }
}

/// Floors are reviewed one at a time, so `is_reviewing` is set by the first that needs it.
fn card(
    ui: &mut Ui,
    bench: &mut Bench,
    rect: Rect,
    (index, path): (usize, &str),
    is_reviewing: &mut bool,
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
    let name = match project.fetch(path) {
        Ok(floor) => {
            if !*is_reviewing {
                floor.review(&bench.palette, ui.seconds);
                *is_reviewing = !floor.reviewer.is_done();
            }
            let document = floor.snapshot();
            picture::thumbnail(ui.paint, inside, &document, floor.draft().setup());
            let (verdict, colour) = floor.reviewer.chip(ui.strings);
            ui.label(&verdict, verdict_line, small.colour(colour));
            crate::screen::title_of(floor)
        }
        Err(problem) => {
            ui.clipped(inside, |ui| {
                ui.paint
                    .paragraph(&problem.cause, inside, small.colour(theme::CORAL))
            });
            path.into()
        }
    };
    ui.label(
        &format!("{}  {name}", index + 1),
        name_line,
        Style::new(SIZE_BODY).bold().middle(),
    );
    if is_start {
        ui.chip(
            Rect::new(rect.x + SPACE_S, rect.y + SPACE_S, 62.0, 22.0),
            &ui.tr("editor.game.start"),
            theme::GOLD,
        );
    }
}
