//! Pins in one player's view of a match: who is who, who is it, and where to go.

use engine::Point;
use party::{Mode, Phase};
use scene::board::Lens;
use scene::colours;
use ui::Ui;
use ui::paint::{Rect, Rgba, Vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_SMALL, SPACE_XL};

use super::hud::Hud;
use super::sight::ContestSight;
use super::words::name_of;

/// A diver that moved further than this many cells in a tick was carried, and is not drawn between.
const LONGEST_STEP: f32 = 2.0;
/// Radians between the pins of divers on the starting line.
const PIN_SPREAD: f32 = 0.62;

impl Hud<'_> {
    /// Marks each diver, and the checkpoint that `viewer` makes for, in that player's view.
    pub fn mark(&self, ui: &mut Ui, lens: &Lens, viewer: usize) {
        let goal = self.scores.players.get(viewer).and_then(|score| score.goal);
        if let Some((at, _)) = goal {
            let at = lens.to_screen(at.to_vec2());
            let colour = colours::PLAYERS[viewer];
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
        let from = before.position.to_vec2();
        let to = diver.position.to_vec2();
        let at = if from.distance(to) > LONGEST_STEP {
            to
        } else {
            from.lerp(to, *between)
        };
        let up = Point::along(diver.down.opposite(), engine::Fixed::ONE).to_vec2();
        let centre = lens.to_screen(at);
        let colour = colours::PLAYERS[player];
        let is_it = self.scores.it == Some(player);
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
        let inner = view.inset(SPACE_XL);
        let away = target - view.centre();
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
