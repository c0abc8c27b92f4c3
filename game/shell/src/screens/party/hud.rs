//! What is laid over a match: the clock, the standings and the countdown.

use std::f32::consts::PI;

use engine::TICKS_PER_SECOND;
use party::{Mode, Phase, Scores};
use rules::{Role, ThingRef};
use scene::colours;
use ui::paint::{Rect, Vec2, vec2};
use ui::text::Style;
use ui::theme::{
    self, RADIUS, RADIUS_L, SIZE_BODY, SIZE_HEADING, SIZE_LARGE, SIZE_SMALL, SIZE_TITLE, SPACE,
    SPACE_L, SPACE_S, SPACE_XL,
};
use ui::{ROW, Ui, ease};

use super::sight::{ContestSight, Sight};
use super::words::{name_of, place_name};
use crate::screens::page;

const CLOCK_WIDTH: f32 = 120.0;
const MOST_CHIP_WIDTH: f32 = 220.0;
/// Ticks of waiting on another machine before the players are told.
const PATIENCE: u32 = 30;
/// Seconds for which "Go!" stays.
const GO_SECONDS: f32 = 0.7;

pub(super) struct Hud<'a> {
    pub sight: &'a Sight,
    pub contest: &'a ContestSight,
    pub scores: &'a Scores,
    pub mode: Mode,
}

pub(super) fn time(ticks: i64) -> String {
    page::clock(ticks.clamp(0, u32::MAX.into()) as u32)
}

pub(super) fn points_text(ui: &Ui, points: i64) -> String {
    ui.strings.count("party.points", points.max(0) as usize)
}

impl Hud<'_> {
    /// What matters most to one player, in the corner of their view.
    pub fn draw_corner(&self, ui: &mut Ui, view: Rect, player: usize, is_split: bool) {
        let (Some(score), colour) = (self.scores.players.get(player), colours::PLAYERS[player])
        else {
            return;
        };
        if is_split {
            ui.paint.border(view, RADIUS_L, 3.0, colour);
        }
        let (headline, note) = match (self.mode, self.scores.it == Some(player)) {
            (Mode::Race, _) => (
                place_name(ui.strings, score.place),
                self.standing(ui, player),
            ),
            (Mode::Roundup, _) => {
                let level = &self.contest.level;
                let own = level.diver(player).map(|diver| diver.handle);
                let led = level.things(Role::Follower).filter(|it| it.leader() == own);
                let sum: i32 = led.map(ThingRef::counts_as).sum();
                (
                    ui.fill("party.shoal", &[("sum", &sum)]).into(),
                    self.standing(ui, player),
                )
            }
            (Mode::Tag, true) => (ui.tr("party.you_are_it"), String::new()),
            (Mode::Tag, false) => (ui.tr("party.run"), String::new()),
        };
        let big = Style::new(SIZE_LARGE).bold().middle().colour(theme::INK);
        let small = Style::new(SIZE_BODY).bold().middle().colour(theme::INK);
        let gap = if note.is_empty() {
            0.0
        } else {
            SPACE + SPACE_S
        };
        let width = big.width(&headline) + gap + small.width(&note) + SPACE_XL;
        // At the screen's edge, where the countdown in its middle cannot cover it.
        let is_on_right = view.x > ui.screen().centre().x;
        let left = if is_on_right {
            view.right() - width
        } else {
            view.x
        };
        let plate = Rect::new(left, view.y, width, ROW);
        ui.paint.rounded(plate, RADIUS_L, colour);
        let written = ui.paint.text(
            &headline,
            plate.at(0.0, 0.5) + vec2(SPACE_XL / 2.0, 0.0),
            big,
        );
        ui.paint
            .text(&note, vec2(written.right() + gap, plate.centre().y), small);
    }

    fn standing(&self, ui: &Ui, player: usize) -> String {
        let score = &self.scores.players[player];
        if let Some(points) = score.points {
            return points_text(ui, points);
        }
        match (score.time, score.lap.zip(self.scores.laps)) {
            (Some(ticks), _) => time(ticks),
            (None, Some((lap, laps))) => ui.fill("party.lap", &[("lap", &lap), ("laps", &laps)]),
            (None, None) => String::new(),
        }
    }

    /// The clock, with everyone's standing on either side of it.
    pub fn draw_bar(&self, ui: &mut Ui, bar: Rect) {
        let Scores {
            clock, deadline, ..
        } = *self.scores;
        let middle = Rect::centred(bar.centre(), vec2(CLOCK_WIDTH, bar.h));
        let is_urgent = deadline.is_some_and(|end| {
            self.mode == Mode::Race || end - clock < 10 * i64::from(TICKS_PER_SECOND)
        });
        let style = Style::new(SIZE_HEADING)
            .bold()
            .centre()
            .colour(if is_urgent { theme::GOLD } else { theme::TEXT });
        ui.fit(
            &time(deadline.map_or(clock, |end| end - clock.max(0))),
            middle,
            style,
        );

        let width = ((bar.w - CLOCK_WIDTH) / 4.0 - SPACE).min(MOST_CHIP_WIDTH);
        let on_left = self.scores.players.len().div_ceil(2);
        for (player, score) in self.scores.players.iter().enumerate() {
            let x = match player.checked_sub(on_left) {
                None => middle.x - (on_left - player) as f32 * (width + SPACE),
                Some(past) => middle.right() + SPACE + past as f32 * (width + SPACE),
            };
            let chip = Rect::new(x, bar.y, width, bar.h);
            ui.paint.rounded(chip, RADIUS, theme::PANEL);
            if self.scores.it == Some(player) {
                ui.paint.border(chip, RADIUS, 2.0, theme::DANGER);
            }
            let mut inside = chip.inset_by(SPACE, 0.0);
            let disc = inside.cut_left(SPACE_XL).centre();
            let style = Style::new(SIZE_BODY).middle();
            ui.paint
                .circle(disc, SPACE_XL / 2.0, colours::PLAYERS[player]);
            ui.paint.text(
                &score.place.to_string(),
                disc,
                style.bold().centre().colour(theme::INK),
            );
            inside.cut_left(SPACE);
            let standing = self.standing(ui, player);
            let right = inside.cut_right((style.width(&standing) + SPACE_S).min(inside.w / 2.0));
            ui.label(&standing, right, style.right().colour(theme::TEXT_SOFT));
            ui.label(
                &name_of(ui.strings, &self.sight.plan, player),
                inside,
                style.bold(),
            );
        }
    }
}

/// The countdown, the finish and the state of the line, across all the views.
pub(super) fn draw_notices(ui: &mut Ui, screen: Rect, contest: &ContestSight, scores: &Scores) {
    let seconds = (scores.clock as f32 + contest.between - 1.0) / TICKS_PER_SECOND as f32;
    let (words, age, opacity) = match scores.phase {
        Phase::Countdown => (
            (-seconds)
                .ceil()
                .min((-scores.clock as f32 / TICKS_PER_SECOND as f32).ceil())
                .to_string(),
            seconds.rem_euclid(1.0),
            1.0,
        ),
        Phase::Playing => (
            ui.tr("party.go").to_string(),
            seconds,
            ((1.0 - seconds / GO_SECONDS) * PI).clamp(0.0, 1.0),
        ),
        Phase::Over => (ui.tr("party.finish").to_string(), 1.0, 1.0),
    };
    if opacity > 0.0 {
        let style = Style::new(SIZE_TITLE)
            .bold()
            .centre()
            .middle()
            .colour(theme::INK);
        let plate = Rect::centred(
            Vec2::ZERO,
            vec2(style.width(&words) + 3.0 * SPACE_XL, 1.5 * SIZE_TITLE),
        );
        let swell = Vec2::splat(1.25 - 0.25 * ease::out(4.0 * age));
        ui.paint.faded(opacity, |painter| {
            painter.placed(screen.centre(), 0.0, swell, |painter| {
                painter.rounded(plate, SPACE_XL, theme::GOLD);
                painter.text(&words, Vec2::ZERO, style);
            });
        });
    }
    if contest.stalled > PATIENCE && !contest.is_over {
        let plate = Rect::centred(screen.at(0.5, 0.25), vec2(360.0, ROW + SPACE));
        ui.panel(plate);
        ui.fit(
            &ui.tr("party.waiting.others"),
            plate,
            Style::new(SIZE_BODY).bold().centre(),
        );
    }
    if let Some(ping) = contest.ping {
        let size = vec2(CLOCK_WIDTH / 2.0, SPACE_XL);
        let plate = Rect::centred(screen.max() - SPACE_L - size / 2.0, size);
        ui.paint.rounded(plate, RADIUS, theme::PANEL);
        let style = Style::new(SIZE_SMALL).centre().colour(theme::TEXT_SOFT);
        ui.fit(&ui.fill("party.ping", &[("ms", &ping)]), plate, style);
    }
}
