//! What is laid over a match: who is who, where to go, the standings and the countdown.

use std::f32::consts::PI;

use engine::{Point, TICKS_PER_SECOND};
use party::{Mode, Phase, Scores};

use super::sight::{ContestSight, Sight};
use super::words::{name_of, place_name};
use crate::board::Lens;
use crate::ease;
use crate::paint::{Rect, Rgba, Vec2, vec2};
use crate::screens::page;
use crate::text::Style;
use crate::theme::{
    self, RADIUS, RADIUS_L, SIZE_BODY, SIZE_HEADING, SIZE_LARGE, SIZE_SMALL, SIZE_TITLE, SPACE,
    SPACE_L, SPACE_S, SPACE_XL,
};
use crate::ui::{ROW, Ui};

const CLOCK_WIDTH: f32 = 120.0;
const MOST_CHIP_WIDTH: f32 = 220.0;
/// A diver that moved further than this many cells in a tick was carried, and is not drawn between.
const LONGEST_STEP: f32 = 2.0;
/// Ticks of waiting on another machine before the players are told.
const PATIENCE: u32 = 30;
/// Radians between the pins of divers on the starting line.
const PIN_SPREAD: f32 = 0.62;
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

impl Hud<'_> {
    /// Marks each diver, and the checkpoint that `viewer` makes for, in that player's view.
    pub fn mark(&self, ui: &mut Ui, lens: &Lens, viewer: usize) {
        let goal = self.scores.players.get(viewer).and_then(|score| score.goal);
        if let Some((at, _)) = goal {
            let (at, colour) = (lens.to_screen(at.to_vec2()), theme::PLAYERS[viewer]);
            let radius = lens.zoom() * (0.85 + 0.06 * (5.0 * ui.time).sin());
            ui.paint.glow(at, 1.8 * radius, colour.alpha(0.35));
            ui.paint.ring(at, radius, 0.1 * lens.zoom(), colour);
            point_beyond(ui, lens.rect(), at, colour, "⚑");
        }
        // The viewer's own comes last, and so on top.
        let others = (0..self.scores.players.len()).filter(|player| *player != viewer);
        others
            .chain([viewer])
            .for_each(|player| self.mark_diver(ui, lens, player, player == viewer));
    }

    fn mark_diver(&self, ui: &mut Ui, lens: &Lens, player: usize, is_viewer: bool) {
        let ContestSight {
            level,
            previous,
            between,
            ..
        } = self.contest;
        let (Some(diver), Some(before)) = (level.diver(player), previous.diver(player)) else {
            return;
        };
        let (from, to) = (before.position.to_vec2(), diver.position.to_vec2());
        let at = if from.distance(to) > LONGEST_STEP {
            to
        } else {
            from.lerp(to, *between)
        };
        let up = Point::along(diver.down.opposite(), engine::Fixed::ONE).to_vec2();
        let (centre, colour, is_it) = (
            lens.to_screen(at),
            theme::PLAYERS[player],
            self.scores.it == Some(player),
        );
        let up = (lens.to_screen(at + up) - centre).normalize_or_zero();
        let name = name_of(ui.strings, &self.sight.plan, player);
        let initial: String = name.chars().take(1).collect();
        let label = if is_it {
            ui.tr("party.it").to_string()
        } else {
            initial
        };
        if is_it {
            let radius = lens.zoom() * (0.72 + 0.06 * (9.0 * ui.time).sin());
            ui.paint
                .glow(centre, 1.9 * radius, theme::DANGER.alpha(0.4));
            ui.paint
                .ring(centre, radius, 0.09 * lens.zoom(), theme::DANGER);
        }
        let radius = (lens.zoom() * if is_viewer || is_it { 0.32 } else { 0.24 })
            .max(if is_viewer || is_it { 10.0 } else { 7.5 });
        // Divers that share a start would hide each other's pins.
        let fan = if self.scores.phase == Phase::Countdown && self.mode == Mode::Race {
            player as f32 - 1.5
        } else {
            0.0
        };
        let up = Vec2::from_angle(PIN_SPREAD * fan).rotate(up);
        let tip = centre + up * 0.62 * lens.zoom();
        draw_pin(ui, tip + up * 1.6 * radius, -up, radius, colour, &label);
        if self.mode == Mode::Tag {
            point_beyond(
                ui,
                lens.rect(),
                centre,
                if is_it { theme::DANGER } else { colour },
                &label,
            );
        }
    }

    /// What matters most to one player, in the corner of their view.
    pub fn draw_corner(&self, ui: &mut Ui, view: Rect, player: usize, is_split: bool) {
        let (Some(score), colour) = (self.scores.players.get(player), theme::PLAYERS[player])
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
            (Mode::Tag, true) => (ui.tr("party.you_are_it"), String::new()),
            (Mode::Tag, false) => (ui.tr("party.run"), String::new()),
        };
        let (big, small) = (
            Style::new(SIZE_LARGE).bold().middle().colour(theme::INK),
            Style::new(SIZE_BODY).bold().middle().colour(theme::INK),
        );
        let gap = if note.is_empty() {
            0.0
        } else {
            SPACE + SPACE_S
        };
        let width = big.width(&headline) + gap + small.width(&note) + SPACE_XL;
        let plate = Rect::new(view.x, view.y, width, ROW);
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
            let (disc, style) = (
                inside.cut_left(SPACE_XL).centre(),
                Style::new(SIZE_BODY).middle(),
            );
            ui.paint
                .circle(disc, SPACE_XL / 2.0, theme::PLAYERS[player]);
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

/// A disc with a letter on it, and a point toward `way`.
fn draw_pin(ui: &mut Ui, centre: Vec2, way: Vec2, radius: f32, colour: Rgba, label: &str) {
    let side = way.perp() * 0.75 * radius;
    let base = centre + way * 0.6 * radius;
    ui.paint.polygon(
        &[base + side, centre + way * 1.6 * radius, base - side],
        colour,
    );
    ui.paint.circle(centre, radius, colour);
    let style = Style::new(1.2 * radius)
        .bold()
        .centre()
        .middle()
        .colour(theme::INK);
    ui.paint
        .text(label, centre, style.fitted(label, 1.7 * radius));
}

/// If `target` lies outside the view, pins the view's edge on the way to it.
fn point_beyond(ui: &mut Ui, view: Rect, target: Vec2, colour: Rgba, label: &str) {
    if !view.contains(target) {
        let (inner, away) = (view.inset(SPACE_XL), target - view.centre());
        let share = (inner.size() / 2.0 / away.abs()).min_element();
        draw_pin(
            ui,
            view.centre() + away * share,
            away.normalize_or_zero(),
            SIZE_SMALL,
            colour,
            label,
        );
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
