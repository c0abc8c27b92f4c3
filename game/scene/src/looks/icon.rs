//! Looks outside a floor: on the palette, in lists and on the map.

use std::sync::Arc;

use engine::Cell;
use rules::{Colour, Grid, Kinds, Setup, Thing, base_kinds};
use ui::paint::{Painter, Rect, Vec2};
use ui::theme;

use super::{BoardView, DrawnThing, Layer, draw_fish, marks};
use crate::board::{Camera, Lens};
use crate::colours;
use crate::diorama::Wave;

/// Draws a thing as it would look in a cell of `colour`, as large as fits in `rect`.
pub fn icon(painter: &mut Painter, rect: Rect, setup: &Setup, thing: &Thing, colour: Colour) {
    draw_icon(painter, rect, &setup.kinds, thing, colour);
}

/// A built-in kind with its default fields, against white.
pub fn kind_icon(painter: &mut Painter, rect: Rect, kind: &str) {
    let thing = Thing::new(kind, Cell::default());
    draw_icon(painter, rect, &base_kinds(), &thing, Colour::White);
}

fn draw_icon(painter: &mut Painter, rect: Rect, kinds: &Arc<Kinds>, thing: &Thing, colour: Colour) {
    let mut drawn = DrawnThing::of_thing(kinds, thing, colour);
    if thing.get("facing").is_none() {
        drawn.facing = engine::Direction::North;
    }
    let span = drawn
        .portrait()
        .map_or(0.0, |shapes| super::scripted::span(&shapes));
    let camera = Camera {
        centre: drawn.at,
        zoom: (rect.size() / drawn.size().max(Vec2::splat(span))).min_element(),
    };
    let grid = Grid::default();
    let lens = Lens::new(rect, camera, grid.bounds(), 0.0);
    let view = BoardView {
        lens: &lens,
        grid: &grid,
        wave: Wave::at_rest(colour),
        seconds: 0.0,
    };
    lens.on_floor(painter, |painter| {
        for layer in Layer::OF_ICON {
            drawn.draw(painter, layer, &view);
        }
    });
}

pub fn cell_icon(painter: &mut Painter, rect: Rect, colour: Colour) {
    let side = rect.size().min_element();
    painter.placed(rect.centre(), 0.0, Vec2::splat(side), |painter| {
        let cell = Rect::centred(Vec2::ZERO, Vec2::ONE);
        match colour {
            Colour::Stone => marks::stone(painter, cell),
            Colour::White | Colour::Black => painter.rounded(cell, 0.06, colours::cell(colour)),
        }
        painter.border(cell, 0.06, 0.04, theme::STONE);
    });
}

/// A glowing fish as wide as `rect`.
pub fn fish_icon(painter: &mut Painter, rect: Rect) {
    painter.placed(rect.centre(), 0.0, Vec2::splat(rect.w / 0.62), |painter| {
        painter.glow(Vec2::ZERO, 0.6, theme::CORAL.alpha(0.4));
        draw_fish(painter);
    });
}

/// A thing as a mark `side` across, for where its look would be too small to read. Each kind of
/// mark has its own shape as well as its own colour.
pub(crate) fn draw_pin(painter: &mut Painter, drawn: &DrawnThing, at: Vec2, side: f32) {
    painter.placed(at, 0.0, Vec2::splat(side), |painter| {
        drawn.with_look(|look| look.pin(painter, drawn))
    });
}
