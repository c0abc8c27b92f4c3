//! Still pictures of a floor: small ones for lists, and large ones made with no window.

use std::sync::Arc;

use engine::{Cell, Direction};
use rules::{Colour, Floor, GridModel, Setup};
use ui::paint::{Painter, Rect, Texture, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use crate::board::{Board, Camera, Lens, Mode, area_of};
use crate::colours;
use crate::looks::{BoardView, DrawnThing, Layer, draw_pin};

/// A thumbnail of a larger floor samples this many cells each way.
const MOST_SAMPLES: i32 = 80;
/// With cells smaller than this, in the painter's units, things are drawn as pins.
const LEAST_LOOK: f32 = 9.0;
const MOST_THINGS: usize = 300;
/// A picture's cells are this many pixels, unless it would then be longer than the second.
const CELL_PIXELS: f32 = 48.0;
const MOST_PIXELS: f32 = 4096.0;
const CARD: Vec2 = vec2(400.0, 250.0);

/// The whole floor, flat and unturned, as large as fits in `rect`. It keeps nothing between calls,
/// and costs about the same whatever the floor's size.
pub fn thumbnail(painter: &mut Painter, rect: Rect, floor: &Floor, setup: &Setup) {
    let grid = &floor.grid;
    let bounds = floor.grid.bounds();
    let lens = Lens::new(
        rect,
        Camera::fit(bounds, Direction::South, rect),
        bounds,
        0.0,
    );
    let stride = 1 + (grid.width().max(grid.height()) - 1).max(0) / MOST_SAMPLES;
    let area = area_of(bounds);
    lens.on_floor(painter, |painter| {
        painter.rounded(area.inset(-0.16), 0.2, theme::STONE);
        for y in (0..grid.height()).step_by(stride as usize) {
            let columns = (0..grid.width()).step_by(stride as usize);
            let row: Vec<Colour> = columns.map(|x| grid.get(Cell::new(x, y))).collect();
            let mut rest =
                Rect::new(area.x, y as f32 - 0.5, area.w, stride as f32).intersection(area);
            for run in row.chunk_by(Colour::eq) {
                painter.rect(
                    rest.cut_left((run.len() as i32 * stride) as f32),
                    colours::cell(run[0]),
                );
            }
        }
    });
    let things = &floor.things[..floor.things.len().min(MOST_THINGS)];
    let drawn = DrawnThing::of_document(grid, setup, things);
    let view = BoardView {
        lens: &lens,
        grid,
        wave: Default::default(),
        seconds: 0.0,
    };
    if lens.zoom() < LEAST_LOOK {
        for thing in &drawn {
            draw_pin(
                painter,
                thing,
                lens.to_screen(thing.at),
                lens.zoom().max(4.0),
            );
        }
        return;
    }
    lens.on_floor(painter, |painter| {
        for layer in Layer::OF_ICON {
            drawn
                .iter()
                .for_each(|thing| thing.draw(painter, layer, &view));
        }
    });
}

/// The whole floor as the board draws it, unturned, as large as fits in `rect`.
pub fn portrait(painter: &mut Painter, rect: Rect, floor: &Floor, setup: &Setup) {
    let mut model = GridModel::default();
    model.initialize(
        floor.grid.clone(),
        Vec::new(),
        Colour::White,
        Direction::South,
    );
    let mut board = Board::new(&mut model, Mode::Flat);
    let lens = board.lens(
        &model,
        rect,
        Camera::fit(floor.grid.bounds(), Direction::South, rect),
    );
    let drawn = DrawnThing::of_document(&floor.grid, setup, &floor.things);
    board.draw(painter, (&model, &lens), &drawn);
}

/// The floor's flat view as an image.
pub fn of_floor(floor: &Floor, setup: &Setup) -> Texture {
    let cells = area_of(floor.grid.bounds()).size() + 1.0;
    let zoom = CELL_PIXELS.min(MOST_PIXELS / cells.max_element()).floor();
    offscreen(cells * zoom, |painter| {
        painter.rect(painter.screen(), colours::SEA_BOTTOM);
        portrait(painter, painter.screen().inset(0.34 * zoom), floor, setup);
    })
}

/// A floor for a contact sheet.
pub struct Card {
    pub floor: Floor,
    pub setup: Setup,
}

/// The floors in rows of `columns`, each under its number and name. A long game gets smaller cards.
pub fn contact_sheet(cards: &[Card], columns: usize) -> Texture {
    let columns = columns.min(cards.len()).max(1);
    let size = vec2(columns as f32, cards.len().div_ceil(columns) as f32) * CARD + theme::SPACE_L;
    let scale = Vec2::splat((MOST_PIXELS / size.max_element()).min(1.0));
    offscreen((size * scale).ceil(), |painter| {
        painter.rect(painter.screen(), theme::WELL);
        painter.placed(Vec2::ZERO, 0.0, scale, |painter| {
            for (index, Card { floor, setup }) in cards.iter().enumerate() {
                let corner = vec2((index % columns) as f32, (index / columns) as f32) * CARD;
                let mut card = Rect::between(corner + theme::SPACE_L, corner + CARD);
                let style = Style::new(theme::SIZE_BODY).bold().centre();
                let title = format!("{} · {}", index + 1, floor.name);
                painter.label(&title, card.cut_top(theme::SPACE_XL), style);
                portrait(painter, card, floor, setup);
            }
        });
    })
}

/// The game's icon, `side` pixels square: a fish over a step between the two colours.
pub fn emblem(side: usize) -> Texture {
    offscreen(Vec2::splat(side as f32), |painter| {
        let whole = painter.screen();
        let side = side as f32;
        let tile = whole.inset(side / 16.0);
        painter.rounded(whole, side / 5.0, theme::STONE);
        painter.rounded(tile, side / 7.0, theme::PAPER);
        for corner in [tile.at(0.0, 0.72), tile.at(0.5, 0.4)] {
            let step = Rect::between(corner, tile.max());
            painter.clipped(step, |painter| {
                painter.rounded(tile, side / 7.0, theme::INK)
            });
        }
        crate::looks::fish_icon(
            painter,
            Rect::centred(tile.at(0.5, 0.42), tile.size() * 0.7),
        );
    })
}

/// The middle of a picture as an icon, `side` pixels square.
pub fn icon(picture: &Arc<Texture>, side: usize) -> Texture {
    offscreen(Vec2::splat(side as f32), |painter| {
        let size = Vec2::new(picture.width() as f32, picture.height() as f32);
        let whole = painter.screen();
        let filling = size * whole.w / size.min_element();
        fitted(painter, Rect::centred(whole.centre(), filling), picture);
    })
}

/// A picture as large as it fits in `rect`.
pub fn fitted(painter: &mut Painter, rect: Rect, picture: &Arc<Texture>) {
    let size = Vec2::new(picture.width() as f32, picture.height() as f32);
    let fit = size * (rect.size() / size).min_element();
    painter.image(
        Rect::centred(rect.centre(), fit),
        picture,
        ui::paint::Rgba::WHITE,
    );
}

/// Whatever `draw` paints, as an image of `pixels`.
pub fn offscreen(pixels: Vec2, draw: impl FnOnce(&mut Painter)) -> Texture {
    let mut painter = Painter::default();
    painter.begin(pixels, 1.0);
    ui::text::waiting_for_fonts(|| draw(&mut painter));
    painter.list().rasterise()
}
