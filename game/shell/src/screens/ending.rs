//! The end of a game: the whale if it has one, then what the player has done, the credits, and
//! what is left to come back for.

use rules::{Role, Standing, ThingRef, ids};
use store::Game;
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};
use ui::{MenuAction, Music, ROW, Ui, ease};

use super::{Floors, page};
use crate::story_view::StoryView;
use crate::tower_view::GameTower;
use crate::{Context, Screen, Transition};

const CREDITS: [&str; 3] = ["made", "font", "built"];
const WIDTH: f32 = 400.0;
const HEIGHT: f32 = 600.0;

pub struct Ending {
    game: Game,
    whale: Option<StoryView>,
    /// Each figure's key, how many were had, and how many there are.
    tallies: [(&'static str, usize, usize); 3],
    ticks: u32,
    fish: u32,
    /// Seconds since the credits began.
    age: f32,
}

impl Ending {
    /// After a tour, the whale is of every floor's fish.
    pub fn new(cx: &Context, game: Game, is_tour: bool) -> Self {
        let tower = GameTower::new(cx, game.clone());
        let mut tallies = ["solved", "at_par", "pearls"].map(|key| (key, 0, 0));
        let mut ticks = 0_u32;
        for (floor, standing) in tower.floors.iter().zip(&tower.standings) {
            let Ok(floor) = floor else { continue };
            let record = match standing {
                Standing::Won(record) => Some(record),
                _ => None,
            };
            let is_prize = |thing| ThingRef::of_entry(&cx.setup.kinds, thing).is(Role::Prize);
            let at_par = record.is_some_and(|record| Some(record.shifts) <= floor.par);
            let had = [record.is_some(), at_par, record.is_some_and(|r| r.pearl)];
            let offered = [true, floor.par.is_some(), floor.things.iter().any(is_prize)];
            for ((tally, had), offered) in tallies.iter_mut().zip(had).zip(offered) {
                tally.1 += usize::from(had && offered);
                tally.2 += usize::from(offered);
            }
            ticks = ticks.saturating_add(record.map_or(0, |record| record.ticks));
        }
        let fish = if is_tour {
            tower.fish_before(game.len())
        } else {
            tower.fish
        };
        Self {
            whale: game.has_whale.then(|| StoryView::of_whale(cx, &game, fish)),
            age: 0.0,
            game,
            tallies,
            ticks,
            fish,
        }
    }

    fn draw_tallies(&self, ui: &mut Ui, area: &mut Rect) {
        let offered = self.tallies.iter().filter(|(.., all)| *all > 0);
        let of = |done, all| ui.fill("menu.ending.of", &[("done", done), ("all", all)]);
        let mut figures: Vec<_> = offered
            .map(|(key, done, all)| (*key, of(done, all)))
            .collect();
        figures.extend(self.whale.as_ref().map(|_| ("fish", self.fish.to_string())));
        figures.push(("time", page::clock(self.ticks)));
        for (key, figure) in figures {
            let row = area.cut_top(SPACE_XL);
            let style = Style::new(SIZE_BODY).middle();
            ui.label(&ui.tr(&format!("menu.ending.{key}")), row, style);
            ui.label(&figure, row, style.right().bold().colour(theme::GOLD));
        }
    }

    fn draw_credits(&self, ui: &mut Ui, area: &mut Rect) {
        for (index, part) in CREDITS.iter().enumerate() {
            let [heading, names] =
                ["heading", "names"].map(|key| ui.tr(&format!("menu.credits.{part}.{key}")));
            let small = Style::new(SIZE_SMALL);
            let title = area.cut_top(small.line_height());
            let lines = area.cut_top(small.measure(&names, area.w).y + SPACE);
            ui.faded(ease::smooth(self.age - 0.6 * index as f32), |ui| {
                ui.label(&heading, title, small.bold().colour(theme::TEAL));
                ui.paint.paragraph(&names, lines, small);
            });
        }
    }
}

impl Screen for Ending {
    fn name(&self) -> &'static str {
        match self.whale.as_ref().is_none_or(StoryView::is_over) {
            true => "ending",
            false => "story",
        }
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let mut panel = Rect::centred(ui.screen().centre(), glam::vec2(WIDTH, HEIGHT));
        if let Some(whale) = &mut self.whale {
            whale.frame(ui, cx);
            if !whale.is_over() {
                return Transition::Stay;
            }
            panel.x = SPACE_XL;
        } else {
            ui.requests.music = Music::of(ids::MUSIC_ENDING);
            page::sea(ui, cx);
        }
        self.age += ui.seconds;
        let mut area = ui.panel(panel);
        let thanks = ui.fill("menu.ending.thanks", &[("game", &self.game.name)]);
        let heading = Style::new(SIZE_HEADING).bold();
        let height = heading.measure(&thanks, area.w).y + SPACE_L;
        ui.paint.paragraph(&thanks, area.cut_top(height), heading);
        self.draw_tallies(ui, &mut area);
        area.cut_top(SPACE_L);
        self.draw_credits(ui, &mut area);

        let mut buttons = area.cut_bottom(ROW + SPACE);
        let [(_, solved, floors), ..] = self.tallies;
        let left = match floors - solved {
            0 => ui.tr("menu.ending.all_solved").into(),
            left => ui.strings.count("menu.ending.left", left),
        };
        let note = Style::new(SIZE_BODY).colour(theme::GOLD).bottom();
        ui.paint.paragraph(&left, area.inset_by(0.0, SPACE_L), note);
        let leaves = ui.button(
            buttons.cut_left((buttons.w - SPACE) / 2.0),
            &ui.tr("menu.ending.title"),
        );
        buttons.cut_left(SPACE);
        if ui.button(buttons, &ui.tr("menu.floors")) {
            return Transition::replace(Floors::new(cx, self.game.clone()));
        }
        match leaves || ui.input().pressed(MenuAction::BACK) {
            true => Transition::ToTitle,
            false => Transition::Stay,
        }
    }
}
