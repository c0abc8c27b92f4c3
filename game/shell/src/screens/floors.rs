//! Floor select: a card for each of a game's floors, grouped by Reality.

use engine::Problem;
use rules::{Floor, Setup, Standing};
use scene::picture;
use store::Game;
use ui::paint::{Rect, Vec2, arc, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L};
use ui::{Scroll, Ui};

use super::{Play, page};
use crate::{Context, Screen, Transition};

const COLUMNS: usize = 4;
const CARD_HEIGHT: f32 = 176.0;
const GROUP_HEADING: f32 = 36.0;

pub struct Floors {
    game: Game,
    game_key: String,
    floors: Vec<Result<Floor, Problem>>,
    keys: Vec<String>,
    scroll: Scroll,
    /// It was opened from the pause menu, so the floor that is chosen replaces that run.
    is_over_play: bool,
}

impl Floors {
    pub fn new(cx: &Context, game: Game) -> Self {
        Self {
            game_key: game.key(&cx.home),
            floors: (0..game.len()).map(|index| game.floor(index)).collect(),
            keys: game.floor_keys(),
            scroll: Scroll::default(),
            is_over_play: false,
            game,
        }
    }

    pub fn over_play(cx: &Context, game: Game) -> Self {
        Self {
            is_over_play: true,
            ..Self::new(cx, game)
        }
    }
}

impl Screen for Floors {
    fn name(&self) -> &'static str {
        "floors"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let area = page::open(
            ui,
            cx,
            ui.strings.authored(&self.game.name),
            page::CHOOSE_OR_BACK,
        );
        let progress = cx.progress.game(&self.game_key);
        let mut standings = progress.standings(&self.keys);
        let next = progress.resume(&self.keys);
        // `game_level` ignores locks, and Continue returns there, so that floor is no secret.
        if let Some(standing @ Standing::Locked) = standings.get_mut(next) {
            *standing = Standing::Open;
        }
        let realities = self
            .game
            .groups()
            .map(|(each, floors)| (&*each.name, floors));
        let mut groups = vec![("", 0..self.game.floors.len())];
        groups.extend(realities);
        groups.retain(|(_, floors)| !floors.is_empty());
        let heading = |name: &str| if name.is_empty() { 0.0 } else { GROUP_HEADING };
        let cards = |count: usize| count.div_ceil(COLUMNS) as f32 * (CARD_HEIGHT + SPACE_L);
        let height = groups
            .iter()
            .map(|(n, f)| heading(n) + cards(f.len()))
            .sum();
        let mut chosen = None;
        ui.scroll(area, &mut self.scroll, height, |ui, mut rest| {
            for (name, floors) in groups {
                let style = Style::new(SIZE_LARGE).bold().colour(theme::TEAL);
                ui.label(
                    ui.strings.authored(name),
                    rest.cut_top(heading(name)),
                    style,
                );
                let grid = rest.cut_top(cards(floors.len()));
                for (place, index) in floors.enumerate() {
                    if index == next && ui.age() == 0.0 {
                        ui.focus_next();
                    }
                    let rect = page::card(grid, COLUMNS, CARD_HEIGHT, place);
                    let response = ui.spot(rect);
                    if !rect.intersection(area).is_empty() {
                        let floor = self.floors[index].as_ref().ok();
                        draw_card(ui, rect, &cx.setup, (index, floor), standings[index]);
                    }
                    if response.focused {
                        ui.focus_ring(rect, RADIUS_L);
                    }
                    chosen = chosen.or(response.activated.then_some(index));
                }
            }
        });
        match chosen {
            Some(index) if standings[index] == Standing::Locked => {
                ui.warn(ui.tr("menu.locked_why"))
            }
            Some(index) => {
                ui.report(ui::Feedback::Confirmed);
                let game = self.game.clone();
                let play = Transition::replace_with(move |cx| Play::new(cx, game, index));
                return match self.is_over_play {
                    true => Transition::PopThen(Box::new(play)),
                    false => play,
                };
            }
            None => {}
        }
        Transition::pop_if(ui.back())
    }
}

fn draw_card(
    ui: &mut Ui,
    rect: Rect,
    setup: &Setup,
    (index, floor): (usize, Option<&Floor>),
    standing: Standing,
) {
    ui.panel(rect);
    let mut inside = rect.inset(SPACE + 2.0);
    let status = inside.cut_bottom(18.0);
    let title = inside.cut_bottom(28.0);
    let (text, colour) = match standing {
        _ if floor.is_none() => (ui.tr("menu.unreadable").into(), theme::CORAL),
        Standing::Locked => (ui.tr("menu.locked").into(), theme::TEXT_FAINT),
        Standing::Open => (ui.tr("menu.unsolved").into(), theme::TEXT_SOFT),
        Standing::Skipped => (ui.tr("menu.skipped").into(), theme::TEXT_SOFT),
        Standing::Won(record) => {
            let at_par = floor
                .and_then(|f| f.par)
                .is_some_and(|par| record.shifts <= par);
            let (mark, colour) = if at_par {
                ("★", theme::GOLD)
            } else {
                ("✓", theme::TEAL)
            };
            let shifts = ui.strings.count("play.shifts", record.shifts as usize);
            if record.pearl {
                ui.paint
                    .circle(status.at(1.0, 0.5) - vec2(6.0, 0.0), 6.0, theme::PAPER);
            }
            (
                format!("{mark} {} · {shifts}", page::clock(record.ticks)),
                colour,
            )
        }
    };
    ui.label(
        &text,
        status,
        Style::new(SIZE_SMALL).colour(colour).middle(),
    );
    let is_locked = standing == Standing::Locked;
    let name = format!(
        "{}  {}",
        index + 1,
        floor.map_or("", |floor| ui.strings.authored(&floor.name))
    );
    let colour = if is_locked {
        theme::TEXT_FAINT
    } else {
        theme::TEXT
    };
    ui.label(
        &name,
        title,
        Style::new(SIZE_BODY).bold().colour(colour).bottom(),
    );
    match floor.filter(|_| !is_locked) {
        Some(floor) => picture::thumbnail(ui.paint, inside, floor, setup),
        None => {
            ui.paint.rounded(inside, theme::RADIUS, theme::WELL);
            draw_padlock(ui, inside.centre());
        }
    }
}

fn draw_padlock(ui: &mut Ui, at: Vec2) {
    use std::f32::consts::{PI, TAU};
    let shackle = arc(at - vec2(0.0, 3.0), vec2(7.0, 10.0), PI, TAU, 12);
    ui.paint.path(&shackle, 3.5, theme::RAISED);
    let body = Rect::centred(at + vec2(0.0, 6.0), vec2(24.0, 19.0));
    ui.paint.rounded(body, 4.0, theme::RAISED);
}
