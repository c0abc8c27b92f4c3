//! The ending: what the player has done in this game, and the credits.

use glam::Vec2;
use rules::Standing;
use rules::ids;
use rules::{Role, ThingRef};
use scene::looks;
use store::Game;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SIZE_HEADING, SIZE_LARGE, SIZE_SMALL, SPACE, SPACE_L};
use ui::{MenuAction, Music, Ui, ease};

use super::page;
use crate::{Context, Screen, Transition};

const CREDITS: [&str; 3] = ["made", "font", "built"];
const SHOAL: usize = 28;
const HEIGHT: f32 = 520.0;

pub struct Ending {
    game: Game,
    /// Each figure's key, how many were had, and how many there are.
    tallies: [(&'static str, usize, usize); 3],
    ticks: u32,
}

impl Ending {
    pub fn new(cx: &Context, game: Game) -> Self {
        let progress = cx.progress.game(&game.key(&cx.home));
        let mut tallies = ["solved", "at_par", "pearls"].map(|key| (key, 0, 0));
        let mut ticks = 0_u32;
        for (index, standing) in progress.standings(&game.floor_keys()).iter().enumerate() {
            let floor = game.floor(index).unwrap_or_default();
            let record = match standing {
                Standing::Won(record) => Some(record),
                _ => None,
            };
            let has_pearl = floor
                .things
                .iter()
                .any(|thing| ThingRef::of_entry(&cx.setup.kinds, thing).is(Role::Prize));
            let at_par = record.is_some_and(|record| Some(record.shifts) <= floor.par);
            let had = [record.is_some(), at_par, record.is_some_and(|r| r.pearl)];
            let offered = [true, floor.par.is_some(), has_pearl];
            for ((tally, had), offered) in tallies.iter_mut().zip(had).zip(offered) {
                tally.1 += usize::from(had && offered);
                tally.2 += usize::from(offered);
            }
            ticks = ticks.saturating_add(record.map_or(0, |record| record.ticks));
        }
        Self {
            game,
            tallies,
            ticks,
        }
    }

    fn draw_tallies(&self, ui: &mut Ui, row: Rect) {
        let offered = self.tallies.iter().filter(|(.., all)| *all > 0);
        let of = |done, all| ui.fill("menu.ending.of", &[("done", done), ("all", all)]);
        let mut figures: Vec<_> = offered
            .map(|(key, done, all)| (*key, of(done, all)))
            .collect();
        figures.push(("time", page::clock(self.ticks)));
        let row = Rect::centred(row.centre(), vec2(196.0 * figures.len() as f32, row.h));
        for (index, (key, figure)) in figures.iter().enumerate() {
            let mut card = ui.panel(page::card(row, figures.len(), row.h, index));
            let style = Style::new(SIZE_SMALL).colour(theme::TEXT_SOFT);
            ui.fit(
                &ui.tr(&format!("menu.ending.{key}")),
                card.cut_bottom(SPACE_L),
                style,
            );
            ui.fit(
                figure,
                card,
                Style::new(SIZE_HEADING).bold().colour(theme::GOLD),
            );
        }
    }
}

impl Screen for Ending {
    fn name(&self) -> &'static str {
        "ending"
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        ui.requests.music = Music::of(ids::MUSIC_ENDING);
        let page = page::sea(ui, cx);
        draw_shoal(ui, page::scenery_time(ui, cx));
        let mut area = Rect::centred(page.centre(), vec2(page.w, HEIGHT));
        let is_tower = self.game.location().stem() == Game::DEFAULT;
        let heading = ["menu.ending.own_heading", "menu.ending.heading"][usize::from(is_tower)];
        ui.fit(&ui.tr(heading), area.cut_top(64.0), Style::new(44.0).bold());
        let thanks = ui.fill("menu.ending.thanks", &[("game", &self.game.name)]);
        let style = Style::new(SIZE_LARGE).colour(theme::TEXT_SOFT);
        ui.fit(&thanks, area.cut_top(36.0), style);
        area.cut_top(SPACE_L + SPACE);
        self.draw_tallies(ui, area.cut_top(96.0));
        area.cut_top(2.0 * SPACE_L);
        for (index, part) in CREDITS.iter().enumerate() {
            let mut lines = area.cut_top(64.0);
            ui.faded(ease::smooth(ui.age() - 0.6 * index as f32), |ui| {
                let [heading, names] =
                    ["heading", "names"].map(|key| format!("menu.credits.{part}.{key}"));
                let style = Style::new(SIZE_SMALL).bold().colour(theme::TEAL);
                ui.fit(&ui.tr(&heading), lines.cut_top(20.0), style);
                ui.fit(&ui.tr(&names), lines.cut_top(24.0), Style::new(SIZE_BODY));
            });
        }
        let button = Rect::centred(area.centre(), vec2(260.0, 44.0));
        let leaves = ui.button(button, &ui.tr("menu.ending.title"));
        match leaves || ui.input().pressed(MenuAction::BACK) {
            true => Transition::ToTitle,
            false => Transition::Stay,
        }
    }
}

/// Every fish that was ever led to a gate, or as many as look like it, circling the page.
fn draw_shoal(ui: &mut Ui, time: f32) {
    let screen = ui.screen();
    for fish in (0..SHOAL).map(|index| index as f32) {
        let angle = 0.16 * time + fish * std::f32::consts::TAU / SHOAL as f32;
        let reach = screen.size() * (0.5 + 0.035 * (fish * 2.4 + 0.7 * time).sin());
        let way = Vec2::from_angle(angle);
        let heading = (way.perp() * reach).to_angle();
        let size = vec2(40.0, 40.0) * (1.0 + 0.25 * (fish * 1.7).sin());
        ui.paint
            .placed(screen.centre() + way * reach, heading, Vec2::ONE, |paint| {
                looks::fish_icon(paint, Rect::centred(Vec2::ZERO, size));
            });
    }
}
