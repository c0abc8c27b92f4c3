//! Choosing a floor, by moving along the game's tower.

use engine::Action;
use rules::{Branch, Standing};
use session::Session;
use store::Game;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_HEADING, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};
use ui::{Feedback, MenuAction, ROW, Ui, ease};

use super::{Play, page};
use crate::tower_view::GameTower;
use crate::{Context, Screen, Transition};

const ROW_HEIGHT: f32 = 54.0;
/// How far a side floor's row is set in.
const ASIDE: f32 = 30.0;
const NUMBER_WIDTH: f32 = 52.0;
const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::ACCEPT, "ui.choose"),
    (MenuAction::NEXT_TAB, "menu.next_reality"),
    (MenuAction::BACK, "ui.back"),
];

pub struct Floors {
    tower: GameTower,
    chosen: usize,
    /// The floor in the middle of the list, which eases toward that.
    scroll: f32,
    /// It was opened from the pause menu, so the floor that is chosen replaces that run.
    is_over_play: bool,
}

impl Floors {
    pub fn new(cx: &Context, game: Game) -> Self {
        let tower = GameTower::new(cx, game);
        Self {
            chosen: tower.next,
            scroll: tower.next as f32,
            is_over_play: false,
            tower,
        }
    }

    pub fn over_play(cx: &Context, game: Game) -> Self {
        Self {
            is_over_play: true,
            ..Self::new(cx, game)
        }
    }

    fn steer(&mut self, ui: &mut Ui) {
        let by = page::steps(ui, MenuAction::UP, MenuAction::DOWN)
            + page::steps(ui, MenuAction::LEFT, MenuAction::RIGHT)
            - ui.input().wheel().round() as isize;
        let mut firsts = self.tower.game.groups().map(|(_, floors)| floors.start);
        let next = match page::steps(ui, MenuAction::PREVIOUS_TAB, MenuAction::NEXT_TAB) {
            0 => self.chosen.saturating_add_signed(by),
            1 => firsts
                .find(|first| *first > self.chosen)
                .unwrap_or(usize::MAX),
            _ => firsts
                .filter(|first| *first < self.chosen)
                .last()
                .unwrap_or(0),
        };
        let next = next.min(self.tower.floors.len().saturating_sub(1));
        if std::mem::replace(&mut self.chosen, next) != next {
            ui.report(Feedback::Moved);
        }
    }

    /// Returns whether the chosen floor was clicked. A click on another moves to it.
    fn draw_list(&mut self, ui: &mut Ui, list: Rect) -> bool {
        let reach = (list.h / ROW_HEIGHT / 2.0).max(1.0);
        let last = ((self.scroll + reach) as usize + 1).min(self.tower.floors.len());
        let mut is_clicked = false;
        for index in (self.scroll - reach).ceil().max(0.0) as usize..last {
            let away = index as f32 - self.scroll;
            let middle = list.centre() + vec2(0.0, away * ROW_HEIGHT);
            let rect = Rect::centred(middle, vec2(list.w, ROW_HEIGHT));
            if ui.clicked(rect) {
                is_clicked = std::mem::replace(&mut self.chosen, index) == index;
            }
            self.draw_row(ui, rect, index, (1.0 - (away / reach).powi(2)).max(0.0));
        }
        is_clicked
    }

    /// How many more pearls a secret floor takes.
    fn pearls_short(&self, index: usize) -> Option<usize> {
        let Branch::Side { pearls } = self.tower.game.branch_of(index) else {
            return None;
        };
        Some((pearls as usize).saturating_sub(self.tower.pearls)).filter(|short| *short > 0)
    }

    fn draw_row(&self, ui: &mut Ui, mut rect: Rect, index: usize, opacity: f32) {
        let floor = self.tower.floors[index].as_ref().ok();
        let standing = self.tower.standings[index];
        let left = rect.cut_left(page::Marker::ROOM);
        let is_locked = standing == Standing::Locked;
        let strength = opacity * if is_locked { 0.55 } else { 1.0 };
        let mut style = Style::new(SIZE_LARGE + 2.0)
            .colour(theme::PAPER.alpha(strength))
            .bottom();
        if index == self.chosen {
            page::Marker::default().draw(ui, left);
            style = style.bold();
        }
        let branch = self.tower.game.branch_of(index);
        if branch != Branch::Main {
            let fork = rect.cut_left(ASIDE).inset_by(SPACE, 0.0);
            let twig = [fork.min(), fork.at(0.0, 0.36), fork.at(1.0, 0.36)];
            ui.paint.path(&twig, 2.0, theme::GOLD.alpha(strength));
        }
        let mut title = rect.cut_top(0.56 * ROW_HEIGHT);
        let number = style.colour(theme::PAPER.alpha(0.7 * strength));
        ui.label(
            &(index + 1).to_string(),
            title.cut_left(NUMBER_WIDTH),
            number,
        );
        ui.label(
            floor.map_or("", |it| ui.strings.authored(&it.name)),
            title,
            style,
        );
        let (status, colour) = match standing {
            _ if floor.is_none() => (ui.tr("menu.unreadable").into(), theme::CORAL),
            Standing::Locked if let Some(pearls) = self.pearls_short(index) => {
                (ui.strings.count("menu.secret", pearls), theme::GOLD)
            }
            Standing::Locked | Standing::Open if branch != Branch::Main => {
                let key = if is_locked {
                    "menu.side_locked"
                } else {
                    "menu.side"
                };
                (ui.tr(key).into(), theme::GOLD)
            }
            Standing::Locked => (ui.tr("menu.locked").into(), theme::PAPER),
            Standing::Open => (ui.tr("menu.unsolved").into(), theme::PAPER),
            Standing::Skipped => (ui.tr("menu.skipped").into(), theme::PAPER),
            Standing::Won(record) => {
                let par = floor.and_then(|floor| floor.par);
                let (mark, colour) = match par.is_some_and(|par| record.shifts <= par) {
                    true => ("★", theme::GOLD),
                    false => ("✓", theme::PAPER),
                };
                let shifts = ui.strings.count("play.shifts", record.shifts as usize);
                let pearl = if record.pearl { " · ●" } else { "" };
                (
                    format!("{mark} {} · {shifts}{pearl}", page::clock(record.ticks)),
                    colour,
                )
            }
        };
        rect.cut_left(NUMBER_WIDTH);
        let small = Style::new(SIZE_SMALL).colour(colour.alpha(0.85 * strength));
        ui.label(&status, rect, small);
    }
}

impl Screen for Floors {
    fn name(&self) -> &'static str {
        "floors"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        self.steer(ui);
        self.scroll = ease::follow(self.scroll, self.chosen as f32, 0.08, ui.seconds);
        let mut free = self.tower.draw(ui, cx, self.chosen).inset_by(0.0, SPACE_L);
        let game = &self.tower.game;
        free.cut_top(SPACE_XL);
        let small = Style::new(SIZE_BODY).colour(theme::PAPER.alpha(0.78));
        let reality = game.reality_of(self.chosen).map(|it| &it.name);
        let above = reality.map_or("", |_| ui.strings.authored(&game.name));
        ui.label(above, free.cut_top(SPACE_XL), small);
        let heading = ui.strings.authored(reality.unwrap_or(&game.name));
        ui.label(
            heading,
            free.cut_top(ROW + SPACE),
            Style::new(SIZE_HEADING).bold(),
        );
        ui.prompts(free.cut_bottom(ROW + SPACE), PROMPTS);

        let is_asked = self.draw_list(ui, free.inset_by(0.0, SPACE_XL))
            | ui.input().pressed(MenuAction::ACCEPT);
        let index = self.chosen;
        match self.tower.standings.get(index).filter(|_| is_asked) {
            Some(Standing::Locked) if let Some(pearls) = self.pearls_short(index) => {
                ui.warn(ui.strings.count("menu.secret", pearls))
            }
            Some(Standing::Locked) => ui.warn(ui.tr("menu.locked_why")),
            Some(_) => {
                ui.report(Feedback::Confirmed);
                let game = self.tower.game.clone();
                let play =
                    Transition::replace_with(move |cx| Play::of(Session::new(cx, game, index)));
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
