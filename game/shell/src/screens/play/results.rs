//! The card that shows a won floor's time, shifts against par, and pearl.
//!
//! It leaves by itself, so that a player in their stride need press nothing.

use engine::Action;
use rules::{Level, Record};
use session::{Command, Phase, PlayAction, Purpose, Results};
use ui::paint::{Rect, Rgba, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L, SPACE_S};
use ui::{MenuAction, Ui, ease};

use super::{Play, hud};
use crate::screens::page;
use crate::{Context, Transition};

/// Seconds that are the gate's own, and at which the next floor follows.
const CEREMONY: f32 = 0.6;
const STAY: f32 = 3.6;
const FIGURE_WIDTH: f32 = 176.0;
const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::ACCEPT, "play.results.next"),
    (PlayAction::RESTART, "play.results.again"),
    (PlayAction::REWIND, "play.results.watch"),
    (PlayAction::HINT, "play.save_replay"),
    (PlayAction::MENU, "play.results.hold"),
];

const HOLDING: [Action; 3] = [PlayAction::MENU, PlayAction::REWIND, PlayAction::HINT];

#[derive(Default)]
pub(super) struct ResultsCard {
    /// Seconds since the floor was won.
    age: f32,
    /// It stays until the player goes on.
    is_held: bool,
}

impl Play {
    pub(super) fn results(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let (Phase::Won(results), Some(attempt)) = (self.session.phase(), self.session.attempt())
        else {
            return Transition::Stay;
        };
        let input = ui.input();
        let [_, middle, foot] = hud::layout(ui.screen());
        let pace = match self.session.purpose() {
            Purpose::Watch(playback) => playback.speed(),
            _ => 1.0,
        };
        let card = &mut self.card;
        card.age += ui.seconds * pace;
        card.is_held |= HOLDING.iter().any(|action| input.pressed(*action));
        card.draw(ui, middle, results, &attempt.level);
        let prompts = &PROMPTS[..PROMPTS.len() - usize::from(card.is_held)];
        ui.prompts(foot.inset_by(0.0, SPACE_L), prompts);
        if input.pressed(MenuAction::ACCEPT) || (card.age > STAY && !card.is_held) {
            self.session.act(cx, Command::GoOn);
        } else if input.pressed(PlayAction::REWIND) {
            return self.watch_run(ui, cx);
        } else if input.pressed(PlayAction::HINT) {
            self.save_replay(ui, cx);
        } else if input.pressed(PlayAction::RESTART) {
            self.session.act(cx, Command::Reload);
        }
        Transition::Stay
    }
}

/// Each figure's name, its value, and a remark in its colour.
fn figures(ui: &Ui, results: &Results, level: &Level) -> Vec<(&'static str, String, String, Rgba)> {
    let Record {
        ticks,
        shifts,
        pearl,
    } = results.record;
    let praise = theme::GOLD;
    let plain = theme::TEXT_SOFT;
    let (time, time_colour) = match results.best_before.map(|best| best.ticks) {
        Some(best) if ticks < best => (ui.tr("play.results.new_best").into(), praise),
        Some(best) => (
            ui.fill("play.results.best", &[("time", &page::clock(best))]),
            plain,
        ),
        None => (String::new(), plain),
    };
    let (against_par, par_colour) = match results.par {
        Some(par) if shifts <= par => (ui.fill("play.results.at_par", &[("par", &par)]), praise),
        Some(par) => (ui.fill("play.results.par", &[("par", &par)]), plain),
        None => (String::new(), plain),
    };
    let mut figures = vec![
        ("play.results.time", page::clock(ticks), time, time_colour),
        (
            "play.results.shifts",
            shifts.to_string(),
            against_par,
            par_colour,
        ),
    ];
    figures.truncate(1 + usize::from(level.diver(0).is_some()));
    if level.pearls().1 > 0 {
        let (mark, key, colour) = match pearl {
            true => ("●", "play.results.found", praise),
            false => ("○", "play.results.missed", plain),
        };
        figures.push(("play.results.pearl", mark.into(), ui.tr(key).into(), colour));
    }
    figures
}

impl ResultsCard {
    fn draw(&self, ui: &mut Ui, within: Rect, results: &Results, level: &Level) {
        let figures = figures(ui, results, level);
        let arrived = ease::out((self.age - CEREMONY) * 4.0);
        let centre = within.centre() + vec2(0.0, 24.0 * (1.0 - arrived));
        let card = Rect::centred(
            centre,
            vec2(FIGURE_WIDTH * figures.len().max(2) as f32 + 32.0, 188.0),
        );
        ui.faded(arrived, |ui| {
            let mut inside = ui.panel(card);
            ui.paint.border(card, RADIUS_L, 2.0, theme::GOLD);
            let heading = Style::new(SIZE_HEADING).bold();
            ui.fit(
                &ui.tr("play.results.title"),
                inside.cut_top(40.0),
                heading.colour(theme::GOLD),
            );
            let bar = inside.cut_bottom(SPACE_S);
            if !self.is_held {
                ui.progress_bar(bar, (self.age - CEREMONY) / (STAY - CEREMONY), theme::TEAL);
            }
            let width = inside.w / figures.len() as f32;
            for (name, value, remark, colour) in figures {
                let mut column = inside.cut_left(width).inset_by(0.0, SPACE + SPACE_S);
                let small = Style::new(SIZE_SMALL).bold();
                ui.fit(
                    &ui.tr(name),
                    column.cut_top(20.0),
                    small.colour(theme::TEXT_SOFT),
                );
                ui.fit(&remark, column.cut_bottom(20.0), small.colour(colour));
                ui.fit(&value, column, heading);
            }
        });
    }
}
