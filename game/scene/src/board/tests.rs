//! The board, judged by the meshes that it keeps and by the pixels that it makes.

use std::collections::BTreeSet;

use engine::{Cell, Direction};
use rstest::rstest;
use rules::{Colour, Grid, GridModel};

use super::*;
use crate::colours;
use crate::picture::offscreen;

const RECT: Rect = Rect::new(0.0, 0.0, 400.0, 240.0);

fn model(side: i32, open: Colour, down: Direction) -> GridModel {
    let colour = |cell: Cell| Colour::ALL[((cell.x / 3 + cell.y / 2) % 3) as usize];
    let mut model = GridModel::default();
    model.initialize(Grid::from_fn(side, side, colour), Vec::new(), open, down);
    model
}

fn painted(board: &mut Board, model: &GridModel, zoom: f32) -> Painter {
    let camera = Camera {
        centre: vec2(24.0, 24.0),
        zoom,
    };
    let mut painter = Painter::default();
    painter.begin(RECT.size(), 1.0);
    board.draw(&mut painter, (model, &board.lens(model, RECT, camera)), &[]);
    painter
}

/// The ids of the meshes that one frame draws, and how many indices it draws of them.
fn frame(board: &mut Board, model: &mut GridModel) -> (BTreeSet<u64>, usize) {
    board.update(model, Mode::Flat, 0.0);
    let painter = painted(board, model, 12.0);
    let batches = painter.list().batches.iter();
    let ids = batches
        .clone()
        .filter_map(|batch| Some(batch.mesh.as_ref()?.id()));
    (
        ids.collect(),
        batches.map(|batch| batch.indices.len()).sum(),
    )
}

#[test]
fn an_edit_rebuilds_only_the_chunk_that_it_touched() {
    let mut model = model(64, Colour::White, Direction::South);
    let mut board = Board::new(&mut model, Mode::Flat);
    let first = frame(&mut board, &mut model).0;
    assert_eq!(frame(&mut board, &mut model).0, first);
    model.set_cell(Cell::new(24, 24), Colour::White);
    let edited = frame(&mut board, &mut model).0;
    assert_eq!(
        (edited.len(), edited.difference(&first).count()),
        (first.len(), 1)
    );
    model.initialize(
        model.grid().clone(),
        Vec::new(),
        Colour::White,
        Direction::South,
    );
    assert!(frame(&mut board, &mut model).0.is_disjoint(&edited));
}

#[test]
fn a_frame_draws_no_more_of_a_huge_floor_than_of_a_small_one() {
    let [small, huge] = [64, 1024].map(|side| {
        let mut model = model(side, Colour::White, Direction::South);
        frame(&mut Board::new(&mut model, Mode::Flat), &mut model).1
    });
    assert_eq!(small, huge);
}

#[rstest]
fn the_middle_of_each_cell_shows_its_colour(
    #[values(Colour::White, Colour::Black)] open: Colour,
    #[values(Direction::South, Direction::East)] down: Direction,
) {
    let mut model = model(6, open, down);
    let mut board = Board::new(&mut model, Mode::Flat);
    let lens = board.lens(&model, RECT, Camera::fit(model.grid().bounds(), down, RECT));
    let image = offscreen(RECT.size(), |painter| {
        board.draw(painter, (&model, &lens), &[])
    });
    for cell in model.grid().bounds().cells() {
        let at = lens.to_screen(centre_of(cell));
        let drawn = image.get(at.x as usize, at.y as usize).luma();
        let wanted = colours::cell(model.grid().get(cell)).luma();
        assert!(
            (drawn - wanted).abs() < 0.2,
            "{cell} is {drawn}, not {wanted}"
        );
    }
}

#[test]
fn seams_lie_between_solid_cells_and_stone_is_striped() {
    let mut model = model(6, Colour::White, Direction::South);
    let mut board = Board::new(&mut model, Mode::Flat);
    let camera = Camera::fit(model.grid().bounds(), Direction::South, RECT);
    let lens = board.lens(&model, RECT, camera);
    let image = offscreen(RECT.size(), |painter| {
        board.draw(painter, (&model, &lens), &[])
    });
    // The lightest and the darkest along a row of pixels, as differences from the cell's colour.
    let extremes = |cell: Cell, from: f32, to: f32| {
        let [from, to] = [from, to].map(|x| lens.to_screen(centre_of(cell) + vec2(x, 0.0)));
        let own = colours::cell(model.grid().get(cell)).luma();
        let row = (from.x as usize..to.x as usize).map(|x| image.get(x, from.y as usize));
        let row = row.map(|pixel| pixel.luma() - own);
        (row.clone().fold(0.0, f32::max), row.fold(0.0, f32::min))
    };
    let black = Cell::new(4, 0);
    let stone = Cell::new(4, 2);
    assert_eq!(extremes(black, -0.4, 0.4), (0.0, 0.0));
    assert!(extremes(black, 0.4, 0.6).0 > 0.02);
    assert!(extremes(stone, -0.4, 0.4).1 < -0.02);
}

fn blocks(board: &mut Board, model: &mut GridModel) -> Arc<engine::draw::Model> {
    board.update(model, Mode::Diorama, 1.0);
    let painter = painted(board, model, 16.0);
    let relief = painter.list().scenes[0].1.relief.as_ref();
    relief.unwrap().model.clone()
}

#[test]
fn the_blocks_are_built_again_only_for_an_edit_that_is_in_sight() {
    let mut model = model(128, Colour::White, Direction::South);
    let mut board = Board::new(&mut model, Mode::Diorama);
    let first = blocks(&mut board, &mut model);
    model.set_cell(Cell::new(100, 100), Colour::Black);
    assert_eq!(blocks(&mut board, &mut model).id(), first.id());
    model.set_cell(Cell::new(24, 24), Colour::White);
    assert_ne!(blocks(&mut board, &mut model).id(), first.id());
}

#[test]
fn a_huge_floor_has_no_more_blocks_built_than_a_small_one() {
    let [small, huge] = [64, 1024].map(|side| {
        let mut model = model(side, Colour::White, Direction::South);
        let mut board = Board::new(&mut model, Mode::Diorama);
        blocks(&mut board, &mut model).indices().len()
    });
    assert_eq!(small, huge);
}

#[rstest]
fn the_open_colour_lies_at_the_back_and_all_else_at_the_front(
    #[values(Colour::White, Colour::Black)] open: Colour,
) {
    let mut model = model(30, open, Direction::South);
    let blocks = blocks(&mut Board::new(&mut model, Mode::Diorama), &mut model);
    let mut faces = 0;
    for quad in blocks.vertices().as_chunks::<4>().0 {
        let middle = quad
            .iter()
            .map(|it| glam::Vec3::from(it.position) / 4.0)
            .sum::<glam::Vec3>();
        let cell = Cell::new(middle.x.round() as i32, middle.y.round() as i32);
        if quad.iter().all(|it| it.normal[2] == -1.0) && model.grid().index(cell).is_some() {
            assert_eq!(middle.z > 1.0, model.grid().get(cell) == open, "{cell}");
            faces += 1;
        }
    }
    assert_eq!(faces, 900);
}

#[test]
fn no_thing_is_buried_in_the_block_that_it_lies_in() {
    let setup = store::Mods::default().setup();
    let mut model = model(6, Colour::White, Direction::South);
    let mut board = Board::new(&mut model, Mode::Diorama);
    let camera = Camera::fit(model.grid().bounds(), Direction::South, RECT);
    let lens = board.lens(&model, RECT, camera);
    let black = Cell::new(4, 1);
    assert_eq!(model.grid().get(black), Colour::Black);
    for item in setup.content.all(rules::ids::THING) {
        let mut painter = Painter::default();
        painter.begin(RECT.size(), 1.0);
        let things = [Thing::new(item.id(), black)];
        board.draw_document(&mut painter, &lens, &model, &setup, &things);
        let is_clear = painter.list().scenes[0].1.groups.iter().any(|group| {
            let corners = group.model.vertices().iter();
            let mut corners = corners.map(|it| glam::Vec3::from(it.position).extend(1.0));
            let depths = || {
                group
                    .instances
                    .iter()
                    .map(|it| glam::Vec4::from(it.rows[2]))
            };
            corners.any(|corner| depths().any(|depth| depth.dot(corner) < 0.0))
        });
        assert!(is_clear, "{}", item.id());
    }
}
