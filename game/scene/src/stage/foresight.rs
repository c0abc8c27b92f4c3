//! What the sea is about to do, drawn faintly over the floor. The rules' own forecast is all that
//! it goes by, so it knows no kind of thing.

use engine::Cell;
use rules::{Fate, Forecast, Level, Split, Trial};
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::{ease, theme};

use super::reading::BetweenTicks;
use super::scripted::ScriptDrawing;
use crate::board::{THING_DEPTH, centre_of};
use crate::colours;
use crate::looks::{BoardView, DrawnThing, Layer, signed};

/// The level is looked at no more often than this, in seconds.
const GLANCE: f32 = 0.1;
const FADE_SECONDS: f32 = 0.25;
const GHOST_OPACITY: f32 = 0.4;
/// Where a thing that changes in its place shows what it will be, and how small.
const INSET_AT: Vec2 = vec2(0.46, -0.46);
const INSET_SCALE: f32 = 0.45;
const MOST_TURNED: usize = 1024;

#[derive(Default)]
pub(super) struct Foresight {
    forecast: Forecast,
    /// What the scripts would draw after the tide.
    scripted: ScriptDrawing,
    /// The key of the moment that it is for.
    key: Option<u64>,
    since_glance: f32,
    opacity: f32,
}

impl Foresight {
    /// It shows only while the stage `is_calm`, with nothing still acting out the last tide.
    pub fn follow(&mut self, level: &Level, player: usize, step: f32, is_calm: bool) {
        let is_shown = is_calm && level.can_be_forecast();
        self.opacity = match is_shown {
            true => ease::approach(self.opacity, 1.0, step / FADE_SECONDS),
            false => 0.0,
        };
        if !is_shown {
            self.key = None;
            return;
        }
        self.since_glance += step;
        // In the air the diver has no shift to make, and what it last saw still stands.
        let is_airborne = level
            .diver(player)
            .is_some_and(|it| !it.grounded && !it.is_at_rest());
        if self.key.is_some() && (self.since_glance < GLANCE || is_airborne) {
            return;
        }
        self.since_glance = 0.0;
        let key = level.key();
        if self.key.replace(key) != Some(key) {
            self.forecast = level.forecast(player);
            let after = self
                .forecast
                .tide
                .as_ref()
                .map(|it| BetweenTicks::at(&it.after));
            self.scripted = after.map(|it| ScriptDrawing::of(&it)).unwrap_or_default();
        }
    }

    /// The painter is in cells on the front plane.
    pub fn draw(&self, painter: &mut Painter, view: &BoardView) {
        if self.opacity == 0.0 {
            return;
        }
        let Forecast {
            tide,
            approaches,
            splits,
        } = &self.forecast;
        painter.faded(self.opacity, |painter| {
            for trial in tide.iter().chain(approaches) {
                let turned = trial.turned.iter().take(MOST_TURNED);
                turned.for_each(|&(cell, colour)| draw_turning(painter, cell, colour));
                for fate in &trial.fates {
                    self.draw_fate(painter, view, trial, fate);
                }
            }
            for split in splits {
                let upright = -view.lens.angle();
                let at = centre_of(split.at);
                painter.placed(at, upright, Vec2::ONE, |painter| draw_split(painter, split));
            }
        });
    }

    fn draw_fate(&self, painter: &mut Painter, view: &BoardView, trial: &Trial, fate: &Fate) {
        let end = fate.way.last().copied().map(centre_of).unwrap_or_default();
        let drawn = DrawnThing::of_entity(trial.after.world(), fate.thing);
        let is_block = drawn.is_some_and(|it| it.declared.cover().is_some());
        let is_fish = drawn.filter(DrawnThing::is_fish);
        let colour = is_fish.map_or(colours::HUNTER, |it| it.fish().skin());
        let ghost = |painter: &mut Painter| {
            for layer in [Layer::Block, Layer::Body] {
                drawn.inspect(|it| it.draw(painter, layer, view));
            }
            self.scripted.draw_entity(painter, fate.thing, view.lens);
        };
        painter.transformed(view.lens.recession(THING_DEPTH), |painter| {
            if fate.is_gone {
                return draw_doom(painter, end, view.seconds);
            }
            if !is_block {
                draw_way(painter, fate.way.iter().copied(), 0.055, colour);
            }
            let onward = fate.way.last().into_iter().chain(&fate.aim).copied();
            draw_way(painter, onward, 0.03, colour.alpha(0.7));
            if let Some(prey) = fate.aim.last() {
                painter.ring(centre_of(*prey), 0.47, 0.03, colour.alpha(0.8));
            }
        });
        match fate.way.len() {
            _ if fate.is_gone => {}
            // The cells that a block turns already show where it goes.
            2.. if is_block => {}
            2.. => painter.faded(GHOST_OPACITY, ghost),
            _ if fate.aim.is_empty() => {
                let (middle, span) = drawn.map_or((end, 1.0), |it| (it.at, it.span.max_element()));
                let at = middle + Vec2::from_angle(-view.lens.angle()).rotate(INSET_AT);
                painter.circle(at, 0.55 * INSET_SCALE, theme::PANEL.alpha(0.85));
                let scale = Vec2::splat(INSET_SCALE / span);
                painter.placed(at, 0.0, scale, |painter| painter.moved(-middle, ghost));
            }
            _ => {}
        }
    }
}

/// A chip of the colour that the cell will have.
fn draw_turning(painter: &mut Painter, cell: Cell, colour: rules::Colour) {
    let chip = Rect::centred(centre_of(cell), Vec2::splat(0.26));
    painter.rounded(chip, 0.06, colours::cell(colour).alpha(0.85));
    painter.border(chip, 0.06, 0.02, theme::STONE);
}

/// Dots from one cell's middle to the next, clear of the two ends.
fn draw_way(painter: &mut Painter, cells: impl Iterator<Item = Cell>, radius: f32, colour: Rgba) {
    let mut points = cells.map(centre_of).peekable();
    let mut is_first = true;
    while let (Some(from), Some(to)) = (points.next(), points.peek()) {
        let dots = (3.0 * from.distance(*to)).round().min(300.0) as u32;
        for dot in (2 * u32::from(std::mem::take(&mut is_first)))..dots {
            painter.circle(from.lerp(*to, dot as f32 / dots as f32), radius, colour);
        }
    }
}

/// Four ticks that close on what would be eaten.
fn draw_doom(painter: &mut Painter, at: Vec2, seconds: f32) {
    let near = 0.3 + 0.025 * (4.0 * seconds).sin();
    for way in [
        vec2(1.0, 1.0),
        vec2(1.0, -1.0),
        vec2(-1.0, 1.0),
        vec2(-1.0, -1.0),
    ] {
        painter.line(
            at + way * near,
            at + way * (near + 0.13),
            0.06,
            theme::DANGER,
        );
    }
}

/// Over the thing: what passes, what stays behind and what is eaten, each as a sum.
fn draw_split(painter: &mut Painter, split: &Split) {
    // That a plain fish is eaten needs no telling.
    if split.staying.is_empty() && split.eaten == [1] && split.passing.iter().all(|it| *it == 1) {
        return;
    }
    let parts = [
        (&split.passing, "→", theme::TEAL),
        (&split.staying, "■", theme::TEXT_SOFT),
        (&split.eaten, "✕", theme::DANGER.mix(theme::PAPER, 0.3)),
    ];
    let style = Style::new(0.28).bold().middle();
    let parts = parts.into_iter().enumerate();
    let told = parts.filter(|(place, (fish, ..))| *place == 0 || !fish.is_empty());
    let told = told.map(|(_, (fish, sign, colour))| {
        let text = engine::format_text!("{sign} {}", signed(fish.iter().sum()));
        (style.width(&text) + 0.2, text, colour)
    });
    let width = told.clone().map(|(width, ..)| width).sum::<f32>() + 0.1;
    let mut pill = Rect::centred(vec2(0.0, -0.78), vec2(width, 0.4));
    painter.rounded(pill, 0.2, theme::PANEL);
    pill.cut_left(0.15);
    for (width, text, colour) in told {
        painter.text(
            &text,
            pill.cut_left(width).at(0.0, 0.5),
            style.colour(colour),
        );
    }
}
